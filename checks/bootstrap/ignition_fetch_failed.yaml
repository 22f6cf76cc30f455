id: bootstrap/ignition-fetch-failed
title: A host stays in its initramfs because Ignition cannot fetch its config
doc: >-
  Ignition's last attempts find no network or no route, time out, or get a config that it cannot use.
  Failed lookups, TLS errors and refusals have checks of their own. Attempts that end in success,
  workers that wait for the control plane, and hosts that wait for a failed bootstrap host are passed over.
layer: bootstrap
needs:
  - {name: serial console, logs: {medium: serial}}
  - {name: ignition journal, logs: {unit: ignition}}
when: {outcome: [no-network, no-path, refused, server-error]}
per: [outcome]
summary: "on ${hosts}, Ignition cannot fetch its config from ${url|its server}: ${why}"
breaks: [{of: subjects}, {of: host}]
lacks:
  - {of: "host/${bootstrap}"}
  - {of: ignition}
  - {capability: reach, of: ignition}
variants:
  - name: no-network
    when: {outcome: no-network}
    summary: "on ${hosts}, Ignition cannot fetch its config from ${url|its server}: it has no address or route at first boot (${why})"
    lacks: []
    steps:
      - &try
        text: From a machine on the host's network that is not a cluster node (nodes reject port 22623), see whether the config is served.
        command: curl -kI --max-time 10 ${url|CONFIG_URL}
      - text: Give the host an address and a gateway at first boot, by DHCP or ip= kernel arguments, and boot it again.
  - name: no-path
    when: {outcome: no-path}
    steps:
      - *try
      - text: "Open the way to that address: routes, firewalls and security groups, and the host that should answer there."
  - name: server-error
    when: {outcome: server-error}
    confidence: likely
    steps:
      - *try
      - text: Read the machine-config-server's log on the bootstrap host, and correct what it cannot serve.
  - name: refused
    steps:
      - *try
      - text: Serve a config that exists, has not expired, and is of a version that this boot image reads; then boot the host again.
steps:
  - {text: Confirm that the host joins., command: "oc get csr,nodes"}
