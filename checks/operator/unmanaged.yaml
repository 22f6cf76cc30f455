id: operator/unmanaged
title: A component has been taken from its operator's control
doc: >-
  The ClusterVersion has unmanaged overrides, or an operator has the managementState Unmanaged or unsupported overrides. Such a
  component gets no repair, update or renewed certificate. It is a warning, and an error if that component's operator fails.
  It passes over Removed components, the samples and the image registry, and installs.
layer: operator
severity: warning
breaks: [{of: subjects, when: {fails: "true"}}]
variants:
  - name: version-override
    when: {how: override}
    summary: spec.overrides of the cluster version leaves ${list:component} unmanaged, so nothing repairs or updates it
    steps:
      - {text: Find out why it was overridden., command: "oc get clusterversion version -o jsonpath={.spec.overrides}"}
      - text: Remove its entry from spec.overrides.
        command: oc edit clusterversion version
        risk: &reverted Every edit that was made to it by hand is reverted, and its pods may restart. Putting the setting back does not bring those edits back.
  - name: management-state
    when: {how: state}
    summary: operator ${operator} has the managementState Unmanaged, so it neither repairs nor updates what it runs
    steps:
      - {text: Find out why it was set., command: "oc get ${setting} ${object} -o yaml --show-managed-fields"}
      - text: Hand it back.
        command: oc patch ${setting} ${object} --type=merge -p '{"spec":{"managementState":"Managed"}}'
        risk: *reverted
  - name: unsupported-overrides
    summary: operator ${operator} runs with unsupportedConfigOverrides, which take the place of its own settings
    steps:
      - text: See what they set, and remove them once they are no longer needed.
        command: oc get ${setting} ${object} -o jsonpath={.spec.unsupportedConfigOverrides}
steps:
  - {text: Confirm that the operators are well., command: oc get clusteroperators}
