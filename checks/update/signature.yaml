id: update/signature-unverified
title: The requested release's signature cannot be found
doc: >-
  The cluster version refuses a release that it cannot verify, which is usual behind a mirror or for an image that was named by tag.
  An update that was forced past the check is passed over.
layer: operator
needs: [{kind: ClusterVersion}]
logs:
  - contains: [The update cannot be verified]
    in: [condition, log]
    unless: {contains: continuing anyway}
    lasting: 0s
    lastWord: true
  - contains: [Unable to download and prepare the update]
    when: {contains: [SignatureValidationFailed, A signature was required]}
    in: [condition, log]
    lasting: 0s
    lastWord: true
per: []
breaks: [{of: clusterversion/version}]
variants:
  - name: image-policy
    contains: [Unable to download and prepare]
    summary: the nodes' image policy demands a signature that the requested release does not have in its registry, so the update does not start
    steps:
      - text: See which ClusterImagePolicy covers it. Behind a mirror, mirror the release again together with its Sigstore signatures.
        command: oc get clusterimagepolicies -o yaml
  - name: by-tag
    contains: [not accessed via digest]
    summary: the requested release is named by a tag, and only a digest can be verified, so the update does not start
    steps:
      - {text: Look up the release's digest., command: "oc adm release info -o jsonpath={.digest} RELEASE_IMAGE"}
      - text: Request it by that.
        command: oc adm upgrade --allow-explicit-upgrade --to-image=REPOSITORY@DIGEST
        risk: The update starts at once and cannot be rolled back.
  - name: no-signature
    regexp: 'unable to (?:verify (?P<digest>sha256:\w{12})|locate a valid signature)'
    summary: the cluster finds no valid signature for the requested release ${digest|image}, so the update does not start
    steps:
      - {text: See which signatures the cluster holds., command: oc -n openshift-config-managed get configmaps -l release.openshift.io/verification-signatures}
      - text: >-
          Behind a mirror, apply the signature ConfigMap that mirroring this release produced. Otherwise let the masters reach
          mirror.openshift.com and storage.googleapis.com through the firewall or proxy. Nightly builds have no signature.
  - name: other
    summary: "the requested release cannot be verified, so the update does not start: ${clue}"
    steps:
      - text: Read where it looked for a signature.
        command: oc -n openshift-cluster-version logs deployment/cluster-version-operator | grep -iE 'signature|verif' | tail
steps:
  - {text: "It tries again by itself. Do not force the update: that would run an image that nobody has verified.", command: oc adm upgrade}
