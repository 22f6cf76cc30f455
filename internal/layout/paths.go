// Package layout knows where things are in a bundle: the paths that the
// collector writes, and what a path in anyone's bundle means.
package layout

import (
	"crypto/sha256"
	"fmt"
	"path"
	"strings"
)

// Files at the root of a bundle.
const (
	ManifestFile  = "manifest.json"
	VersionFile   = "version"
	TimestampFile = "timestamp"
)

// Files below a host's directory. Those that the installer also gathers keep its names.
const (
	ResolvConfFile   = "network/resolv.conf"
	SocketsFile      = "network/ss.txt"       // ss -tulnp
	HAProxyFile      = "network/haproxy.cfg"  // the API load balancer's rendered configuration
	AddressesFile    = "network/ip-addr.txt"  // ip addr
	RoutesFile       = "network/ip-route.txt" // ip route
	HostnameFile     = "network/hostname.txt"
	FailedUnitsFile  = "failed-units.txt" // systemctl list-units --state=failed
	ContainersFile   = "containers.json"  // crictl ps -a -o json
	CertificatesFile = "certificates.json"
	OSTreeStatusFile = "rpm-ostree/status"

	OSTreeHistoryFile = "rpm-ostree/history"
	NetstatFile       = "network/netstat.txt"
	ResolvedConfFile  = "network/60-kni.conf" // holds the first nameserver where systemd-resolved runs
	KeepalivedFile    = "network/keepalived.conf"
	CorefileFile      = "network/Corefile"
	DiskUsageFile     = "df.txt"
	WholeJournalFile  = JournalsDir + "/journal.log.gz"
)

// Directories below a host's directory.
const (
	JournalsDir   = "journals"   // UNIT.log, and journal.log.gz for the whole journal
	ContainersDir = "containers" // NAME-ID.log and NAME-ID.inspect, from crictl or docker
	PodmanDir     = "pods"       // the same from podman
	ServicesDir   = "services"   // the bootstrap host's service records
	UnitStatusDir = "unit-status"
	DispatcherDir = "network/dispatcher.d" // NetworkManager's dispatcher scripts
)

// Files and directories about the cluster as a whole.
const (
	ReadyzFile        = "etcd_info/readyz.txt" // the API server's own checks, etcd among them
	EtcdInfoDir       = "etcd_info"
	AlertsFile        = "monitoring/prometheus/alerts.json"
	RenderedAssetsDir = "rendered-assets/openshift"
	InstallerLogFile  = ".openshift_install.log"
	SerialDir         = "serial" // the machines' consoles, from the installer's own bundle
	// AnyRotatedLogs stands in the manifest for rotated logs whose names could not be listed.
	AnyRotatedLogs = "namespaces/*/pods/*/*/*/logs/rotated"
)

// The logs of one container.
const (
	CurrentLogFile  = "current.log"
	PreviousLogFile = "previous.log"
)

// HostPath is the directory of a host.
func HostPath(role Role, name string) string {
	switch role {
	case RoleBootstrap:
		return "bootstrap"
	case RoleMaster:
		return "control-plane/" + EscapeName(name)
	default:
		return "workers/" + EscapeName(name)
	}
}

// JournalPath is the journal of one unit on a host.
func JournalPath(role Role, host, unit string) string {
	return path.Join(HostPath(role, host), JournalsDir, EscapeName(unit)+".log")
}

// ServiceLogPath is where must-gather, and so omc, keeps one unit's journal from all masters.
func ServiceLogPath(unit string) string {
	return "host_service_logs/masters/" + EscapeName(unit) + "_service.log"
}

// GroupPath is the directory of an API group. An empty namespace means cluster scope.
func GroupPath(namespace, group string) string {
	if group == "" {
		group = "core"
	}
	if namespace == "" {
		return "cluster-scoped-resources/" + EscapeName(group)
	}
	return path.Join("namespaces", EscapeName(namespace), EscapeName(group))
}

// ListPath is the file that lists all objects of a resource.
func ListPath(namespace, group, plural string) string {
	return path.Join(GroupPath(namespace, group), EscapeName(plural)+".yaml")
}

// ObjectPath is the file that holds one object alone.
func ObjectPath(namespace, group, plural, name string) string {
	file := EscapeName(name) + ".yaml"
	switch {
	case group == "" && plural == "namespaces":
		return path.Join("namespaces", EscapeName(name), file)
	case group == "" && plural == "pods":
		return path.Join(podPath(namespace, name), file)
	}
	return path.Join(GroupPath(namespace, group), EscapeName(plural), file)
}

// ContainerLogPath is CurrentLogFile or PreviousLogFile of a container.
func ContainerLogPath(namespace, pod, container, file string) string {
	c := EscapeName(container)
	return path.Join(podPath(namespace, pod), c, c, "logs", file)
}

// RotatedLogPath is a rotated log of a container, under the name that it has on the node.
func RotatedLogPath(namespace, pod, container, name string) string {
	return ContainerLogPath(namespace, pod, container, "rotated/"+EscapeName(name))
}

// DescribePodPath holds kubectl's description of a pod.
func DescribePodPath(namespace, name string) string {
	return path.Join("describe/pods", EscapeName(namespace), EscapeName(name)+".txt")
}

// DescribeNodePath holds kubectl's description of a node.
func DescribeNodePath(name string) string {
	return "describe/nodes/" + EscapeName(name) + ".txt"
}

func podPath(namespace, name string) string {
	return path.Join("namespaces", EscapeName(namespace), "pods", EscapeName(name))
}

// EscapeName turns any name into one path element that is safe on every file system.
// Different names stay different.
func EscapeName(name string) string {
	if name == "" {
		return "%"
	}
	onlyDots := strings.Trim(name, ".") == ""
	var b strings.Builder
	for _, c := range []byte(name) {
		plain := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || strings.IndexByte("._-@+=,", c) >= 0
		if plain && !onlyDots {
			b.WriteByte(c)
		} else {
			fmt.Fprintf(&b, "%%%02X", c)
		}
	}
	const longest = 240 // leaves room for an extension within 255 bytes
	if b.Len() > longest {
		sum := sha256.Sum256([]byte(name))
		return fmt.Sprintf("%s-%x", b.String()[:longest-17], sum[:8])
	}
	return b.String()
}

// AnyListPath stands in the manifest for a list that is missing from every namespace.
func AnyListPath(group, plural string) string {
	return "namespaces/*/" + strings.TrimPrefix(ListPath("", group, plural), "cluster-scoped-resources/")
}
