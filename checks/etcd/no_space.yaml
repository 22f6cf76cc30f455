id: etcd/no-space
title: etcd's database has reached its quota and accepts no writes
doc: >-
  etcd lists a NOSPACE alarm, or any of the cluster's own components is refused with "database space exceeded". Statuses cannot be written
  in this state, so healthy-looking objects do not count against it. A cleared alarm and an application's own etcd are passed over.
layer: etcd
summary: etcd has reached its quota and refuses all writes (database space exceeded), so the statuses of objects are stale
breaks:
  - {of: subjects}
  - {capability: write}
  - {of: cluster}
  - {of: operator/etcd}
  - {of: namespace/openshift-etcd} # all members at once
steps:
  - text: See the size of each member's database.
    command: >-
      oc -n openshift-etcd rsh -c etcdctl $(oc -n openshift-etcd get pods -l app=etcd -o name | head -1)
      etcdctl endpoint status --cluster -w table
  - text: Find which objects fill it, and stop whatever creates them.
    command: oc get --raw /metrics | grep ^apiserver_storage_objects | sort -gk2 | tail
  - text: Compact, then defragment one member at a time, the leader last, and delete the surplus.
    risk: A member does not answer while it is defragmented. Compaction and deletion cannot be undone, so back up etcd first.
  - text: Disarm the alarm. It comes back if the database is still too large.
    command: oc -n openshift-etcd rsh -c etcdctl $(oc -n openshift-etcd get pods -l app=etcd -o name | head -1) etcdctl alarm disarm
