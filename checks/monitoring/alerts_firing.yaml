id: monitoring/alerts-firing
title: An alert fires that no other finding covers
doc: >-
  An alert that tells of another finding's fault joins that finding's evidence. Any other is reported here, with its runbook. A critical
  one is an error, and one that stands for a known class of failure a warning. The rest are notes, as are those that are silenced or that
  the objects contradict. Pending alerts are passed over, and so are those that fire in healthy clusters or follow from nearly anything.
layer: operator
general: true
quotes: true # an alert does not show that its subject has stopped
unless:
  alert:
    - Watchdog
    - AlertmanagerReceiversNotConfigured
    - InfoInhibitor
    - UpdateAvailable
    - InsightsDisabled
    - SimpleContentAccessNotAvailable
    - PodSecurityViolation
    - KubeCPUOvercommit
    - KubeMemoryOvercommit
    - TargetDown
    - KubeAPIErrorBudgetBurn
    - KubeClientErrors
summary: "the alert ${alert} has been firing${for}${where|}: ${says|the bundle has only its labels}"
lacks:
  - {of: [subjects, cluster, "operator/${operator}"]}
  - {of: operator/etcd, when: {alert: "etcd*"}}
variants:
  - name: suppressed
    when: {suppressed: "true"}
    severity: info
    summary: "the alert ${alert} is firing${where|}, but is silenced or inhibited: ${says|the bundle has only its labels}"
    steps: [{text: See that whoever silenced it still means to.}]
  - name: contradicted
    when: {state: well, alert: [KubePodNot*, KubeContainerWaiting, KubeNodeNotReady, KubeNodeUnreachable, ClusterOperatorDown, ClusterOperatorDegraded]}
    severity: info
    summary: the alert ${alert} is still firing${where|}, though the bundle shows that to be well or gone
    steps: [{text: It should end within minutes.}]
  - name: slow-disk
    when: {alert: [etcdHighFsyncDurations, etcdHighCommitDurations]}
    severity: warning
    breaks: [{of: operator/etcd}, {capability: write}]
    lacks: []
    steps:
      - {text: "Tell a slow disk (wa) from a starved CPU (id, st).", command: vmstat 1 10, onHost: true}
      - text: "Give /var/lib/etcd dedicated, fast storage on every master: 99% of fsyncs must take under 10 ms."
  - name: etcd-quota
    when: {alert: [etcdDatabaseQuotaLowSpace, etcdBackendQuotaLowSpace]}
    severity: warning
    steps:
      - text: etcd refuses all writes once it is full. Find which objects fill it, delete the surplus, and defragment one member at a time.
        command: oc get --raw /metrics | grep ^apiserver_storage_objects | sort -gk2 | tail
  - name: disk-full
    when: {alert: NodeFilesystemAlmostOutOf*}
    severity: warning
    breaks: [{capability: disk, of: host}]
    lacks: []
    steps: [{text: "Find what fills the file system, and free it or grow the disk.", command: "df -h; df -i; sudo du -xhd2 /var | sort -h | tail", onHost: true}]
  - name: memory
    when: {alert: ExtremelyHighIndividualControlPlaneMemory}
    severity: warning
    breaks: [{capability: memory, of: host}]
    lacks: []
    steps: [{text: "See what uses the memory. Stop a runaway client, or give the masters more.", command: "ps -eo rss,comm --sort=-rss | head", onHost: true}]
  - name: clock
    when: {alert: [NodeClockNotSynchronising, NodeClockSkewDetected]}
    severity: warning
    lacks: []
    steps: [{text: "See whether any time source answers. If none does, open UDP port 123 or name one that the host can reach.", command: chronyc -n sources, onHost: true}]
  - name: conntrack
    when: {alert: NodeHighNumberConntrackEntriesUsed}
    severity: warning
    lacks: []
    steps:
      - text: New connections are dropped once the table is full. Find what opens so many, or raise the limit.
        command: sysctl net.netfilter.nf_conntrack_count net.netfilter.nf_conntrack_max
        onHost: true
  - name: subnets
    when: {alert: "V[46]SubnetAllocationThresholdExceeded"}
    severity: warning
    steps: [{text: Widen the cluster network before adding nodes., command: "oc get network.config cluster -o jsonpath={.spec.clusterNetwork}"}]
  - name: not-scraped
    when: {alert: [KubeAPIDown, KubeSchedulerDown, KubeControllerManagerDown, ClusterVersionOperatorDown]}
    severity: warning
    summary: "the alert ${alert} has been firing${for}: that program is down, or Prometheus cannot scrape it"
    steps:
      - text: See whether its pods are ready. If they are, look up the scrape's error among Prometheus's targets.
        command: oc get pods -A -o wide | grep -E '^openshift-(kube-(apiserver|scheduler|controller-manager)|cluster-version) '
  - name: critical
    when: {level: critical}
    severity: error
    steps: &look
      - {text: Look at what it is about., command: "oc -n ${namespace} describe ${resource}", unless: {namespace: ""}}
      - {text: Look at what it is about., command: "oc describe ${resource}", when: {namespace: "", resource: "?*"}}
  - name: known-class
    when:
      level: warning
      alert:
        - "*AggregatedAPIDown"
        - ClusterOperator*
        - ClusterReleaseNotAccepted
        - CloudCredentialOperatorProvisioningFailed
        - CoreDNSErrorsHigh
        - CsvAbnormal*
        - KubeContainerWaiting
        - KubeDaemonSetRolloutStuck
        - KubeDeploymentReplicasMismatch
        - KubeJobFailed
        - KubeNodeNotReady
        - KubeNodeUnreachable
        - KubePersistentVolumeFillingUp
        - KubePod*
        - KubeletPlegDurationHigh
        - MC[CD]DrainError
        - MCDPivotError
        - MachineApproverMaxPendingCSRsReached
        - MachineHealthCheckUnterminatedShortCircuit
        - MachineNotYetDeleted
        - MachineWith*
        - MissingMachineConfig
        - NodeSystemdServiceFailed
        - NodeWithoutOVNKubeNodePodRunning
        - OperatorHubSourceError
    severity: warning
    steps: *look
  - name: other
    severity: info
    steps: *look
steps:
  - {text: "Follow its runbook: ${runbook}", unless: {runbook: ""}}
  - text: Read its labels and description, and see whether it still fires.
    command: >-
      oc -n openshift-monitoring exec alertmanager-main-0 -c alertmanager --
      amtool --alertmanager.url=http://localhost:9093 -o extended alert query ${alert}
