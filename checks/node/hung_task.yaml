id: node/hung-task
title: Processes are stuck in the kernel
doc: >-
  The kernel reports tasks that have been blocked for minutes, mostly on storage. It stops after ten reports, so on a node that is not
  ready they count until the next boot. Earlier boots, and old or single reports on a node that is ready, are passed over.
layer: host
needs: [{name: kernel logs, logs: {unit: [kernel, dmesg]}}, {name: serial logs, logs: {medium: serial}}]
logs:
  - contains: [" blocked for more than "]
    regexp: 'task (?P<task>\S+):\d+ blocked for more than \d+ seconds'
    in: &media [journal, serial, log, event, condition]
    endures: true
    unless: {hostState: well}
  - contains: [" blocked for more than "]
    regexp: 'task \S+ blocked for more than \d+ seconds'
    in: *media
    minCount: 3
    whileHealthy: true
    when: {hostState: well}
  - {contains: [" not responding, still trying", " not responding, timed out"], regexp: 'nfs: server (?P<filer>\S+) not responding', in: *media, endures: true, supports: true}
per: [host]
blamesHost: true
breaks: [{of: host, unless: {hostState: well}}, {of: ["unit/${host}/crio", "unit/${host}/kubelet"]}]
summary: "processes${on} are stuck in the kernel (${list:task|several tasks}), most often on a disk or mount that does not answer"
variants:
  - name: nfs
    unless: {filer: ""}
    summary: "processes${on} are stuck in the kernel, since the NFS server ${filer} does not answer"
    steps: [{text: "Bring the server, or the way to it, back. The processes then go on by themselves.", command: "findmnt -t nfs,nfs4", onHost: true}]
  - name: node-works
    when: {hostState: well}
    severity: warning
    steps:
      - &stack
        text: "Read their stacks: nfs, ceph or rbd point to that server, and xfs, jbd2 or blk to the disk."
        command: sudo dmesg -T | grep -A 25 'blocked for more than' | tail -n 60
        onHost: true
  - name: node-down
    steps: [*stack, {text: "Repair that storage. Such processes cannot be killed, so if they stay stuck the node needs a reboot."}]
