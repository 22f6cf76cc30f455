id: install/metal-services-down
title: The provisioning services of a bare-metal install do not run
doc: >-
  Ironic or its dnsmasq keeps failing on the bootstrap host, or the installer cannot create that host in libvirt, so no master boots.
  Failed pulls of their images are left to the checks for those.
layer: bootstrap
needs: [{name: Ironic's journals, logs: {unit: [ironic*, metal3*]}}, {name: installer log, logs: {medium: installer}}]
logs:
  - contains: [": command not found", error while loading shared libraries, "ModuleNotFoundError: ", "dnsmasq: unknown interface", failed to create listening socket]
    in: [journal, container]
    when: [{unit: [ironic*, metal3*, dnsmasq]}, {role: bootstrap, container: [ironic*, metal3*, dnsmasq]}]
    unless: {unit: dnsmasq, role: ["", master, worker]}
    minCount: 2
    lasting: 1m
  - contains: [could not connect to libvirt, failed to dial libvirt, failed to connect to libvirt, Cannot get interface MTU on]
    in: [installer]
    lasting: 0s
    lastWord: true
per: []
breaks: [{of: [subjects, cluster]}, {capability: provision}]
variants:
  - name: broken-image
    regexp: '(?P<why>\S+: command not found|error while loading shared libraries: [^\s:]+|ModuleNotFoundError: .*)'
    summary: "${unit|Ironic} cannot start on the bootstrap host, so no master is booted; its image lacks something that it runs: ${why}"
    steps:
      - &journal {text: Read its journal., command: "sudo journalctl -n 50 -u ${unit|ironic}", onRole: bootstrap}
      - text: The fault is in the release's image, not in your settings. Install another release, with its own installer.
  - name: interface
    contains: [unknown interface, listening socket]
    summary: "${unit|dnsmasq} cannot listen on the provisioning network, so no master is booted: ${clue}"
    steps: [*journal, {text: "Correct provisioningBridge, provisioningNetworkCIDR and bootstrapProvisioningIP in install-config.yaml, and install again."}]
  - name: bridge
    regexp: "Cannot get interface MTU on \\W*(?P<bridge>[\\w.-]+)"
    summary: the provisioning host has no bridge ${bridge} for the bootstrap VM
    steps:
      - {text: See its bridges., command: ip link show type bridge}
      - text: Create that bridge, or name the right ones as externalBridge and provisioningBridge in install-config.yaml.
  - name: libvirt
    summary: "the installer cannot connect to libvirt, where it runs the bootstrap VM: ${clue}"
    steps:
      - {text: Try the same connection as the same user., command: "virsh -c qemu:///system list"}
      - text: Start libvirtd, put the user in the group libvirt, or correct libvirtURI in install-config.yaml.
