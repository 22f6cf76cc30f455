# What the rules for a provider's errors share. Those turn up in Machines, in the controllers' logs, in operators' conditions and in the installer's log.
base: provider-answer
layer: cloud
kinds: [IngressController.operator.openshift.io]
needs:
  - {kind: Machine.machine.openshift.io}
  - {name: machine controller logs, logs: {namespace: openshift-machine-api}}
  - {name: installer log, logs: {medium: installer}}
  - {kind: ClusterOperator.config.openshift.io}
# Identity providers and applications fail in the same words.
when:
  namespace: [
    "", kube-system, openshift-cloud-*, openshift-machine-api, openshift-cluster-api*, openshift-cluster-csi-drivers,
    openshift-cluster-storage-operator, openshift-image-registry, openshift-ingress, openshift-ingress-operator,
    openshift-kube-controller-manager, openshift-kuryr]
unless: [{operator: [authentication, monitoring]}]
per: []
breaks: [{of: subjects}]
steps:
  - text: A Machine in the phase Failed is not tried again. Delete it, and its MachineSet makes another.
    command: oc -n openshift-machine-api delete machine.machine.openshift.io ${name}
    risk: Deletes its instance too, if it has one, and cannot be undone. Replace a master only by the procedure for etcd members.
    when: {kind: Machine, medium: status, state: unwell}
  - text: Confirm that the operators and machines recover.
    command: oc get clusteroperators && oc -n openshift-machine-api get machines.machine.openshift.io
    when: [{from: [host, pod, object]}, {contains: [Cluster operator]}]
  - text: Run the installer again; it had created nothing.
    command: openshift-install create cluster --dir INSTALL_DIR
    when:
      - &unstarted {from: outside, during: ""}
      - &early {from: outside, contains: [failed to fetch dependency of, failed to load asset]}
    unless: {contains: [Cluster operator]}
  - text: Remove what the failed run created, then install again from a new directory.
    command: openshift-install destroy cluster --dir INSTALL_DIR
    risk: Deletes all of the cluster that INSTALL_DIR names, and cannot be undone.
    when: {from: outside}
    unless: [*unstarted, *early, {contains: [Cluster operator]}]
---
base: provider-error
like: provider-answer
logs: [{lasting: 5m, lastWord: true, about: machine, unless: [{subject: machine/*, state: well}]}]
---
# For messages that say which call failed. Where they go on to say that the account was refused, that is the cause.
base: provider-call
like: provider-error
unless: [{accountRefused: true}]
