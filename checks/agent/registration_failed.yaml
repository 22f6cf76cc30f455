id: agent/registration-failed
title: The rendezvous host cannot register the cluster, so no host is ever validated
doc: >-
  The assisted service on the rendezvous host keeps refusing the cluster's configuration, or the agent cannot get the release. The installer
  then only waits for the install to initialize. A refusal that a registration follows is passed over.
layer: bootstrap
needs: [{name: rendezvous host's journal, logs: {unit: [agent-register-*, assisted-service*, service]}}]
logs:
  - contains: [Failed to register cluster with assisted-service, Failed to register infraenv with assisted-service, Failed to register infraEnv with assisted-service]
    clearedBy: {contains: [Registered cluster with id, Registered infraenv with id, Registered infraEnv with id]}
    in: [journal, container]
    # The service refuses connections until it has started.
    unless: {contains: [connection refused]}
    lasting: 1m
    lastWord: true
per: []
breaks: [{of: [subjects, cluster]}]
variants:
  - name: pull-secret
    regexp: 'must contain auth for \W*(?P<registry>[\w.:-]+)'
    summary: the cluster cannot be registered, because the pull secret has no entry for ${registry}
    steps:
      - text: Add one to the pull secret in install-config.yaml, even if that registry needs no login or is mirrored, and make the image again.
  - name: release
    regexp: 'No OS image for|isn''t specified in OS images|oc adm release|failed to get release'
    summary: "the cluster cannot be registered, because the service cannot use the release image: ${clue}"
    quotes: true
    steps:
      - text: >-
          The host must be able to pull the release, with the mirrors and the CA in install-config.yaml, and the installer must be that
          release's own. Correct that, and make the image again.
  - name: other
    summary: "the assisted service refuses to register the cluster: ${clue}"
    steps: [{text: "Correct what it names in install-config.yaml or agent-config.yaml, and make the image again."}]
steps:
  - {text: Confirm that it is registered., command: sudo journalctl -n 20 -u agent-register-cluster, onHost: true}
