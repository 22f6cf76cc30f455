id: storage/pv-mismatch
title: No existing volume fits a claim, or its volume is where the pod cannot run
doc: >-
  A claim without a provisioner is held against the volume that it names, or those of its class, and the finding says how the closest
  differs. A bound volume's node affinity is held against the nodes. Released volumes that nobody wants are passed over.
layer: workload
breaks: [{of: subjects}]
variants:
  - name: differs
    when: {gap: differs}
    summary: "${claims} does not fit the volume ${volume}${waiting|}: ${differences}"
    steps:
      - {text: Compare the two., command: &compare "oc -n ${namespace} get pvc ${claim} -o yaml; oc get pv ${volume} -o yaml"}
      - text: Most of a claim cannot be changed, so create it again to fit. Or correct the volume, if it misstates the storage behind it.
  - name: released
    when: {gap: released}
    summary: "${claims} cannot have the volume ${volume}, which is Released and still reserved for an earlier claim${waiting|}"
    steps:
      - text: If this claim may have the data on it, clear the reservation. Otherwise create another volume.
        command: oc patch pv ${volume} --type json -p '[{"op":"remove","path":"/spec/claimRef"}]'
        risk: Any claim that fits can then bind the volume and read its data. Set claimRef's namespace and name to keep it for this one. A binding cannot be undone without deleting the claim.
  - name: taken
    when: {gap: taken}
    summary: "${claims} finds no free volume: ${volume} belongs to ${differences}${waiting|}"
    steps: [{text: "A volume serves one claim. Create another volume, or let the pod use the claim that has this one.", command: oc get pv}]
  - name: volume-missing
    when: {gap: volume-missing}
    summary: "${claims} names the volume ${volume}, which does not exist${waiting|}"
    steps: [{text: "Create the volume again for the same storage, or create the claim again without volumeName.", command: oc get pv}]
  - name: no-volume
    when: {gap: no-volume}
    summary: "${claims} has the class ${class}, which makes no volumes, and none has been created for it${waiting|}"
    steps: [{text: "Create a volume of that class, or use a class that has a provisioner.", command: "oc get storageclasses,pv"}]
  - name: elsewhere
    when: {gap: elsewhere}
    summary: "${pods} cannot be scheduled: its volume ${volume|} is tied to ${place|a zone or node}, and ${differences|no node there takes it}"
    steps:
      - {text: See which nodes are there., command: oc get nodes -L topology.kubernetes.io/zone}
      - text: The volume cannot move. Bring back or add a node there that takes the pod, or restore the data into a new claim.
  - name: refused
    summary: "${claims} cannot have the volume that it names${waiting|}: ${clue}"
    steps: [{text: Compare the two and align the field that the error names., command: *compare}]
