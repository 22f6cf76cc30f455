id: storage/volume-full
title: A persistent volume is out of space or inodes
doc: >-
  A container keeps failing to write below the mount of a claim. Where its error has no whole path and it mounts one claim, that is likely
  the one. Paths on the node's disk, and a lack of inotify watches, are passed over.
layer: workload
needs: [{kind: Pod}]
logs:
  - contains: [o space left on device, isk quota exceeded]
    in: [container, status]
    lasting: 5m
    lastWord: true
    unless: {regexp: inotify|watch|shared memory|semget}
breaks: [{of: subjects}]
summary: "the claim ${namespace}/${claim}, which ${pods} mounts at ${mount}, is full: ${clue}"
steps:
  - {text: See whether space or inodes have run out., command: "oc -n ${namespace} exec ${pod} -c ${container} -- sh -c 'df -h; df -i'"}
  - text: If its class allows expansion, raise the claim's request. Otherwise let the program prune its data or keep less. Do not delete a database's files by hand.
    command: oc -n ${namespace} edit pvc ${claim}
    risk: A volume cannot be made smaller again.
