id: image/pull-unauthorized
title: The pull secret has no valid entry for a registry
doc: >
  A registry or mirror keeps refusing the credentials for an image that the platform needs.
  Catalogs, samples, users' images and the API server's own Unauthorized are passed over.
layer: image
needs: [{name: host logs, logs: {from: [host, outside]}}, {kind: Pod}, {kind: Event}]
request:
  when: {fault: unauthorized, neededPull: true}
  about: pod
  lasting: 1m # a registry that has said no will say so again
per: [address]
breaks:
  - {of: subjects}
  - {of: host, when: {from: host}, unless: {hostState: well}}
  - {of: clusterversion/version, when: {image: "*release*"}}
  # The registry works, so other pods on a node that is ready have their images.
  - {capability: pull, of: registries, from: subjects}
  - {capability: pull, of: registries, from: host, unless: {hostState: well}}
summary: "the pull secret has no valid entry for ${address|the registry}, so ${who} cannot pull ${image|a platform image}: ${cause}"
variants:
  - name: install
    when: {during: bootstrap}
    steps:
      - text: &list List the registries in the pull secret. A registry also answers like this for a repository that does not exist.
        command: jq '.auths | keys' pull-secret.json
        unless: {role: bootstrap}
      - {text: *list, command: "sudo jq '.auths | keys' /root/.docker/config.json", onHost: true, when: {role: bootstrap}}
      - text: >
          Put a working entry for ${address|the registry} in pullSecret of install-config.yaml, and install again from new Ignition files.
          A placeholder secret works only with OKD's own installer.
  - name: cluster
    when: {address: "?*"}
    steps:
      - &extract {text: *list, command: "oc -n openshift-config extract secret/pull-secret --to=- | jq '.auths | keys'"}
      - text: Add a working entry for ${address} to a copy of the whole secret, and store that.
        command: oc -n openshift-config set data secret/pull-secret --from-file=.dockerconfigjson=pull-secret.json
        risk: It replaces every entry on all nodes; before 4.7.4 they also reboot in turn. Keep the old secret, and store that to undo it.
  - name: other
    steps: [*extract]
steps:
  - text: Confirm that the host can pull the image.
    command: sudo podman pull --authfile /var/lib/kubelet/config.json ${image}
    onHost: true
    unless: {role: bootstrap}
  - text: Confirm that the host can pull the image.
    command: sudo podman pull --authfile /root/.docker/config.json ${image}
    onHost: true
    when: {role: bootstrap}
