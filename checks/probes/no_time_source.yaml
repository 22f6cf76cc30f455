id: probe/no-time-source
title: No time source answers a host
doc: >-
  chrony has no source, or none that answered one of its last eight polls, so the host's clock drifts.
  It passes over a host on which some source answers, and one without chrony.
layer: host
severity: warning
per: []
variants:
  - name: silent
    when: {source: "?*"}
    summary: no time source answers ${hosts} (chrony asks ${list:source}), so the clocks drift
    steps:
      - &look {text: See whom chrony asks and when each last answered., command: chronyc -n sources -v, onHost: true}
      - text: Let UDP port 123 through to those servers, or name servers that the hosts can reach in /etc/chrony.conf, by a MachineConfig.
  - name: none
    summary: chrony on ${hosts} has no time source, so the clocks drift
    steps:
      - *look
      - text: The names in /etc/chrony.conf do not resolve, or there are none. Name servers that the hosts can reach there, by a MachineConfig.
steps:
  - {text: Confirm that the clock is synchronised., command: chronyc tracking, onHost: true}
