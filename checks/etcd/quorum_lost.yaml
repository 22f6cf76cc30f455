id: etcd/quorum-lost
title: Most etcd members are down, cut off or damaged
doc: >-
  Counts the members that are down by every source in the bundle; without a count, elections or "no leader" errors that go on to the end
  make it likely. One member of three is no loss of quorum, but the report then warns against touching the other masters.
  Growth from the bootstrap member is passed over.
layer: etcd
summary: ${verdict}${down|}${what|}
breaks:
  - {of: subjects}
  - {capability: write}
  - {of: cluster}
  - {of: operator/etcd}
  - &all {of: namespace/openshift-etcd} # all members at once
lacks:
  - *all
  - {of: subjects, when: &member {damaged: "?*"}}
  - {capability: disk, of: host, when: *member}
  - {of: host, when: {damaged: "false"}}
steps:
  - text: Read the member's last words on its host.
    command: sudo crictl logs --tail 40 $(sudo crictl ps -aq --name ^etcd$ | head -1)
    onHost: true
  - text: "Bring the masters back, and let them reach each other on port 2380: the quorum then returns by itself."
  - text: If most members' data is lost, follow "Restoring to a previous cluster state" in the OpenShift documentation.
    risk: Loses every change since the backup, which cannot be undone. Copy /var/lib/etcd aside on each master first.
  - {text: Confirm that the API answers., command: oc get --raw /readyz/etcd}
