id: etcd/stale-member
title: A master that is gone is still an etcd member
doc: >-
  etcd's member list, or the operator's message, has a member whose name and address belong to no Node. Its successor cannot join while
  it is there. It passes over installs, learners, a member that still answers, a lost quorum, and bundles that do not list all masters.
layer: etcd
summary: ${member} is still an etcd member, though no master has that name or address any more${waiting|}
breaks: [{of: [subjects, operator/etcd, "host/${member}"]}]
steps:
  - text: Check that the host is gone for good, and that the other members are healthy.
    command: oc -n openshift-etcd rsh -c etcdctl ${healthyPod|ETCD_POD} etcdctl member list -w table
  - text: Back up etcd, then remove the member.
    command: oc -n openshift-etcd rsh -c etcdctl ${healthyPod|ETCD_POD} etcdctl member remove ${id|MEMBER_ID}
    risk: Removing any other member loses the quorum. It cannot be undone, except by restoring the backup.
  - text: Delete its secrets.
    command: oc -n openshift-etcd delete secret --ignore-not-found etcd-peer-${member} etcd-serving-${member} etcd-serving-metrics-${member}
    risk: etcd rolls out a new revision. The operator issues these again for any master that exists.
  - {text: Confirm that all members are available., command: oc describe clusteroperator etcd}
