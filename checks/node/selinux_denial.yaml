id: node/selinux-denial
title: SELinux stops a service or container
doc: >-
  The audit log has an enforced denial for a file, and a unit or container on that host fails for lack of permission to the same file.
  Permissive denials, and those without such a failure, which healthy nodes have, are passed over.
layer: host
breaks: [{of: subjects}, {of: host, when: {unit: [kubelet, crio, containerd]}}]
variants:
  - name: policy-outdated
    unless: {unknown: ""}
    summary: "SELinux denies ${access} on ${path|a file}${on}, so ${unit|a container} fails: the loaded policy does not know its label ${unknown}"
    steps:
      - {text: A policy that was changed on the host hides the one that came with the update. See whether it was., command: sudo ostree admin config-diff | grep selinux, onHost: true}
      - text: Restore the shipped policy and reboot. Leave SELinux enforcing.
        command: sudo cp -a /etc/selinux /var/selinux.saved && sudo rsync -rlc --delete /usr/etc/selinux/ /etc/selinux/ && sudo systemctl reboot
        onHost: true
        risk: Local modules and booleans are lost and must be set again, and the node reboots. To undo it, copy /var/selinux.saved back.
  - name: container
    when: {pod: "?*"}
    summary: "SELinux denies ${access} on ${file}${on}, which has the label ${label}, so ${subjects} fails"
    steps:
      - {text: "Give the volume's files the type container_file_t, or use a claim in place of a host path. Leave SELinux enforcing.", command: &denials sudo ausearch -m avc -ts recent, onHost: true}
  - name: wrong-label
    summary: "SELinux denies ${access} on ${path|a file}${on}, which has the label ${label}, so ${unit|a service} fails"
    steps:
      - {text: "See whether the label differs from the policy's. If so, run this again without -n. Leave SELinux enforcing.", command: "sudo restorecon -nv ${path}", onHost: true}
      - {text: "If it does not, move the file to where such programs belong, such as /usr/local/bin.", command: *denials, onHost: true}
