id: operator/update-blocked
title: The cluster version is failing, or its release is not accepted
doc: >-
  The ClusterVersion has been Failing for ten minutes (twenty during an install or update), has refused the requested release, or has
  been progressing for three hours. Upgradeable=False and a failure to fetch the list of updates are passed over, since they stop
  nothing that was asked for.
layer: operator
general: true
variants:
  - name: download-fails
    contains: [Unable to download and prepare the update]
    summary: "the cluster version cannot download the requested release${for}: ${clue|the cause is not established}"
    steps:
      - text: See why the pod that unpacks it does not run. Mostly a master cannot pull its image.
        command: oc -n openshift-cluster-version get pods,events
      - text: Check the image's digest, that every mirror rule leads to a registry that has it, and the pull secret. Do not force the update.
        command: oc get clusterversion version -o jsonpath={.spec.desiredUpdate}; oc get imagedigestmirrorsets,imagecontentsourcepolicies
  - name: release-refused
    when: {condition: ReleaseAccepted}
    summary: "the cluster version has refused the requested release${for}: ${clue|the cause is not established}"
    steps: &look
      - {text: "See what it waits for. Do not force the update: that skips the checks and mends nothing.", command: oc adm upgrade}
      - text: Read the cluster-version operator's log.
        command: oc -n openshift-cluster-version logs deployment/cluster-version-operator --tail=100
  - name: invalid
    when: {condition: Invalid}
    summary: "the cluster version has been invalid${for}: ${clue|the cause is not established}"
    steps: *look
  - name: failing
    when: {condition: Failing}
    summary: "the cluster version has been failing${for}: ${clue|the cause is not established}"
    steps: *look
  - name: endless
    severity: warning
    summary: "the cluster version has been progressing for ${age}: ${clue|the cause is not established}"
    steps: *look
