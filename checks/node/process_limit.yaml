id: node/process-limit
title: A pod or node runs out of process IDs or inotify handles
doc: >-
  The kernel has lately refused a fork at a cgroup's limit, or a program fails for lack of inotify instances or watches, whose errors speak
  of open files and of space. A full disk, and a process at its own limit of files, are passed over.
layer: host
needs: [{name: host or container logs, logs: {medium: [journal, container, serial, log]}}]
logs:
  # The kernel says it only once for each cgroup.
  - contains: [fork rejected by pids controller in]
    regexp: 'pids controller in (?P<cgroup>\S+)'
    in: [journal, serial, log]
    whileHealthy: true
  - contains: [inotify, fsnotify watcher, "file watchers reached"]
    regexp: "(?i)(?P<watches>inotify_add_watch.*no space left|inotify watch(?:es)? (?:limit )?reached|limit for number of file watchers)|\
      (?:inotify(?:_init1?)?|fsnotify watcher)[^:]*: too many open files|limit \\(\\d+\\) on the number of inotify instances"
    lasting: 5m
    lastWord: true
per: [host]
blamesHost: true
breaks: [{of: subjects}, {of: host, when: {unit: kubelet}, unless: {hostState: well}}]
variants:
  - name: pids
    unless: {cgroup: ""}
    severity: warning
    summary: "a pod or service${on} is at its limit of processes, so it cannot start threads: ${cgroup}"
    steps:
      - {text: "See which programs have the most threads. The cgroup's name holds the pod's UID.", command: "ps -eLo comm | sort | uniq -c | sort -rn | head", onHost: true}
      - text: Stop the leak, which is often of processes that nothing reaps. If the program needs so many, raise the kubelet's podPidsLimit.
  - name: watches
    unless: {watches: ""}
    summary: "${who} cannot watch more files, since the node is at fs.inotify.max_user_watches; the disk is not full"
    steps:
      - {text: See the limit., command: sysctl fs.inotify.max_user_watches, onHost: true}
      - text: Raise that limit on the node, and keep it by a Tuned profile or a file in /etc/sysctl.d.
        command: sudo sysctl fs.inotify.max_user_watches=524288
        onHost: true
        risk: Each watch in use takes about a kilobyte of kernel memory. A reboot undoes it.
  - name: instances
    summary: "${who} cannot watch files, since the node is at fs.inotify.max_user_instances"
    steps:
      - text: See the limit, and raise it by a Tuned profile or a file in /etc/sysctl.d. The limit of open files is not the one.
        command: sysctl fs.inotify.max_user_instances
        onHost: true
