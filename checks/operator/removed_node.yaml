id: operator/removed-node
title: Static-pod operators wait for a master that was removed
doc: >-
  An operator has waited for a quarter of an hour for its static pod on a node that is not in the list of nodes, or keeps such a node in
  its own status through a long rollout. It passes over a node that exists, whose kubelet is then at fault, and a partial list of nodes.
layer: operator
needs: [{kind: ClusterOperator}]
logs:
  - contains: ["didn't show up, waited"]
    regexp: 'in namespace: \\*"(?P<itsNamespace>[\w-]+)\\*" for revision: \d+ on node: \\*"(?P<node>[\w.-]+)\\*" didn''t show up'
    in: [condition, log, installer]
    lasting: 15m
    lastWord: true
per: [node]
summary: master ${node} no longer exists, but ${list:operator|a static-pod operator} still waits for its pod there
breaks: [{of: subjects}]
steps:
  - text: Check that the node is gone for good, and see the installer pods that it has left behind.
    command: oc get nodes; oc get pods -A -l app=installer --field-selector spec.nodeName=${node}
  - text: Delete these leftover installer pods, which keep the operators waiting, in ${list:itsNamespace}.
    command: oc delete pods -A -l app=installer --field-selector spec.nodeName=${node}
    risk: Their logs are lost, which cannot be undone. They run nothing.
  - text: If an operator's own object still lists the node, make it roll out a new revision.
    command: oc patch ${setting} cluster --type=merge -p '{"spec":{"forceRedeploymentReason":"removed-master"}}'
    risk: Its static pod restarts on one master after another. There is nothing to undo.
    when: {setting: "?*"}
  - {text: Confirm that the operators recover., command: oc get clusteroperators etcd kube-apiserver kube-controller-manager kube-scheduler}
