package rules

import (
	"cmp"
	"maps"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// requestRule matches failed lookups, connections, handshakes and pulls.
type requestRule struct {
	persistence `yaml:",inline"`
}

var (
	requestLayers = map[neterr.Layer]string{neterr.Lookup: "lookup", neterr.Connect: "connect", neterr.TLS: "tls", neterr.HTTP: "http"}
	faults        = map[neterr.Fault]string{
		neterr.NoSuchHost: "no-such-host", neterr.ServerMisbehaving: "server-misbehaving", neterr.LookupFailed: "lookup-failed",
		neterr.Refused: "refused", neterr.Timeout: "timeout", neterr.NoRoute: "no-route", neterr.NetworkUnreachable: "network-unreachable",
		neterr.EOF: "eof", neterr.Reset: "reset", neterr.HandshakeTimeout: "handshake-timeout", neterr.UnknownAuthority: "unknown-authority",
		neterr.Expired: "expired", neterr.NotYetValid: "not-yet-valid", neterr.ExpiredOrNotYetValid: "expired-or-not-yet-valid",
		neterr.WrongName: "wrong-name", neterr.BadCertificate: "bad-certificate", neterr.ClientRejected: "client-rejected",
		neterr.InternalError: "tls-internal-error", neterr.NotTLS: "not-tls", neterr.Status: "status",
		neterr.ManifestUnknown: "manifest-unknown", neterr.Unauthorized: "unauthorized", neterr.RateLimited: "rate-limited",
	}
)

func faultWords() string { return strings.Join(slices.Sorted(maps.Values(faults)), " ") }

func (r *requestRule) prepare(string) {
	if r.Lasting == nil && r.MinDuration == 0 && !r.WhileHealthy {
		r.Lasting = new(duration(5 * time.Minute))
	}
}

func (r *requestRule) validate(field string) ([]string, *mistake) {
	if len(r.When) == 0 {
		return nil, wrong(field+"when", "missing: every cluster has failed requests, so say which count")
	}
	return nil, r.validateTime(field)
}

func (r *requestRule) declare(check *lint.Check) {
	check.Patterns = append(check.Patterns, bundle.FailedRequests)
	check.Needs = append(check.Needs, lint.NeedAnyLog(), lint.NeedObjects(bundle.KindClusterOperator), lint.NeedObjects(bundle.KindEvent))
}

func (r *requestRule) find(p *lint.Pass, keep func(*match) bool) ([]*match, error) {
	var matches []*match
	waiting := sync.OnceValue(func() map[string][]lint.Subject { return waitingForImages(p.Bundle) })
	signals := p.Signals(bundle.FailedRequests)
	read := bundle.Derived(p.Bundle, func(*bundle.Bundle) neterr.Memo { return make(neterr.Memo, len(signals)) })
	m := new(match) // a rule keeps few, so one serves until it is kept
	for i, s := range signals {
		if s.State == bundle.History {
			continue // most are, and parsing them is what takes time
		}
		standing := p.Judge(s, r.wanted())
		if standing == bundle.Over {
			continue
		}
		*m = *matchOf(p.Bundle, s)
		r.weigh(m, standing)
		// What a machine outside cannot reach may be the fault of its own network.
		if m.request = read.At(i, s.Last.Before, s.Last.Text); s.Outside() {
			m.standing = min(m.standing, bundle.Unproven)
		}
		if m.request.Image != "" {
			m.waiting = slices.Clip(waiting()[m.request.Image])
		}
		if keep(m) {
			matches, m = append(matches, m), new(match)
		}
	}
	slices.SortStableFunc(matches, func(a, b *match) int { return b.Count - a.Count })
	return matches, nil
}

// waitingForImages returns the pods that wait for each image, since their status often says only "Back-off".
func waitingForImages(b *bundle.Bundle) map[string][]lint.Subject {
	pods := map[string][]lint.Subject{}
	for _, pod := range b.Pods() {
		for _, s := range pod.Statuses() {
			if s.State.Waiting == nil || !strings.Contains(s.State.Waiting.Reason, "ImagePull") {
				continue
			}
			if known, subject := pods[s.Image], lint.SubjectOf(pod.Object); len(known) == 0 || known[len(known)-1] != subject {
				pods[s.Image] = append(known, subject)
			}
		}
	}
	return pods
}

func (m *match) peer() string {
	if peer := m.request.Peer(); peer != "" || !neterr.IsService(m.request.Host) {
		return peer
	}
	return "service"
}

func (m *match) endpoint() string {
	if m.request.Host == "" {
		return ""
	}
	return net.JoinHostPort(m.request.Host, cmp.Or(number(m.request.Port), "443"))
}

func (m *match) address() string { return strings.TrimSuffix(m.endpoint(), ":443") }

func ip(address netip.Addr) string {
	if !address.IsValid() {
		return ""
	}
	return address.String()
}

// inDomain is true too where the cluster's domain is not known.
func (m *match) inDomain() bool { return strings.HasSuffix(m.request.Host, m.bundle.Cluster.Domain) }

func number(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}
