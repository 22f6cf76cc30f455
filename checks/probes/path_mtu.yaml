id: probe/path-mtu
title: The path between two hosts carries smaller packets than their interfaces send
doc: >-
  Every small ping to a master is answered, and none of the interface's full size. It passes over a path that loses small
  packets too, and one whose router reports an MTU that the pod network fits. It is a warning where the pod network fits or may fit.
layer: routing
severity: warning
per: []
breaks:
  - {capability: reach, of: "host/${target}"}
  - {capability: reach, of: [api, ignition], from: host}
  - {capability: network, of: [host, "host/${target}"]}
  - {of: host, unless: {hostState: well}}
  - {capability: write, when: {role: master}}
variants:
  - name: reported
    when: {reported: "?*"}
    summary: a router between ${hosts} and ${list:target} has an MTU of ${reported}, below the hosts' ${have}, and tunnelled pod traffic cannot adapt to that
    steps:
      - &try {text: Send a full packet yourself., command: "ping -c 3 -M do -s ${payload} ${at}", onHost: true}
      - &raise
        text: >-
          Give every switch, router, bridge and interface on the way an MTU of ${have}, or lower the hosts' and the pod network's
          MTU to fit the path, with an MTU migration.
  - name: black-hole
    when: {passed: "?*"}
    summary: >-
      the path from ${hosts} to ${list:target} has a smaller MTU than the interface's ${have}: packets of ${lost} bytes are lost while ${passed} pass,
      so connections open and then hang
    steps: [*try, *raise]
  - name: other
    summary: >-
      no ping of ${lost} bytes or more gets from ${hosts} to ${list:target}, while small ones do: the path's MTU is smaller, or a firewall drops large pings
    steps:
      - *try
      - {text: Find the path's MTU and the hop that limits it., command: "tracepath -n ${at}", onHost: true}
steps:
  - text: Confirm with the same ping.
