package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Content is what a file holds.
type Content string

// The contents. With Unknown, the path says nothing and the bytes decide.
const (
	Unknown             Content = ""
	Ignored             Content = "Ignored"
	Objects             Content = "Objects"
	RenderedObjects     Content = "RenderedObjects" // the installer's manifests: intended state, not live state
	RenderedCertificate Content = "RenderedCertificate"
	BundleManifest      Content = "BundleManifest"
	Timestamp           Content = "Timestamp"
	Journal             Content = "Journal"
	ContainerLog        Content = "ContainerLog"
	SerialLog           Content = "SerialLog"
	InstallerLog        Content = "InstallerLog"
	ResolvConf          Content = "ResolvConf"
	Sockets             Content = "Sockets"
	HAProxyConfig       Content = "HAProxyConfig"
	Interfaces          Content = "Interfaces"
	Routes              Content = "Routes"
	Hostname            Content = "Hostname"
	FailedUnits         Content = "FailedUnits"
	ContainerList       Content = "ContainerList"
	ContainerInspection Content = "ContainerInspection"
	ServiceRecords      Content = "ServiceRecords"
	Certificates        Content = "Certificates"
	Probes              Content = "Probes"
	OSTreeStatus        Content = "OSTreeStatus"
	FileTimes           Content = "FileTimes"
	EtcdHealth          Content = "EtcdHealth"
	EtcdAlarms          Content = "EtcdAlarms"
	EtcdMembers         Content = "EtcdMembers"
	Alerts              Content = "Alerts"
	APIUsage            Content = "APIUsage" // the Insights Operator's summary of APIRequestCounts
	InstallConfig       Content = "InstallConfig"
	OwnVersion          Content = "OwnVersion" // the version file of our own bundles
)

// Words names the content for a person.
func (c Content) Words() string {
	special := map[Content]string{
		Objects: "objects in YAML or JSON", ResolvConf: "resolv.conf", HAProxyConfig: "haproxy.cfg", InstallConfig: "install-config.yaml", OSTreeStatus: "rpm-ostree status",
	}
	var words []rune
	for i, r := range c {
		if i > 0 && unicode.IsUpper(r) && unicode.IsLower(rune(c[i-1])) {
			words = append(words, ' ')
		}
		words = append(words, unicode.ToLower(r))
	}
	return cmp.Or(special[c], string(words))
}

// Family is the tool whose layout a path belongs to. Its value is the report's bundle kind.
type Family string

// The families.
const (
	Own        Family = "bundlegather"
	MustGather Family = "must-gather"
	Inspect    Family = "inspect"
	LogBundle  Family = "log-bundle"
	CI         Family = "ci-artifacts"
	Loose      Family = "files"

	Insights      Family = "insights"
	SupportBundle Family = "support-bundle"
	AgentGather   Family = "agent-gather"
	ClusterDump   Family = "cluster-info-dump"
	SOSReport     Family = "sosreport"
)

// OneHost reports whether all files of a family's bundle come from one host, which no path names.
func (f Family) OneHost() bool { return f == SOSReport || f == AgentGather }

// Meaning is what a path says about its file.
type Meaning struct {
	Content Content
	Family  Family
	// Root is the part of the path above the layout, with its trailing separator.
	Root string

	Host string
	Role Role
	Unit string

	Namespace, Pod, Container, ContainerID string
	// Previous marks the log of a container's run before the current one.
	Previous bool
	// Filtered marks a selection: some of the objects of their type, or some of the lines of a log.
	Filtered bool

	// Group and Resource are the type of the objects, such as "apps" and "deployments".
	Group, Resource string
}

// Classify says what the entry at path is. Layouts are matched from the right,
// so any depth of wrapping folders and archives is fine.
func Classify(path string) Meaning {
	segments := strings.FieldsFunc(trimCompression(path), isSeparator)
	for _, place := range table().Places {
		if above, ok := place.match(segments); ok {
			meaning := place.meaningOf(segments[above:])
			meaning.Root = prefixOf(path, above+place.Inside)
			if place.Then != "" && !refinements[place.Then](&meaning) {
				continue
			}
			return meaning
		}
	}
	return Meaning{}
}

func isSeparator(r rune) bool { return r == '/' || r == '!' }

func trimCompression(path string) string {
	for _, suffix := range []string{".gz", ".xz", ".zst", ".bz2"} {
		if trimmed, ok := strings.CutSuffix(path, suffix); ok {
			return trimmed
		}
	}
	return path
}

// BeforeReboot reports whether path is in the log bundle that a bootstrap-in-place host saves before it reboots.
func BeforeReboot(path string) bool { return strings.Contains(path, "log-bundle-bootstrap/") }

// prefixOf returns the first n segments of path.
func prefixOf(path string, n int) string {
	end := 0
	for ; n > 0; n-- {
		end += strings.IndexAny(path[end:], "/!") + 1
	}
	return path[:end]
}

// IsSystemCopy reports whether a file, given by its path below the root of a OneHost bundle,
// is a copy from the host's file system that says nothing about the host's or the cluster's state.
func IsSystemCopy(path string) bool {
	if path == "etc/resolv.conf" || path == "etc/haproxy/haproxy.cfg" ||
		strings.HasPrefix(path, "var/log/pods/") || strings.HasPrefix(path, "var/log/agent/") {
		return false
	}
	dir, _, below := strings.Cut(path, "/")
	return below && slices.Contains([]string{"boot", "dev", "etc", "lib", "proc", "root", "run", "sys", "usr", "var"}, dir)
}

// StoredInsights reports whether path lies in the directory where a must-gather keeps
// earlier Insights archives, and names the archive. Later archives have greater names.
func StoredInsights(path string) (archive string, ok bool) {
	const dir = "insights-data"
	if !strings.Contains(path, dir) {
		return "", false
	}
	segments := strings.FieldsFunc(path, isSeparator)
	for i, segment := range segments[:len(segments)-1] {
		if segment != dir {
			continue
		}
		if name := segments[i+1]; strings.HasPrefix(name, "insights-2") {
			return name, true
		}
		return "", true
	}
	return "", false
}
