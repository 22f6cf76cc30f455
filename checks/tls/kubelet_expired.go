package tls

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/checks/internal/csr"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// shortestValidity is less than any kubelet certificate lasts: a younger node cannot have outlived one.
const shortestValidity = 12 * time.Hour

// What a kubelet logs with and without a valid client certificate.
var (
	registered    = &bundle.Pattern{Literals: []string{"Successfully registered node", "was previously registered", "ertificate rotation detected"}}
	clientExpired = &bundle.Pattern{
		Literals: []string{"existing bootstrap client certificate", "currently active client certificate has expired", "Current certificate is expired"},
		Key: func(text string) (string, bool) {
			return "", strings.Contains(text, "expired") && !strings.Contains(text, "serving")
		},
		In: []bundle.Medium{bundle.InJournal}, ClearedBy: registered,
	}
	anonymous = &bundle.Pattern{
		Literals: []string{`"system:anonymous" cannot`, `"system:anonymous\" cannot`}, In: clientExpired.In, ClearedBy: registered,
	}
)

func kubeletCertExpired() finder.Finder {
	return finder.Finder{
		ID:       "tls/kubelet-cert-expired",
		Needs:    []lint.Input{lint.NeedObjects(bundle.KindCSR), lint.NeedJournal("kubelet"), needCertificates()},
		Patterns: []*bundle.Pattern{clientExpired, anonymous},
		Captures: "csr",
		Find:     findExpiredKubelets,
	}
}

func findExpiredKubelets(p *lint.Pass, report finder.Report) {
	requests := pendingBootstrapRequests(p.Bundle)
	var matches []finder.Match
	for _, host := range p.Hosts {
		m := finder.Match{Host: host, Subjects: []lint.Subject{lint.Host(host.Name)}, Standing: bundle.Unproven}
		evidence, certain := expiryOn(p.Bundle, host)
		if request := requests[host.Name]; request != nil && asksAgain(p.Bundle, host, request) {
			evidence = append(evidence, request.Cite("pending request from node-bootstrapper for the existing node "+host.Name, "username"))
			certain, m.Captures = certain || lostContact(host), finder.Captures{"csr": request.Name}
		}
		if len(evidence) == 0 {
			continue
		}
		if m.Evidence = evidence; lostContact(host) {
			m.Evidence = append(m.Evidence, host.Node.CiteCondition(host.Node.Condition("Ready")))
		}
		if certain {
			m.Standing = bundle.Lasting
		}
		matches = append(matches, m)
	}
	report(matches...)
}

func lostContact(host *bundle.Host) bool { return host.Node != nil && !host.Node.Ready() }

// asksAgain tells a node that waits for its request from one that left it behind: pending requests are kept for a day.
func asksAgain(b *bundle.Bundle, host *bundle.Host, request *bundle.Object) bool {
	const renewal = 20 * time.Minute // a waiting kubelet asks every 15 minutes
	if host.Node == nil || !outlivedCertificate(host, request.Created) {
		return false
	}
	ready := host.Node.Condition("Ready")
	if lostContact(host) {
		return request.Created.IsZero() || ready.Since.Sub(request.Created) < renewal
	}
	// With the masters' kubelets locked out, nothing runs that would mark a node as not ready.
	age, known := b.Age(request.Created)
	heardSince := slices.ContainsFunc(host.Node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.LastHeartbeatTime.IsZero() || request.Created.Sub(c.LastHeartbeatTime.Time) < renewal
	})
	return known && age < renewal && !heardSince
}

func outlivedCertificate(host *bundle.Host, at time.Time) bool {
	return host.Node.Created.IsZero() || at.IsZero() || at.Sub(host.Node.Created) >= shortestValidity
}

// expiryOn returns what a host's own files and journal say.
func expiryOn(b *bundle.Bundle, host *bundle.Host) (evidence []bundle.Evidence, certain bool) {
	for _, c := range expiredFiles(host, b.Now.Time, func(c bundle.Certificate) bool { return strings.Contains(c.File, "kubelet-client-current") }) {
		evidence, certain = append(evidence, c.Evidence), true
	}
	var denials []bundle.Evidence
	for _, s := range b.Ongoing(anonymous, bundle.Lasts(rotationPatience)) {
		if s.Host == host {
			denials = append(denials, s.Last)
		}
	}
	for _, s := range sift.Where(b.Signals(clientExpired), func(s *bundle.Signal) bool { return s.Host == host }) {
		// It is said once, at the start; the denials or the node's state show that it still holds.
		stillHolds := len(denials) > 0 || lostContact(host) && s.State != bundle.History
		if stillHolds || b.Judge(s, bundle.Lasts(rotationPatience)).Counts() {
			evidence, certain = append(evidence, s.Last), certain || stillHolds
		}
	}
	if len(evidence) > 0 || lostContact(host) && outlivedCertificate(host, b.Now.Time) {
		evidence = append(evidence, denials...)
	}
	return evidence, certain
}

// pendingBootstrapRequests returns, by node, the newest request for a first certificate, if it is still pending.
func pendingBootstrapRequests(b *bundle.Bundle) map[string]*bundle.Object {
	newest := map[string]*bundle.Object{}
	for _, request := range bundle.All[struct {
		Spec struct {
			Username string
			Request  []byte
		}
	}](b, bundle.KindCSR) {
		node := csr.Node(request.Fields.Spec.Request)
		if node == "" || !strings.HasSuffix(request.Fields.Spec.Username, ":node-bootstrapper") {
			continue
		}
		if known := newest[node]; known == nil || request.Created.After(known.Created) {
			newest[node] = request.Object
		}
	}
	for node, request := range newest {
		if slices.ContainsFunc(request.Conditions, func(c bundle.Condition) bool { return c.Type == "Approved" || c.Type == "Denied" }) {
			delete(newest, node)
		}
	}
	return newest
}
