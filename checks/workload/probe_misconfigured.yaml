id: workload/probe-misconfigured
title: A probe asks the wrong port, path or scheme, or gives up too early
doc: >-
  A probe of an application has failed for half a minute, and its error, held against the container's ports and log, shows a mistake in the
  probe. It passes over a container that exits by itself or has been ready, and settings that work in another pod. Time-outs and 5xx
  answers count only where a liveness probe keeps restarting a container that works in between.
layer: workload
breaks: [{of: subjects}]
variants:
  - name: port
    when: {mistake: port}
    summary: "the ${probe} probe of container ${container} of ${pods} asks port ${asked}, where nothing listens; ${ports}"
    steps: [{text: Point the probe at the port on which the program listens., command: &edit "oc -n ${namespace} edit ${owner}", risk: &replaces "A change replaces its pods. Note the old value, to put it back."}]
  - name: loopback
    when: {mistake: loopback}
    summary: "container ${container} of ${pods} listens on port ${asked} only at its loopback address, which neither its ${probe} probe nor a Service can reach"
    steps: [{text: Make the program listen on 0.0.0.0., command: *edit, risk: *replaces}]
  - name: port-name
    when: {mistake: port-name}
    summary: "the ${probe} probe of container ${container} of ${pods} asks the port named ${portName}, which it does not declare; it has ${ports|no named port}"
    steps: [{text: "Give the probe a port's name or number. A number in quotes is taken for a name.", command: *edit, risk: *replaces}]
  - name: scheme
    when: {mistake: scheme}
    unless: {contains: malformed}
    summary: "the ${probe} probe of container ${container} of ${pods} speaks HTTPS to port ${asked}, which serves plain HTTP"
    steps: [{text: Set the probe's scheme to HTTP., command: *edit, risk: *replaces}]
  - name: needs-tls
    when: [{mistake: scheme}]
    summary: "the ${probe} probe of container ${container} of ${pods} speaks plain HTTP to port ${asked}, which serves HTTPS"
    steps: [{text: Set the probe's scheme to HTTPS., command: *edit, risk: *replaces}]
  - name: path
    when: {code: "404"}
    summary: "the ${probe} probe of container ${container} of ${pods} asks for ${path|/}, which port ${asked} answers with 404"
    steps: [{text: "Give the probe the path of the program's health check, with any prefix under which it serves.", command: *edit, risk: *replaces}]
  - name: rejected
    when: {mistake: path}
    summary: "the ${probe} probe of container ${container} of ${pods} asks for ${path|/}, which port ${asked} rejects with ${code}"
    steps:
      - text: Probe a path that needs no login, or use a TCP probe. For 400, the program may want HTTPS, or a Host header that it knows.
        command: *edit
        risk: *replaces
  - name: command
    when: {mistake: command}
    summary: "the ${probe} probe of container ${container} of ${pods} runs a program that the image lacks: ${clue}"
    steps: [{text: "Use a program that the image has, or an HTTP or TCP probe.", command: *edit, risk: *replaces}]
  - name: strict
    when: {mistake: strict}
    summary: "container ${container} of ${pods} has restarted ${restarts} times; it works in between, but its liveness probe fails now and then: ${clue}"
    steps:
      - {text: See whether the program hung or was only busy., command: "oc -n ${namespace} logs ${pod} -c ${container} --previous"}
      - {text: "If it was busy, raise the probe's timeoutSeconds and failureThreshold, or the CPU limit.", command: *edit, risk: *replaces}
  - name: impatient
    summary: "the ${probe} probe of container ${container} of ${pods} kills it after ${allowance} in each run, before it listens on port ${asked}"
    steps:
      - {text: See how far its start gets., command: "oc -n ${namespace} logs ${pod} -c ${container} --previous"}
      - {text: "If it is only slow, give it a startup probe with enough attempts, or more CPU. A change replaces its pods; note the old value, to put it back.", command: *edit}
steps:
  - {text: Confirm that the pod becomes ready and stays so., command: "oc -n ${namespace} get pods"}
