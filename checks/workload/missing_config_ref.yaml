id: workload/missing-config-ref
title: A pod needs a Secret, ConfigMap or key that does not exist
doc: >-
  The kubelet cannot mount a volume or set a variable. The finding offers the nearest name or key that exists. It passes over optional
  references, the kubelet's cache delays, an object that exists by now, and the platform's pods during an install.
layer: workload
breaks: [{of: subjects}]
lacks: [{of: [cluster, operator/cloud-credential, operator/service-ca], when: {ofPlatform: true, key: ""}}]
summary: the ${type} ${namespace}/${object} does not exist, so ${pods} cannot start
variants:
  - name: key-misspelt
    when: {key: "?*", nearest: "?*"}
    summary: the ${type} ${object} has no key ${key}, though it has ${nearest}, so ${pods} cannot start
    steps: [{text: "If ${nearest} is the key that was meant, correct the reference. Otherwise add ${key}.", command: &edit "oc -n ${namespace} edit ${owner}", risk: &replaces "A change replaces its pods. Note the old value, to put it back."}]
  - name: key
    when: {key: "?*"}
    summary: the ${type} ${object|of a volume} has no key ${key}, so ${pods} cannot start
    steps:
      - {text: "See its keys (${keys|the bundle does not show them}).", command: "oc -n ${namespace} describe ${type} ${object}"}
      - {text: "Add the key ${key}, or correct the pod's reference to it.", command: "oc -n ${namespace} edit ${type} ${object}", risk: "Other pods may read it too. Note the old content, to put it back."}
  - name: serving-certificate
    unless: {service: ""}
    summary: the service CA has not made the secret ${namespace}/${object} for Service ${service}, so ${pods} cannot start
    lacks: [{of: [cluster, operator/service-ca]}]
    steps:
      - {text: Look for a serving-cert-generation-error among the Service's annotations., command: "oc -n ${namespace} describe service ${service}"}
      - {text: Repair the service CA. Do not make the secret by hand., command: oc -n openshift-service-ca logs deployment/service-ca --tail 50}
  - name: of-operator
    when: {namespace: "openshift-*"}
    steps:
      - text: If a configuration of yours names it, create it. Otherwise an operator should make it, and its status says why it does not.
        command: oc get clusteroperators
  - name: misspelt
    unless: {nearest: ""}
    summary: the ${type} ${namespace}/${object} does not exist, though ${nearest} does, so ${pods} cannot start
    steps: [{text: "If ${nearest} is the one that was meant, correct the reference. Otherwise create ${object}.", command: *edit, risk: *replaces}]
  - name: other-namespace
    unless: {elsewhere: ""}
    summary: the ${type} ${object} exists in the namespace ${elsewhere} but not in ${namespace}, so ${pods} cannot start
    steps: [{text: "A pod can use only its own namespace's. Create the ${type} in ${namespace} too.", command: "oc -n ${elsewhere} describe ${type} ${object}"}]
  - name: absent
    steps:
      - {text: See which there are., command: "oc -n ${namespace} get ${type}s"}
      - text: Create the ${type} ${object}, or correct the pod's reference. If a controller should make it, such as one for certificates or external secrets, read its status.
steps:
  - {text: Confirm that the pod starts. The kubelet tries again by itself., command: "oc -n ${namespace} get pods"}
