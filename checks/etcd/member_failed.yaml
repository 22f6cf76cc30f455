id: etcd/member-failed
title: An etcd member is down or cannot join
doc: >-
  Joins the operator's message, etcd's own health check, the pods, the runtime and the member's log, and quotes its fatal line.
  A later sign that the member works, such as a Ready guard pod, overrules an earlier one that it is down.
  A member is only noted for its first ten minutes down without a crash, while its node reboots for an update, and when it has just recovered.
layer: etcd
general: true
quotes: true
summary: the etcd member on ${hosts} ${what}
breaks:
  - {of: subjects}
  - {capability: write, when: {alone: "true"}} # there may be no other member to write to
lacks:
  - &own {of: subjects}
  - &all {of: namespace/openshift-etcd}
  - &disk {capability: disk, of: host}
  - &host {of: host, when: {damaged: "false"}}
variants:
  - name: recovered
    when: {state: recovered}
    breaks: []
    lacks: []
    steps: [{text: Nothing needs doing unless it fails again.}]
  - name: planned
    when: {state: planned}
    summary: the etcd member on ${hosts} ${what} while its node restarts as planned
    steps: [{text: "Wait for the node: the member rejoins by itself."}]
  - name: recent
    when: {state: recent}
    summary: the etcd member on ${hosts} ${what}, which may still pass
    steps:
      - &read
        text: Read the member's last words on its host.
        command: sudo crictl logs --tail 40 $(sudo crictl ps -aq --name ^etcd$ | head -1)
        onHost: true
      - text: Look again in ten minutes.
  - name: needs-replacing
    when: [{damaged: "true"}, {contains: [has been permanently removed from the cluster, dataDir has been destroyed]}]
    steps:
      - *read
      - text: >-
          If the other members have a quorum, follow "Replacing an unhealthy etcd member" in the OpenShift documentation, or on other
          clusters remove and add it with etcdctl; else restore from a backup.
        risk: Discards this member's data, which cannot be undone. Take a backup on a healthy master first.
  - name: exits
    when: {state: exits}
    steps: [*read, &repair {text: Repair what it names. Members must reach each other on port 2380.}]
  - name: node-down
    when: {state: node-down}
    summary: the etcd member on ${hosts} ${what}, and its node is not ready
    # A node that still reports does not count as a stopped host.
    lacks: [*own, *all, *disk, *host, {of: any-master, when: {silent: "false"}}]
    steps: [*read, {text: "Bring the node back first: the member rejoins by itself."}]
  - name: other
    summary: the etcd member on ${hosts} ${what}; the cause is not established
    steps: [*read, *repair]
steps:
  - text: Confirm that every member is healthy.
    command: >-
      oc -n openshift-etcd rsh -c etcdctl ${healthyPod|$(oc -n openshift-etcd get pods -l app=etcd -o name | head -1)}
      etcdctl endpoint health --cluster
