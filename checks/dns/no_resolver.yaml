id: dns/no-resolver
title: A host has no name server that works
doc: >-
  A host without a name server sends its lookups to loopback, where they are refused. This also reports a name server
  that a host cannot reach, and one that cannot resolve the registry or proxy of a needed image. It passes over the first
  two minutes of a boot, errors followed by success, and pods' lookups through the cluster's DNS service.
layer: dns
per: [trouble]
breaks:
  - {of: subjects}
  - {of: host, when: &hosts {from: host}, unless: {hostState: well}}
  # A server that answers fails only for the registry.
  - {capability: resolve, from: host, when: *hosts, unless: {trouble: no-record}}
  - {capability: resolve, from: subjects, when: &others {from: [pod, object]}, unless: {trouble: no-record}}
  - {capability: resolve, of: registries, from: host, when: *hosts}
  - {capability: resolve, of: registries, from: subjects, when: *others}
  - {capability: pull, of: registries, from: host, when: *hosts}
  - {capability: pull, of: registries, from: subjects, when: *others}
variants:
  - name: stale-file
    when: {trouble: no-server, nameserver: remote}
    only: true
    confidence: likely
    summary: >-
      ${who} cannot resolve ${lookedUp}: lookups go to loopback, as if /etc/resolv.conf had no nameserver,
      though it has one now (${cause})${for}
    steps:
      - &look
        text: See which servers the host has.
        command: cat /etc/resolv.conf; nmcli -f IP4.DNS,IP6.DNS device show
        onHost: true
        unless: &early {unit: ignition}
      - &console
        text: "The host is still in its initramfs, without SSH: read ip= and nameserver= on its console, and try the name from a host beside it."
        command: getent hosts ${lookedUp}
        when: *early
      - text: Restart the failing service, which may have read the file before it was written.
  - name: no-server
    when: {trouble: no-server}
    summary: "${who} cannot resolve ${lookedUp}: no nameserver is set in /etc/resolv.conf, so lookups go to loopback (${cause})${for}"
    steps:
      - *look
      - *console
      - text: >-
          Give the host a name server: nameserver= beside a static ip= on the kernel command line, DHCP's DNS option,
          or ipv4.dns in its NetworkManager profile. Restore /etc/resolv.conf if it is gone.
  - name: silent
    when: {trouble: silent}
    summary: "${who} cannot resolve ${lookedUp}: the name server ${resolver|that it asks} does not answer (${cause})${for}"
    steps:
      - *look
      - *console
      - text: Start that server, open port 53 (UDP and TCP) to it, or give the host a resolver that it can reach.
  - name: no-record
    summary: >-
      ${who} cannot resolve ${lookedUp}: the name server ${resolver|that it asks} has no address for it,
      so no image can be pulled from there (${cause})${for}
    steps:
      - *look
      - *console
      - text: Add the record, let the name server forward outside names, or give the host a resolver that does.
steps:
  - {text: Confirm that the name resolves., command: "getent hosts ${lookedUp}", onHost: true, unless: *early}
  - {text: "Boot it again, and look for 'GET result: OK' on its console.", when: *early}
