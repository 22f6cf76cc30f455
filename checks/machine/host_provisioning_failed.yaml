id: machine/host-provisioning-failed
title: A bare-metal host does not boot the agent or take its image
doc: A BareMetalHost has an inspection, preparation or provisioning error. A host that is still on its way without one is passed over.
layer: cloud
needs: [{kind: BareMetalHost}, {name: installer log, logs: {medium: installer}}]
logs:
  - contains: &timeouts [imeout reached while inspecting the node, Timeout reached while waiting for callback, Introspection timeout]
    in: [installer]
    lasting: 5m
    lastWord: true
  - {contains: [No suitable device was found for deployment], in: [installer], lasting: 5m, lastWord: true}
breaks: [{of: subjects}, {capability: provision}]
variants:
  - name: no-disk
    contains: [No suitable device was found]
    summary: no disk of ${list:bmh|a host} fits its rootDeviceHints; its disks are ${disks|not in the bundle}
    steps:
      - {text: See the disks that were inspected., command: "oc -n ${namespace|openshift-machine-api} get baremetalhost ${bmh} -o jsonpath={.status.hardware.storage}"}
      - text: Set rootDeviceHints to the WWN or serial number of the right one. Without hints it must be /dev/sda.
        risk: The disk that you name is overwritten for good.
  - name: none-calls-back
    contains: *timeouts
    when: {all: "true"}
    summary: none of the new hosts (${list:bmh}) boots Ironic's agent and calls back, so the fault is in what they share
    lacks: [{of: deployment/openshift-machine-api/metal3}, {of: cluster}]
    steps:
      - &console {text: Watch a host's console while it boots.}
      - text: >-
          They need an address by DHCP or network data, with no second DHCP server on a provisioning network. Hosts and BMCs must reach
          Ironic's ports 6180, 6183, 6385 and 5050.
  - name: no-callback
    contains: *timeouts
    summary: ${list:bmh|a host} does not boot Ironic's agent and call back in time
    steps:
      - *console
      - text: >-
          Make sure that bootMACAddress (${mac|not in the bundle}) is the interface on the right network and VLAN, that it gets an address,
          and that bootMode is the firmware's.
  - name: other
    summary: "Ironic cannot inspect or provision ${list:bmh|a host}: ${clue}"
    steps: [{text: Read the agent's log., command: oc -n openshift-machine-api logs deployment/metal3 -c metal3-ramdisk-logs --tail=100}]
steps:
  - {text: Confirm that the error goes away., command: "oc -n ${namespace|openshift-machine-api} get baremetalhosts"}
