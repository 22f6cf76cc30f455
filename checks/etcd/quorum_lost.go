package etcd

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/ongoing"
	"github.com/bundlelint/bundlelint/checks/internal/signs"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

func quorumLost(patterns memberPatterns) *lint.Check {
	noLeader := &bundle.Pattern{Literals: []string{"etcdserver: no leader"}}
	masters := lint.NeedHost("masters", func(h *bundle.Host) bool { return h.Role == bundle.Master })
	return &lint.Check{
		ID:    "etcd/quorum-lost",
		Title: "Most etcd members are down, cut off or damaged",
		Doc: "Counts the members that are down by every source in the bundle; without a count, elections or \"no leader\" errors that go on to the end make it likely. " +
			"One member of three is no loss of quorum, but the report then warns against touching the other masters. Growth from the bootstrap member is passed over.",
		Layer:    lint.LayerEtcd,
		Needs:    append(memberInputs(), masters, lint.NeedObjects(bundle.KindClusterOperator)),
		Patterns: append(patterns.all(), noLeader),
		Run: func(p *lint.Pass) error {
			c := takeCensus(p.Bundle, patterns)
			refusals := sift.Where(p.Signals(noLeader), func(s *bundle.Signal) bool {
				return s.OfPlatform() && (s.State == bundle.Failing && signs.GoesOn(s, 2*time.Minute) || ongoing.Insists(p.Bundle, s))
			})
			if !c.growing() {
				c.caution(p)
			}
			if finding, lost := c.quorumLoss(refusals); lost {
				p.Report(finding)
			} else if !slices.ContainsFunc(memberInputs(), func(in lint.Input) bool { return in.Present(p.Bundle) }) {
				p.NotChecked("the bundle has no etcd operator, etcd log or etcd status")
			}
			return nil
		},
	}
}

func (c *census) quorumLoss(refusals []*bundle.Signal) (lint.Finding, bool) {
	var finding lint.Finding
	down, lost := c.masters((*member).down), c.lost((*member).down)
	var cause outage
	for _, m := range down {
		if o := m.outages[0]; cause.what == "" || o.crashed && !cause.crashed {
			cause = o
		}
	}
	apiDown := len(c.EmptyLists) > 0 && len(c.Nodes()) == 0
	switch {
	case c.growing(), c.Cluster.SingleNode:
		return finding, false
	case c.total() > 1 && c.total()-lost < c.quorum():
		finding.Summary = fmt.Sprintf("etcd has lost its quorum: only %d of %d members are available", c.total()-lost, c.total())
		if lost == c.total() {
			finding.Summary = fmt.Sprintf("etcd has lost its quorum: none of %d members is available", c.total())
		}
	// Without a leader no status can be written, so the objects may be stale.
	case c.majorityServes() && !slices.ContainsFunc(refusals, func(s *bundle.Signal) bool { return lost == 0 && ongoing.Insists(c.Bundle, s) }):
		return finding, false
	case len(refusals) > 0, strings.HasPrefix(cause.what, "finds no leader"):
		finding.Summary, finding.Confidence = "etcd has no leader, so it has probably lost its quorum", lint.Likely
	case apiDown && sift.ContainsAny(cause.evidence.Text, damageWords()...):
		finding.Summary, finding.Confidence = "etcd has probably lost its quorum, since the API does not answer", lint.Likely
	default:
		return finding, false
	}
	verify := readLog(&member{name: bundle.UnknownHost})
	if len(down) > 0 {
		finding.Summary, verify = finding.Summary+"; down on "+phrase.List(names(down)), readLog(down[0])
	}
	if cause.crashed {
		finding.Summary += ", where it " + cause.what
	}
	describe(&finding, down)
	stopsWrites(&finding)
	finding.Evidence = append(finding.Evidence, c.counted)
	for _, s := range refusals {
		finding.Observe(s)
	}
	finding.Steps = []lint.Step{
		verify,
		{Text: "Bring the masters back, and let them reach each other on port 2380: the quorum then returns by itself."},
		{Text: `If most members' data is lost, follow "Restoring to a previous cluster state" in the OpenShift documentation.`, Risk: "Loses every change since the backup."},
		{Text: "Confirm that the API answers.", Command: "oc get --raw /readyz/etcd"},
	}
	return finding, true
}
