id: network/service-wrong-port
title: A Service, Route or Ingress forwards to a port that nothing serves
doc: >-
  An application's targetPort is a name that no selected pod declares, or a number that none declares, probes, is given or logs; or the
  Service or port of a Route or Ingress does not exist. Declaring is optional, so a number is only likely wrong unless the log names another. A Service
  whose other ports are served is only noted.
layer: ingress
breaks: [{of: subjects}]
variants:
  - name: port-name
    when: {mistake: name}
    summary: "Service ${namespace}/${name} forwards to the port named ${target}, which its pods do not declare; they have ${ports|none}"
    steps: [{text: "Set targetPort to a name or number that the pods have, or give their port that name.", command: &edit "oc -n ${namespace} edit service ${name}", risk: &traffic "Traffic follows the change at once. Note the old value, to put it back."}]
  - name: port-number
    when: {mistake: number}
    summary: "Service ${namespace}/${name} forwards to port ${target}, but its pods serve ${ports}"
    steps:
      - {text: "See where the Service forwards to, and check in the pods' log on which port the program listens.", command: "oc -n ${namespace} describe service ${name}"}
      - {text: "Set targetPort to that port. Left out, it equals the Service's own port.", command: *edit, risk: *traffic}
  - name: route-port
    when: {mistake: route-port}
    summary: "Route ${namespace}/${name} forwards to the port ${target}, which Service ${service} does not lead to; it has ${ports}"
    steps:
      - {text: "Set the Route's targetPort to the name of the Service's port, or to the pods' number, not the Service's.", command: "oc -n ${namespace} edit route ${name}", risk: *traffic}
  - name: ingress-port
    when: {mistake: ingress-port}
    summary: "Ingress ${namespace}/${name} forwards to the port ${target}, which Service ${service} does not have; it has ${ports}"
    steps: [{text: "Name the Service's own port in the Ingress, not the pods'.", command: &entry "oc -n ${namespace} edit ${kind} ${name}", risk: *traffic}]
  - name: no-service
    summary: "${kind} ${namespace}/${name} forwards to Service ${service}, which does not exist"
    steps: [{text: "Create the Service in that namespace, or name ${nearest|one that exists} in the ${kind}. Note the old value, to put it back.", command: *entry}]
