id: install/provisioning-failed
title: The installer cannot create the network or the machines
doc: >-
  The installer's last line is often only a timeout. The finding quotes the cause: the error that its controllers kept getting in the stage
  that failed, a condition of their objects, or Terraform's error. Errors of a stage that then became ready are passed over.
layer: cloud
kinds: [
  AWSCluster.infrastructure.cluster.x-k8s.io, AWSMachine.infrastructure.cluster.x-k8s.io, AzureCluster.infrastructure.cluster.x-k8s.io,
  AzureMachine.infrastructure.cluster.x-k8s.io, VSphereVM.infrastructure.cluster.x-k8s.io, OpenStackMachine.infrastructure.cluster.x-k8s.io]
needs: [{name: installer log, logs: {medium: installer}}, {kind: AWSCluster.infrastructure.cluster.x-k8s.io}]
logs:
  - contains: ["failed to create ", "failed to reconcile ", "failed to run instance"]
    in: [condition]
    when: {namespace: openshift-cluster-api-guests}
breaks: [{capability: provision}]
lacks: [{capability: provision}]
variants:
  - name: esxi-upload
    regexp: 'https://(?P<esxi>[^/"]+)/nfc/'
    summary: "the installer's machine cannot upload the boot image to the ESXi host ${esxi}: ${clue}"
    steps:
      - text: The image goes straight to an ESXi host, not through vCenter. Let the installer's machine resolve each host and reach its port 443, past any proxy.
        command: curl -kI --max-time 10 https://${esxi}/
        unless: &untrusted {contains: ["x509: "]}
      - text: The image goes straight to an ESXi host, whose CA need not be vCenter's. Trust each host's /etc/vmware/ssl/castore.pem in the system's store.
        when: *untrusted
      - &destroy
        text: Remove what the failed run created, then install again from a new directory.
        command: openshift-install destroy cluster --dir INSTALL_DIR
        risk: Deletes all of the cluster that INSTALL_DIR names, and cannot be undone.
  - name: name-unknown
    contains: [no such host, server misbehaving, WaitForDNSNameResolve]
    summary: "the installer's machine cannot resolve a name that it needs to create the infrastructure: ${clue}"
    steps:
      - text: Look that name up on the installer's machine. A resolver that caches a negative answer, or blocks private addresses, must be changed.
        command: resolvectl status; getent hosts NAME
      - *destroy
  - name: unreachable
    regexp: 'dial tcp|proxyconnect|TLS handshake timeout|x509: '
    summary: "the installer's machine cannot reach or does not trust an endpoint of the provider: ${clue}"
    steps:
      - text: Try that address from the installer's machine. Open the way, set HTTPS_PROXY and NO_PROXY, or trust its CA in the system's store.
        command: curl -v --max-time 10 https://ENDPOINT/
      - *destroy
  - name: reserved-name
    regexp: 'DomainNameLabelReserved|ReservedResourceName'
    summary: "the cluster's name holds a word that Azure has reserved, such as a trademark: ${clue}"
    steps: [{text: Choose another metadata.name in install-config.yaml.}, *destroy]
  - name: leftover
    regexp: '(?i)already ?exists|already in use|Duplicate'
    summary: "the installer cannot create the infrastructure, because a part of it exists already: ${clue}"
    steps:
      - text: If it is left from an earlier install, destroy that one with its own directory. Never use a directory twice.
      - *destroy
  - name: passing
    regexp: "ResourceGroupNotFound|PrincipalNotFound|\\w\\.NotFound|Throttling|RequestLimitExceeded|Rate exceeded|TooManyRequests|ServiceUnavailable|\
      InternalServerError|RetryableError|Provider produced inconsistent result|root resource was present|Error 50[0-3]"
    summary: "the provider was busy, or did not yet show what the installer had just created: ${clue}"
    steps:
      - text: Such errors often pass. Install again unchanged, and if it fails in the same way, look for something in the account that deletes new resources or uses up the API's rate.
      - *destroy
  - name: bad-value
    regexp: 'expected \w+ to (?:contain|be) |InvalidParameterValue|InvalidParameterCombination|Invalid value for field'
    summary: "the provider does not take a value that the installer passed on: ${clue}"
    steps: [{text: Find that value in install-config.yaml and correct it.}, *destroy]
  - name: other
    summary: "the installer cannot create the infrastructure: ${clue}"
    steps:
      - {text: Read the provider's errors., command: "grep -E 'Reconciler error|level=(warning|error|fatal)' INSTALL_DIR/.openshift_install.log"}
      - text: Repair what they name. If it is nothing of yours, such as the boot image, take another release. Before you try again, remove what was created with openshift-install destroy cluster.
