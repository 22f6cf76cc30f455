id: node/conntrack-full
title: A node's connection table is full
doc: >-
  The kernel has lately and repeatedly dropped packets for lack of room in its connection table, so new connections fail at random. An old
  burst is passed over.
layer: host
needs: [{name: kernel logs, logs: {unit: [kernel, dmesg]}}, {name: serial logs, logs: {medium: serial}}]
logs: [{contains: ["table full, dropping packet"], in: [journal, serial, log, event], minCount: 3, whileHealthy: true}]
per: []
blamesHost: true
breaks: [{capability: network, of: host}, {capability: reach, from: host}]
summary: the connection table (nf_conntrack) is full${on}, so the kernel drops new connections at random
steps:
  - text: See the limit, and which addresses have the most connections.
    command: sysctl net.netfilter.nf_conntrack_max; sudo conntrack -L | grep -o 'src=[^ ]*' | sort | uniq -c | sort -rn | head
    onHost: true
  - text: Make that workload reuse its connections, or spread it. If the load is right, raise nf_conntrack_max by a Tuned profile, or kube-proxy's conntrack settings.
