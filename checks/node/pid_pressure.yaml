id: node/pid-pressure
title: A node is running out of process IDs
doc: >-
  A Node has had the PIDPressure condition for five minutes, so new processes and threads may fail to start.
  A shorter spell is passed over.
layer: host
object:
  kind: Node
  condition: {type: PIDPressure}
  lasting: 5m
summary: process IDs are short on ${hosts} (PIDPressure), so new processes and threads may fail to start
steps:
  - text: See which programs have the most threads.
    command: ps -eLo comm | sort | uniq -c | sort -rn | head
    onHost: true
  - text: Stop the pod that leaks them, and set podPidsLimit in a KubeletConfig.
  - text: Confirm that the condition has cleared, about five minutes later.
    command: oc describe node ${name} | grep PIDPressure
breaks: [{of: host}]
