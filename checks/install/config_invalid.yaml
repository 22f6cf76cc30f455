id: install/config-invalid
title: The installer rejects install-config.yaml or agent-config.yaml
doc: >-
  The installer's last run ended on its config, with one finding for each field that it objects to. Values that could hold a password are
  left out. Earlier runs, and the warning about an unknown field, are passed over.
layer: bootstrap
needs: [{name: installer log, logs: {medium: installer}}]
logs:
  - contains: [
      'failed to load asset "Install Config"', 'failed to load asset \"Install Config\"', failed to create install config,
      'invalid "install-config.yaml" file', 'invalid \"install-config.yaml\" file', failed to unmarshal install-config.yaml,
      invalid Agent Config configuration, invalid install-config configuration, failed to unmarshal agent-config.yaml]
    in: [installer, log]
    unless: {contains: [level=warning, "WARNING "]}
    lasting: 0s
    lastWord: true
summary: "the installer rejects ${field} in ${file}: ${problem}"
breaks: [{capability: provision}]
variants:
  - name: syntax
    regexp: 'error converting YAML|cannot unmarshal|error unmarshaling|yaml: line \d+'
    when: {field: ""}
    summary: "the installer cannot read ${file}: ${problem}"
    steps:
      - text: >-
          Correct the indentation or type there. Indent with spaces only, start each item of a list with a dash, and put the pull secret in
          single quotes on one line. This says what a field takes.
        command: openshift-install explain installconfig
  - name: pull-secret
    when: {field: [pullSecret*, PullSecret*]}
    steps:
      - text: Paste the whole pull secret, in single quotes and on one line. It is JSON with the key auths, and this must print the registries.
        command: jq '.auths | keys' PULL_SECRET_FILE
  - name: ssh-key
    when: {field: [sshKey*, SSHKey*]}
    steps: [{text: "Give the public key, whole and on one line.", command: cat ~/.ssh/*.pub}]
  - name: vip
    regexp: 'expected to be in one of the machine networks|is not in the machine networks|[Vv][Ii][Pp].*machine network'
    steps:
      - text: Set networking.machineNetwork to the hosts' own subnet, which defaults to 10.0.0.0/16, and take the VIPs from that.
  - name: overlap
    contains: [must not overlap, overlaps with]
    steps: [{text: "Choose ranges for machineNetwork, clusterNetwork and serviceNetwork that overlap neither each other nor your other networks."}]
  - name: fips
    contains: [FIPS]
    summary: "the installer cannot make a cluster in FIPS mode: ${problem}"
    steps:
      - text: Run the FIPS installer on a RHEL machine that is itself in FIPS mode, or set fips to false.
        command: oc adm release extract --command openshift-install-fips RELEASE_IMAGE
  - name: provider-silent
    regexp: 'Internal error: .*(?:deadline exceeded|dial tcp|i/o timeout|proxyconnect)'
    summary: "the provider did not answer when the installer checked ${field}: ${problem}"
    lacks: [{capability: provision}]
    steps:
      - text: >-
          The setting may be right. Let the installer's machine reach the provider's API, with HTTPS_PROXY if need be.
          On GCP, use a service account that sees few projects.
  - name: provider
    when: [{field: [platform.*, "*.platform.*", baseDomain]}, {field: ""}]
    summary: "the installer rejects ${field|the platform's settings} in ${file}: ${problem}"
    lacks: [{capability: provision}]
    steps: [{text: "Compare the setting with what the provider has, and correct whichever is wrong."}]
  - name: field
    steps: [{text: Correct that field. This says what it takes., command: openshift-install explain installconfig}]
steps:
  - text: Keep a copy of the file, which the installer consumes, and run the same command again. It had created nothing.
    command: cp INSTALL_DIR/${file} ${file}.saved
