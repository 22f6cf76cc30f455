// Package neterr reads a nested network error from the inside: the layer that
// failed, and not the program that logged it, says what is wrong.
package neterr

import (
	"net/netip"
	"strings"
	"time"
)

// Layer is the step of a request that failed, in the order in which they are taken.
type Layer int

// The layers.
const (
	Lookup Layer = iota + 1
	Connect
	TLS
	HTTP
)

// Fault is how a request failed, in words that fit a sentence.
type Fault string

// The faults of a lookup. It can also end in Refused, Timeout, NoRoute or
// NetworkUnreachable, which are then about the resolver.
const (
	NoSuchHost        Fault = "no such host"
	ServerMisbehaving Fault = "server misbehaving"
	// LookupFailed is a failure whose wording does not say why.
	LookupFailed Fault = "lookup failed"
)

// The faults of a connection. A Timeout is of the layer HTTP when only the
// request's own deadline is named, which does not say how far it got.
const (
	Refused            Fault = "connection refused"
	Timeout            Fault = "timeout"
	NoRoute            Fault = "no route to host"
	NetworkUnreachable Fault = "network is unreachable"
	EOF                Fault = "EOF"
	Reset              Fault = "connection reset"
)

// The faults of TLS.
const (
	HandshakeTimeout Fault = "TLS handshake timeout"
	UnknownAuthority Fault = "unknown authority"
	Expired          Fault = "certificate expired"
	NotYetValid      Fault = "certificate not yet valid"
	// ExpiredOrNotYetValid is the wording of Go before 1.14, which gives no times.
	ExpiredOrNotYetValid Fault = "certificate expired or not yet valid"
	WrongName            Fault = "certificate for another name"
	// BadCertificate is any other complaint about the server's certificate.
	BadCertificate Fault = "bad certificate"
	// ClientRejected means that the server did not accept the client's certificate.
	ClientRejected Fault = "client certificate rejected"
	InternalError  Fault = "TLS internal error"
	// NotTLS means that the server answered in plain text.
	NotTLS Fault = "server does not speak TLS"
)

// The faults of HTTP. The last three come only from registries.
const (
	Status          Fault = "HTTP status"
	ManifestUnknown Fault = "manifest unknown"
	Unauthorized    Fault = "unauthorized"
	RateLimited     Fault = "rate limit"
)

// Error is one failed request. What its text does not say is zero.
type Error struct {
	Layer Layer
	Fault Fault
	// Cause is the part of the text that says so, such as "dial tcp 10.0.0.5:6443: i/o timeout".
	Cause string

	// Host, Port and Path are those asked for. Without a URL, Host is the
	// name looked up, the address dialled, or the registry.
	Host string
	Port int
	Path string
	// Dialled is the address of the peer: the proxy's, if Proxy is set.
	Dialled netip.AddrPort
	// Name is what a failed lookup was for, or what a certificate was not valid for.
	Name string
	// Resolver is the name server that a failed lookup asked.
	Resolver netip.Addr
	// Proxy means that it was the way to a proxy that failed, or that a proxy refused the tunnel.
	Proxy bool

	// Registry means that the request was part of an image pull.
	Registry bool
	// Image is the reference that was asked for, at its source.
	Image string
	// Mirror means that the error is that of a mirror, which Host then names.
	Mirror bool

	// Status is the HTTP status code.
	Status int
	// Authority names the trusted CA that has the issuer's name but not its key.
	Authority string
	// Clock is the client's time, and Bound the end of the certificate's validity that it lies beyond.
	Clock, Bound time.Time
	// ValidFor lists the names in a certificate that lacks Name.
	ValidFor []string
}

// Parse returns the failed request that text tells of. Where mirrors failed
// too it is a mirror's error, since the source is then expected to be out of reach.
func Parse(text string) (Error, bool) {
	e, ok := parseMirrors(text)
	if !ok {
		if e, ok = parseOne(text); !ok {
			return Error{}, false
		}
	}
	if e.Registry {
		e.Image = imageIn(text)
		if e.Host == "" {
			e.Host, e.Port = registryOf(e.Image)
		}
	}
	return e, true
}

// Loopback reports whether the request was for the client's own host.
func (e Error) Loopback() bool {
	address, err := netip.ParseAddr(e.Host)
	return e.Host == "localhost" || err == nil && address.IsLoopback() || !e.Proxy && e.Dialled.Addr().IsLoopback()
}

// ForAPI reports whether Host is a cluster's api or api-int name. An outside
// service can be called "api." too, so that name also needs the API's or Ignition's port.
func (e Error) ForAPI() bool {
	return strings.HasPrefix(e.Host, "api-int.") || strings.HasPrefix(e.Host, "api.") && (e.Port == 6443 || e.Port == 22623)
}

// ForRoute reports whether Host is a name under a cluster's *.apps wildcard.
func (e Error) ForRoute() bool { return strings.Contains(e.Host, ".apps.") }

// parseOne reads the text of a single attempt.
func parseOne(text string) (Error, bool) {
	var e Error
	start, end, ok := e.readLookup(text)
	if !ok {
		if start, end, ok = e.readFault(text); !ok {
			return e, false
		}
	}
	before := text[:start]
	e.readRequest(before)
	e.Cause = strings.TrimRight(text[start:end], `\ `)
	e.Proxy = e.Proxy || strings.Contains(before[max(0, start-len("proxyconnect tcp: dial tcp: ")):], "proxyconnect tcp")
	e.Registry = e.Registry || isPull(before, e.Path)
	switch {
	case e.Host != "", e.Proxy:
	case e.Name != "":
		e.Host = e.Name
	case e.Dialled.IsValid() && !e.Registry:
		e.Host, e.Port = e.Dialled.Addr().String(), int(e.Dialled.Port())
	}
	return e, true
}

// Peer names the server if it is one that every cluster has: api, ignition, routes, kubelets or registries.
func (e Error) Peer() string {
	const apiPort, ignitionPort, kubeletPort = 6443, 22623, 10250
	// The API's own Service has the first address of the service network.
	firstAddress := strings.HasSuffix(e.Host, ".0.1") || strings.HasSuffix(e.Host, "::1")
	apiService := strings.HasPrefix(e.Host, "kubernetes.default") || e.Port == 443 && firstAddress
	switch {
	case e.Registry:
		return "registries"
	case e.Port == ignitionPort && e.Layer != Lookup:
		return "ignition"
	case e.ForAPI(), e.Port == apiPort, apiService && !e.Loopback():
		return "api"
	case e.ForRoute():
		return "routes"
	case e.Port == kubeletPort:
		return "kubelets"
	}
	return ""
}
