id: apiserver/not-starting
title: The API server is down, keeps exiting or never becomes ready
doc: >-
  Reads the state of the API server's container from the runtime, its pod or the kubelet's back-off, and quotes its fatal line.
  It also reports a collector that could not connect while no master that it reached runs an API server or listens on 6443.
  It says whether etcd runs. A server that is starting, or has just recovered, is only noted.
  It passes over the bootstrap control plane after the handover, and containers of old revisions.
layer: apiserver
quotes: true
variants:
  - name: noted
    when: {course: noted}
    summary: the API server on ${hosts} ${state}
    breaks: [{of: subjects}]
    steps: [{text: Look again in a quarter of an hour.}]
  - name: unknown-name
    when: &failing {course: failing}
    regexp: "unknown flag: (?P<unknown>--[\\w-]+)\
      |unrecognized feature gate: (?P<unknown>\\w+)\
      |admission-plugins plugin \\\\*\"(?P<unknown>\\w+)\\\\*\" is unknown"
    summary: &summary ${which|the API server} ${state}${etcd|}${why}
    breaks: &breaks
      - {of: subjects}
      - {of: operator/kube-apiserver}
      - {of: cluster, when: {alone: "true"}}
      - {of: api, when: {alone: "true"}}
    lacks: []
    steps:
      - text: Find where ${unknown} is set, and correct its spelling, or remove it if this release has dropped it.
        command: sudo grep -rsnF -e ${unknown} /etc/kubernetes/manifests /etc/systemd/system
        onHost: true
      - &edit
        text: On OpenShift, make the change in the APIServer or KubeAPIServer object, since the operator rewrites the files.
  - name: flag-missing
    when: *failing
    contains: [is a required flag, are required flags, must be specified]
    unless: {contains: [encryption provider config]}
    summary: *summary
    breaks: *breaks
    lacks: []
    steps:
      - text: Add the flags that it names to its manifest or unit. A newer release may require some that an older guide leaves out.
        command: sudo grep -rsl kube-apiserver /etc/kubernetes/manifests /etc/systemd/system
        onHost: true
  - name: file-missing
    when: *failing
    regexp: 'open (?P<file>/[^\s:]+): (?:no such file|permission denied)'
    summary: *summary
    breaks: *breaks
    lacks: [{of: subjects}]
    steps:
      - {text: See whether the host has that file., command: "sudo ls -l ${file}", onHost: true}
      - text: If it does, give the static pod a hostPath volume and a volumeMount for it. If not, restore the file or correct the flag that names it.
  - name: stored-version
    when: *failing
    contains: [is registered for version]
    summary: *summary
    breaks: *breaks
    lacks: []
    steps:
      - text: >-
          A configuration file, or an object in etcd, is in a version that this release has dropped. Correct the file's apiVersion.
          For an object, go back to the earlier release, and have it write all objects of that kind again before the update.
  - name: encryption
    when: *failing
    contains: [encryption provider config]
    summary: *summary
    breaks: *breaks
    lacks: []
    steps:
      - text: Correct the file that --encryption-provider-config names. A key is 32 random bytes in base64.
        command: sudo grep -rsn encryption-provider-config /etc/kubernetes/manifests /etc/systemd/system
        onHost: true
        risk: Secrets cannot be read without the key that encrypted them, so keep every old key in it, and a copy of the file.
  - name: audit-policy
    when: *failing
    contains: [audit policy file]
    summary: *summary
    breaks: *breaks
    lacks: []
    steps:
      - text: Correct the file that --audit-policy-file names. It needs the apiVersion audit.k8s.io/v1 and at least one rule.
        command: sudo grep -rsn audit-policy-file /etc/kubernetes/manifests /etc/systemd/system
        onHost: true
      - *edit
  - name: failing
    when: *failing
    summary: *summary
    breaks: *breaks
    lacks: [{of: subjects}, &store {capability: write, when: {storeless: "true"}}]
    steps:
      - text: Read the end of its last attempt.
        command: sudo crictl logs --tail 100 $(sudo crictl ps -aq --latest --name ^kube-apiserver$)
        onHost: true
        unless: [&openshift3 {origin: master-api*}, &unit {origin: kube-apiserver}]
      - {text: Read the end of its last attempt., command: sudo journalctl -u kube-apiserver -n 100, onHost: true, when: *unit}
      - text: Read the end of its last attempt.
        command: sudo docker logs --tail 100 $(sudo docker ps -alq --filter name=k8s_api_)
        onHost: true
        when: *openshift3
      - text: "Fix what that names: etcd, a certificate or a setting. If it just stops, look for a failed liveness probe or a kill for memory."
        command: sudo journalctl -b | grep -iE 'liveness|out of memory' | tail
        onHost: true
  - name: absent
    summary: >-
      the API server is down: no kube-apiserver container runs on ${hosts} and nothing listens on port 6443${etcd|};
      the cause is not established
    breaks: [{of: cluster}, {of: api}, {of: operator/kube-apiserver}]
    lacks: [{of: host}, {of: "unit/${host}/kubelet"}, {of: "unit/${host}/crio"}, *store]
    steps:
      - text: See whether the kubelet has the API server's manifest, kube-apiserver-pod.yaml.
        command: sudo ls -l /etc/kubernetes/manifests
        onHost: true
      - text: >-
          If it is missing, copy it back from the newest kube-apiserver-pod-N in /etc/kubernetes/static-pod-resources.
          If it is there, see why the kubelet does not start it.
        command: sudo journalctl -b -u kubelet -n 50 -g kube-apiserver
        onHost: true
steps:
  - {text: Confirm that the API answers., command: oc get --raw /readyz}
