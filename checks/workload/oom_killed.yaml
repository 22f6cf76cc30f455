id: workload/oom-killed
title: A container outgrows its memory limit, or its node runs out of memory
doc: >-
  A container's last run ended as OOMKilled and it keeps restarting, or a node's kernel has lately killed several processes for lack of
  memory. One old kill of a container that is now stable, finished pods, and exit code 137 alone are passed over.
layer: workload
quotes: true
breaks: [{of: subjects}]
variants:
  - name: at-limit
    unless: {limit: ""}
    summary: ${which} of ${pods} runs out of memory at its limit of ${limit} and is killed (OOMKilled, ${restarts})
    steps:
      - &compare {text: Compare its use of memory with its limit., command: "oc -n ${namespace} adm top pod ${pod} --containers"}
      - text: Raise the limit in the object that owns the pod (for an add-on operator, its Subscription), or stop the growth.
      - &confirm {text: Confirm that the restarts stop., command: "oc -n ${namespace} get pods"}
  - name: limit-unknown
    unless: {restarts: ""}
    summary: ${which} of ${pods} runs out of memory and is killed (OOMKilled, ${restarts})
    steps:
      - *compare
      - text: Raise the container's memory limit, give the node more memory, or stop the growth.
      - *confirm
  - name: node
    summary: "memory runs out on ${hosts}, where the kernel kills processes: ${message}"
    breaks: [{capability: memory, of: host}]
    steps:
      - {text: See what holds the memory., command: "ps -eo rss,comm --sort=-rss | head", onHost: true}
      - text: Give the node more memory, or set limits on the pods that take it.
