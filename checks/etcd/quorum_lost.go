package etcd

import (
	"fmt"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

var noLeader = &bundle.Pattern{Literals: []string{"etcdserver: no leader"}}

func quorumLost() *lint.Check {
	return &lint.Check{
		ID:    "etcd/quorum-lost",
		Title: "Most etcd members are down, cut off or damaged",
		Doc: "Counts the members that are down by every source in the bundle; without a count, elections or \"no leader\" errors that go on to the end make it likely. " +
			"One member of three is no loss of quorum, but the report then warns against touching the other masters. Growth from the bootstrap member is passed over.",
		Layer:    lint.LayerEtcd,
		Needs:    append(memberInputs(), lint.NeedHost("masters", isMaster), lint.NeedObjects(bundle.KindClusterOperator)),
		Patterns: []*bundle.Pattern{fatal, electing, noLeader},
		Run: func(p *lint.Pass) error {
			c := takeCensus(p.Bundle)
			if !c.growing() {
				c.caution(p)
			}
			if verdict, confidence := c.quorumLoss(); verdict != "" {
				p.Report(c.lossFinding(verdict, confidence))
			} else if !slices.ContainsFunc(memberInputs(), func(in lint.Input) bool { return in.Present(p.Bundle) }) {
				p.NotChecked("the bundle has no etcd operator, etcd log or etcd status")
			}
			return nil
		},
	}
}

// refusals returns the platform's clients that are told that there is no leader.
func (c *census) refusals() []*bundle.Signal {
	return sift.Where(c.Signals(noLeader), func(s *bundle.Signal) bool {
		goesOn := c.Judge(s, bundle.Persistence{For: 2 * time.Minute, Times: 3, Final: true}).Counts()
		return s.OfPlatform() && (goesOn || c.insists(s))
	})
}

func (c *census) insists(s *bundle.Signal) bool {
	return s.Log != nil && c.Judge(s, insistent).Counts()
}

// quorumLoss returns no verdict where the quorum is not known to be lost.
func (c *census) quorumLoss() (verdict string, _ lint.Confidence) {
	refusals, total, left := c.refusals(), c.total(), c.left()
	// Without a leader no status can be written, so objects that look well may be stale.
	stale := left == total && slices.ContainsFunc(refusals, c.insists)
	apiDown := len(c.EmptyLists) > 0 && len(c.Nodes()) == 0
	switch {
	case c.growing(), c.Cluster.SingleNode:
	case total > 1 && left == 0:
		return fmt.Sprintf("etcd has lost its quorum: none of %d members is available", total), lint.Confirmed
	case total > 1 && left < c.quorum():
		return fmt.Sprintf("etcd has lost its quorum: only %d of %d members are available", left, total), lint.Confirmed
	case c.majorityServes() && !stale:
	case len(refusals) > 0, c.gravest().sign == leaderless:
		return "etcd has no leader, so it has probably lost its quorum", lint.Likely
	case apiDown && c.gravest().sign == damaged:
		return "etcd has probably lost its quorum, since the API does not answer", lint.Likely
	}
	return "", ""
}

func (c *census) gravest() outage {
	var all member
	for _, m := range c.masters((*member).down) {
		all.outages = append(all.outages, m.outages...)
	}
	return all.gravest()
}

func (c *census) lossFinding(verdict string, confidence lint.Confidence) lint.Finding {
	f, down := lint.Finding{Summary: verdict, Confidence: confidence}, c.masters((*member).down)
	verify := readLog(nil)
	if len(down) > 0 {
		f.Summary, verify = f.Summary+"; down on "+phrase.Hosts(down), readLog(down[0].Host)
	}
	if cause := c.gravest(); cause.sign >= crashed {
		f.Summary += ", where it " + cause.what
	}
	for _, m := range down {
		m.addTo(&f)
	}
	f.Evidence = append(f.Evidence, c.counted)
	for _, s := range c.refusals() {
		f.Explains(s)
	}
	f.Breaks = append(f.Breaks, lint.Need{Capability: lint.Write})
	f.Stops(lint.Cluster, lint.Operator("etcd"), lint.Namespace(namespace)) // the namespace stands for all members at once
	f.Awaits(lint.Namespace(namespace))
	f.Steps = []lint.Step{
		verify,
		{Text: "Bring the masters back, and let them reach each other on port 2380: the quorum then returns by itself."},
		{
			Text: `If most members' data is lost, follow "Restoring to a previous cluster state" in the OpenShift documentation.`,
			Risk: "Loses every change since the backup.",
		},
		{Text: "Confirm that the API answers.", Command: "oc get --raw /readyz/etcd"},
	}
	return f
}
