id: cloud/quota-exceeded
title: The cloud account has reached a quota
doc: >
  Reports a provider that refuses more instances, cores, disks, addresses or load balancers, and the installer's own test of the quotas.
  It passes over Kubernetes ResourceQuotas, API rate limits, and the errors of a machine that came to run.
layer: cloud
kinds: [IngressController.operator.openshift.io]
needs:
  - {kind: Machine.machine.openshift.io}
  - {name: machine controller logs, logs: {namespace: openshift-machine-api}}
  - {name: installer log, logs: {medium: installer}}
logs:
  # Rate limits (RequestLimitExceeded, "Quota exceeded for quota metric") and ResourceQuotas ("exceeded quota:") are left out.
  - contains: [
      LimitExceeded, QuotaExceeded, QUOTA_EXCEEDED, "Quota '", Quota exceeded, results in exceeding, Resource quota of, CountLimitReached,
      TooManyLoadBalancers, TooManyBuckets, MaxSpotInstanceCountExceeded, exceeds allowed, more vCPU capacity than, more instances (,
      OverQuota, error(MissingQuota)]
    regexp: "(?P<code>\
      \\b(?:Instance|Vcpu|Volume|Address|Vpc|NatGateway|NetworkInterface|SecurityGroup|RulesPerSecurityGroup|Resource)LimitExceeded\\b|\
      \\bQuotaExceeded\\b[\\\\\":]|QUOTA_EXCEEDED|Quota '\\w+' exceeded|Quota exceeded for (?:resources|cores|ram|instances|compute_units)|\
      Quota exceeded: |OverQuota|results in exceeding (?:approved|quota)|Resource quota of \\w+ exceeded|\\w+CountLimitReached|\
      TooManyLoadBalancers|TooManyBuckets|MaxSpotInstanceCountExceeded|exceeds allowed \\w+ quota|\
      You have requested more (?:vCPU capacity|instances)|error\\(MissingQuota\\))"
    lasting: 5m
    lastWord: true
    about: machine
    # Applications fail in the same words.
    when:
      namespace: [
        "", kube-system, openshift-cloud-*, openshift-machine-api, openshift-cluster-api, openshift-cluster-csi-drivers,
        openshift-cluster-storage-operator, openshift-image-registry, openshift-ingress, openshift-ingress-operator,
        openshift-kube-controller-manager, openshift-kuryr]
    unless:
      - {operator: [authentication, monitoring]}
      - {subject: machine/*, state: well}
per: []
breaks:
  - {of: subjects}
  - {capability: provision, unless: {from: [pod, object], contains: [TooManyBuckets]}}
variants:
  - name: installer-check
    regexp: 'error\(MissingQuota\): (?P<shortage>[^"]+)'
    confidence: confirmed
    summary: "the installer created nothing, because the cloud account is short of quota: ${shortage}"
    steps:
      - {text: See every quota that is too low., command: grep MissingQuota INSTALL_DIR/.openshift_install.log}
      - text: Raise it, free resources in the region, or choose fewer zones or smaller machines in install-config.yaml. Then run the installer again.
  - name: installer
    only: true
    when: {from: outside}
    unless: {contains: [Cluster operator]}
    summary: "the cloud account is out of quota, which stops the installer: ${clue}"
    steps:
      - {text: Read the provider's own errors., command: "grep -E 'level=(error|fatal)' INSTALL_DIR/.openshift_install.log"}
      - text: Raise that quota, free resources in the region, or choose smaller or fewer machines in install-config.yaml.
      - text: Remove what the failed run created, then install again from a new directory.
        command: openshift-install destroy cluster --dir INSTALL_DIR
        risk: Deletes all of the cluster that INSTALL_DIR names.
  - name: load-balancers
    when: [{contains: [load balancer, TooManyLoadBalancers]}, {kind: [IngressController, Service]}]
    summary: "the cloud account is out of quota, so ${who} gets no load balancer: ${clue}"
    steps:
      - {text: See which Services wait for one., command: oc get services -A | grep pending}
      - text: Raise that quota, or delete unused balancers and addresses in the region. The cluster then tries again by itself.
  - name: machines
    when: [{subject: machine/*}, {namespace: [openshift-machine-api, openshift-cluster-api]}, {operator: machine-api}]
    summary: "the cloud account is out of quota, which stops ${who}: ${clue}"
    steps:
      - {text: See which machines are missing., command: "oc -n openshift-machine-api get machinesets,machines"}
      - text: >
          Raise that quota, free resources in the region, or choose a smaller size.
          A machine in the phase Failed is not tried again: delete it, and its machine set makes another.
      - {text: Confirm that the machines run and join., command: oc get nodes -w}
  - name: other
    summary: "the cloud account is out of quota, which stops ${who}: ${clue}"
    steps:
      - text: Read the provider's whole answer, and compare the quota that it names with its use in the provider's console.
        command: oc get events -A --field-selector type=Warning
