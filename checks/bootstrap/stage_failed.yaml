id: bootstrap/stage-failed
title: A service or stage of the bootstrap failed, never ended or never ran
doc: >-
  Reads the bootstrap host's service records and journals, or else the installer's own log, and quotes the last error that a
  healthy bootstrap does not print. What a later run of the installer got past is passed over. Operators that kept the installer from ending count until they settle. A bootstrap that has run for less
  than twenty minutes without a failure is only noted. A host with no trace of these services is no fault.
layer: bootstrap
general: true
breaks:
  - {of: cluster, when: [{exited: "true"}, {stop: [bootstrap-host, api, bootstrap]}]}
  - {capability: schedule, when: {nodeless: "true"}}
  - {of: [host, api, ignition], when: {early: "true"}}
# A stop that names no fault of its own is explained by whatever keeps the masters from taking over.
# Operators are not among that: until then, they fail because the bootstrap has not ended.
lacks:
  - {of: host}
  - capability: [resolve, reach, trust]
    of: [api, ignition, registries]
    unless: &ownFault [{proven: "true"}, {early: "true"}, {stop: [young, infrastructure, nothing-created, other]}]
  - {of: [cluster, any-master], unless: *ownFault}
  - {capability: [network, disk], of: any-master, unless: *ownFault}
  - {capability: [pull, write, provision], unless: *ownFault}
  - {capability: provision, when: {stop: [infrastructure, nothing-created, other]}}
variants:
  - name: young
    when: {stop: young}
    summary: ${story}, which is not long yet
    steps:
      - &wait {text: Confirm that the bootstrap completes., command: openshift-install wait-for bootstrap-complete --log-level debug}
  - name: blocked
    when: {stop: blocked}
    summary: ${story}
    steps:
      - &journal {text: Read the last lines on the bootstrap host., command: "sudo journalctl -b -n 50 -u ${service}", onHost: true}
      - {text: "Find the unit that failed, and repair what its journal names.", command: systemctl --failed, onHost: true}
      - *wait
  - name: never-ran
    when: {stop: never-ran}
    summary: ${story}
    steps: [*journal, {text: See what it waits for., command: systemctl list-jobs; systemctl --failed, onHost: true}, *wait]
  - name: no-masters
    when: {stop: waits-for-masters, noMaster: "true"}
    summary: "${story}: ${why|no error is logged}; it waits for the masters to start the control plane, and none has registered"
    steps:
      - *journal
      - &gather
        text: Collect the logs of the bootstrap host and the masters.
        command: bundlegather --dir INSTALL_DIR --bootstrap ${bootstrapAddress|BOOTSTRAP} --master ${masters|MASTER}
        when: {agent: false}
      - &gatherAgent
        text: Collect the logs of the rendezvous host, and lint them.
        command: ssh core@RENDEZVOUS_HOST agent-gather -O > agent-gather.tar.xz
        when: {agent: true}
      - *wait
  - name: waits-for-masters
    when: {stop: waits-for-masters}
    summary: "${story}: ${why|no error is logged}; it waits for the masters to start the control plane"
    steps: [*journal, *gather, *gatherAgent, *wait]
  - name: timed-out
    when: {stop: timed-out}
    summary: "${story}: ${why|no error is logged}; the cause is not established"
    steps: [*journal, *gather, *gatherAgent, *wait]
  - name: service
    when: {stop: service}
    summary: "${story}: ${why}"
    steps: [*journal, {text: Repair what it names. The service restarts by itself.}, *wait]
  # The rest are for a bundle in which only the installer's log tells of the failure.
  - name: infrastructure
    when: {stop: infrastructure}
    summary: "the installer could not create the infrastructure: ${why}"
    quotes: true
    echoes: true
    steps:
      - &read {text: Read the errors and the warnings before them., command: "grep -E 'level=(warning|error|fatal)' INSTALL_DIR/.openshift_install.log"}
      - text: Repair the cause, remove what was created, and install again in an empty directory.
        command: openshift-install destroy cluster --dir INSTALL_DIR
        risk: Deletes every resource of the cluster that the directory describes, and cannot be undone.
  - name: bootstrap-host
    when: {stop: bootstrap-host}
    summary: "the installer found that the bootstrap host failed: ${why}"
    quotes: true
    steps: [*gather, *gatherAgent, &repair {text: "Repair what they name: the hosts keep trying."}, *wait]
  - name: operators
    when: {stop: operators}
    summary: "the installer gave up waiting for the cluster's operators: ${why}"
    quotes: true
    echoes: true
    steps:
      - {text: "Collect the cluster's state, which holds the cause.", command: bundlegather --kubeconfig INSTALL_DIR/auth/kubeconfig}
      - {text: "Repair it and wait once more: the operators keep trying.", command: openshift-install wait-for install-complete}
  - name: unstable
    when: {stop: unstable}
    summary: "the cluster is installed, but the installer gave up waiting for the operator ${list:unstable} to stop progressing: ${why|no reason is logged}"
    breaks: []
    lacks: [{of: "operator/${unstable}"}]
    quotes: true
    steps:
      - {text: See what it still rolls out., command: "oc describe clusteroperator ${list:unstable}"}
      - {text: "Do not install again: repair what holds it up, or give it time, and wait once more.", command: openshift-install wait-for install-complete}
  - name: api
    when: {stop: api}
    summary: "the installer never reached the bootstrap host's temporary API: ${why}"
    quotes: true
    steps:
      - text: See what answers at the API's name. It must lead, by the load balancer, to port 6443 of the bootstrap host.
        command: curl -kv --max-time 10 https://api.${domain|CLUSTER_DOMAIN}:6443/version
      - *gather
      - *gatherAgent
      - *repair
      - *wait
  - name: bootstrap
    when: {stop: bootstrap}
    summary: "the installer gave up waiting for the bootstrap to complete: ${why}"
    quotes: true
    steps: [*gather, *gatherAgent, *repair, *wait]
  - name: nothing-created
    when: {stop: nothing-created}
    summary: "the installer stopped before it created anything: ${why}"
    quotes: true
    echoes: true
    steps: [*read, {text: "Correct what they name, and run the same command again."}]
  - name: other
    summary: "the installer stopped: ${why}"
    quotes: true
    echoes: true
    steps: [*read]
