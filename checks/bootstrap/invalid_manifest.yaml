id: bootstrap/invalid-manifest
title: A manifest cannot be parsed or is rejected, so the bootstrap never finishes
doc: >-
  bootkube, or the machine config controller on the bootstrap host, fails on a manifest to the end.
  Manifests that wait for their kind or namespace are passed over, as are those that were created in the end.
layer: bootstrap
logs:
  - contains: &rejected
      - '" is invalid'
      - cannot be handled as a
      - strict decoding error
      - denied the request
      - namespace of the provided object does not match
      - empty namespace may not be set
      - error converting YAML to JSON
      - Object 'Kind' is missing
      - couldn't get version/kind
      - cannot unmarshal
      - illegal base64 data
      - parsing Ignition config failed
      - failed to parse Ignition config
      - error unmarshaling JSON
    regexp: &file '(?P<file>[\w.+-]+\.(?:ya?ml|json))\b|$'
    in: [journal, serial, container, installer]
    clearedBy: {contains: ['Created "', 'Skipped "'], regexp: '(?P<file>[\w.+-]+\.(?:ya?ml|json))\b'}
    when: &aboutManifest [{file: "?*"}, {contains: [YAML, Ignition config, manifest]}]
    lasting: 1m
    lastWord: true
  - {contains: *rejected, regexp: *file, in: [record], when: *aboutManifest}
when:
  - medium: [record, installer]
  - unit: [node-image-pull, release-image, release-image-pivot, crio-configure, bootkube]
  - {role: bootstrap, container: machine-config-controller}
  - {medium: log, file: "?*", contains: [failed to create, Failed to create]}
unless: {contains: [skipping, Skipping, Install Config, install-config.yaml, agent-config.yaml]}
per: []
breaks: [{of: subjects}, {of: host}, {of: cluster}]
variants:
  - name: in-release
    contains: [update payload]
    regexp: '(?P<why>error converting YAML.*|[^:]*)$'
    when: {file: "?*"}
    summary: "the bootstrap cannot get past manifest ${list:file}: ${why}"
    steps:
      - &read {text: Read the last lines on the bootstrap host., command: sudo journalctl -b -n 50 -u bootkube, onHost: true}
      - text: "The file is part of the release image: install another release."
  - name: rejected
    regexp: '(?i)failed to create .*? -n [\w-]*: (?P<why>.*)|(?P<why>error converting YAML.*)'
    when: {file: "?*"}
    summary: "the bootstrap cannot get past manifest ${list:file}: ${why}"
    steps:
      - *read
      - &correct {text: "Correct or remove it, generate the Ignition configs again in an empty directory, and boot all hosts from them."}
  - name: machine-config
    contains: [Ignition config]
    summary: "the bootstrap cannot get past the Ignition config in ${file|a MachineConfig}: ${clue}"
    steps: [*read, *correct]
  - name: other
    summary: "the bootstrap cannot get past ${file|a manifest}: ${clue}"
    steps:
      - *read
      - text: If the manifest is one of yours, compare it with what the error says.
steps:
  - {text: Confirm that the bootstrap completes., command: openshift-install wait-for bootstrap-complete --log-level debug}
