# It names no effect, and explains the general finding that quotes the same log.
id: site/empty-tank
logs:
  - {regexp: 'fuel tank (?P<tank>\d+) is empty', minCount: 3}
summary: tank ${tank} is empty
steps: [{text: Fill it.}]
---
id: site/lost-memory
layer: host
logs:
  - {regexp: 'memory bank (?P<bank>\d+) is switched off', whileHealthy: true, minCount: 3, minDuration: 10m}
blamesHost: true
summary: ${hosts} has lost bank ${bank}
steps: [{text: List the banks., command: lsmem, onHost: true}]
causes: [{check: node/*, scope: host}]
---
id: site/frozen
object:
  kind: ConfigMap
  where: object.data.mode == "frozen"
  captures: {mode: object.data.mode}
summary: ${name} is ${mode}
steps: [{text: Thaw it., command: "oc -n ${namespace} edit configmap ${name}"}]
affects: [pod/mill/saw]
causes: [{check: workload/crash-loop}]
