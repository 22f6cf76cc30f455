id: machine/bmc-unreachable
title: Ironic cannot control a bare-metal host's BMC
doc: >-
  A BareMetalHost has a registration or power management error. It is a warning for a host that is provisioned already.
  Unmanaged and detached hosts are passed over.
layer: cloud
needs: [{kind: BareMetalHost}, {name: installer log, logs: {medium: installer}}]
logs:
  - contains: [Failed to get power state for node, "registration error: ", No conductor service registered]
    regexp: '(?:Baremetal host (?P<bmh>[\w.-]+):.*)?(?:Failed to get power state|registration error|No conductor service)'
    in: [installer]
    lasting: 5m
    lastWord: true
breaks: [{of: subjects}, {capability: provision, unless: {inService: "true"}}]
variants:
  - name: no-secret
    regexp: "secret doesn't exist|Missing BMC connection detail|Empty BMC secret"
    summary: "the BMC credentials of ${list:bmh|a host} are missing or incomplete: ${clue}"
    steps:
      - text: Create ${secret|the secret that credentialsName names} beside the host, with the keys username and password.
        command: oc -n ${namespace|openshift-machine-api} describe secret ${secret}
  - name: adoption
    contains: [Host adoption failed]
    summary: "Ironic cannot adopt the running host ${list:bmh}, which lacks the details of its image: ${clue}"
    steps: [{text: "Give the BareMetalHost the spec.image or spec.customDeploy of its Machine's providerSpec."}]
  - name: login
    regexp: '(?i)\b401\b|unauthorized|authenticat|invalid (?:user|credentials)|RAKP'
    summary: "the BMC of ${list:bmh|a host} does not accept the login: ${clue}"
    steps:
      - text: Try the user name and password on ${bmc|the BMC}, whose account may be locked by now, and correct them in ${secret|the host's secret}.
  - name: certificate
    regexp: '(?i)certificate.verify.failed|x509: |SSLError'
    summary: "Ironic does not trust the certificate of the BMC of ${list:bmh|a host}: ${clue}"
    steps:
      - text: Give the BMC a certificate that Ironic trusts, or set disableCertificateVerification under the host's bmc.
        risk: Without verification, whoever can intercept that traffic gets the BMC's password. Setting it to false undoes it.
  - name: address
    regexp: 'Unknown BMC type|No conductor service registered|\b404\b|[Rr]esource \S+ not found|failed to parse BMC address|ResourceNotFound|is missing from the resource'
    summary: "the BMC address of ${list:bmh|a host} names a driver or system that does not exist: ${clue}"
    steps:
      - {text: List the BMC's systems., command: curl -k -u USER https://BMC/redfish/v1/Systems}
      - text: Correct the scheme and the system's path in ${bmc|the address}, as in redfish-virtualmedia://BMC/redfish/v1/Systems/1.
  - name: unreachable
    regexp: '(?i)timed out|timeout|no route to host|connection refused|unable to connect|unable to establish|name or service not known|IPMI call failed'
    summary: "Ironic cannot reach the BMC of ${list:bmh|a host}: ${clue}"
    steps:
      - text: >-
          Open the way from the masters, or in an install from the bootstrap host, to ${bmc|the BMC}: port 443 for Redfish, UDP 623 for IPMI.
          IPMI must be turned on in the BMC, and fails in the same way on a wrong password.
      - text: If the BMCs answer from a master, Ironic itself may be stuck. Delete the pod of the deployment metal3, which starts it afresh.
        risk: Hosts that are being inspected or provisioned start again. Running nodes are not touched.
        when: {all: "true"}
  - name: other
    summary: "Ironic cannot control the BMC of ${list:bmh|a host}: ${clue}"
    steps: [{text: Read Ironic's log., command: oc -n openshift-machine-api logs deployment/metal3 -c metal3-ironic --tail=100}]
steps:
  - {text: Confirm that the error goes away., command: "oc -n ${namespace|openshift-machine-api} get baremetalhosts"}
