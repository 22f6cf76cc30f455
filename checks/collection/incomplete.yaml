id: bundle/incomplete
title: The collection missed something
doc: >-
  Says what the bundle lacks and why: pieces that the collector's manifest lists as failed, cut or skipped, an archive that is cut short,
  object lists that are empty files, nodes whose container logs are all empty, and an installer's bundle without any master.
  Pieces that came by a fallback route, and those that a host does not have, are passed over.
layer: operator
general: true
severity: info
variants:
  - name: damaged
    when: {gap: damaged}
    summary: "${what} is cut short or corrupt, and was read only as far as it goes: ${why}"
    steps: [{text: "Copy the archive again, and compare its checksum with the original's.", command: "sha256sum ${what}"}]
  - name: interrupted
    when: {gap: interrupted}
    summary: "the collection ended early: ${why}"
    steps: [{text: "Collect again with more time, or with fewer hours of logs.", command: bundlegather --timeout 1h --since 6h}]
  - name: no-api
    when: {gap: no-api}
    summary: "the collector could not use the API server directly: ${clue}"
    steps: [{text: Collect again once the API answers., command: oc get --raw /readyz}]
  - name: failed
    when: {gap: failed}
    summary: "the collector could not fetch ${what}: ${why|it gives no reason}"
    steps: &bySource
      - {text: &withKey Collect again with a key that the hosts accept., command: &ssh bundlegather --key KEY_FILE --master ADDRESS, when: {source: ssh}}
      - {text: &again Remove that obstacle and collect again., command: bundlegather, unless: {source: ssh}}
  - name: skipped
    when: {gap: skipped}
    summary: "the collector skipped ${what}: ${why|it gives no reason}"
    steps: *bySource
  - name: truncated
    when: {gap: truncated}
    summary: "the collector got only a part of ${what}: ${why|it gives no reason}"
    steps: [{text: *again, command: bundlegather}]
  - name: empty-lists
    when: {gap: empty-lists}
    summary: nothing was written to ${what} of objects, as happens when the API does not answer
    steps: &overSSH [{text: *withKey, command: *ssh}]
  - name: empty-logs
    when: {gap: empty-logs}
    summary: the container logs from ${hosts|the cluster} are empty, as happens when the API server cannot reach a kubelet
    steps: *overSSH
  - name: no-masters
    when: {gap: no-masters}
    summary: "the bundle has no journal of any master: they had not booted that far, were not named, or refused the SSH key"
    steps: *overSSH
  - name: other
    summary: the manifest gives other reasons for ${what} not fetched in full
    steps: [{text: *again, command: bundlegather}]
