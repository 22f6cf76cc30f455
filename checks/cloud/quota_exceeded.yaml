id: cloud/quota-exceeded
title: The cloud account has reached a quota
doc: >
  Reports a provider that refuses more instances, cores, disks, addresses or load balancers, and the installer's own test of the quotas.
  It passes over Kubernetes ResourceQuotas, API rate limits, and the errors of a machine that came to run.
like: provider-error
logs:
  # Rate limits (RequestLimitExceeded, "Quota exceeded for quota metric") and ResourceQuotas ("exceeded quota:") are left out.
  - contains: [
      LimitExceeded, QuotaExceeded, QUOTA_EXCEEDED, "Quota '", Quota exceeded, results in exceeding, Resource quota of, CountLimitReached,
      TooManyLoadBalancers, TooManyBuckets, MaxSpotInstanceCountExceeded, exceeds allowed, more vCPU capacity than, more instances (,
      OverQuota, over quota, error(MissingQuota)]
    regexp: "(?P<code>\
      \\b(?:Instance|Vcpu|Volume|Address|Vpc|NatGateway|NetworkInterface|SecurityGroup|RulesPerSecurityGroup|Resource)LimitExceeded\\b|\
      \\bQuotaExceeded\\b[\\\\\":]|QUOTA_EXCEEDED|Quota '\\w+' exceeded|Quota exceeded for (?:resources|cores|ram|instances|compute_units)|\
      Quota exceeded: |OverQuota|put the user over quota|results in exceeding (?:approved|quota)|Resource quota of \\w+ exceeded|\\w+CountLimitReached|\
      TooManyLoadBalancers|TooManyBuckets|MaxSpotInstanceCountExceeded|exceeds allowed \\w+ quota|\
      You have requested more (?:vCPU capacity|instances)|error\\(MissingQuota\\))"
breaks:
  - {capability: provision, unless: {from: [pod, object], contains: [TooManyBuckets]}}
variants:
  - name: installer-check
    regexp: 'error\(MissingQuota\): (?P<shortage>[^"]+)'
    confidence: confirmed
    summary: "the installer created nothing, because the cloud account is short of quota: ${shortage}"
    steps:
      - {text: See every quota that is too low., command: grep MissingQuota INSTALL_DIR/.openshift_install.log}
      - text: Raise it, free resources in the region, or choose fewer zones or smaller machines in install-config.yaml.
  - name: installer
    only: true
    when: {from: outside}
    unless: {contains: [Cluster operator]}
    summary: "the cloud account is out of quota, which stops the installer: ${clue}"
    steps:
      - {text: Read the provider's own errors., command: "grep -E 'level=(error|fatal)' INSTALL_DIR/.openshift_install.log"}
      - text: Raise that quota, free resources in the region, or choose fewer zones, or smaller or fewer machines, in install-config.yaml.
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
      - text: Raise that quota, free resources in the region, or choose a smaller size in the MachineSet. Then delete the Machines that have failed.
  - name: other
    summary: "the cloud account is out of quota, which stops ${who}: ${clue}"
    steps:
      - text: Read the provider's whole answer, and compare the quota that it names with its use in the provider's console.
        command: oc get events -A --field-selector type=Warning
      - text: Raise that quota, or free resources in the region.
