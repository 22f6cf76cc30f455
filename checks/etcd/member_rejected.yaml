id: etcd/member-rejected
title: An etcd member's data or address does not fit its cluster
doc: >-
  A member has the data of another cluster, has lost its own while the others still list it, lists other members than the cluster has, cannot bind
  the address that it had, may not use its data directory, or has data of a newer release.
  It passes over an application's own etcd, and the bootstrap member.
layer: etcd
blamesHost: true
needs: [{name: etcd log, logs: {container: [etcd, etcd-member]}}, {name: etcd journal, logs: {unit: etcd}}]
logs:
  - contains:
      - cluster ID mismatch
      - has already been bootstrapped
      - member count is unequal
      - cannot assign requested address
      - cannot access data directory
      - cluster cannot be downgraded
      - invalid downgrade; server version is lower
    regexp: "(?P<foreign>cluster ID mismatch)\
      |member (?P<id>[0-9a-f]+) has already been bootstrapped\
      |(?P<unequal>member count is unequal)\
      |listen tcp \\[?(?P<gone>[\\w.:]+?)\\]?:23(?:79|80): bind: cannot assign requested address\
      |(?P<denied>cannot access data directory).*permission\
      |(?P<newer>downgrade)"
    in: [container, journal, log, status]
    units: [etcd]
    namespaces: [openshift-etcd, kube-system]
    containers: [etcd, etcd-member]
    unless: {role: bootstrap}
    lasting: 5m
    lastWord: true
per: []
breaks: [{of: [subjects, namespace/openshift-etcd, operator/etcd, "pod/openshift-etcd/etcd-${host}"]}]
variants:
  - name: address-gone
    when: {gone: "?*"}
    summary: etcd${on} cannot listen on ${gone}, which is no address of the host
    steps:
      - {text: See which addresses it has now., command: ip -br addr, onHost: true}
      - text: If it never had that one, correct the listen URLs, or what /etc/hosts says of their names. An address behind NAT cannot be listened on.
      - text: >-
          If it had, give the host ${gone} again, with a DHCP reservation or a static address. The certificates, the member list and the
          kubeconfigs all hold it, so a master cannot simply change its address.
  - name: data-lost
    when: {id: "?*"}
    summary: the etcd member${on} has lost its data, and cannot start afresh while the others still list it
    steps:
      - {text: "See whether its data directory is empty, or only not mounted.", command: "sudo ls -l /var/lib/etcd/member; findmnt -T /var/lib/etcd", onHost: true}
      - text: >-
          If the data is gone and the others have a quorum, run "etcdctl member remove ${id}" and "etcdctl member add" against
          them, and start it with --initial-cluster-state=existing.
        risk: Removing any other member loses the quorum, which cannot be undone. Take a snapshot first.
      - text: Until then, leave the data of the other members alone.
  - name: member-list
    when: {unequal: "?*"}
    summary: the etcd member${on} cannot join, since its --initial-cluster does not list the same members as the cluster has
    steps:
      - text: >-
          Compare that flag with "etcdctl member list" on a healthy member. Add this member first, remove any that is gone,
          and use the list that "etcdctl member add" prints.
        command: sudo grep -rs initial-cluster /etc/kubernetes/manifests /etc/etcd
        onHost: true
  - name: directory-denied
    when: {denied: "?*"}
    summary: "etcd${on} may not use its data directory: ${clue}"
    steps:
      - text: Check that --data-dir is the full path that you mean. Its owner must be the user that runs etcd, and its mode 700.
        command: sudo ls -ldZ /var/lib/etcd
        onHost: true
  - name: newer-data
    when: {newer: "?*"}
    summary: etcd${on} is older than the release that wrote its data, and refuses to read that
    steps:
      - {text: "Go back to the newer etcd, or restore a snapshot from before the update.", command: "sudo grep -s image: /etc/kubernetes/manifests/etcd*", onHost: true}
  - name: other-cluster
    summary: etcd${on} and a peer ignore each other, since one of them has the data of another cluster
    steps:
      - text: Find the member whose cluster ID differs from that of the majority. Each logs its own beside its peer's.
        command: sudo crictl logs --tail 200 $(sudo crictl ps -aq --name ^etcd$ | head -1) 2>&1 | grep 'ID mismatch' | tail -3
        onHost: true
      - text: >-
          If it belongs to an old cluster, stop it. Otherwise stop it, move its data directory aside, and add it to the cluster again
          with --initial-cluster-state=existing. Leave the data of the others alone.
