id: update/kubelet-skew
title: Kubelets are too far from the API server's version for the next minor update
doc: >-
  The kube-apiserver operator forbids the update for the kubelets' versions, or a kubelet would be more than two minor versions behind
  the target. It is a note on a cluster at rest, and an error once it holds a requested update. An update in progress is passed over.
layer: operator
severity: info
breaks: [{of: clusterversion/version, when: {held: "true"}}]
variants:
  - name: not-coreos
    when: {unpooled: "?*"}
    summary: &skew the kubelet on ${list:node} is at Kubernetes ${list:kubelet}, too far from the API server's version for ${update}
    steps:
      - &compare {text: Compare the nodes' versions., command: oc get nodes -o wide}
      - text: >-
          No pool updates the kubelet on ${list:unpooled}. Run the upgrade playbook for RHEL workers, or update the Windows Machine
          Config Operator for Windows ones.
  - name: behind
    when: {node: "?*"}
    summary: *skew
    steps:
      - *compare
      - &pool {text: "Let their pool finish the last update: unpause it, or repair what degrades it.", command: oc get machineconfigpools}
  - name: other
    summary: "the kubelets' versions forbid ${update}: ${why}"
    steps: [*compare, *pool]
steps:
  - {text: Confirm that nothing objects., command: oc adm upgrade}
