id: mco/pool-degraded
title: A machine config pool or node is degraded
doc: >-
  Quotes the innermost error of each degraded pool or node, with one finding for each different error. A pool that is only updating, or
  has been degraded for less than five minutes, is passed over.
layer: node
general: true
summary: "machine config pool ${list:pool|(not named)} is degraded${on}: ${clue|the bundle does not say why}"
breaks: [{of: "machineconfigpool/${pool}"}, {of: operator/machine-config}]
lacks: [{of: "host/${node}"}]
variants:
  - name: no-reason
    only: true
    regexp: '^$'
    lacks: [{of: "host/${node}"}, {of: operator/machine-config}]
    steps: &look
      - {text: Read the pool's conditions., command: "oc describe machineconfigpool ${pool}", when: {node: ""}}
      - text: Read the daemon's log on that node.
        command: >-
          oc -n openshift-machine-config-operator logs -c machine-config-daemon --tail 50
          $(oc -n openshift-machine-config-operator get pods -o name -l k8s-app=machine-config-daemon --field-selector spec.nodeName=${node})
        unless: {node: ""}
  - name: other
    steps: *look
steps:
  - text: Repair what the error names, which may be a MachineConfig. It retries by itself.
  - {text: Confirm that the pool moves on and is no longer degraded., command: oc get machineconfigpools}
