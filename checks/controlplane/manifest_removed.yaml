id: controlplane/manifest-removed
title: The manifest of a control plane's static pod was taken away
doc: >-
  A kubelet logged the removal of etcd, the API server, the controller manager or the scheduler, and has not added it since. It passes over
  a manifest that is being replaced, a pod that runs again, the bootstrap host, and a master that has left the cluster.
layer: runtime
summary: the manifest of ${component} was taken from /etc/kubernetes/manifests${on}, so the kubelet has stopped it
breaks:
  - {of: subjects}
  - {capability: write, when: {component: etcd}}
  - {of: [cluster, api], when: &api {component: [etcd, kube-apiserver]}}
  - {capability: reach, of: api, when: *api}
  - {capability: schedule, when: {component: kube-scheduler}}
steps:
  - text: Find where it went. A restore or a member's replacement moves it away on purpose, so ask whether one is under way.
    command: sudo find /etc/kubernetes /root /home /tmp /var/lib/etcd-backup -name \*${component}\*.y\*ml
    onHost: true
  - text: Put it back. On OpenShift, the newest revision under /etc/kubernetes/static-pod-resources has a copy.
    command: sudo cp MANIFEST /etc/kubernetes/manifests/
    onHost: true
    risk: Starting an etcd member in the middle of a restore can bring old data back. To undo it, move the file away again.
  - {text: Confirm that it runs., command: "sudo crictl ps --name ${component}", onHost: true}
