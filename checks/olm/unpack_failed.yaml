id: olm/unpack-failed
title: The job that unpacks an operator's bundle has failed
doc: >-
  A Subscription or its present InstallPlan says that unpacking failed, which OLM does not try again by default. The events of the unpacking
  jobs say why. Unpacking that is still under way, and old plans, are passed over.
layer: operator
breaks: [{of: subjects}]
lacks: [{of: ["job/${catalogNamespace}/${stuck}", "pod/${catalogNamespace}/${stuck}"]}]
variants:
  - name: quota
    regexp: '(?:exceeded|failed) quota: (?P<quota>[\w.-]+)'
    summary: "${list:package} cannot be ${goal}, because the ResourceQuota ${quota} refuses the pod that unpacks its bundle: ${clue}"
    steps:
      - text: Raise or remove that quota. The catalogs' namespace needs room for a pod for each catalog and each bundle.
        command: oc -n ${catalogNamespace|openshift-marketplace} describe resourcequota ${quota}
      - &retry
        text: Then delete the failed jobs and their config maps, and OLM unpacks again. If the InstallPlan stays Failed, subscribe again.
        command: oc -n ${catalogNamespace|openshift-marketplace} delete job,configmap ${list:job}
        risk: Deletes what those jobs had unpacked, which OLM fetches again. Delete no other config map there.
  - name: pull
    contains: [Failed to pull image, ImagePullBackOff]
    summary: "${list:package} cannot be ${goal}, because its bundle's image cannot be pulled: ${clue}"
    steps:
      - text: >-
          Mirror the bundle's image with the catalog and apply the mirror set that this produces, or name a pull secret for it in spec.secrets
          of the catalog ${catalog}.
        command: oc get imagedigestmirrorsets,imagecontentsourcepolicies
      - *retry
  - name: unscheduled
    contains: [nodes are available]
    summary: "${list:package} cannot be ${goal}, because no node takes the pod that unpacks its bundle: ${clue}"
    steps:
      - {text: Give that namespace a node that fits its selector and has room., command: "oc describe namespace ${catalogNamespace|openshift-marketplace}"}
      - *retry
  - name: other
    summary: "${list:package} cannot be ${goal}, because the job that unpacks its bundle failed: ${clue}"
    steps:
      - {text: "See why, if the events have not expired.", command: "oc -n ${catalogNamespace|openshift-marketplace} get jobs,events"}
      - text: >-
          Remove the cause, which is often a bundle image that is not mirrored. OLM unpacks again only once the failed Job and the
          ConfigMap of the same name are deleted; watch the new pod.
