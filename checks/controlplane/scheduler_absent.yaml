id: controlplane/scheduler-absent
title: Nothing schedules pods
doc: >-
  A pending pod has no node, no PodScheduled condition and no event, or the scheduler's lease has run out while others are renewed. It
  passes over pods with scheduling gates, and a scheduler that holds its lease or has since placed another pod.
layer: apiserver
breaks: [{of: subjects}, {capability: schedule, unless: {scheduler: "?*"}}]
variants:
  - name: other-scheduler
    unless: {scheduler: ""}
    summary: "${pods} names the scheduler ${scheduler}, which has not answered${for}"
    steps:
      - {text: "Start that scheduler, or remove schedulerName so that the default one places the pod.", command: "oc -n ${namespace} edit ${owner}", risk: "A change replaces its pods. Note the old value, to put it back."}
  - name: failing
    regexp: .
    summary: "nothing schedules pods, since the scheduler fails: ${clue}"
    steps:
      - &pods {text: Find the scheduler's pods., command: oc get pods -A -o wide | grep kube-scheduler}
      - text: Correct what its error names, in its manifest, kubeconfig or configuration.
  - name: absent
    summary: "nothing schedules pods: ${sign|the scheduler's lease has run out}"
    steps:
      - *pods
      - {text: "If there is none, see whether its manifest is there. If there is one, read its log.", command: ls -l /etc/kubernetes/manifests, onRole: master}
