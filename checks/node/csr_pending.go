package node

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const (
	// approvalPatience is far more than an approver takes.
	approvalPatience = 10 * time.Minute
	// abandonedAfter is when a waiting kubelet, which asks every 15 minutes, has stopped asking.
	// By then the request that was granted instead has been cleaned up.
	abandonedAfter = time.Hour
)

type csrSigns struct{ refused, unsigned *bundle.Pattern }

func csrPending() finder.Finder {
	signs := csrSigns{
		refused: &bundle.Pattern{Literals: []string{"tls: internal error"}, In: []bundle.Medium{bundle.InCollection}},
		unsigned: &bundle.Pattern{
			Literals: []string{"no serving certificate available for the kubelet"},
			In:       []bundle.Medium{bundle.InJournal, bundle.InOtherLog},
		},
	}
	return finder.Finder{
		ID:       "node/csr-pending",
		Needs:    []lint.Input{lint.NeedObjects(bundle.KindCSR)},
		Patterns: []*bundle.Pattern{signs.refused, signs.unsigned},
		Captures: "certificate node request pending unnamed machines",
		Find:     signs.find,
	}
}

// queue is one node's unanswered requests for one kind of certificate, oldest first.
type queue struct {
	requests []request
	// symptoms show that the node lacks the certificate.
	symptoms []*bundle.Signal
}

func (q queue) newest() request { return q.requests[len(q.requests)-1] }

func (signs csrSigns) find(p *lint.Pass, report finder.Report) {
	logged := p.Ongoing(signs.unsigned, bundle.Persistence{For: approvalPatience, Times: 1, DespiteHealth: true})
	symptoms := slices.Concat(p.Signals(signs.refused), logged)
	queues := stuckQueues(p.Bundle, symptoms)
	for _, group := range sift.Group(queues, func(q queue) bool { return q.newest().serving }) {
		report(queueMatches(p.Bundle, group)...)
	}
	if p.Listed(bundle.KindCSR) {
		symptoms = p.Ongoing(signs.unsigned, insistent)
	}
	// Until the bootstrap is over, no approver runs.
	symptoms = sift.Where(symptoms, func(s *bundle.Signal) bool { return s.Log == nil || !p.Change.Bootstrapping })
	if len(queues) == 0 {
		report(finder.Each(symptoms, func(s *bundle.Signal) finder.Match { return finder.Match{Signal: s, Standing: bundle.Unproven} })...)
	}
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

func queueMatches(b *bundle.Bundle, queues []queue) []finder.Match {
	count := 0
	matches := finder.Each(queues, func(q queue) finder.Match {
		newest, origin := q.newest(), bundle.Origin{}
		if newest.node != "" {
			origin.Host = cmp.Or(b.Host(newest.node), &bundle.Host{Name: newest.node})
		}
		m := finder.Match{Signal: finder.Since(b, origin, q.requests[0].Created), Standing: bundle.Lasting, Evidence: []bundle.Evidence{newest.cite()}}
		m.Captures = finder.Captures{"certificate": newest.certificate(), "node": newest.node, "request": newest.Name}
		m.Captures["unnamed"] = strconv.FormatBool(isDefaultName(newest.node))
		if len(q.symptoms) > 0 {
			m.Evidence = append(m.Evidence, q.symptoms[0].Last)
		}
		count += len(q.requests)
		return m
	})
	matches[0].Captures["pending"] = phrase.Count(count, "pending CSR")
	matches[0].Captures["machines"] = strconv.Itoa(len(b.Objects(bundle.KindMachine)))
	return matches
}
