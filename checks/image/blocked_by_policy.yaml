id: image/blocked-by-policy
title: The cluster's own image policy forbids a pull
doc: >-
  The runtime refuses an image because its registry is blocked or not among those allowed, or because it lacks a required signature. A
  source that is blocked behind a mirror is passed over, since the mirror's error is the cause.
layer: image
needs: [{name: host logs, logs: {from: host}}, {kind: Pod}, {kind: Event}]
logs:
  - contains: [is rejected by policy, " is blocked in /", "Source image rejected"]
    regexp: 'image (?:docker:)?/*(?P<wanted>\S+) is rejected by policy|registry (?P<wanted>\S+) is blocked in|Source image rejected: (?:A signature|None of the sig|[Ss]ignature|cryptographic|[Ii]nvalid)'
    about: pod
    in: [journal, log, event, status, condition, record]
    lasting: 1m
    lastWord: true
    unless: [{contains: Mirrors also failed}, {state: [well, started]}, {medium: journal, hostState: well}, {kind: ClusterVersion}]
per: [ofPlatform]
breaks: [{of: subjects}, {capability: pull, of: registries, from: subjects}, {of: host, when: {from: host}, unless: {hostState: well}}]
variants:
  - name: signature
    regexp: (?i)signature
    summary: "the cluster's policy asks for a signature that the image of ${who} lacks: ${clue}"
    steps:
      - {text: See which key is required for that repository., command: cat /etc/containers/policy.json, onHost: true}
      - text: Sign the image with that key. If it comes from a mirror, mirror its signatures too.
  - name: registry
    summary: "the cluster's image policy forbids ${wanted|the image}, which ${who} needs"
    steps:
      - {text: See which registries are allowed or blocked., command: "oc get image.config.openshift.io cluster -o jsonpath={.spec.registrySources}"}
      - text: >-
          Use an image from a registry that is allowed, or have the list corrected. An allow list must also hold the release's registries and
          the internal one, and a change of it is rolled out to every node.
