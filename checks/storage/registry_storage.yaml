id: storage/registry-storage
title: The internal registry's storage is missing, contradictory or inaccessible
doc: >-
  Reports a managed registry whose configuration names several storage types, whose operator rejects its storage, or whose pods cannot
  get or use it. It passes over a registry that is Removed, and pods that only wait for a node.
layer: workload
needs: [{kind: Config.imageregistry.operator.openshift.io}]
logs:
  # Only the registry and its operator use these words.
  - contains: [storage backend not configured, unable to sync storage configuration, exactly one storage type]
    regexp: 'unable to sync storage configuration: (?P<why>.*?)(?:, requeuing)?$|(?P<why>storage backend not configured|exactly one storage type.*)'
    lasting: 10m # more than a provider takes to make a bucket or volume
    lastWord: true
  # Any pod can have these. The registry panics with the error of its storage driver, and also for other reasons.
  - contains:
      [unbound immediate PersistentVolumeClaims, unbound PersistentVolumeClaims, 'persistentvolumeclaim "', failed to provision volume,
       no persistent volumes available, Multi-Attach error, "mount failed: exit status", "authentication failed: ",
       "filesystem: mkdir /registry", "panic: "]
    regexp: "(?P<why>pod has unbound (?:immediate )?PersistentVolumeClaims|persistentvolumeclaim \"[^\"]+\" not found|\
      failed to provision volume.*|no persistent volumes available.*|Multi-Attach error.*|mount failed: exit status.*|\
      Swift authentication failed.*|filesystem: mkdir /registry.*?(?:permission denied|read-only file system|no space left on device)|\
      panic: (?:(?:s3aws|azure|gcs|swift|oss|storage): |[Nn]o \\w+ parameter provided|[Ii]nvalid region provided|\
      StorageDriver not registered|unable to configure storage|[Ff]ailed to (?:create|retrieve info about) container|\
      .*(?:NoSuchBucket|InvalidBucketName|//storage\\.googleapis\\.com|[./]s3[.-][\\w.-]*amazonaws\\.com)).*)"
    when: [{operator: image-registry}, {namespace: openshift-image-registry}]
    unless: {pod: [node-ca*, image-pruner*]}
    lasting: 10m
    lastWord: true
summary: "the image registry has no usable storage: ${clue}"
quotes: true
breaks: [{of: subjects}, {of: operator/image-registry}, {of: deployment/openshift-image-registry/image-registry}]
variants:
  - name: several-types
    unless: {types: ""}
    summary: "the image registry has no usable storage: its configuration names ${types}, but only one storage type is allowed"
    steps: &choose
      - &look
        text: See which storage is configured.
        command: oc get configs.imageregistry.operator.openshift.io cluster -o jsonpath={.spec.storage}
      - text: Leave exactly one storage type.
        command: &edit oc edit configs.imageregistry.operator.openshift.io cluster
        risk: Images in the old storage are not carried over to a new one. To undo it, put the old storage back.
  - name: types-rejected
    contains: [exactly one storage type]
    steps: *choose
  - name: not-configured
    contains: [not configured]
    steps: [*look, {text: Name a claim or an object store under spec.storage., command: *edit, risk: The registry restarts. Remove the entry to undo it.}]
  - name: no-volume
    contains: [PersistentVolumeClaims, 'persistentvolumeclaim "', provision volume, no persistent volumes]
    steps: &provide
      - *look
      - text: Create the claim if it is missing. Otherwise give it a storage class that works, or a volume that fits.
        command: &claims oc -n openshift-image-registry describe pvc
  - name: not-shared
    contains: [Multi-Attach, access mode]
    steps:
      - *look
      - text: Use a ReadWriteMany volume, or set replicas to 1 and rolloutStrategy to Recreate.
        command: *edit
        risk: With Recreate, the registry is away during each update. Set the fields back to undo it.
  - name: not-writable
    contains: ["filesystem: mkdir"]
    steps: [*look, {text: "Make the volume writable for the registry's group, or give it more space, as the error says.", command: *claims}]
  - name: claim-unbound
    only: true
    regexp: '^$'
    summary: "the image registry has no usable storage: its claim ${claim} has no volume (${phase})"
    steps: *provide
  - name: other
    # An object store's refusal.
    lacks: [{of: operator/cloud-credential, from: operator/image-registry}]
    steps:
      - *look
      - text: Read the storage's whole answer, which says whether the credentials, the bucket or the server is at fault.
        command: oc describe clusteroperator image-registry
steps:
  - {text: Confirm that the registry becomes available., command: oc get clusteroperator image-registry}
