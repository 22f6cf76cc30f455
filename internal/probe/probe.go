// Package probe holds what the collector's read-only probes found on one host.
// Each kind is a file in the host's directory, and each file a JSON array of one of these types.
package probe

import (
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"
)

// The kinds, which name the files.
const (
	KindNames        = "names"
	KindReach        = "reach"
	KindMTU          = "mtu"
	KindAddresses    = "addresses"
	KindTime         = "time"
	KindEtcdDisk     = "etcd-disk"
	KindCertificates = "certificates"
)

// Results are all of one host's. The zero value has none.
type Results struct {
	Lookups     []Lookup
	Connections []Connection
	Paths       []Path
	Claims      []Claim
	Clocks      []Clock
	Latencies   []Latency
	Handshakes  []Handshake
}

// Place is where a result stands in a bundle that has been read.
type Place struct {
	File string `json:"-"`
	Line int    `json:"-"`
}

// At returns the place itself, for code that takes any result.
func (p *Place) At() *Place { return p }

// Target is what a probe was aimed at.
type Target string

// The targets.
const (
	API         Target = "api" // the address by which the hosts use it, mostly a load balancer's
	ExternalAPI Target = "external-api"
	APIServer   Target = "api-server" // on one master, or the bootstrap host
	Master      Target = "master"
	Route       Target = "route"
	Registry    Target = "registry"
	Proxy       Target = "proxy"
)

// Outcome is how a lookup or a connection ended.
type Outcome string

// The outcomes.
const (
	OK          Outcome = "ok"
	NoRecord    Outcome = "no-record"
	ServerFails Outcome = "server-fails"
	Unresolved  Outcome = "unresolved"
	Refused     Outcome = "refused"
	Unreachable Outcome = "unreachable"
	Timeout     Outcome = "timeout"
	Closed      Outcome = "closed" // connected, and then closed without an answer
	Silent      Outcome = "silent" // connected, and then no answer
	// Unknown says nothing about the target: the tool is absent, or failed in a way of its own.
	Unknown Outcome = "unknown"
)

// Failed reports whether the probe ran and did not get through.
func (o Outcome) Failed() bool { return o != OK && o != Unknown && o != "" }

// A Lookup is one name, asked of one nameserver or as the host's programs ask. Nameservers come in the order of resolv.conf.
type Lookup struct {
	Place
	Of        Target   `json:"of"`
	Name      string   `json:"name"`
	Server    string   `json:"server,omitempty"`
	Outcome   Outcome  `json:"outcome"`
	Addresses []string `json:"addresses,omitempty"`
	// ServedLocally means that the host runs a DNS server for the cluster's names, which others need not know.
	ServedLocally bool `json:"servedLocally,omitempty"`
}

func (l Lookup) String() string {
	asked := "nameserver " + l.Server
	if l.Server == "" {
		asked = "the host's resolver"
	}
	return strings.TrimSpace(fmt.Sprintf("%s, asked for %s: %s %s", asked, l.Name, l.Outcome, strings.Join(l.Addresses, " ")))
}

// A Connection is one attempt over TCP. An API server is also asked for /readyz.
type Connection struct {
	Place
	Of   Target `json:"of"`
	Host string `json:"host"`
	Port int    `json:"port"`
	// Address is what a name led to.
	Address string  `json:"address,omitempty"`
	Outcome Outcome `json:"outcome"`
	Status  int     `json:"httpStatus,omitempty"`
}

// Endpoint joins the host and the port.
func (c Connection) Endpoint() string { return net.JoinHostPort(c.Host, strconv.Itoa(c.Port)) }

func (c Connection) String() string {
	text := "connecting to " + c.Endpoint()
	if c.Address != "" && c.Address != c.Host {
		text += " (" + c.Address + ")"
	}
	if c.Status != 0 {
		return fmt.Sprintf("%s: /readyz answers %d", text, c.Status)
	}
	return fmt.Sprintf("%s: %s", text, c.Outcome)
}

// Pings is how many are sent of each size.
const Pings = 3

// A Path is how large a packet gets to a master and back without being fragmented.
type Path struct {
	Place
	Address   string `json:"address"`
	Interface string `json:"interface"`
	// MTU is that of the interface, or of the route if one is configured.
	MTU int `json:"mtu"`
	// SmallAnswered counts the answers to small pings.
	SmallAnswered int `json:"smallAnswered"`
	// Passed is the largest size that was answered, and Lost the smallest that was not. Each is 0 if there is none.
	Passed int `json:"passed"`
	Lost   int `json:"lost"`
	// Reported is the path's MTU by the word of a router.
	Reported int `json:"reported,omitempty"`
}

func (p Path) String() string {
	text := fmt.Sprintf("pinging %s from %s (MTU %d): %d of %d small packets answered", p.Address, p.Interface, p.MTU, p.SmallAnswered, Pings)
	if p.Passed > 0 {
		text += fmt.Sprintf(", %d bytes answered", p.Passed)
	}
	if p.Lost > 0 {
		text += fmt.Sprintf(", %d bytes lost", p.Lost)
	}
	if p.Reported > 0 {
		text += fmt.Sprintf(", a router reports an MTU of %d", p.Reported)
	}
	return text
}

// A Claim is who answers ARP for an address.
type Claim struct {
	Place
	Address   string `json:"address"`
	Interface string `json:"interface"`
	// OwnMAC is set if the host holds the address itself.
	OwnMAC string `json:"ownMAC,omitempty"`
	// Others are the MAC addresses that answered, less the host's own.
	Others []string `json:"others"`
	// GatewayMAC is the default router's, which may answer for others by design.
	GatewayMAC string `json:"gatewayMAC,omitempty"`
}

func (c Claim) String() string {
	own := ""
	if c.OwnMAC != "" {
		own = ", which this host holds as " + c.OwnMAC
	}
	return fmt.Sprintf("ARP on %s for %s%s: answered by %s", c.Interface, c.Address, own, strings.Join(c.Others, " and "))
}

// A Clock is what chrony says of its sources.
type Clock struct {
	Place
	Sources []TimeSource `json:"sources"`
}

// A TimeSource is one of them.
type TimeSource struct {
	Address string `json:"address"`
	// Answered counts the answers to the last eight polls.
	Answered      int     `json:"answered"`
	Selected      bool    `json:"selected"`
	OffsetSeconds float64 `json:"offsetSeconds"`
}

func (c Clock) String() string {
	text := fmt.Sprintf("chrony has %d sources", len(c.Sources))
	for _, s := range c.Sources {
		text += fmt.Sprintf("; %s answered %d of the last 8 polls", s.Address, s.Answered)
	}
	return text
}

// WALSync is the Latency that decides whether etcd can keep up.
const WALSync = "wal_fsync"

// A Latency is one of etcd's histograms, which count from its start.
type Latency struct {
	Place
	Operation string `json:"operation"`
	Count     int64  `json:"count"`
	// P99AboveSeconds is the largest of the histogram's bounds that over 1% of the operations exceeded, or 0.
	P99AboveSeconds float64 `json:"p99AboveSeconds"`
}

func (l Latency) String() string {
	return fmt.Sprintf("over 1%% of the %d %s operations since etcd started took longer than %g ms", l.Count, l.Operation, l.P99AboveSeconds*1000)
}

// A Handshake is the chain that a server presents.
type Handshake struct {
	Place
	Of         Target        `json:"of"`
	Endpoint   string        `json:"endpoint"`
	ServerName string        `json:"serverName,omitempty"`
	Proxy      string        `json:"proxy,omitempty"`
	Chain      []Certificate `json:"chain"`
	// Trusted is whether an authority that the host trusts for this target signed it; nil if that is not known.
	Trusted *bool `json:"trusted,omitempty"`
}

// A Certificate is one of a chain, which starts with the server's own.
type Certificate struct {
	Subject   string    `json:"subject"`
	Issuer    string    `json:"issuer"`
	Names     []string  `json:"names,omitempty"`
	NotBefore time.Time `json:"notBefore"`
	NotAfter  time.Time `json:"notAfter"`
	SHA256    string    `json:"sha256"`
}

// Untrusted reports whether a server answered, and the host is known not to trust its authority.
func (h Handshake) Untrusted() bool { return len(h.Chain) > 0 && h.Trusted != nil && !*h.Trusted }

func (h Handshake) String() string {
	if len(h.Chain) == 0 {
		return h.Endpoint + " presents no certificate"
	}
	text := fmt.Sprintf("%s presents %s, issued by %s", h.Endpoint, h.Chain[0].Subject, h.Chain[0].Issuer)
	if h.Untrusted() {
		text += ", which the host does not trust"
	}
	return text
}
