id: etcd/slow-disk
title: etcd's disk is too slow for it to keep a leader
doc: >-
  The operator reports slow fsyncs, or a member keeps logging slow syncs, late heartbeats, requests that take seconds, or lost leaders
  amid slow requests. Scattered slow requests, which every cluster has, and the few elections of an install or update are passed over.
layer: etcd
blamesHost: true
# The cluster still works, so other faults can stand beside this one.
breaks:
  - {of: subjects}
  - {capability: write}
  - {of: operator/etcd}
variants:
  - name: disk
    when: {proven: "true"}
    summary: "etcd's disk${on} is too slow: ${observed}"
    steps:
      - &look {text: "Tell a slow disk (wa) from a starved CPU (id, st).", command: vmstat 1 10, onHost: true}
      - &storage {text: "Give /var/lib/etcd dedicated, fast storage on every master: 99% of fsyncs must take under 10 ms."}
  - name: disk-or-cpu
    summary: "etcd${on} has a slow disk or too little CPU: ${observed}"
    lacks: [{of: namespace/openshift-etcd}] # members without a quorum are slow too
    steps:
      - *look
      - *storage
      - text: If it is the CPU, give the masters more, or move other work off them.
steps:
  - text: "Confirm that the leader stays: the raft term must stop rising."
    command: >-
      oc -n openshift-etcd rsh -c etcdctl $(oc -n openshift-etcd get pods -l app=etcd -o name | head -1)
      etcdctl endpoint status --cluster -w table
