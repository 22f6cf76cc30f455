id: runtime/crio-start-failed
title: CRI-O exits at start because of its configuration or a broken path
doc: >-
  CRI-O's journal ends in a fatal line, or repeats one, with no successful start after it.
  Planned restarts and failures of an earlier boot are passed over.
layer: runtime
needs: [{name: crio journal, logs: {unit: crio}}]
logs:
  - contains: [level=fatal, invalid plugin_dirs, validating runtime config, unable to decode configuration]
    in: [journal, serial, log]
    when: [{unit: crio}, {unit: "", contains: [plugin_dirs, runtime config]}]
    lasting: 1m
    lastWord: true
    clearedBy: &started
      contains:
        - Started Container Runtime Interface
        - Started Open Container Initiative
        - Started CRI-O
        - Started crio.service
        - Serving metrics on
        - Ran pod sandbox
  # Old releases print this last error bare. With a level, it is a warning of a runtime that goes on.
  - regexp: /opt/cni.*(?:exists|not a dir|no such file|denied|read-only)
    in: [journal]
    when: {unit: crio}
    unless: {contains: level=}
    lasting: 1m
    lastWord: true
    clearedBy: *started
per: []
quotes: true
breaks: [{of: host}, {of: subjects}, {of: "unit/${host}/kubelet"}]
lacks: [{of: subjects}]
summary: "CRI-O does not start${on}, so no pod can run there: ${clue}"
variants:
  - name: plugin-path
    contains: [/opt/cni, plugin_dirs]
    steps:
      - {text: "See what stands in the place of the plugins' directory, such as a link that leads nowhere.", command: ls -ld /opt /opt/cni /var/opt, onHost: true}
      - text: Make it a directory. On a new host, use the boot image of this release.
  - name: config
    contains: [validating runtime config, unable to decode configuration]
    confidence: confirmed
    steps:
      - {text: Find the file that holds the setting., command: sudo grep -r . /etc/crio/crio.conf.d, onHost: true}
      - text: Correct it there, and in the MachineConfig or ContainerRuntimeConfig that wrote it.
  - name: other
    steps:
      - {text: "Read CRI-O's last attempt, and repair what it names.", command: sudo journalctl -b -u crio -n 30, onHost: true}
steps:
  - {text: Start it and confirm that it answers., command: sudo systemctl start crio && sudo crictl info, onHost: true}
