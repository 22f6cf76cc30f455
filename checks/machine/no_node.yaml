id: machine/no-node
title: A Machine's instance was created but never became a Node
doc: >-
  A Machine has been in the phase Provisioned for twenty minutes, or for an hour on bare metal. Pending certificate requests and the machine
  config server's log say how far it got. Workers that wait for the bootstrap to end are passed over.
layer: node
breaks: [{of: subjects}, {capability: provision, unless: {reached: node}}]
lacks:
  - {of: ["host/${hostname}", ignition]}
  - {capability: [resolve, reach, trust], of: [ignition, api, registries], from: "host/${hostname}"}
variants:
  - name: unlinked
    when: {reached: node}
    severity: warning
    summary: the node ${node} has joined, but is not linked to its Machine ${list:machine}
    lacks: [{of: ["host/${node}", deployment/openshift-machine-api/machine-api-controllers]}]
    steps:
      - text: Compare their provider IDs and addresses, by which they are linked.
        command: oc get node ${node} -o yaml; oc -n openshift-machine-api get machine.machine.openshift.io ${machine} -o yaml
      - {text: Read why no link is made., command: oc -n openshift-machine-api logs deployment/machine-api-controllers -c nodelink-controller --tail=50}
  - name: request-pending
    when: {reached: request}
    summary: ${list:machine} has had an instance but no node${for}, and a new host's certificate request waits for approval
    lacks: [{capability: trust, of: kubelets}, {of: [any-node, operator/machine-approver]}]
    steps:
      - text: See why it is not approved. The host's name must be one of its Machine's InternalDNS addresses.
        command: oc -n openshift-cluster-machine-approver logs deployment/machine-approver -c machine-approver-controller --tail=50
  - name: stale-user-data
    when: {reached: handshake}
    confidence: likely
    summary: ${list:machine} has had an instance but no node${for}, and a host keeps rejecting the machine config server's certificate
    steps:
      - text: Compare the CA in the user data with the issuer of the server's certificate, and the host's clock with the true time.
        command: oc -n openshift-machine-api extract secret/worker-user-data --keys=userData --to=-
      - text: Put the present CA in the secret that the MachineSet names as userDataSecret, and replace the Machine.
  - name: never-asked
    when: {reached: nothing}
    summary: ${list:machine} has had an instance but no node${for}, and has never asked the machine config server for its config
    steps:
      - &console {text: "Read the instance's console at the provider: it says where the boot stands."}
      - text: From a machine on its network that is not a cluster node (nodes reject port 22623), see whether the server answers.
        command: curl -k --max-time 10 https://api-int.${domain|CLUSTER_DOMAIN}:22623/healthz
      - text: Give it an address by DHCP, a name server that knows api-int, and a way to port 22623; or correct the address in its user data.
  - name: stopped-after-config
    when: {reached: config}
    confidence: likely
    summary: >-
      ${list:machine} has had an instance but no node${for}; a host fetched its config, but none asks for a certificate,
      which points to the pull of the OS image or the way to the API
    steps:
      - *console
      - &journal
        text: Read its first boot's journal.
        command: ssh core@${ip|HOST} sudo journalctl -n 50 -u machine-config-daemon-pull -u machine-config-daemon-firstboot -u kubelet
      - text: Its subnet needs a way to the registry, by a NAT gateway or the proxy, and to port 6443. A very old boot image must be updated.
  - name: unknown
    confidence: likely
    summary: ${list:machine} has had an instance but no node${for}; the cause is not established
    steps:
      - *console
      - {text: See whether it asked for its config or a certificate., command: oc -n openshift-machine-config-operator logs -l k8s-app=machine-config-server; oc get csr}
      - *journal
