id: workload/missing-service-account
title: A workload names a service account that does not exist
doc: >-
  A controller's pods are refused for lack of their ServiceAccount. The finding offers the nearest name that exists. An account that has
  since been made, a namespace that is being deleted, and the first two minutes without the default account are passed over.
layer: workload
logs: [{contains: [error looking up service account], in: [log], lasting: 0s, lastWord: true}]
per: [in, account]
breaks: [{of: subjects}]
summary: "the service account ${in}/${account} does not exist, so ${list:workload|a workload} cannot create pods"
variants:
  - name: default
    when: {account: default}
    lacks: [{of: cluster}, {of: operator/kube-controller-manager}]
    steps:
      - {text: The controller manager makes this account in every namespace. See whether it runs., command: oc get pods -A | grep controller-manager}
  - name: misspelt
    unless: {nearest: ""}
    summary: "the service account ${in}/${account} does not exist, though ${nearest} does, so ${list:workload|a workload} cannot create pods"
    steps:
      - text: If ${nearest} is the one that was meant, name it.
        command: oc -n ${in} set serviceaccount ${owner} ${nearest}
        risk: Its pods are replaced, and get that account's rights. To undo it, set ${account} again.
  - name: absent
    steps:
      - text: Create the account and give it the roles that the program needs, or correct serviceAccountName.
        command: oc -n ${in} create serviceaccount ${account}
steps:
  - {text: Confirm that the pods are created. The controller can take a quarter of an hour to try again., command: "oc -n ${in} get pods"}
