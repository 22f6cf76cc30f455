id: probe/port-blocked
title: A firewall blocks a port between the cluster's hosts
doc: >-
  A host cannot connect to a master's etcd, API server or kubelet, while the master itself or another host connects to the same
  address and port. A port that nobody reaches is passed over, since then its server may be down.
layer: routing
per: [how]
breaks:
  - &reach {capability: reach, of: "host/${target}"}
  - {capability: write, when: &etcd {number: ["2379", "2380"]}}
  - {of: [operator/etcd, namespace/openshift-etcd], when: *etcd}
  - {capability: reach, of: api, from: host, when: {number: "6443"}}
  - {capability: reach, of: kubelets, when: {number: "10250"}}
lacks: [*reach]
variants:
  - name: dropped
    when: {how: timeout}
    summary: >-
      a firewall or a route drops connections from ${hosts} to port ${list:number} on ${list:target}, where the server is up and accepts others
    steps:
      - &try {text: Try it yourself., command: "nc -zv -w 3 ${at} ${number}", onHost: true}
      - &open
        text: >-
          Open TCP port ${list:number} between these hosts, in both directions: in security groups, network firewalls and the hypervisor,
          and in the hosts' own rules (sudo nft list ruleset, sudo iptables-save). If no port gets through, look at the routes and the link.
  - name: rejected
    summary: >-
      a firewall or a route rejects connections from ${hosts} to port ${list:number} on ${list:target} (${how}), where the server is up and accepts others
    steps: [*try, *open]
steps:
  - text: Confirm in the same way that it connects. The clients retry by themselves.
