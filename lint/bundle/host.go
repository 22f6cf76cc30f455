package bundle

import (
	"net/netip"
	"time"

	"github.com/bundlelint/bundlelint/internal/probe"
)

// Role is what a host is for. It is empty when the bundle does not say.
type Role string

// The roles.
const (
	Bootstrap Role = "bootstrap"
	Master    Role = "master"
	Worker    Role = "worker"
)

// Host is one machine, however many names the bundle has for it.
// A nil field means that the bundle does not hold that fact.
type Host struct {
	// Name is the Node's name where there is one. Loose files that name no host belong to "unknown".
	Name string
	Role Role
	// Hostname is what the host calls itself, and HostnameEvidence where that stands.
	Hostname         string
	HostnameEvidence Evidence
	Addresses        []netip.Addr
	Node             *Node

	Resolver *Resolver
	Sockets  *Listeners
	// HAProxy holds the ports that haproxy.cfg binds.
	HAProxy     *Listeners
	FailedUnits *Units
	// Containers come from the runtime's listings and inspections, oldest attempt first.
	Containers []*Container
	// Services are the bootstrap host's records of its services and their stages.
	Services     []Service
	Certificates []Certificate
	// Interfaces, Routes and OSTreeStatus are the lines of `ip addr`, `ip route` and `rpm-ostree status`.
	Interfaces, Routes, OSTreeStatus []Evidence
	// WrittenFiles are those below /etc that were written lately, oldest first.
	WrittenFiles []WrittenFile
	// ClockOffset is the host's clock minus the collector's.
	ClockOffset *ClockOffset
	// Probes are what our collector tried from this host. Their types are for the built-in checks, and may change.
	Probes probe.Results

	// Logs are the host's journals, consoles and container logs.
	Logs []*Log
	// Now is the bundle's Now as this host's logs would write it.
	Now time.Time

	boots []Evidence
}

// UnknownHost is the name of the host that loose files belong to when they name none.
const UnknownHost = "unknown"

// Host returns the host with that name, short name or address, or nil.
func (b *Bundle) Host(name string) *Host { return b.hostNamed[name] }

// Resolver is a host's resolv.conf.
type Resolver struct {
	Path        string
	Nameservers []Nameserver
	// Comments are its comment lines, which name the program that wrote it.
	Comments []string
}

// Nameserver is one live nameserver line.
type Nameserver struct {
	Address  netip.Addr
	Evidence Evidence
}

// Listeners is a listing of bound ports.
type Listeners struct {
	Path string
	List []Listener
}

// Listener is a listening TCP socket or a bound UDP one.
type Listener struct {
	// Protocol is "tcp" or "udp".
	Protocol string
	// Address is invalid for a wildcard.
	Address netip.Addr
	Port    int
	// Process is empty when the listing was made without privileges.
	Process  string
	Evidence Evidence
}

// Units is a listing of failed systemd units.
type Units struct {
	Path string
	List []Unit
}

// Unit is a failed systemd unit. Name has no ".service".
type Unit struct {
	Name     string
	Evidence Evidence
}

// Container is one attempt of a container, as the runtime reports it.
type Container struct {
	ID, Name string
	// Namespace and Pod are empty outside Kubernetes.
	Namespace, Pod string
	Attempt        int
	Running        bool
	Exited         bool
	// ExitCode is -1 when the container has not exited or the listing does not say.
	ExitCode        int
	Reason, Message string
	// Command is the process and its arguments, where an inspection gives them.
	Command           []string
	Started, Finished time.Time
	// Superseded means that a later attempt of the same container exists, or that its pod was deleted.
	Superseded bool
	Evidence   Evidence

	leftOver bool
}

// Service is the record that one of the bootstrap host's services keeps of its runs.
type Service struct {
	Name    string
	Records []Record
}

// Record is one entry of a Service. Restarts append, so a failure can precede a success.
type Record struct {
	// Phase is "service", "stage", "pre-command" or "post-command", then " start" or " end".
	Phase string `json:"phase"`
	// Result is "success" or "failure" at an end.
	Result       string   `json:"result"`
	Stage        string   `json:"stage"`
	PreCommand   string   `json:"preCommand"`
	PostCommand  string   `json:"postCommand"`
	ErrorLine    string   `json:"errorLine"`
	ErrorMessage string   `json:"errorMessage"`
	Evidence     Evidence `json:"-"`
}

// Certificate is a certificate found on a host. A CA bundle gives several with one File.
type Certificate struct {
	File, Subject       string
	NotBefore, NotAfter time.Time
	IsCA                bool
	// Rendered marks one made by the installer for the bootstrap.
	Rendered bool
	Evidence Evidence
}

// ClockOffset is a measured difference between clocks.
type ClockOffset struct {
	Offset   time.Duration
	Evidence Evidence
}
