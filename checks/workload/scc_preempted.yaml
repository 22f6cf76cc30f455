id: workload/scc-preempted
title: A custom or widely granted SCC captures the platform's pods
doc: >-
  A platform pod fails on its user or on a permission, and was admitted under a constraint that is not the platform's and has a priority,
  or under anyuid although it must not run as root. Pods that are well, or that ask for that constraint, are passed over.
layer: workload
breaks: [{of: subjects}]
summary: "${pods} was admitted under the SCC ${scc}, which is not meant for it, and fails there: ${clue}"
steps:
  - {text: See its priority and to whom it is granted., command: "oc get scc ${scc} -o yaml; oc adm policy who-can use scc ${scc}"}
  - text: Grant it only to the accounts that need it, and not to groups such as system:authenticated. Clear the priority of a constraint of your own.
    command: oc edit scc ${scc}
    risk: Applications that rely on it may be refused at their next start. Save it first, and apply the copy to undo it.
  - text: Delete the pod, since a constraint is chosen only when a pod is created.
    command: oc -n ${namespace} delete pod ${pod}
    risk: Its controller replaces it; any of its containers that still work stop meanwhile. There is nothing to undo.
