id: apiserver/tokens-rejected
title: The API server rejects the tokens of pods, which fail for it
doc: >-
  The API server keeps logging invalid bearer tokens while a pod's last error is Unauthorized. Either alone is passed over, since
  every cluster sees the tokens of deleted pods, and so are tokens that have expired or are not yet valid, which point to a clock.
layer: workload
confidence: likely
needs: [{name: API server logs, logs: {container: kube-apiserver*}}]
logs:
  - contains: [invalid bearer token]
    regexp: Unable to authenticate the request
    containers: [kube-apiserver*]
    lasting: 5m
    minCount: 5
    unless: {contains: [expired, not valid yet, "x509: "]}
per: []
breaks: [{of: subjects}]
summary: the API server answers Unauthorized to the service account token of ${victims}
steps:
  - text: >-
      Check that all API servers have the same --service-account-issuer and --service-account-key-file. After a change of either,
      list the old value too, behind the new one.
    command: sudo grep -rs service-account- /etc/kubernetes/manifests
    onHost: true
  - text: Delete the pods that fail, so that they get new tokens. A token that was copied into a Secret must be made anew.
    risk: A pod that no controller owns does not come back. Save its YAML first.
