id: controlplane/controller-manager-absent
title: No controller manager is at work, so statuses are frozen
doc: >-
  Its lease has run out while others are renewed, several workloads have changes that no controller has seen, or a new one has never had a
  status. One workload that lags, and a controller manager that holds its lease, are passed over.
layer: apiserver
breaks: [{of: subjects}]
variants:
  - name: failing
    regexp: .
    summary: "the controller manager fails, so no pods are created and statuses that look healthy are frozen: ${clue}"
    steps:
      - &pods {text: Find its pods., command: oc get pods -A -o wide | grep kube-controller-manager}
      - text: Correct what its error names, in its manifest, flags, kubeconfig or certificate.
  - name: absent
    summary: "no controller manager is at work, so no pods are created and statuses that look healthy are frozen: ${sign|its lease has run out}"
    steps:
      - *pods
      - {text: "If there is none, see whether its manifest is there. If there is one, read its log.", command: ls -l /etc/kubernetes/manifests, onRole: master}
