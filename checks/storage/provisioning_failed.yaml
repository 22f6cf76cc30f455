id: storage/provisioning-failed
title: A storage class's provisioner fails or does not run
doc: >-
  A claim is pending, and its provisioner has returned an error, or has not answered for a minute. One that is at work has ten minutes.
  Bound claims, and classes without a provisioner, are passed over.
layer: workload
summary: "the provisioner of the class ${class|that it names} cannot make a volume for ${claims}${waiting|}: ${clue}"
lacks: [{of: operator/cloud-credential}, {capability: provision}]
variants:
  - name: misspelt
    when: {gap: silent, nearest: "?*"}
    summary: "${claims} waits for the provisioner ${driver}, which is not installed, though ${nearest} is${waiting|}"
    steps: [{text: "A class's provisioner cannot be changed. Create a class with ${nearest}, and the claim again with that class.", command: oc get csidrivers}]
  - name: silent
    when: {gap: silent}
    summary: "${claims} waits for the provisioner ${driver}, which does not answer: it is not installed, or does not run${waiting|}"
    lacks: &driver [{of: operator/storage, when: {ofPlatform: true}}, {of: namespace/openshift-cluster-csi-drivers}]
    steps:
      - {text: Look for the driver and its controller's pod., command: "oc get csidrivers; oc get pods -A | grep -i -e csi -e provisioner"}
      - text: If there is none, install it or use another class. If there is, read the log of its provisioner container.
  - name: slow
    when: {gap: slow}
    summary: "the provisioner ${driver} has begun a volume for ${claims}, and has not finished it${for}${waiting|}"
    lacks: *driver
    steps: [&log {text: Read the log of the driver's controller., command: "oc get pods -A | grep -i -e csi -e provisioner"}]
  - name: no-cloud
    regexp: (?i)cloud ?provider|no volume plugin matched
    steps:
      - text: The class names a built-in provisioner, which needs a cloud provider that this cluster lacks. Configure one, or use the provider's CSI driver.
        command: oc get storageclasses,csidrivers
  - name: unreachable
    regexp: dial tcp|no such host|handshake timeout|i/o timeout|failed to dial|connection (?:refused|reset)
    steps: [*log, {text: "The driver cannot reach its storage. Check the storage's own state, and the DNS, proxy and firewall between them."}]
  - name: credentials
    regexp: (?i)unauthori[sz]ed|access ?denied|not authorized|AuthFailure|AuthorizationFailed|credential|permission.?denied|forbidden|WebIdentityErr|incorrect user name|\b40[13]\b
    unless: {regexp: '(?i)quota'}
    steps: [*log, {text: "The storage refuses the driver's account. Give it valid credentials, or the permission that the error names."}]
  - name: no-room
    regexp: (?i)quota|limit ?exceeded|ResourceExhausted|no space|not enough (?:free )?space|insufficient|out of space|pool is full
    steps: [{text: "The storage is full, or at a quota. Remove volumes that are released, ask for less, or have it enlarged.", command: oc get pv}]
  - name: access-mode
    regexp: (?i)access ?modes?|volume capabilities|multi.?(?:node|writer)
    steps: [{text: "The driver does not offer that access mode. Create the claim again as ReadWriteOnce, or with a class for shared files.", command: oc get storageclasses}]
  - name: topology
    regexp: (?i)accessibility requirement|topology
    steps: [{text: "The driver's node plugin must run on the chosen node, in a zone that the class allows. See where it is registered.", command: oc get csinodes}]
  - name: parameter
    regexp: (?i)InvalidArgument|(?:invalid|unknown|unsupported) (?:parameter|option)|InvalidParameter|not found|does not exist
    steps: [{text: "Correct what the error names. A class's parameters cannot be changed, so create it again.", command: "oc get storageclass ${class} -o yaml"}]
  - name: other
    lacks: *driver
    steps: [*log]
steps:
  - {text: Confirm that the claim is bound., command: "oc -n ${namespace} describe pvc ${claim}"}
