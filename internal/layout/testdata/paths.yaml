- path: "namespaces/n/pods/p/c/c/logs/previous.insecure.log"
  want: {content: ContainerLog, family: inspect, namespace: "n", pod: "p", container: "c", previous: true}
- path: "namespaces/n/pods/p/p.yaml"
  want: {content: Objects, family: inspect, namespace: "n", pod: "p", resource: "pods"}
- path: "namespaces/n/n.yaml"
  want: {content: Objects, family: inspect, resource: "namespaces"}
- path: "namespaces/n/apps/deployments/d.yaml"
  want: {content: Objects, family: inspect, namespace: "n", group: "apps", resource: "deployments"}
- path: "cluster-scoped-resources/core/nodes.yaml"
  want: {content: Objects, family: inspect, resource: "nodes"}
- path: "host_service_logs/masters/crio_service.log"
  want: {content: Journal, family: must-gather, role: master, unit: "crio"}
- path: "bootstrap/journals/journal.log.gz"
  want: {content: Journal, family: log-bundle, host: "bootstrap", role: bootstrap}
- path: "control-plane/fd00::1/containers/a-b-0123456789ab.log"
  want: {content: ContainerLog, family: log-bundle, host: "fd00::1", role: master, container: "a-b", containerID: "0123456789ab"}
- path: "pods/n_p_c_previous.log.gz"
  want: {content: ContainerLog, family: ci-artifacts, namespace: "n", pod: "p", container: "c", previous: true}
- path: "rendered-assets/openshift/manifests/a-pod.yaml"
  want: {content: Ignored, family: log-bundle}
- path: "config/pod/n/p"
  want: {content: Objects, family: insights, namespace: "n", resource: "pods", filtered: true}
- path: "sos_strings/logs/journalctl_--no-pager_--boot_-1.tailed"
  want: {content: Journal, family: sosreport, previous: true}
- path: "sos_commands/crio/containers/logs/crictl_logs_-t_0123456789ab"
  want: {content: ContainerLog, family: sosreport, containerID: "0123456789ab"}
- path: "config/node/master.json"
  want: {content: Objects, family: insights, resource: "nodes"}
- path: "config/pod/n/logs/p/errors.log"
  want: {content: ContainerLog, family: insights, namespace: "n", pod: "p", filtered: true}
- path: "cluster-resources/pods/logs/n/p/c-previous.log"
  want: {content: ContainerLog, family: support-bundle, namespace: "n", pod: "p", container: "c", previous: true}
- path: "cluster-resources/custom-resources/machines.machine.openshift.io/n.json"
  want: {content: Objects, family: support-bundle, namespace: "n", group: "machine.openshift.io", resource: "machines"}
# A folder that only shares a name means nothing.
- path: namespaces/mine/old/pods.yaml
- path: namespaces/mine/pods.yaml
- path: pods/console.log
- path: bootstrap/notes.txt
