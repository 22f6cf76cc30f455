id: update/not-upgradeable
title: An operator or the cluster version forbids the next minor update
doc: >-
  Reads Upgradeable=False from each ClusterOperator and from the ClusterVersion, or from the output of `oc adm upgrade`. It is a note on a
  cluster at rest, and an error once it holds a requested update. Only overrides stop patch updates too. It passes over an install or
  update in progress, and reasons that have a check of their own.
layer: operator
severity: info
summary: "${vetoer} forbids ${update}: ${why|it gives no reason}"
breaks: [{of: clusterversion/version, when: {held: "true"}}]
variants:
  - name: in-progress
    when: {reason: InProgress}
    summary: "an install or update has not finished, and must before the next begins: ${why}"
    steps: [{text: "Wait for it, and repair what holds it up.", command: oc get clusteroperators}]
  - name: overrides
    when: [{reason: "*ClusterVersionOverrides*"}, {contains: cluster version overrides}]
    summary: spec.overrides of the cluster version takes components out of its control, which forbids ${update}
    steps:
      - {text: "See which, and find out why they were overridden.", command: "oc get clusterversion version -o jsonpath={.spec.overrides}"}
      - text: Remove the overrides.
        command: oc patch clusterversion version --type=json -p '[{"op":"remove","path":"/spec/overrides"}]'
        risk: Every edit to those components is reverted. Keep the output of the first step, and put it back to undo this.
  - name: credentials-annotation
    when: [{reason: "*MissingUpgradeableAnnotation*"}, {contains: cloudcredential.openshift.io/upgradeable-to}]
    summary: cloud credentials are managed by hand and not yet marked as ready for ${target|the next minor version}, which forbids ${update}
    steps:
      - text: Extract the credentials requests of the target release, and create or widen the roles and secrets for them, with ccoctl if they came from it.
        command: oc adm release extract --credentials-requests --included --to=requests RELEASE_IMAGE
      - text: Only then mark them as ready.
        command: oc annotate --overwrite cloudcredential.operator.openshift.io cluster cloudcredential.openshift.io/upgradeable-to=${target}
        risk: An operator that lacks a permission fails in the middle of the update. Removing the annotation undoes this.
  - name: root-credential
    when: [{reason: "*MissingRootCredential*"}, {contains: secret must be restored}]
    steps:
      - {text: Restore the cloud's administrator secret that it names. It can be removed again after the update., command: oc -n kube-system get secrets}
  - name: degraded-pool
    when: [{reason: "*DegradedPool*"}, {contains: pools are degraded}]
    steps: [{text: Find the degraded pool and repair the node that it names., command: oc describe machineconfigpools}]
  - name: pool-updating
    when: [{reason: "*PoolUpdating*"}, {contains: pools are updating}]
    steps: [{text: "Let the pools finish, and unpause any that is paused.", command: oc get machineconfigpools}]
  - name: feature-set
    when: [{reason: "*RestrictedFeatureGates*"}, {contains: FeatureGatesUpgradeable}]
    summary: "a feature set that cannot be turned off again forbids ${update}, for good: ${why}"
    steps:
      - text: Move the workloads to a new cluster of the wanted version. Patch updates remain possible.
        command: oc get featuregate cluster -o jsonpath={.spec.featureSet}
  - name: network-plugin
    when: {regexp: "OpenShiftSDN|Kuryr"}
    steps:
      - text: Migrate the cluster to the OVN-Kubernetes network plugin first, as the documentation of this release describes.
        command: oc get network.config cluster -o jsonpath={.status.networkType}
  - name: cgroup-v1
    when: {regexp: "(?i)cgroups? ?v1"}
    steps:
      - text: Check that the workloads run under cgroup v2, then switch to it.
        command: oc patch nodes.config cluster --type=merge -p '{"spec":{"cgroupMode":"v2"}}'
        risk: Every node reboots in turn. Setting v1 again undoes it, with more reboots.
  - name: boot-images
    when: [{reason: "*BootImageSkew*"}, {contains: boot image}]
    steps:
      - text: Update the boot image of each MachineSet, and then record the new version as the message asks.
        command: oc describe clusteroperator machine-config
  - name: unsupported-overrides
    when: [{reason: "*UnsupportedConfigOverrides*"}, {contains: UnsupportedConfigOverrides}]
    steps:
      - text: Find the operator's own object among its related objects, and clear spec.unsupportedConfigOverrides there once it is no longer needed.
        command: oc describe clusteroperator ${operator}
  - name: other
    steps:
      - {text: Read its whole message and do what it asks., command: "oc describe clusteroperator ${operator}", unless: {operator: ""}}
      - {text: Read its whole message and do what it asks., command: oc describe clusterversion version, when: {operator: ""}}
steps:
  - {text: "Confirm that nothing objects. Do not force the update: that skips the checks and mends nothing.", command: oc adm upgrade}
