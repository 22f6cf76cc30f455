id: workload/quota-denied
title: A resource quota refuses a workload's pods or claims
doc: >-
  A controller's latest attempt to create a pod or claim was refused by a ResourceQuota or ClusterResourceQuota. The finding says by how
  much. A full quota that refuses nothing, a quota whose status is not yet known, and the provider's quotas are passed over.
layer: workload
logs: [{contains: ["xceeded quota: ", "failed quota: "], in: [log, installer, condition], lasting: 0s, lastWord: true, unless: {namespace: "?*"}}]
per: [namespace, quota]
breaks: [{of: subjects}]
summary: "the quota ${quota} refuses the pods of ${list:workload|a workload}: each needs ${excess}"
variants:
  - name: must-specify
    unless: {unset: ""}
    summary: "the quota ${quota} refuses the pods of ${list:workload|a workload}, since they do not set ${unset}"
    steps:
      - text: Set those requests or limits on every container, init containers included, or give the namespace a LimitRange with defaults.
        command: oc -n ${namespace} edit ${owner}
        risk: A change replaces its pods. Note the old value, to put it back.
  - name: platform
    when: {namespace: "openshift-*"}
    steps:
      - &look {text: See what the quota counts., command: "oc -n ${namespace} describe resourcequota ${quota}"}
      - text: The platform's namespaces are not meant to have a quota. Save it, and remove it.
        command: oc -n ${namespace} get resourcequota ${quota} -o yaml >quota.yaml && oc -n ${namespace} delete resourcequota ${quota}
        risk: Nothing then bounds the namespace's use. To undo it, apply quota.yaml.
  - name: surge
    when: {surge: "true"}
    only: true
    summary: "the quota ${quota} has no room for the extra pod that the rollout of ${list:workload} starts, while the old ones still serve: it needs ${excess}"
    steps:
      - *look
      - text: Raise the quota by one pod's worth, or let the rollout stop an old pod first.
        command: oc -n ${namespace} patch ${owner} -p '{"spec":{"strategy":{"rollingUpdate":{"maxSurge":0,"maxUnavailable":1}}}}'
        risk: One replica fewer serves during each rollout, and with a single replica none. To undo it, set both to 25%.
  - name: exceeded
    steps:
      - *look
      - text: >-
          Lower what the pods ask for, remove what the namespace no longer needs, or have the quota raised. If the namespace has no such
          quota, it is a ClusterResourceQuota.
steps:
  - {text: Confirm that the pods are created. The controller can take a quarter of an hour to try again., command: "oc -n ${namespace} get pods"}
