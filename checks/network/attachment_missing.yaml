id: network/attachment-missing
title: A pod asks for a secondary network that is not defined
doc: >-
  Multus finds no NetworkAttachmentDefinition of the name in a pod's annotation, or may not use one of another namespace. That cannot
  pass by waiting, so it is reported at once. Failures of the default network, and of Multus to reach the API, are passed over.
layer: workload
needs: [{kind: Event}, {name: kubelet journal, logs: {unit: kubelet}}]
logs:
  - contains: ["cannot find a network-attachment-definition (", "cannot find get a network-attachment-definition ("]
    regexp: 'network-attachment-definition \((?P<network>[^)]+)\) in namespace \((?P<home>[^)]+)\): .*not found'
    in: &media [event, status, journal, log]
    about: pod
    lasting: 0s
    lastWord: true
    unless: {reason: NoNetworkFound, home: kube-system} # Multus looks there for the default network before it reads its file
  - contains: ["namespace isolation enabled, annotation violates permission"]
    regexp: 'refers to target namespace (?P<isolated>[\w-]+)'
    in: *media
    about: pod
    lasting: 0s
    lastWord: true
per: [network, home, isolated]
breaks: [{of: subjects}]
variants:
  - name: isolated
    when: {isolated: "?*"}
    summary: ${who} cannot start, since it asks for a secondary network of namespace ${isolated}, which it may not use
    steps:
      - text: Create the definition in the pod's own namespace, or in default, which all may use, and name that one in the annotation.
        command: oc -n ${isolated} get network-attachment-definitions -o yaml
  - name: undefined
    summary: ${who} cannot start, since namespace ${home} has no NetworkAttachmentDefinition ${network}
    steps:
      - {text: "Look for it in other namespaces, or under another name.", command: oc get network-attachment-definitions -A}
      - text: Create it in ${home}, or write NAMESPACE/NAME of one that exists in the annotation k8s.v1.cni.cncf.io/networks of the pod's template.
steps:
  - {text: The kubelet retries by itself. Confirm that the pod starts., command: "oc -n ${namespace} get pods"}
