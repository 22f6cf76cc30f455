package node

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	// approvalPatience is far more than an approver takes.
	approvalPatience = 10 * time.Minute
	// abandonedAfter is when a waiting kubelet, which asks every 15 minutes, has stopped asking.
	// By then the request that was granted instead has been cleaned up.
	abandonedAfter = time.Hour
)

var approver = lint.Operator("machine-approver")

type csrSigns struct{ refused, unsigned *bundle.Pattern }

func csrPending() *lint.Check {
	signs := csrSigns{
		refused: &bundle.Pattern{Literals: []string{"tls: internal error"}, In: []bundle.Medium{bundle.InCollection}},
		unsigned: &bundle.Pattern{
			Literals: []string{"no serving certificate available for the kubelet"},
			In:       []bundle.Medium{bundle.InJournal, bundle.InOtherLog},
		},
	}
	return &lint.Check{
		ID:    "node/csr-pending",
		Title: "Nobody approves the kubelets' certificate requests",
		Doc: "A kubelet's client or serving request has been pending for ten minutes, " +
			"or for any time if the collector's calls to that kubelet ended in `tls: internal error`. " +
			"Without the requests, a kubelet that keeps logging that it has no serving certificate counts. " +
			"Requests that a later, approved one has replaced are passed over, as are those that a working node has abandoned.",
		Layer:    lint.LayerNode,
		Needs:    []lint.Input{lint.NeedObjects(bundle.KindCSR)},
		Patterns: []*bundle.Pattern{signs.refused, signs.unsigned},
		Run:      signs.run,
	}
}

// queue is one node's unanswered requests for one kind of certificate, oldest first.
type queue struct {
	requests []request
	// symptoms show that the node lacks the certificate.
	symptoms []*bundle.Signal
}

func (q queue) newest() request { return q.requests[len(q.requests)-1] }

func (signs csrSigns) run(p *lint.Pass) error {
	logged := p.Ongoing(signs.unsigned, bundle.Persistence{For: approvalPatience, Times: 1, DespiteHealth: true})
	symptoms := slices.Concat(p.Signals(signs.refused), logged)
	queues := stuckQueues(p.Bundle, symptoms)
	for _, group := range sift.Group(queues, func(q queue) bool { return q.newest().serving }) {
		p.Report(csrFinding(p.Bundle, group))
	}
	if p.Listed(bundle.KindCSR) {
		symptoms = p.Ongoing(signs.unsigned, insistent)
	}
	// Until the bootstrap is over, no approver runs.
	symptoms = sift.Where(symptoms, func(s *bundle.Signal) bool { return s.Log == nil || !p.Change.Bootstrapping })
	if len(queues) == 0 && len(symptoms) > 0 {
		p.Report(unservedFinding(symptoms))
	}
	return nil
}

func stuckQueues(b *bundle.Bundle, symptoms []*bundle.Signal) []queue {
	var queues []queue
	for _, requests := range sift.Group(kubeletRequests(b), func(r request) string { return r.certificate() + r.node }) {
		q := queue{requests: unanswered(requests)}
		if len(q.requests) == 0 {
			continue
		}
		if host := b.Host(q.newest().node); host != nil && q.newest().serving {
			q.symptoms = sift.Where(symptoms, func(s *bundle.Signal) bool { return s.Host == host })
		}
		overdue := b.JudgeState(nil, q.requests[0].Created, approvalPatience).Counts() && !q.abandoned(b)
		if overdue || len(q.symptoms) > 0 {
			queues = append(queues, q)
		}
	}
	return queues
}

// unanswered returns the requests after the last approved one.
func unanswered(requests []request) []request {
	for i, r := range slices.Backward(requests) {
		if !r.pending {
			return requests[i+1:]
		}
	}
	return requests
}

// abandoned reports whether the node got its certificate some other way, or is gone.
func (q queue) abandoned(b *bundle.Bundle) bool {
	newest, lone := q.newest(), len(q.requests) == 1
	age, _ := b.Age(newest.Created)
	old, host := age > abandonedAfter, b.Host(newest.node)
	switch {
	case host == nil || host.Node == nil:
		return old && lone && b.AllWell()
	case newest.serving:
		servesLogs := slices.ContainsFunc(host.Logs, func(log *bundle.Log) bool { return log.Medium == bundle.InContainerLog && log.Lines > 0 })
		unrepeated := lone || b.Collection != nil
		return old && servesLogs && unrepeated
	}
	joinedSince := newest.first && host.Node.Condition("Ready").Since.After(newest.Created)
	return host.Node.Ready() && (old || joinedSince)
}

// addNeeds stops no node that is ready: it works until its old certificate expires.
func (q queue) addNeeds(f *lint.Finding, b *bundle.Bundle) {
	name := q.newest().node
	switch {
	case q.newest().serving:
		f.Breaks = append(f.Breaks, lint.Need{Capability: lint.Trust, Of: lint.Kubelets})
	case name == "":
		f.Stops(lint.AnyNode)
	case !isReady(b.Host(name)):
		f.Stops(lint.Host(name), lint.Unit(name, "kubelet"))
	}
	if f.Awaits(approver, lint.SubjectOf(q.newest().Object)); isDefaultName(name) {
		f.Awaits(lint.Host(name))
	}
}

func csrFinding(b *bundle.Bundle, queues []queue) lint.Finding {
	var f lint.Finding
	var names []string
	count, oldest := 0, queues[0].requests[0]
	for _, q := range queues {
		count, names = count+len(q.requests), append(names, cmp.Or(q.newest().node, "an unnamed node"))
		f.Evidence = append(f.Evidence, q.newest().cite())
		if name := q.newest().node; name != "" {
			f.Subjects = append(f.Subjects, lint.Host(name))
			f.Periods = append(f.Periods, lint.Period{Subject: lint.Host(name), From: q.requests[0].Created, To: b.Now.Time})
		}
		q.addNeeds(&f, b)
		if len(q.symptoms) > 0 {
			f.Evidence = append(f.Evidence, q.symptoms[0].Last)
		}
		if q.requests[0].Created.Before(oldest.Created) {
			oldest = q.requests[0]
		}
	}
	consequence := "no kubelet there can join or stay in the cluster"
	if oldest.serving {
		consequence = "logs, exec and metrics fail there"
	}
	f.Variant = oldest.certificate()
	f.Summary = fmt.Sprintf("nobody has approved the %s certificate of %s%s (%s), so %s",
		oldest.certificate(), phrase.List(names), phrase.For(b.Age(oldest.Created)), phrase.Count(count, "pending CSR"), consequence)
	newest := queues[0].newest()
	confirm := "Do the same for each node's newest request, and for the serving request that follows a client one."
	f.Steps = []lint.Step{
		{Text: "Check that the request comes from a machine of yours.", Command: lint.Shell("oc describe csr %s", newest.Name)},
		{
			Text: "Approve it.", Command: lint.Shell("oc adm certificate approve %s", newest.Name),
			Risk: "Whoever made the request can then act as that node.",
		},
		{Text: confirm, Command: "oc get csr --sort-by=.metadata.creationTimestamp"},
	}
	if len(b.Objects(bundle.KindMachine)) > 0 {
		f.Steps = append(f.Steps, lint.Step{
			Text:    "See why it was not approved for you: a node's name and addresses must match its Machine's.",
			Command: "oc -n openshift-cluster-machine-approver logs deployment/machine-approver -c machine-approver-controller",
		})
	}
	return f
}

func unservedFinding(symptoms []*bundle.Signal) lint.Finding {
	f := lint.Finding{Variant: "unseen", Confidence: lint.Likely, Breaks: []lint.Need{{Capability: lint.Trust, Of: lint.Kubelets}}}
	f.Awaits(approver)
	var hosts []*bundle.Host
	for _, s := range symptoms {
		hosts = append(hosts, s.Host)
		f.Observe(s)
	}
	f.Summary = "the kubelet on " + phrase.Hosts(hosts) +
		" has no serving certificate, probably because its CSR is pending, so logs, exec and metrics fail there"
	f.Steps = []lint.Step{
		{Text: "Look for pending requests; this bundle shows none.", Command: "oc get csr --sort-by=.metadata.creationTimestamp"},
		{Text: "Approve each node's newest one by name, once you know that it comes from a machine of yours."},
	}
	return f
}
