id: nutanix/prism-error
title: Prism Central is unreachable, or lacks what a Machine names
doc: >-
  The installer cannot connect to Prism Central, or the machine controller finds no such cluster, subnet or image there, or cannot create
  the VM. A retry after which the Machine runs is passed over.
like: provider-error
logs:
  - contains: [unable to connect to Prism Central, failed in validating machine providerSpec, Failed to find cluster with]
  # Other providers say this too.
  - contains: [failed to create VM]
    when: {platform: Nutanix}
breaks: [{capability: provision}]
variants:
  - name: untrusted
    contains: ["x509: "]
    summary: "${who} does not accept the certificate of Prism Central: ${clue}"
    steps:
      - text: See the certificate's issuer, names and dates.
        command: openssl s_client -connect PRISM_CENTRAL:9440 </dev/null | openssl x509 -noout -issuer -dates -ext subjectAltName
      - text: Address it by a name in that certificate, and put its CA in the installer machine's trust store and in additionalTrustBundle.
  - name: login
    regexp: '\b401\b|invalid (?:Nutanix|auth) [Cc]redentials'
    summary: "Prism Central does not accept the credentials of ${who}: ${clue}"
    steps:
      - &try {text: Try the login by hand., command: "curl -u USER --max-time 10 https://PRISM_CENTRAL:9440/api/nutanix/v3/users/me"}
      - text: Correct the user name and password, in install-config.yaml and in the secret nutanix-credentials of openshift-machine-api.
  - name: unreachable
    contains: [unable to connect to Prism Central]
    summary: "${who} cannot connect to Prism Central: ${clue}"
    steps: [*try, {text: "Correct its address or open port 9440 to it. Behind a proxy, list it in noProxy."}]
  - name: absent
    contains: [validating machine providerSpec, Failed to find cluster with]
    summary: "Prism Central lacks what ${who} names: ${clue}"
    steps:
      - &sets {text: See what the machine sets ask for., command: oc -n openshift-machine-api get machinesets.machine.openshift.io -o yaml}
      - text: Correct the name or UUID of the cluster, subnet or image in the MachineSet.
  - name: other
    summary: "Prism Central does not create the VM of ${who}: ${clue}"
    steps: [{text: Read the failed task in Prism Central.}, *sets]
