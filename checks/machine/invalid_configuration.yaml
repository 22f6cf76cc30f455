id: machine/invalid-configuration
title: The provider rejects what a Machine asks for
doc: >-
  A Machine has failed, or has not been created for ten minutes, with one finding for each MachineSet. It names the fields in which its
  providerSpec differs from that of the most similar running Machine. Refusals for quota, capacity, policy or credentials are passed over.
layer: cloud
needs: [{kind: Machine}, {name: machine controller logs, logs: {namespace: openshift-machine-api}}]
logs:
  - contains: ["error launching instance: ", error getting security groups IDs, error getting blockDeviceMappings, "InvalidConfiguration: "]
    when: {namespace: ["", openshift-machine-api], from: [host, pod, object], regexp: 'error (?:launching|getting)|[Mm]achine'}
    unless: {accountRefused: true}
    lasting: 5m
    lastWord: true
breaks: [{of: subjects}, {capability: provision}]
variants:
  - name: image
    regexp: 'InvalidAMIID|image id .* not exist|error getting blockDeviceMappings|no image for given|PlatformImageNotFound|GalleryImageNotFound|/global/images/\S+ was not found|[Ii]mage .* was not found'
    summary: "${list:machine|a machine} cannot be created, because the boot image that it names is absent or not shared with the account: ${clue}"
    steps:
      - &compare
        text: Its providerSpec differs from that of ${peer}, which runs, in ${differs}.
        command: oc -n openshift-machine-api get machines.machine.openshift.io ${machine} ${peer} -o yaml
        when: {differs: "?*"}
      - text: Name an image of this region and architecture in ${set|the MachineSet}. These are the release's own.
        command: oc -n openshift-machine-config-operator get configmap coreos-bootimages -o jsonpath={.data.stream}
  - name: security-group
    regexp: 'security groups IDs|InvalidGroup\.NotFound|no security group found|[Ss]ecurity group \S+ and subnet'
    summary: "${list:machine|a machine} cannot be created, because its security groups are absent or of another network: ${clue}"
    steps:
      - *compare
      - text: Correct securityGroups in ${set|the MachineSet}. A filter must fit a group's Name tag, which differs between releases.
  - name: instance-type
    regexp: "(?i)instance ?type|machine ?types?\\b|vm ?size|failed to (?:find|get) sku"
    summary: "${list:machine|a machine} cannot be created with the instance type that it names: ${clue}"
    steps:
      - *compare
      - text: Name a type in ${set|the MachineSet} that the zone offers, and that fits the boot image's architecture and generation.
  - name: instance-profile
    regexp: '(?i)iam ?instance ?profile'
    summary: "${list:machine|a machine} cannot be created, because its IAM instance profile does not exist: ${clue}"
    steps: [*compare, {text: "Correct iamInstanceProfile in ${set|the MachineSet}, or create that profile again."}]
  - name: secret
    regexp: '(?i)secrets? .*not found'
    summary: "${list:machine|a machine} cannot be created, because a secret that it names does not exist: ${clue}"
    lacks: [{of: operator/cloud-credential, when: {contains: [credentials]}}]
    steps:
      - {text: See which secrets exist., command: oc -n openshift-machine-api get secrets}
      - text: Correct userDataSecret or credentialsSecret in ${set|the MachineSet}, or restore that secret.
  - name: other
    summary: "${list:machine|a machine} cannot be created: ${clue}"
    lacks: [{of: subjects}]
    steps:
      - *compare
      - text: Correct what the error names, in the providerSpec of ${set|its MachineSet} or at the provider.
      - {text: "A Machine keeps its own copy of the spec, and one that has failed is never tried again: delete it afterwards."}
steps:
  - text: A Machine keeps its own copy of the spec. Delete these, and the MachineSet makes new ones.
    command: oc -n openshift-machine-api delete machines.machine.openshift.io ${list:machine}
    risk: Deletes their instances too, if they have any, and cannot be undone.
    when: {set: "?*"}
  - {text: Confirm that the machines run., command: oc -n openshift-machine-api get machines.machine.openshift.io}
