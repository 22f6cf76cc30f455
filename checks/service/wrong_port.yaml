id: network/service-wrong-port
title: A Service or Route forwards to a port that nothing serves
doc: >-
  An application's targetPort is a name that no selected pod declares, or a number that none declares, probes, is given or logs; or a
  Route's Service or port does not exist. Declaring is optional, so a number is only likely wrong unless the log names another. A Service
  whose other ports are served is only noted.
layer: ingress
breaks: [{of: subjects}]
variants:
  - name: port-name
    when: {mistake: name}
    summary: "Service ${namespace}/${name} forwards to the port named ${target}, which its pods do not declare; they have ${ports|none}"
    steps: [{text: "Set targetPort to a name or number that the pods have, or give their port that name.", command: &edit "oc -n ${namespace} edit service ${name}"}]
  - name: port-number
    when: {mistake: number}
    summary: "Service ${namespace}/${name} forwards to port ${target}, but its pods serve ${ports}"
    steps: [{text: "Set targetPort to the port on which the program listens. Left out, it equals the Service's own port.", command: *edit}]
  - name: route-port
    when: {mistake: route-port}
    summary: "Route ${namespace}/${name} forwards to the port ${target}, which Service ${service} does not lead to; it has ${ports}"
    steps:
      - {text: "Set the Route's targetPort to the name of the Service's port, or to the pods' number, not the Service's.", command: &route "oc -n ${namespace} edit route ${name}"}
  - name: route-service
    summary: "Route ${namespace}/${name} forwards to Service ${service}, which does not exist"
    steps: [{text: "Create the Service, or name ${nearest|one that exists} in the Route.", command: *route}]
