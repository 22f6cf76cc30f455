id: machine/instance-missing
title: A Machine's instance is gone
doc: >-
  The machine controller no longer finds an instance that it had created: it was deleted outside the cluster, or reclaimed.
  A Machine that is being deleted is passed over.
layer: cloud
breaks: [{of: [subjects, "host/${node}"]}, {capability: provision}]
variants:
  - name: node-alive
    when: {alive: "true"}
    severity: warning
    breaks: [{of: subjects}]
    summary: the machine controller finds no instance for ${list:machine}, though its node is ready
    steps:
      - text: >-
          Compare the Machine with the instance: it may have been renamed or moved, have lost the cluster's tag, or be hidden from the account.
          Do not delete the Machine, which would drain and remove the working node.
        command: oc -n openshift-machine-api get machine.machine.openshift.io ${machine} -o yaml
  - name: master
    when: {master: "true"}
    summary: the instance of the master ${list:machine} is gone from the provider
    steps:
      - &audit {text: Find in the provider's audit log who or what deleted it.}
      - {text: See that the other etcd members are healthy., command: oc -n openshift-etcd get pods -l app=etcd}
      - text: Back etcd up, then follow the procedure for replacing an unhealthy etcd member, which includes deleting this Machine.
        risk: Removing the wrong member, or one too many, loses the quorum; only the backup then restores the cluster.
  - name: replaceable
    when: {set: "?*"}
    summary: the instance of ${list:machine} is gone from the provider, and its MachineSet does not replace a Machine that has failed
    steps:
      - *audit
      - text: Delete the Machine, and the set makes another. A MachineHealthCheck would do that by itself.
        command: oc -n openshift-machine-api delete machines.machine.openshift.io ${list:machine}
        risk: Removes its Node too, and cannot be undone.
  - name: standalone
    summary: the instance of ${list:machine} is gone from the provider
    steps: [*audit, {text: "No MachineSet owns it: save its spec, and create a new Machine from that in its place."}]
steps:
  - {text: Confirm that the machines run., command: oc -n openshift-machine-api get machines.machine.openshift.io}
