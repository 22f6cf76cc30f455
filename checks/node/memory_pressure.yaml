id: node/memory-pressure
title: A node is running out of memory
doc: >-
  A Node has had the MemoryPressure condition for five minutes, so its kubelet evicts pods and admits few new ones.
  A shorter spell, which one eviction can end, is passed over.
layer: host
object:
  kind: Node
  condition: {type: MemoryPressure}
  lasting: 5m
summary: memory is short on ${hosts} (MemoryPressure), so the kubelet evicts pods and admits few new ones
steps:
  - text: See what uses the memory.
    command: free -h; ps -eo rss,comm --sort=-rss | head
    onHost: true
  - text: Give those pods requests and limits that match their use, move them, or add memory.
  - text: Confirm that the condition has cleared, about five minutes later.
    command: oc describe node ${name} | grep MemoryPressure
breaks: [{capability: memory, of: host}]
