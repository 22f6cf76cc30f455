id: image/manifest-unknown
title: A registry or mirror lacks an image that the platform needs
doc: >
  The registry answers but does not have the image: a pruned build, a wrong tag or an incomplete mirror. Where mirrors failed too, their
  error counts and not the source's. A miss after which the pull succeeds, catalogs, samples and users' images are passed over.
layer: image
needs: [{name: host logs, logs: {from: [host, outside]}}, {kind: Pod}, {kind: Event}]
request:
  when: {fault: manifest-unknown, neededPull: true}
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
variants:
  - name: mirror
    when: {mirror: true}
    summary: "the mirror ${address|registry} does not have ${image|a platform image}, which ${who} needs: ${cause}"
    steps:
      - {text: See which mirrors the host is told to use., command: cat /etc/containers/registries.conf, onHost: true}
      - text: Mirror exactly this release again, into the repository that the host asks.
        command: oc adm release mirror --from RELEASE_IMAGE --to ${address}/REPOSITORY
  - name: source
    when: {image: "?*"}
    summary: "${address|the registry} does not have ${image}, which ${who} needs: ${cause}"
    steps:
      - {text: Ask the registry for the image., command: "oc image info ${image}"}
      - text: "Correct the image's name. For a release, use a published one and its own installer: nightly and CI builds are pruned within days."
  - name: other
    summary: "${address|the registry} does not have an image that ${who} needs: ${cause}"
    steps: [{text: "Find the image's name in the lines before the error, and ask the registry for it.", command: oc image info IMAGE}]
steps:
  - text: Confirm that the host can pull the image.
    command: sudo podman pull --authfile /var/lib/kubelet/config.json ${image}
    onHost: true
    unless: {role: bootstrap}
  - text: Confirm that the host can pull the image.
    command: sudo podman pull --authfile /root/.docker/config.json ${image}
    onHost: true
    when: {role: bootstrap}
