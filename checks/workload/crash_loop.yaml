id: workload/crash-loop
title: A container keeps exiting
doc: >-
  A container is in CrashLoopBackOff, or was caught between two back-offs, by its pod's status. Without pod objects, the runtime's listing
  or the kubelet's back-off messages say so. The finding quotes the container's last error. It is an error in the platform's namespaces
  and a warning elsewhere. A container whose restarts have ended is passed over, or noted as recovered if it is the platform's and that
  was within the last quarter of an hour.
layer: workload
general: true
variants:
  - name: recovered
    unless: {recovery: ""}
    summary: "${which} of ${pods} has recovered after ${restarts}: it is ready, and ${recovery}"
    steps: [{text: Confirm that the restart count stays as it is., command: "oc -n ${namespace} get pods"}]
  - name: out-of-memory
    regexp: ^OOMKilled$
    summary: "${which} of ${pods} ${exits}: it runs out of memory"
    steps: &read
      - text: Read the log of the run that failed.
        command: oc -n ${namespace} logs ${pod} -c ${container} --previous
        when: {container: "?*"}
        unless: &onlyOnHost {listedBy: host}
      - text: See which container it is, and read the log of the run that failed.
        command: oc -n ${namespace} describe pod ${pod}; oc -n ${namespace} logs ${pod} --all-containers --ignore-errors --previous
        when: {container: ""}
      - text: Read the log of the run that failed.
        command: sudo crictl logs --tail 50 $(sudo crictl ps -a -q --latest --name ${container})
        onHost: true
        when: *onlyOnHost
      - {text: &fix "Fix what it reports, then confirm that the restarts stop.", command: "oc -n ${namespace} get pods", unless: *onlyOnHost}
      - {text: *fix, command: "sudo crictl ps -a --name ${container}", onHost: true, when: *onlyOnHost}
  - name: error
    regexp: .
    summary: "${which} of ${pods} ${exits}: ${clue}"
    steps: *read
  - name: no-error
    unless: {lastLine: ""}
    summary: "${which} of ${pods} ${exits}: the cause is not established; its log ends with: ${lastLine}"
    steps: *read
  - name: no-log
    summary: "${which} of ${pods} ${exits}: the cause is not established, since the bundle has no log of it"
    steps: *read
