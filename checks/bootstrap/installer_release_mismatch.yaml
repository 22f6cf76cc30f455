id: bootstrap/installer-release-mismatch
title: The installer, the release image and the boot image come from different versions
doc: >-
  The bootstrap scripts ask for an image, flag, command or file that the release does not have, and get no further.
  Deprecation warnings, optional images and a restart that is followed by progress are passed over.
layer: bootstrap
logs:
  # The scripts have a fallback for some images, and then go on to render.
  - regexp: 'could not find (?P<component>\S+) in UpdatePayload'
    in: &media [journal, serial, container, record, installer]
    clearedBy: &progress
      contains:
        ["Rendering ", Writing asset, Moving OpenShift manifests, Starting temporary bootstrap control plane,
         Starting cluster-bootstrap, Waiting for etcd cluster, bootkube.service complete]
    when: &scripts [{medium: [record, installer]}, {unit: [node-image-pull, release-image, release-image-pivot, crio-configure, bootkube]}]
    lasting: 0s
  - contains: &refusals
      ["unknown flag: ", unknown shorthand flag, flag provided but not defined, unrecognized command, 'unknown command "',
       required flag(s), missing required flag, open /assets/, stat /assets/]
    regexp: &refusal '(?P<asset>/assets/[^\s:"]+): no such file|(?P<usage>(?:unknown (?:shorthand )?flag|flag provided but not defined): [^\s"\\]+|(?:unrecognized|unknown) command.*|required flag\(s\) .* not set|missing required flag.*)'
    in: *media
    clearedBy: *progress
    when: *scripts
    lasting: 0s
  # A script that restarts renders again before it fails again, and a container says nothing of the scripts' progress.
  - contains: *refusals
    regexp: *refusal
    in: [journal, serial, container]
    clearedBy: {contains: [Starting temporary bootstrap control plane, Starting cluster-bootstrap, Waiting for etcd cluster, bootkube.service complete]}
    when: [{unit: bootkube, repeated: "true"}, {role: bootstrap, repeated: "true"}, {role: bootstrap, medium: container}]
    lasting: 1m
    lastWord: true
per: []
breaks: [{of: subjects}, {of: host}, {of: cluster}]
variants:
  - name: image
    when: {component: "?*"}
    summary: the release payload has no image ${list:component}, which points to an installer, release image or boot image of different versions
    steps: &match
      - text: Compare the installer's release with the one that the host pulls.
        command: openshift-install version; printenv OPENSHIFT_INSTALL_RELEASE_IMAGE_OVERRIDE
      - text: Take the installer from the release itself, and start again in an empty directory with the boot image that it names.
        command: oc adm release extract --command openshift-install RELEASE_IMAGE && ./openshift-install coreos print-stream-json
  - name: asset
    when: {asset: "?*"}
    summary: the release needs ${asset}, which the installer did not write; that points to an installer and a release of different versions
    steps: *match
  - name: arguments
    summary: a program refuses the installer's arguments (${usage}), which points to an installer, release image or boot image of different versions
    steps: *match
steps:
  - {text: Confirm that the bootstrap completes., command: openshift-install wait-for bootstrap-complete --log-level debug}
