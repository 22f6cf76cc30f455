id: network/ovs-configuration-failed
title: A node could not build its br-ex bridge
doc: >-
  Reports a last run of configure-ovs.sh that ended in failure, with its error, and ovnkube not finding the bridge.
  Where NMState builds the bridge, it says so and moves nothing. It passes over shell traces, the errors of probes in a good run, and runs that a later one replaced.
layer: routing
needs:
  - {name: ovs-configuration journal, logs: {unit: &units [ovs-configuration, configure-ovs*]}}
  - {name: network plugin logs, logs: {namespace: openshift-ovn-kubernetes}}
logs:
  # The script's errors say why a run failed, but a good run has some too.
  - contains: &errors ["Error: ", "ERROR: ", "ovs-vsctl: "]
    regexp: &error '^(?P<error>(?:Error|ERROR|ovs-vsctl): .*)'
    unless: &probes {contains: [no such connection profile, cannot delete unknown, exited with error]}
    supports: true
    in: &media [journal, serial, log]
    when: &script {unit: *units}
    about: &unit unit/${host}/ovs-configuration
    endures: true
    clearedBy: &rerun
      contains: ["+ e=0", "+ exit 0", Configures OVS, "ovs-configuration.service: "]
      regexp: '^\++ (?:e=|exit )0$|(?:Starting|Started|Finished) .*Configures OVS|ovs-configuration.service: (?:Succeeded|Deactivated successfully)'
  - {contains: ["+ e=", "+ exit "], regexp: '^\++ (?:e=|exit )[1-9]\d*$', in: *media, when: *script, about: *unit, endures: true, clearedBy: *rerun}
  - contains: [configure-ovs exited with error, "ovs-configuration.service: ", Failed to start Configures OVS]
    regexp: '^[^+]*(?:configure-ovs exited with error|ovs-configuration.service: (?:Failed with result|Main process exited)|Failed to start Configures OVS)'
    in: *media
    about: *unit
    endures: true
    clearedBy: *rerun
  # A log that breaks off at an error. The script tries ten times to bring up a connection.
  - {contains: *errors, regexp: *error, unless: *probes, in: *media, when: *script, about: *unit, lastWord: true, minCount: 10, clearedBy: *rerun}
  - contains: [failed to get default gateway interface, error looking up gw interface]
    regexp: '(?P<absent>failed to get default gateway interface|error looking up gw interface.*not found)'
    lasting: 5m
    lastWord: true
unit: {names: ovs-configuration}
per: []
summary: "ovs-configuration could not build the br-ex bridge${on}: ${error|its log does not say why}"
breaks:
  - {of: subjects}
  - {of: operator/network}
  - {of: host, when: {from: host}, unless: {hostState: well}}
  - {capability: network, of: host, unless: {from: host, hostState: well}}
  - {capability: network, when: {host: ""}}
variants:
  - name: node-ready
    when: {from: host, hostState: well}
    only: true
    severity: warning
    breaks: [{of: subjects}]
    steps:
      - &read
        text: Read the script's errors; use the console if the node is off the network.
        command: sudo journalctl -b -u ovs-configuration -g ^Error --case-sensitive=no
        onHost: true
      - text: The node works without this run. Mend the error before its next reboot.
  - name: nmstate
    when: {nmstate: "true"}
    confidence: likely
    summary: "NMState builds br-ex${on}, and has not given it what the network plugin needs: ${error|the plugin finds no default route on it}"
    steps:
      - text: See the bridge, and what NMState said when it applied its file. Use the console if the node is off the network.
        command: ip addr show br-ex; ip route show default; sudo journalctl -u nmstate -u nmstate-configuration -n 50
        onHost: true
      - text: >-
          Give br-ex its address and default route in /etc/nmstate/openshift/${host|HOSTNAME}.yml or cluster.yml, by the MachineConfig
          that writes it or a NodeNetworkConfigurationPolicy. Leave its NetworkManager profiles alone: nothing would rebuild them.
  - name: no-gateway
    contains: [Unable to find default gateway]
    steps:
      - {text: See whether the node has a default route; use its console if it is off the network., command: ip route show default, onHost: true}
      - text: Give the uplink one, by DHCP or in its NetworkManager profile, and reboot.
  - name: stale-profile
    contains: [failed to modify connection, already exists]
    steps:
      - {text: List the node's profiles., command: "sudo nmcli -f NAME,TYPE,DEVICE,FILENAME connection", onHost: true}
      - text: >-
          Unless /etc/nmstate/openshift/applied exists, move stale br-ex and ovs-* profiles out of /etc/NetworkManager/system-connections,
          and reboot.
        risk: The node stays off the network if the script fails again. Have its console open, and move the files back to undo it.
  - name: link-down
    contains: [Cannot bring up connection, activation failed]
    steps:
      - {text: See why NetworkManager could not activate it., command: sudo journalctl -b -u NetworkManager -p warning, onHost: true}
      - text: Mend that, such as a link without carrier or no DHCP lease for br-ex, and reboot.
  - name: no-bridge
    when: {absent: "?*"}
    only: true
    confidence: likely
    summary: "the network plugin finds no br-ex bridge with a default route: ${absent}"
    steps:
      - {text: See whether the node has a default route for each IP family of the cluster., command: ip -4 route show default; ip -6 route show default, onHost: true}
      - *read
  - name: other
    steps: [*read]
steps:
  - {text: Confirm that br-ex has the node's address., command: ip addr show br-ex, onHost: true}
