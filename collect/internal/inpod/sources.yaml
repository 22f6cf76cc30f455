# What must-gather takes from inside the platform's pods, at its paths. docs/collecting.md describes it.
#
# A file comes from `get`, a path at the container's port, or from `run`, a command whose words no shell reads.
# One whose path has no {pod} is taken once. With `archive`, the paths lie inside that tar.gz.
# `with` names the value of --with that turns a source on, and `withheld` says why a file is never taken.

- container: prometheus
  prefer: openshift-monitoring # to the one for users' workloads
  port: 9090
  files:
    - {path: monitoring/prometheus/alerts.json, get: /api/v1/alerts}
    - {path: monitoring/prometheus/rules.json, get: /api/v1/rules}
    - {path: monitoring/prometheus/alertmanagers.json, get: /api/v1/alertmanagers}
    - {path: monitoring/prometheus/status/config.json, get: /api/v1/status/config}
    - {path: monitoring/prometheus/status/flags.json, get: /api/v1/status/flags}
    - {path: "monitoring/prometheus/{pod}/active-targets.json", get: "/api/v1/targets?state=active"}
    - {path: "monitoring/prometheus/{pod}/status/runtimeinfo.json", get: /api/v1/status/runtimeinfo}
    - {path: "monitoring/prometheus/{pod}/status/tsdb.json", get: /api/v1/status/tsdb}

- container: alertmanager
  prefer: openshift-monitoring
  port: 9093
  files: [{path: monitoring/alertmanager/status.json, get: /api/v2/status}]

- container: router
  prefer: openshift-ingress
  files: [{path: "ingress_controllers/{controller}/{pod}/haproxy.config", run: [cat, /var/lib/haproxy/conf/haproxy.config]}]

- container: nbdb
  with: ovn-db
  archive: network_logs/ovnk_database_store.tar.gz
  files:
    - {path: "ovnk_database_store/{pod}_nbdb", run: [cat, /etc/ovn/ovnnb_db.db]}
    - {path: "ovnk_database_store/{pod}_sbdb", run: [cat, /etc/ovn/ovnsb_db.db], container: sbdb}

- container: insights-operator
  with: insights
  files: [{path: insights-data/insights-operator, archivesIn: /var/lib/insights-operator}]

- container: ovn-ipsec
  with: network-daemons
  files:
    - {path: "network_logs/ipsec/{pod}/xfrm_policy", run: [ip, xfrm, policy]}
    - {path: "network_logs/ipsec/{pod}/status", run: [ipsec, whack, --status]}
    - {path: "network_logs/ipsec/{pod}/trafficstatus", run: [ipsec, whack, --trafficstatus]}
    - {path: "network_logs/ipsec/{pod}/xfrm_state", withheld: it holds the tunnels' keys}

- container: frr
  with: network-daemons
  files:
    - path: "namespaces/{namespace}/pods/{pod}/frr/frr/logs/dump_frr"
      run: [vtysh, -E, -c, show bgp ipv4, -c, show bgp ipv6, -c, show bgp neighbor, -c, show bfd peer]
    - {path: "namespaces/{namespace}/pods/{pod}/frr/frr/logs/frr.conf", withheld: it holds the peers' passwords}

- container: sriov-network-config-daemon
  with: network-daemons
  files:
    - {path: "namespaces/{namespace}/pods/{pod}/ip_link", run: [chroot, /host, ip, link]}
    - {path: "namespaces/{namespace}/pods/{pod}/kernel-cmdline", run: [cat, /proc/cmdline]}
    - {path: "namespaces/{namespace}/pods/{pod}/dmesg", run: [chroot, /host, journalctl, --dmesg, --no-pager]}
    - {path: "namespaces/{namespace}/pods/{pod}/sno-initial-node-state.json", run: [cat, /host/tmp/sno-initial-node-state.json]}
    - {path: "namespaces/{namespace}/pods/{pod}/ethtool", withheld: "the NICs' drivers and firmware are not asked; SriovNetworkNodeState names the drivers"}

- container: discovery # istiod
  anyNamespace: true
  files: [{path: istio, withheld: "proxies' configuration can hold keys, and no command is run in users' pods; Istio's objects are under namespaces/"}]
