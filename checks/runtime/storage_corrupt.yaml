id: runtime/storage-corrupt
title: A host's container store is inconsistent, typically after a hard power-off
doc: >-
  The runtime cannot find layers or links that its own store lists, so it cannot create containers.
  Such errors are passed over while a container or image is being removed, when the disk is full, and when the pod then starts.
layer: runtime
needs: [{name: kubelet or crio journal, logs: {unit: [kubelet, crio]}}, {kind: Event}]
logs:
  - contains: &damage
      - layer not known
      - creating read-write layer
      - /storage/overlay/l/
      - "/storage/overlay/l:"
      - error recreating the missing symlinks
      - locating item named
      - "failed to create snapshot: missing parent"
      - "failed to stat parent: stat /var/lib/containerd"
    # The pod, where the line names one.
    regexp: &pod '(?P<pod>[a-z0-9][a-z0-9.-]*)_(?P<namespace>[a-z0-9-]+)[(_][0-9a-f-]{32,36}|pod=\\*"(?P<namespace>[a-z0-9-]+)/(?P<pod>[a-z0-9.-]+)|$'
    about: pod/${namespace}/${pod}
    in: [journal, serial, log, event, status, record, condition]
    lasting: 5m
    minCount: 3
    lastWord: true
    unless: [{state: [well, started]}, {repeated: false, contains: level=warn}]
  # A pod stays ready while its replacement fails.
  - contains: *damage
    regexp: *pod
    about: pod/${namespace}/${pod}
    in: [journal]
    minCount: 12
    minDuration: 15m
    whileHealthy: true
    when: {state: [well, started]}
unless:
  - contains: [no space left, quota exceeded, read-only file system, lowerdir=]
  # Removing or measuring what is already gone does no harm. The verb is the first that the line has.
  - regexp: (?i)^(?:[^c]|c[^r]|cr[^e])*(?:remov|delet|unmount|disk usage|stats)
per: []
blamesHost: true
breaks: [{of: subjects}, {of: "unit/${host}/crio"}, {of: host, unless: {hostState: well}}]
variants:
  - name: lost-layer
    regexp: >-
      (?P<damage>layer not known|(?:readlink|l?[sS]tat|open) /var/lib/container.*(?:no such file|invalid argument).*|(?:error recreating the missing symlinks|locating item named|missing parent).*)
    summary: "the container storage${on} is corrupt, so ${subjects} cannot start: ${damage}"
    steps:
      - &verify
        text: Check that the runtime keeps failing on its store.
        command: sudo journalctl -b -u crio -u kubelet -g 'layer|overlay' -n 20
        onHost: true
      - text: Drain the node if you can, wipe the store and reboot.
        command: sudo systemctl stop kubelet; sudo crictl rmp -fa; sudo systemctl stop crio && sudo crio wipe -f && sudo systemctl reboot
        onHost: true
        risk: >-
          Removes every container and image on the host. That cannot be undone, so it must be able to pull them again.
          On a master, etcd must have a member to spare.
  - name: other
    confidence: likely
    summary: "the container storage${on} fails, so ${subjects} cannot start: ${clue}"
    steps: [*verify]
steps:
  - {text: Confirm that the pods start., command: oc get pods -A -o wide --field-selector status.phase=Pending}
