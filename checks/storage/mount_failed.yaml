id: storage/mount-failed
title: A volume cannot be attached or mounted
doc: >-
  The kubelet or the attach controller gives an error for a pod's volume. A refusal counts after half a minute, and a time-out after five.
  Secrets, config maps and projected volumes are passed over, as is the time-out that only lists all volumes.
layer: workload
breaks: [{of: subjects}]
lacks: [{of: host}]
summary: "${pods} cannot mount the volume ${volume|that it needs}${on}: ${clue}"
variants:
  - name: host-path
    regexp: 'hostPath type check failed|path "[^"]+" does not exist'
    steps: [{text: "Create that path on the node, keep the pod on nodes that have it, or for a host path use the type DirectoryOrCreate.", command: &node "oc -n ${namespace} get pod ${pod} -o wide"}]
  - name: wrong-node
    contains: [NodeAffinity check failed]
    steps:
      - text: The pod was put on a node that its volume is not on. Remove its nodeName, or use a scheduler that heeds volumes, and create it again.
        command: &volume oc get pv ${volume} -o yaml
  - name: client-service
    regexp: rpc\.statd is not running|(?:connect to|communicate with) iscsid|iscsid is not running
    steps: [{text: "Start that service (rpc-statd or iscsid) on every node that may run the pod, and enable it.", command: *node}]
  - name: no-helper
    regexp: helper program|setup loop device|modprobe|unknown filesystem type|(?:iscsiadm|mount\.\w+).*not found
    summary: "${pods} cannot mount the volume ${volume}: ${host|its node} lacks the mount helper or kernel module for that type of file system"
    steps: [{text: "Install the client on every node that may run the pod, such as nfs-common or nfs-utils, cifs-utils or open-iscsi, or load the module.", command: *node}]
  - name: no-tool
    regexp: 'executable file not found|mkfs\S*: (?:command )?not found'
    summary: "${pods} cannot mount the volume ${volume}: ${host|its node} or its driver lacks a program, such as the one that formats it: ${clue}"
    steps: [{text: "Install the tools of the volume's file system, such as xfsprogs or e2fsprogs, where the kubelet or the driver runs.", command: *volume}]
  - name: no-plugin
    contains: [no volume plugin matched]
    summary: "${pods} cannot mount the volume ${volume}: the kubelet on ${host|its node} has no plugin for its type"
    steps: [{text: "Install its FlexVolume driver on every node. If Kubernetes has dropped that type, move the volume to a CSI driver.", command: *volume}]
  - name: export-denied
    regexp: 'access denied by server|mount error\(13\)|mount\.nfs\S*: Operation not permitted'
    summary: "${pods} cannot mount the volume ${volume}: the file server denies access to ${host|its node}"
    steps:
      - text: On the server, export that exact path to the nodes' addresses, not the pods'. For SMB, correct the credentials.
        command: *volume
  - name: export-missing
    regexp: 'reason given by server: No such file|mount error\(2\)'
    summary: "${pods} cannot mount the volume ${volume}: the file server does not have its path"
    steps: [{text: "Create the directory on the server, or correct the path. With NFS 4 it is relative to the export that has fsid=0.", command: *volume}]
  - name: server-unreachable
    regexp: '(?i)mount\.nfs\S*: (?:Connection (?:timed out|refused)|No route|Failed to resolve|Network is unreachable)|mount error\(11[0-5]\)|could not resolve address|iscsiadm.*(?:timed out|cannot make connection)'
    steps:
      - {text: See which server the volume names., command: *volume}
      - text: Open the way from the node to that server. The node mounts it, so the name of a Service does not resolve.
  - name: options
    regexp: Protocol not supported|requested NFS version|incorrect mount option
    steps: [{text: "Set mountOptions that the server supports, such as its NFS version.", command: *volume}]
  - name: damaged
    regexp: "'fsck' found errors|UNEXPECTED INCONSISTENCY|Structure needs cleaning|can't read superblock"
    steps:
      - {text: The file system is damaged. Take a snapshot of the volume first., command: *volume}
      - text: Then repair it from the node, with fsck or xfs_repair, while it is not mounted.
        risk: A repair can discard files. Only the snapshot can undo it.
  - name: ownership
    contains: [Setting volume ownership]
    summary: "${pods} waits while the kubelet changes the owner of every file on its volume"
    steps: [{text: "Set fsGroupChangePolicy: OnRootMismatch in the pod's securityContext.", command: "oc -n ${namespace} edit ${owner}", risk: "A change replaces its pods. Note the old value, to put it back."}]
  - name: attach-limit
    regexp: (?i)AttachmentLimitExceeded|maximum number of (?:data )?disks|max(?:imum)? volume
    steps: [{text: "The node has as many disks as its type allows. Move pods with volumes to other nodes, or use a larger type.", command: oc get volumeattachments}]
  - name: no-attacher
    regexp: attachdetachment timeout|timed out waiting for external-attacher
    confidence: likely
    summary: "${pods} cannot mount the volume ${volume}: its driver's attacher does not answer the request to attach it"
    steps:
      - text: See whether the driver's controller runs with an attacher, and read that container's log. A driver without one needs attachRequired false.
        command: oc get csidrivers,volumeattachments
  - name: disk-gone
    regexp: (?i)InvalidVolume\.NotFound|code = NotFound
    steps: [{text: "The storage does not know that disk or node. Check both at the provider, and restore a deleted disk from a snapshot.", command: *volume}]
  - name: other
    quotes: true
    confidence: likely
    steps: [{text: Read the log of the volume's driver on the pod's node., command: "oc get pods -A -o wide --field-selector spec.nodeName=${host}"}]
steps:
  - {text: Confirm that the pod starts. The kubelet tries again by itself., command: "oc -n ${namespace} get pods"}
