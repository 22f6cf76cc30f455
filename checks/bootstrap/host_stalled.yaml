id: bootstrap/host-stalled
title: A master stopped on its way into the cluster
doc: >-
  Follows each host of an unfinished install through Ignition, the OS image, the reboot, the kubelet, its CSR and Ready,
  and reports the masters that have not registered, with their last words. The report lists how far every host got.
  A step that began minutes ago is passed over unless the bootstrap has given up.
layer: bootstrap
general: true
breaks: [{of: host}]
lacks:
  - {capability: [resolve, reach, trust], of: [api, ignition], from: host, when: {step: ignition}}
  - {capability: [resolve, reach, trust], of: registries, from: host, when: &pulling {step: [os-image, reboot]}}
  - {capability: [resolve, reach, trust], of: api, from: host, when: {step: register}}
  - {capability: pull, from: host, unless: {step: ignition}}
  - {capability: disk, of: host, when: *pulling}
  - {of: api, when: {step: register}}
  - {capability: write, when: {step: register}}
  - {of: [host, "host/${bootstrap}"]}
variants:
  - name: ignition
    when: {outcome: aborted}
    summary: "${hosts} never joined and stopped in Ignition: ${why}"
    steps:
      - {text: "In the emergency shell on its console, read what Ignition could not do.", command: journalctl -t ignition -n 50}
  - name: no-config
    when: {step: ignition}
    summary: "${hosts} never joined and stopped in Ignition, without a config: ${why}"
    steps:
      - text: From a machine on the host's network that is not a cluster node (nodes reject port 22623), see whether the config is served.
        command: curl -kI --max-time 10 ${url|CONFIG_URL}
  - name: unregistered
    when: {step: register}
    summary: >-
      ${hosts} never joined and stopped after starting the kubelet, before its node was registered:
      ${why|no error is logged; the cause is not established}
    steps:
      - {text: See whether the kubelet reaches the API and has its certificate., command: sudo journalctl -b -u kubelet -n 50, onHost: true}
  - name: no-reboot
    when: {step: reboot}
    summary: "${hosts} never joined and stopped before the reboot into the new OS image: ${why|no error is logged; the cause is not established}"
    steps: &firstBoot
      - text: See where the first boot stands.
        command: rpm-ostree status; sudo journalctl -u machine-config-daemon-firstboot -n 50
        onHost: true
  - name: os-image
    summary: "${hosts} never joined and stopped while pulling the OS image: ${why|no error is logged; the cause is not established}"
    steps: *firstBoot
steps:
  - {text: "Repair what it names, and install the host again: Ignition does not try twice.", when: &final {outcome: [aborted, refused]}}
  - {text: "Repair what holds that step up: the host keeps trying.", unless: *final}
  - {text: Confirm that the host joins., command: "oc get csr,nodes"}
