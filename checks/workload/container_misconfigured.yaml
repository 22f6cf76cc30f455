id: workload/container-misconfigured
title: A container's command, user or mounts do not fit its image
doc: >-
  An application's container cannot be created or keeps exiting, and its error, held against the pod's settings, shows which of them is at
  fault. Other errors, and the platform's pods, are passed over.
layer: workload
breaks: [{of: subjects}]
variants:
  - name: root
    when: {setting: root}
    summary: "${pods} has runAsNonRoot, but its image runs as root or as a user without a number: ${clue}"
    steps:
      - {text: "Use an image with a numeric USER, or set runAsUser to an ID under which the program works.", command: &edit "oc -n ${namespace} edit ${owner}", risk: &replaces "A change replaces its pods. Note the old value, to put it back."}
  - name: architecture
    when: {setting: architecture}
    summary: "the node cannot execute the program of ${pods}: the image is built for another architecture, or its script has no #! line (exec format error)"
    steps:
      - {text: Compare the node's architecture with the image's., command: oc get nodes -L kubernetes.io/arch}
      - text: If they differ, build the image for that architecture or select other nodes. If not, start the entry script with a line such as "#!/bin/sh".
  - name: command
    when: {setting: command}
    summary: "the command of ${pods} cannot be run: ${clue}"
    steps:
      - text: Correct the command, which is a list with the program alone as its first item, or remove it so that the image's own applies.
        command: *edit
        risk: *replaces
      - text: If the file is in the image, check that it is executable, that no volume hides it, and that its interpreter exists and its lines do not end in CRLF.
  - name: mount-type
    when: {setting: mount-type}
    summary: "${pods} mounts a directory on a file, or a file on a directory: ${clue}"
    steps: [{text: "To mount one file, give its key as subPath. A subPath that is no key of the volume becomes a directory.", command: *edit, risk: *replaces}]
  - name: mount-path
    when: {setting: mount-path}
    summary: "the runtime rejects a mount of ${pods}: ${clue}"
    steps: [{text: "Give the volume a mountPath of its own: an absolute one other than /, which is not inside a read-only volume.", command: *edit, risk: *replaces}]
  - name: memory-limit
    when: {setting: memory-limit}
    summary: "the memory limit of ${pods} (${limit|see its resources}) is too low for the runtime to start it"
    steps: [{text: "Raise the limit, and check its unit: Mi is mebibytes, and m thousandths of a byte.", command: *edit, risk: *replaces}]
  - name: hook
    when: {setting: hook}
    summary: "the postStart hook of ${pods} fails, so the kubelet kills its container: ${clue}"
    steps: [{text: "Correct the hook. It runs at once, and so may have to wait for the program.", command: *edit, risk: *replaces}]
  - name: file-not-in-volume
    when: {setting: file-not-in-volume}
    summary: "${pods} cannot find ${path}: the ${source} that is mounted on its directory has only ${files}"
    steps: [{text: "Give the key or the setting the right name. A volume hides what the image has there; to add one file, mount it with subPath.", command: *edit, risk: *replaces}]
  - name: file-elsewhere
    when: {setting: file-elsewhere}
    summary: "${pods} cannot find ${path}: the ${source}, which has that file, is mounted at ${files}"
    steps: [{text: "Correct the mountPath, or the path that the program is given.", command: *edit, risk: *replaces}]
  - name: file-unmounted
    when: {setting: file-unmounted}
    confidence: likely
    summary: "${pods} cannot find ${path}, and no volume is mounted there"
    steps: [{text: "Mount the Secret or ConfigMap that holds it. If it should be in the image, correct the path or the image.", command: *edit, risk: *replaces}]
  - name: read-only-root
    when: {setting: read-only-root}
    summary: "${pods} has readOnlyRootFilesystem, and exits since it cannot write ${path|its files}: ${clue}"
    steps: [{text: Mount an emptyDir volume on the directory that it writes., command: *edit, risk: *replaces}]
  - name: low-port
    when: {setting: low-port}
    summary: "${pods} does not run as root, and so may not listen on a port below 1024: ${clue}"
    steps: [{text: "Let the program listen on a higher port, such as 8080, and make that the Service's targetPort.", command: *edit, risk: *replaces}]
  - name: volume-owner
    when: {setting: volume-owner}
    summary: "the user of ${pods} has no permission for ${path} on the claim ${claim}: ${clue}"
    steps:
      - {text: "Give the pod an fsGroup, so that the kubelet hands the volume to that group.", command: *edit, risk: *replaces}
      - text: That has no effect on NFS and host paths. There, make the directory writable for the pod's user or group on the server or host.
  - name: arbitrary-user
    when: {setting: arbitrary-user}
    summary: "${pods} runs under an arbitrary user ID (SCC ${scc}), which its image does not let use ${path}: ${clue}"
    steps:
      - {text: "Use an image whose directories group 0 may write, or mount an emptyDir volume there.", command: *edit, risk: *replaces}
      - text: Only if the image cannot be changed, let the pod's account, which should be its own, use the SCC anyuid.
        command: oc -n ${namespace} adm policy add-scc-to-user anyuid -z ${account}
        risk: Pods of that account may then run as root. To undo it, use remove-scc-from-user.
  - name: other-user
    when: {setting: other-user}
    confidence: likely
    summary: "${pods} sets runAsUser, and that user has no permission for ${path}: ${clue}"
    steps: [{text: "Run it as the user for which its image was built, or mount an emptyDir volume on the directory that it writes.", command: *edit, risk: *replaces}]
  - name: switches-user
    when: {setting: switches-user}
    summary: "the image of ${pods} expects to start as root, to change owners or its user, and the pod may not do that: ${clue}"
    steps:
      - text: Use an image or entry point that is made to run without root, with runAsUser set to its user and an fsGroup for its volumes.
        command: *edit
        risk: *replaces
      - text: Failing that, let it start as root with the capabilities CHOWN, SETUID and SETGID. An NFS export that squashes root refuses chown even then.
  - name: no-server
    confidence: likely
    summary: "the command of ${pods} ends at once with code 0, and a pod that always restarts needs one that keeps running"
    steps: [{text: "Give it a command that stays in the foreground. If it is meant to run once, make it a Job. A change replaces its pods; note the old value, to put it back.", command: *edit}]
steps:
  - {text: Confirm that the pod stays up., command: "oc -n ${namespace} get pods"}
