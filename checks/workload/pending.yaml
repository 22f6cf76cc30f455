id: workload/pending
title: A pod stays unschedulable, or cannot pull, mount or start
doc: >-
  A pod has waited for more than ten minutes, or twenty during an install or update. The reason comes from its status and its events,
  decides the fix, and makes one finding of the pods that share it. It is an error in the platform's namespaces and a warning elsewhere.
  A shorter wait of a platform pod is only noted. Pods on a node that is joining or rebooting for an update are passed over.
layer: workload
general: true
summary: "${pods} ${failure}: ${clue}"
variants:
  - name: claim-unbound
    when: {stage: scheduling}
    regexp: '(?i)unbound .*PersistentVolumeClaim|persistentvolumeclaim "|available persistent volumes'
    steps:
      - &events {text: "Read the pod's events.", command: "oc -n ${namespace} describe pod ${pod}"}
      - {text: "See why its claim has no volume.", command: "oc -n ${namespace} describe pvc"}
      - text: "Create the claim if it is missing. Otherwise give it a storage class whose provisioner works, or a volume that fits."
        command: "oc get storageclass,pv"
  - name: no-nodes
    when: {stage: scheduling}
    contains: [no nodes available to schedule]
    steps:
      - text: No node has joined, and the pod is not at fault. Find out how far the hosts got.
        command: oc get nodes,csr
  - name: node-unfit
    when: {stage: scheduling}
    regexp: 'node\.kubernetes\.io/(?:unreachable|not-ready|\w+-pressure|network-unavailable)|/uninitialized|were not ready|NodeNotReady'
    steps:
      - *events
      - text: "The cluster itself set that taint, on a node that is not fit to run pods. Find the node."
        command: "oc get nodes -o 'custom-columns=NAME:.metadata.name,TAINTS:.spec.taints[*].key'"
      - {text: "Repair the node, and the taint goes by itself. Do not tolerate or remove it."}
  - name: volume-elsewhere
    when: {stage: scheduling}
    regexp: "volume node affinity conflict|PersistentVolume's node affinity|no available volume zone"
    steps:
      - *events
      - {text: "See to which zone or node its volume is tied.", command: "oc describe pv"}
      - text: "Bring back or add a node there that takes the pod. The volume cannot move."
        command: "oc get nodes -L topology.kubernetes.io/zone"
  - name: insufficient-resources
    when: {stage: scheduling}
    regexp: 'Insufficient \S|Too many pods'
    steps:
      - *events
      - {text: "Compare the pod's requests with what the nodes have left. Requests count, not use.", command: "oc describe nodes"}
      - {text: "Lower the requests in the object that owns the pod, move other pods away, or add a node that is large enough."}
  - name: port-taken
    when: {stage: scheduling}
    regexp: "didn't have free ports"
    steps:
      - *events
      - {text: "See which pods hold its host port on the nodes that it may use.", command: "oc -n ${namespace} get pods -o wide"}
      - {text: "A host port allows one pod on a node: add a node, lower the replicas, or change the port."}
  - name: node-cordoned
    when: {stage: scheduling}
    regexp: 'were unschedulable|node\.kubernetes\.io/unschedulable'
    steps:
      - *events
      - {text: "See which nodes are cordoned, and whether an update is draining them.", command: "oc get nodes"}
      - {text: "Let the work on the node end, or uncordon it if it was forgotten."}
  - name: no-matching-node
    when: {stage: scheduling}
    regexp: "didn't match|didn't satisfy"
    steps:
      - *events
      - text: "Compare the pod's node selector, affinity, spread rules and tolerations with the nodes."
        command: "oc get nodes --show-labels"
      - {text: "Label or add a node that fits, or correct the rule in the object that owns the pod."}
  - name: taint
    when: {stage: scheduling}
    regexp: 'taint'
    steps:
      - *events
      - text: "See which taints the nodes have."
        command: "oc get nodes -o 'custom-columns=NAME:.metadata.name,TAINTS:.spec.taints[*].key'"
      - {text: "Add a node without them. If the pod is meant for these nodes, give it the toleration; if a taint was left by mistake, remove it."}

  - name: image-name-invalid
    when: {stage: pulling}
    regexp: "invalid reference format|InvalidImageName|couldn't parse image"
    steps:
      - *events
      - {text: "Correct the image's name in the object that owns the pod: it is not well formed."}
  - name: registry-certificate-invalid
    when: {stage: pulling}
    regexp: 'x509: certificate (?:has expired|is valid for|is not valid|relies on)|x509: cannot validate certificate'
    steps:
      - *events
      - {text: "Compare the dates and names in the registry's certificate with the node's clock and the name in the image."}
      - {text: "Give the registry a certificate that fits, or correct the clock. Trusting another CA does not help."}
  - name: registry-untrusted
    when: {stage: pulling}
    regexp: 'x509: |failed to verify certificate'
    steps:
      - *events
      - text: >-
          Make the nodes trust the CA that signed the registry's certificate. On OpenShift, add it to the config map that
          spec.additionalTrustedCA names, under the registry's name, with ".." before a port.
        command: "oc get image.config.openshift.io cluster -o yaml"
  - name: pull-rate-limited
    when: {stage: pulling}
    regexp: '(?i)toomanyrequests|too many requests|rate limit'
    steps:
      - *events
      - {text: "The registry limits how often it is asked. Wait, give the pod a pull secret of an account with a higher limit, or use a mirror."}
  - name: pull-unauthorized
    when: {stage: pulling}
    regexp: '(?i)\bunauthorized\b|authentication required|access denied|is denied|\bdenied:|403 \(?Forbidden|invalid username/password|no basic auth credentials'
    steps:
      - *events
      - {text: "Check the repository's name first: a registry also refuses one that does not exist."}
      - text: "Give the pod or its service account a pull secret that may read it."
        command: "oc -n ${namespace} get pod ${pod} -o jsonpath={.spec.imagePullSecrets}"
  - name: registry-unreachable
    when: {stage: pulling}
    regexp: 'dial tcp|no such host|server misbehaving|TLS handshake timeout|proxyconnect|connection reset'
    steps:
      - *events
      - {text: "Check the registry's name, and try it from the pod's node.", command: "oc -n ${namespace} get pod ${pod} -o wide"}
      - {text: "Repair the DNS record, route, firewall or proxy between them, or use a mirror that the node can reach."}
  - name: image-not-found
    when: {stage: pulling}
    regexp: '(?i)manifest unknown|name unknown|: not found|manifest for \S+ not found|404 \(?Not Found|was deleted or has expired'
    steps:
      - *events
      - {text: "The registry answers, and has no such image. Correct the name or tag in the object that owns the pod, or push or mirror the image."}

  - name: key-missing
    regexp: "couldn't find key|non-existent (?:secret|config) key"
    steps:
      - *events
      - {text: "Add the key to the secret or config map that the error names, or correct the pod's reference to it. The kubelet tries again by itself."}
  - name: secret-missing
    regexp: '\bsecrets? \\*"[^"]*" not found'
    steps:
      - *events
      - {text: "See whether the secret exists under another name.", command: "oc -n ${namespace} get secrets"}
      - {text: "Create it, or correct the pod's reference. If an operator should make it, such as the service CA, repair that operator instead."}
  - name: configmap-missing
    regexp: '\bconfigmaps? \\*"[^"]*" not found'
    steps:
      - *events
      - {text: "See whether the config map exists under another name.", command: "oc -n ${namespace} get configmaps"}
      - {text: "Create it, or correct the pod's reference. If an operator should make it, repair that operator instead."}
  - name: volume-in-use
    when: {stage: mounting}
    regexp: 'Multi-Attach error'
    steps:
      - *events
      - {text: "See which node still holds the volume.", command: "oc get volumeattachments"}
      - {text: "End the pod that uses it there. Pods on several nodes need a volume that is ReadWriteMany."}

  # Other wordings get only a way to look further.
  - name: other-volume
    when: {stage: mounting}
    steps:
      - *events
      - {text: "See its claims, and read the log of their storage driver on the pod's node.", command: "oc -n ${namespace} describe pvc"}
  - name: other-scheduling
    when: {stage: scheduling}
    steps:
      - *events
      - {text: "Compare what the pod asks for with the nodes.", command: "oc describe nodes"}
  - name: other-pull
    when: {stage: pulling}
    steps:
      - *events
      - text: "Pull the image with crictl on the pod's node, which prints the whole error."
        command: "oc -n ${namespace} get pod ${pod} -o wide"
  - name: other-container
    when: {stage: creating}
    steps:
      - *events
      - {text: "Compare the container's settings with what the error names.", command: "oc -n ${namespace} get pod ${pod} -o yaml"}
  - name: silent
    when: {stage: ""}
    confidence: likely
    summary: "${pods} ${failure}: the cause is not established, since no event in the bundle gives one"
    steps: &runtime
      - *events
      - {text: "Look at the runtime and the network plugin on its node.", command: "oc -n ${namespace} get pod ${pod} -o wide"}
  - name: other
    steps: *runtime
