id: agent/validation-failed
title: An agent-based or assisted install does not start, because a validation fails
doc: >-
  Follows each validation of each host through the installer's log, where only changes are logged, and reports those that fail at its end.
  Without that log it reads the assisted service's journal or an Agent's conditions. A validation that later passes is passed over.
layer: host
kinds: [Agent.agent-install.openshift.io]
needs:
  - {name: installer log, logs: {medium: installer}}
  - {name: assisted service journal, logs: {unit: [assisted-service*, service]}}
  - {kind: Agent.agent-install.openshift.io}
logs:
  - contains: [following failing validation(s)]
    regexp: 'Host (?P<node>\S+): updated status|following failing validation'
    clearedBy: {contains: [" to known (", " to preparing-for-installation", " to installing"]}
    in: [journal, container, installer]
    endures: true
    lasting: 0s
    lastWord: true
  - regexp: 'Validation failure found for (?P<node>[\w.-]+).* message="(?P<why>[^"]*)'
    clearedBy: {contains: [Pre-installation validations are OK, Cluster installation in progress]}
    in: [installer]
    lasting: 0s
    lastWord: true
  - {contains: [Failed to get NTP sources], in: [journal, container], lasting: 1m, lastWord: true}
object:
  kind: Agent.agent-install.openshift.io
  condition: {type: Validated, status: "False"}
  lasting: 10m
summary: "the install does not start, because ${list:node|the cluster} fails a validation: ${why}"
breaks: [{of: [subjects, cluster, "host/${node}"]}, {capability: provision}]
variants:
  - name: chronyc-broken
    regexp: 'Failed to get NTP sources.*?(?P<failure>error while loading shared libraries: [^\s:]+|executable file not found|command not found)'
    confidence: confirmed
    summary: "the install does not start, because the agent cannot run chronyc to validate the time of ${list:node|a host}: ${failure}"
    steps:
      - {text: See that the host itself has the time., command: "ssh core@${node|HOST} chronyc sources"}
      - text: The fault is in the release's agent image, and another NTP server does not help. Make the image again with another release.
  - name: hardware
    when: {topic: [memory, cpu]}
    steps:
      - text: Give the host that much and boot it again. A single node needs more than a master, and each added operator raises the minimum.
  - name: disk
    when: {topic: [disk, disk-speed]}
    steps:
      - {text: See its disks., command: "ssh core@${node|HOST} lsblk -o NAME,SIZE,TYPE,RM,ROTA,WWN"}
      - text: It needs a fixed disk of 100 GB or more that is fast enough for etcd, and that fits its rootDeviceHints if it has any.
  - name: wildcard
    when: {topic: wildcard}
    steps:
      - {text: See that a made-up name resolves., command: "ssh core@${node|HOST} getent hosts validatenowildcarddns.${domain|CLUSTER_DOMAIN}"}
      - text: Remove the wildcard record that answers it, which may be a search domain's. Only *.apps may be one.
  - name: dns
    when: {topic: dns}
    steps:
      - {text: See which name servers the host asks., command: "ssh core@${node|HOST} cat /etc/resolv.conf"}
      - text: Add that record there, or give the host the right name server. It needs api, api-int, *.apps and the registry.
  - name: time
    when: {topic: [ntp, clock]}
    steps:
      - {text: See its time sources., command: "ssh core@${node|HOST} chronyc -n sources"}
      - text: Name a server that it can reach on UDP port 123 in additionalNTPSources of agent-config.yaml, and make the image again.
  - name: vip
    when: {topic: vip}
    steps: [{text: "Choose VIPs in the machine network that nothing answers at, such as an earlier cluster, and that DHCP does not hand out."}]
  - name: network
    when: {topic: [majority, machine-network, route, latency, loss, mtu]}
    steps:
      - {text: See its addresses and routes., command: "ssh core@${node|HOST} 'ip -brief address; ip route'"}
      - text: >-
          Every host needs one address in machineNetwork, a default route, and a clear way to the others with the same MTU.
          Correct its networkConfig in agent-config.yaml, machineNetwork, or the switch's VLANs.
  - name: hostname
    when: {topic: hostname}
    steps: [{text: "Give each host a name of its own other than localhost, in agent-config.yaml or by DHCP or reverse DNS."}]
  - name: host-count
    when: {topic: [count, connected]}
    steps:
      - text: >-
          A host has not registered, has gone silent, or has another role than it should. See on each console that it booted the image and
          reaches port 8090 of the rendezvous host, and that the replicas in install-config.yaml equal the hosts.
  - name: other
    steps: [{text: Repair what the validation names. It is tried again every minute.}]
steps:
  - {text: Confirm that the install starts., command: openshift-install agent wait-for bootstrap-complete --dir INSTALL_DIR, unless: {kind: Agent}}
  - {text: Confirm that it passes., command: "oc -n ${namespace} describe agent ${name}", when: {kind: Agent}}
