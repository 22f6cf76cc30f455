id: install/stopped-early
title: The installer stops before it creates anything, for a reason on its own machine
doc: >-
  The installer's last run ended because it was given the wrong command or a used directory, or because it could not get the boot image,
  the release, the provider's credentials or a program that it runs.
layer: bootstrap
needs: [{name: installer log, logs: {medium: installer}}]
logs:
  - contains: [
      is a UPI platform, "already exists.  There may already be a running cluster", "already exists. There may already be a running cluster",
      Failed to get base ISO, failed to get base ISO, failed to use cached, failed to fetch RHCOS metadata, failed to get RHCOS image,
      executable file not found in, failed to execute 'nmstatectl, "Failed to extract base ISO", "failed to extract file", Checksum mismatch for,
      please provide options to select from]
    in: [installer]
    unless: {contains: [level=warning, level=debug, "WARNING ", "DEBUG ", Cluster operator]}
    lasting: 0s
    lastWord: true
per: []
breaks: [{capability: provision}]
variants:
  - name: user-provisioned
    regexp: 'because \W+(?P<named>\w+)\W+ is a UPI platform'
    summary: create cluster cannot be used with the platform ${named}, where you provide the machines
    steps:
      - {text: "Make the Ignition files instead, and boot your machines from them.", command: openshift-install create ignition-configs --dir INSTALL_DIR}
      - {text: Then wait for them., command: openshift-install wait-for bootstrap-complete --dir INSTALL_DIR}
  - name: used-directory
    contains: [There may already be a running cluster]
    summary: the installer's directory has been used for a cluster before
    steps:
      - {text: "To go on with that cluster, wait for it.", command: openshift-install wait-for install-complete --dir INSTALL_DIR}
      - text: To start again, destroy it first, and then use a new, empty directory.
        command: openshift-install destroy cluster --dir INSTALL_DIR
        risk: Deletes all of the cluster that INSTALL_DIR names, and cannot be undone.
  - name: program-missing
    regexp: 'exec: \W+(?P<program>[\w.-]+)\W+ executable file not found'
    summary: the installer needs the program ${program}, which is not on its machine's PATH
    steps: [{text: Install it. nmstatectl is in the package nmstate., command: "command -v ${program}"}]
  - name: network-config
    contains: [nmstatectl]
    summary: "nmstatectl rejects a host's networkConfig: ${clue}"
    steps:
      - text: Save that host's networkConfig as a file and correct it until this accepts it. An old nmstatectl lacks newer fields.
        command: nmstatectl gc FILE
  - name: no-choices
    contains: [options to select from]
    summary: the installer has nothing to choose from for its next question, since the provider lists none to this account
    steps:
      - text: The question after the last one that you answered is about flavors, networks, datastores or domains. Create one, or let the account see them.
        command: openshift-install create install-config --dir INSTALL_DIR --log-level debug
  - name: bad-checksum
    contains: [Checksum mismatch]
    summary: the boot image that the installer downloaded does not have the checksum that it expects
    steps:
      - text: If install-config.yaml names the image, give its uncompressed file's sha256 in the URL. Otherwise clear the cache and try again.
        command: ls -l ~/.cache/openshift-installer/image_cache
  - name: image-untrusted
    contains: ["x509: "]
    summary: "the installer cannot get the boot image, because it does not accept the server's certificate: ${clue}"
    steps:
      - text: >-
          See that certificate's dates and issuer. Trust its CA in the system's store on the installer's machine, correct that machine's
          clock, or have the server's certificate renewed.
        command: curl -vI IMAGE_URL
  - name: image
    summary: "the installer cannot get the boot image: ${clue}"
    steps:
      - {text: See where the release's images are., command: openshift-install coreos print-stream-json}
      - text: >-
          Make that address, or the one in bootstrapOSImage or clusterOSImage, reachable from the installer's machine, with HTTPS_PROXY if
          need be. An agent-based install takes the image from the release, with oc, the pull secret and any mirror.
