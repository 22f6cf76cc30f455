id: network/plugin-broken
title: The network plugin fails for a known reason
doc: >-
  Knows the errors with which OVN-Kubernetes, OpenShift SDN, Flannel, Calico, Cilium, kube-proxy and the standard CNI plugins exit,
  stay unready or refuse a pod, and gives each its own fix. It passes over the first minutes of a pod or node, in which the plugin is
  still starting, and BGP sessions with nodes that are down.
layer: pod-network
blamesHost: true
needs: [{kind: Event}, {name: kubelet journal, logs: {unit: kubelet}}, {name: network plugin logs, logs: {namespace: [openshift-ovn-kubernetes, openshift-sdn, kube-*, calico-system]}}]
logs:
  # What a pod's sandbox is told.
  - contains:
      - 'failed to find plugin "'
      - 'failed to find plugin \'
      - /run/flannel/subnet.env
      - already has an IP address different from
      - incompatible CNI versions
      - neither iptables nor ip6tables usable
      - "can't initialize iptables table"
      - "error getting ClusterInformation: connection is unauthorized"
      - "/var/lib/calico/nodename: no such file"
    regexp: "(?P<missing>failed to find plugin) \\\\*\"(?P<binary>[\\w.-]+)\\\\*\" in path \\[(?P<directory>[^] ]+)\
      |(?P<unwritten>subnet.env|calico/nodename): no such file\
      |\\\\*\"?(?P<bridge>[\\w-]+)\\\\*\"? already has an IP address different from (?P<wanted>[\\w.:/]+)\
      |(?P<versions>incompatible CNI versions)\
      |(?P<iptables>ip6tables usable|initialize iptables table)\
      |(?P<token>connection is unauthorized): Unauthorized"
    in: [event, status, journal, log]
    about: pod
    lasting: 5m
    lastWord: true
  # What the plugin says of itself.
  - contains:
      - pod cidr not assigned
      - " doesn't contain \""
      - " doesn't contain \\\""
      - Failed to check br_netfilter
      - BGP not established with
      - is already using the IPv4 address
      - "ovsdb error: "
      - "openvswitch/db.sock: "
      - "/nf_conntrack_max: "
      - "/nf_conntrack/parameters/hashsize: "
      - minimal supported kernel version is
      - Require support for
      - "Error registering network: operation not supported"
    regexp: "(?P<unassigned>pod cidr not assigned)\
      |subnet \\\\*\"(?P<configured>[\\w.:/]+)\\\\*\" specified in the flannel net config doesn't contain\
      |(?:open|write) /\\S+/(?P<conntrack>nf_conntrack_max|hashsize): (?:permission denied|operation not|read-only)\
      |(?P<kernel>minimal supported kernel version|Require support for .*\\(Linux \\d)\
      |(?P<vxlan>registering network: operation not supported)\
      |(?P<module>br_netfilter)\
      |BGP not established with (?P<peers>[\\w.:,]+)\
      |is already using the IPv4 address (?P<taken>[\\d.]*\\d)\
      |ovsdb error: (?:.*?(?P<database>/\\S+\\.db)|.*(?P<database>error reading record|raft log))\
      |(?P<switch>openvswitch/db.sock): (?:database connection failed|connection attempt failed|connect: )"
    unless: {writer: well}
    lasting: 5m
    lastWord: true
per: [missing, unwritten, bridge, versions, iptables, token, unassigned, configured, conntrack, kernel, vxlan, module, database, switch]
breaks: [{of: subjects}, {capability: network, of: host}]
variants:
  - name: no-pod-cidr
    when: {unassigned: "?*"}
    summary: Flannel${on} exits because its Node has no podCIDR, which the controller manager is not set up to hand out
    steps:
      - &cidrs {text: See the nodes' ranges., command: "oc get nodes -o custom-columns=NAME:.metadata.name,CIDR:.spec.podCIDR"}
      - text: >-
          Add --allocate-node-cidrs=true and --cluster-cidr, with the range of Flannel's net-conf.json, to the controller manager's
          manifest on each master. kubeadm init does so when it is given --pod-network-cidr.
        risk: The controller manager restarts. A podCIDR cannot be changed once it is set, except by joining the node again.
  - name: range-mismatch
    when: {configured: "?*"}
    summary: Flannel${on} exits because its network ${configured} does not contain the Node's podCIDR
    steps:
      - *cidrs
      - text: Set Network in net-conf.json of the ConfigMap kube-flannel-cfg to the cluster's pod range, and let its pods restart.
  - name: no-br-netfilter
    when: {module: "?*"}
    summary: Flannel${on} exits because the kernel module br_netfilter is not loaded
    steps:
      - text: Load it, now and at each boot.
        command: sudo modprobe br_netfilter && echo br_netfilter | sudo tee /etc/modules-load.d/br_netfilter.conf
        onHost: true
  - name: no-vxlan
    when: {vxlan: "?*"}
    summary: Flannel${on} exits because the kernel cannot make its VXLAN device
    steps:
      - text: Load the module vxlan. If there is none, install the kernel's extra modules, or use Flannel's host-gw backend.
        command: sudo modprobe vxlan
        onHost: true
  - name: conntrack-read-only
    when: {conntrack: "?*"}
    summary: kube-proxy${on} exits because it may not set ${conntrack}, as on a node that is itself a container
    steps:
      - text: Set conntrack.maxPerCore to 0 in its ConfigMap, so that it leaves the kernel's limits alone. Its pods read that when they restart.
        command: oc -n kube-system get configmap kube-proxy -o yaml
  - name: kernel-too-old
    when: {kernel: "?*"}
    summary: "Cilium${on} exits because the kernel lacks what it needs: ${clue}"
    steps:
      - text: Boot a newer kernel that has the options in Cilium's system requirements, or choose another network plugin.
        command: uname -r
        onHost: true
  - name: binary-missing
    when: {missing: "?*"}
    summary: the CNI plugin ${binary} is not in ${directory}${on}, so pods get no network
    steps:
      - {text: Compare what is installed with what the first configuration file names., command: "ls -l ${directory} /etc/cni/net.d", onHost: true}
      - text: >-
          Install it there: the standard ones come in the package of CNI plugins, and a network's own from its DaemonSet. If that network
          was removed, move its file out of /etc/cni/net.d instead.
  - name: stale-bridge
    when: {bridge: "?*"}
    summary: the bridge ${bridge}${on} still has an address from before, and not ${wanted}, so pods get no network
    steps:
      - {text: See its address., command: "ip addr show ${bridge}", onHost: true}
      - text: Delete the bridge, which the plugin then makes anew. If it comes back wrong, two files in /etc/cni/net.d claim it.
        command: sudo ip link delete ${bridge}
        onHost: true
        risk: Pods that still run on that node lose their network until they are deleted. There is nothing else to undo.
  - name: versions
    when: {versions: "?*"}
    summary: "the CNI plugins${on} do not support the cniVersion of their configuration: ${clue}"
    steps:
      - text: Update the plugins in /opt/cni/bin, or set cniVersion to one that they support.
        command: grep -r cniVersion /etc/cni/net.d
        onHost: true
  - name: no-iptables
    when: {iptables: "?*"}
    summary: the CNI plugins${on} cannot use iptables, so pods get no network
    steps:
      - text: Try it. Install iptables if it is missing. If its table is, load iptable_nat, or boot the kernel whose modules are installed.
        command: sudo iptables -t nat -L -n
        onHost: true
  - name: token-expired
    when: {token: "?*"}
    summary: the API rejects the token in Calico's CNI kubeconfig${on}, so pods get no network
    steps:
      - {text: See whether Calico is still installed., command: oc get pods -A -l k8s-app=calico-node -o wide}
      - text: >-
          If it is, delete its pod on that node, which writes a new token, and check the node's clock. If it was removed, move
          its files out of /etc/cni/net.d.
  - name: bgp
    when: {peers: "?*"}
    summary: Calico${on} has no BGP session with ${list:peers}, so pods cannot reach those of other nodes
    steps:
      - text: See whether those are the nodes' real addresses. If not, Calico has picked the wrong interface, and needs IP_AUTODETECTION_METHOD set.
        command: oc get nodes -o wide
      - text: If they are, and those nodes are up, open TCP port 179 between the nodes, in their own firewalls too.
  - name: address-taken
    when: {taken: "?*"}
    summary: Calico${on} exits because another Calico node already has the address ${taken}
    steps:
      - {text: See whether a node that is gone had that address. If so delete it., command: oc get nodes -o wide}
      - text: Otherwise Calico has picked an interface whose address all hosts share. Set IP_AUTODETECTION_METHOD to kubernetes-internal-ip.
  - name: database-damaged
    when: {database: "?*"}
    summary: "an Open vSwitch or OVN database${on} is damaged: ${clue}"
    steps:
      - {text: "Check that the disk is not full, which is the usual reason.", command: df -h /var /etc, onHost: true}
      - text: Move the damaged file aside and restart its pod or service, so that it is built again from the cluster's objects.
        risk: Pods' traffic on that node stops until then. Before 4.14, OVN's databases are shared by the masters, so do one at a time. Moving the file back undoes it.
  - name: no-switch
    when: {switch: "?*"}
    summary: the network plugin${on} cannot connect to Open vSwitch, whose database does not run
    lacks: [{of: ["unit/${host}/ovsdb-server", "unit/${host}/openvswitch"]}, {capability: disk, of: host}]
    steps:
      - text: See why it does not start, such as a damaged conf.db or files of the wrong owner, and mend that.
        command: sudo journalctl -b -u ovsdb-server -u ovs-vswitchd -n 50
        onHost: true
  - name: agent-absent
    summary: pods${on} get no network, since the plugin that is configured there has no agent running to write ${unwritten}
    lacks: [{capability: network, of: host}]
    steps:
      - {text: "Look for the plugin's pod on that node, and repair it.", command: "oc get pods -A -o wide --field-selector spec.nodeName=${host}"}
      - {text: "If that plugin was removed, move its file out of /etc/cni/net.d: the first one there is used.", command: ls -l /etc/cni/net.d, onHost: true}
steps:
  - {text: Confirm that the pods start and become ready., command: oc get pods -A -o wide}
