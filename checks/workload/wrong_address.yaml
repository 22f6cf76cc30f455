id: workload/wrong-address
title: A container's settings name no Service, or a port that the Service lacks
doc: >-
  An application's container fails, or complains of a peer at the end of its log. The addresses in its variables, arguments and last error
  are held against the Services. Names outside the cluster, headless Services' ports, and namespaces whose Services the bundle lacks are
  passed over.
layer: workload
breaks: [{of: subjects}]
variants:
  - name: port
    when: {mistake: port}
    summary: "${setting} of ${pods} names port ${asked} of the Service ${target}, which has only ${ports}"
    steps:
      - {text: "Use the Service's port, ${meant|and not the container's behind it}, or add ${asked} to the Service.", command: &edit "oc -n ${namespace} edit ${owner}", risk: &replaces "A change replaces its pods. Note the old value, to put it back."}
  - name: name
    when: {mistake: name}
    summary: "${setting} of ${pods} names ${target}, but ${in} has no such Service; it has ${meant}"
    steps: [{text: "If ${meant} is the one that was meant, correct the setting where it is made.", command: *edit, risk: *replaces}]
  - name: namespace
    when: {mistake: namespace}
    summary: "${setting} of ${pods} names ${target}, but that Service is not in ${in}; there is ${meant}"
    steps: [{text: "A short name reaches only the pod's own namespace. If ${meant} was meant, write that.", command: *edit, risk: *replaces}]
  - name: absent
    summary: "${setting} of ${pods} names ${target}, but ${in} has no such Service"
    steps: [{text: "Create the Service or correct the setting. A host outside the cluster needs its full name.", command: "oc -n ${in} get services"}]
steps:
  - {text: Confirm that the errors stop., command: "oc -n ${namespace} logs ${pod} -c ${container} --tail 20"}
