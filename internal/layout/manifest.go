package layout

import "time"

// SchemaVersion is the format version that the collector writes.
const SchemaVersion = 1

// Manifest is a bundle's account of itself: what was fetched, how, and what is missing.
type Manifest struct {
	SchemaVersion int       `json:"schemaVersion"`
	Complete      bool      `json:"complete"`
	StartedAt     time.Time `json:"startedAt"`
	FinishedAt    time.Time `json:"finishedAt"`
	// Interrupted says why the collection ended early, if it did.
	Interrupted string `json:"interrupted,omitempty"`
	API         API    `json:"api,omitzero"`
	Hosts       []Host `json:"hosts,omitempty"`
	// SampledHosts are healthy workers from which only a few facts were taken.
	SampledHosts []Host `json:"sampledHosts,omitempty"`
	Scope        Scope  `json:"scope,omitzero"`
	Items        []Item `json:"items"`
}

// Scope records what the collector was asked for, and which namespaces that left out.
type Scope struct {
	// Namespaces are the patterns for those that were wanted.
	Namespaces          []string `json:"namespaces,omitempty"`
	AllNamespaces       bool     `json:"allNamespaces,omitempty"`
	UnhealthyNamespaces bool     `json:"unhealthyNamespaces,omitempty"`
	Nodes               []string `json:"nodes,omitempty"`
	NodeSelector        string   `json:"nodeSelector,omitempty"`
	// Since is the time of the oldest log line that was wanted.
	Since time.Time `json:"since,omitzero"`
	// With names the extras that are off by default.
	With     []string `json:"with,omitempty"`
	SSH      string   `json:"ssh"`
	Exec     bool     `json:"exec"`
	HostPods bool     `json:"hostPods"`
	Probes   bool     `json:"probes"`

	TimeoutSeconds      float64 `json:"timeoutSeconds,omitempty"`
	StallTimeoutSeconds float64 `json:"stallTimeoutSeconds,omitempty"`
	MaxLogSize          int64   `json:"maxLogSize,omitempty"`
	MaxSize             int64   `json:"maxSize,omitempty"`

	LeftOut []Namespace `json:"namespacesLeftOut,omitempty"`
	// Uncounted is why the pods in LeftOut could not be counted, or the namespaces not even listed.
	Uncounted string `json:"uncounted,omitempty"`
}

// Namespace is one that was not collected.
type Namespace struct {
	Name          string `json:"name"`
	Pods          int    `json:"pods"`
	UnhealthyPods int    `json:"unhealthyPods"`
}

// API records how the collector's own connection to the API server went.
type API struct {
	Server string `json:"server,omitempty"`
	Status Status `json:"status"`
	// Reason is the connection's error, word for word, since the linter reads it as evidence.
	Reason string `json:"reason,omitempty"`
	// Via names the host that answered for the API when it could not be used directly.
	Via string `json:"via,omitempty"`
}

// Host is one machine that the collector reached or tried to reach.
type Host struct {
	Name      string   `json:"name"`
	Role      Role     `json:"role"`
	Addresses []string `json:"addresses,omitempty"`
	// HostKey is the SHA256 fingerprint of the SSH host key.
	HostKey string `json:"hostKey,omitempty"`
	// Via names the host through which this one was reached, if it was not reached directly.
	Via string `json:"via,omitempty"`
	// ClockOffsetSeconds is the host's clock minus the collector's; nil when not measured.
	ClockOffsetSeconds *float64 `json:"clockOffsetSeconds,omitempty"`
}

// Item is one piece of the bundle, present or not. Path is relative to the bundle's root.
type Item struct {
	Path   string `json:"path"`
	Host   string `json:"host,omitempty"`
	Source Source `json:"source"`
	Status Status `json:"status"`
	// Reason explains any status but OK, and for OK why a fallback route was taken.
	Reason string `json:"reason,omitempty"`
	// Capped tells a piece that a size limit shortened from one that a fault cut.
	Capped bool `json:"capped,omitempty"`
	// Optional marks a skipped extra, which no diagnosis is expected to need.
	Optional bool `json:"optional,omitempty"`
}

// Lost reports whether the item makes its bundle incomplete.
func (i Item) Lost() bool {
	return i.Status == StatusFailed || i.Status == StatusTruncated && !i.Capped
}

// Source is the route by which a piece came.
type Source string

// The routes.
const (
	SourceAPI Source = "api"
	SourceSSH Source = "ssh"
	SourcePod Source = "pod"
	// SourceInstaller is a file that openshift-install left in its directory.
	SourceInstaller Source = "installer"
)

// Status is the outcome of fetching a piece.
type Status string

// The outcomes.
const (
	StatusOK        Status = "ok"
	StatusTruncated Status = "truncated"
	StatusFailed    Status = "failed"
	StatusAbsent    Status = "absent"
	StatusSkipped   Status = "skipped"
)

// Role is what a host is for.
type Role string

// The roles.
const (
	RoleBootstrap Role = "bootstrap"
	RoleMaster    Role = "master"
	RoleWorker    Role = "worker"
)

// Certificate is one element of a host's CertificatesFile.
type Certificate struct {
	// Path is the file on the host. A CA bundle gives several elements with one path.
	Path      string    `json:"path"`
	Subject   string    `json:"subject"`
	NotBefore time.Time `json:"notBefore"`
	NotAfter  time.Time `json:"notAfter"`
	IsCA      bool      `json:"isCA,omitempty"`
}
