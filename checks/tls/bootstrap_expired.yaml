id: tls/bootstrap-certs-expired
title: The Ignition files were older than their 24-hour certificates
doc: >-
  During an install, requests to the cluster's own API fail on an expired certificate, or the installer's certificates had run out
  before the bootstrap host started. A reused install directory is the usual cause. Certificates that are not yet valid, and those
  of outside servers, are passed over.
layer: tls
breaks:
  - {capability: trust, of: [api, ignition]}
  - {of: [subjects, cluster, operator/kube-apiserver, unready-hosts]}
# A wrong clock looks the same.
lacks:
  - {capability: trust, of: cluster, from: subjects}
  - {capability: trust, of: cluster, from: host, unless: {from: pod}}
variants:
  - name: undated
    when: {sign: undated}
    confidence: likely
    summary: >-
      the bootstrap certificates have probably expired: the Ignition files were more than 24 hours old,
      perhaps from a reused install directory, or else a clock is wrong (${cause})${for}
    steps: &compare
      - text: Compare the certificate's dates with the host's clock, and that with the true time.
        command: date -u; sudo openssl x509 -noout -dates -in /opt/openshift/tls/kube-apiserver-lb-server.crt
        onRole: bootstrap
  - name: outlived
    when: {sign: outlived}
    confidence: likely
    summary: >-
      the bootstrap certificates expired on ${date}, ${gap} after the bootstrap host started:
      the install cannot go on, whatever held it up until then
    steps: *compare
  - name: stale-files
    when: {sign: rejected}
    summary: >-
      ${who} rejects a bootstrap certificate that ${expiry}:
      the Ignition files were more than 24 hours old, perhaps from a reused install directory
    steps: *compare
  - name: stale-files-on-host
    when: {sign: file}
    summary: >-
      ${certificates} of the bootstrap expired on ${date}, ${gap} before its host started:
      the Ignition files were more than 24 hours old, perhaps from a reused install directory
    steps: *compare
  - name: installer-warns
    summary: >-
      the installer warns that ${certificates} of the bootstrap had expired:
      the Ignition files were more than 24 hours old, perhaps from a reused install directory
    steps: *compare
steps:
  - text: >-
      Copy install-config.yaml into a new, empty directory (an old one keeps the certificates in a hidden state file)
      and generate everything again.
    command: openshift-install create ignition-configs --dir NEW_DIR
  - {text: "Install every host afresh from the new files within 12 hours, which erases what their disks hold.", command: openshift-install wait-for bootstrap-complete --dir NEW_DIR}
