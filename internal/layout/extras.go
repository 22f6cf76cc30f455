package layout

import "path"

// More files below a host's directory.
const (
	UnitStatesFile     = "units.txt" // systemctl show, of the kubelet and the runtime
	EditTimesFile      = "etc-times.txt"
	StaticPodsDir      = "static-pod-manifests"
	StaticPodTimesFile = "static-pod-manifests.txt"
	ProbesDir          = "probes"
	WindowsLogsDir     = "windows"
)

// More of must-gather's files about the cluster as a whole.
const (
	EtcdObjectCountFile = EtcdInfoDir + "/object_count.json"
	OVNUsageFile        = "network_logs/ovn_kubernetes_top_pods"
	// AnyNode stands in the manifest for the nodes whose files under NodePath were not taken.
	AnyNode = "nodes/*"
	// AnyNamespace stands in it for the namespaces that could not be listed.
	AnyNamespace = "namespaces/*"
)

// ProbesPath is the directory of a host's probes.
func ProbesPath(role Role, host string) string { return path.Join(HostPath(role, host), ProbesDir) }

// ProbePath holds one kind of a host's probes.
func ProbePath(role Role, host, kind string) string {
	return path.Join(ProbesPath(role, host), kind+".json")
}

// NamespacePath is the directory of a namespace.
func NamespacePath(name string) string { return "namespaces/" + EscapeName(name) }

// NodePath is where must-gather keeps a file about a node's hardware and kernel.
func NodePath(node, file string) string { return path.Join("nodes", EscapeName(node), file) }

// RecentKubeletLogPath holds the last hours of a node's kubelet journal.
func RecentKubeletLogPath(node string) string {
	return NodePath(node, EscapeName(node)+"_logs_kubelet.gz")
}

// APIServerLogPath holds a file from /var/log/kube-apiserver on a master.
func APIServerLogPath(node, file string) string {
	return "static-pods/kube-apiserver/" + EscapeName(node+"-"+file) + ".gz"
}

// WindowsLogPath holds a file below /var/log from all Windows nodes.
func WindowsLogPath(file string) string { return "host_service_logs/windows/log_files/" + file }

// FairnessPath holds one of an API server's dumps of its priority and fairness.
func FairnessPath(namespace, pod, dump string) string {
	return path.Join(podPath(namespace, pod), "kube-apiserver/kube-apiserver/api_priority_and_fairness", dump)
}

// MachineConfigOnDiskPath holds a file that the machine-config daemon keeps on a node.
func MachineConfigOnDiskPath(node, file string) string {
	return path.Join("machine_config_ondisk", EscapeName(node), file)
}

// DaemonLogsPath is the directory of the machine-config daemon's logs from before its pod was replaced.
func DaemonLogsPath(node string) string { return "machine_config_termination_logs/" + EscapeName(node) }
