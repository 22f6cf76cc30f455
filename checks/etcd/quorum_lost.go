package etcd

import (
	"fmt"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var noLeader = &bundle.Pattern{Literals: []string{"etcdserver: no leader"}}

func quorumLost() finder.Finder {
	return finder.Finder{
		ID: "etcd/quorum-lost", Captures: "verdict down what damaged", Patterns: []*bundle.Pattern{fatal, electing, noLeader}, Find: findQuorumLoss,
		Needs: append(memberInputs(), lint.NeedHost("masters", isMaster), lint.NeedObjects(bundle.KindClusterOperator)),
	}
}

func findQuorumLoss(p *lint.Pass, report finder.Report) {
	c := takeCensus(p.Bundle)
	if !c.growing() {
		c.caution(p)
	}
	if verdict, standing := c.quorumLoss(); verdict != "" {
		report(c.lossMatches(verdict, standing)...)
	} else if !slices.ContainsFunc(memberInputs(), func(in lint.Input) bool { return in.Present(p.Bundle) }) {
		p.NotChecked("the bundle has no etcd operator, etcd log or etcd status")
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
	return s.Log != nil && c.Judge(s, bundle.Insistent()).Counts()
}

// quorumLoss returns no verdict where the quorum is not known to be lost.
func (c *census) quorumLoss() (verdict string, _ bundle.Standing) {
	refusals, total, left := c.refusals(), c.total(), c.left()
	// Without a leader no status can be written, so objects that look well may be stale.
	stale := left == total && slices.ContainsFunc(refusals, c.insists)
	apiDown := len(c.EmptyLists) > 0 && len(c.Nodes()) == 0
	switch {
	case c.growing(), c.Cluster.SingleNode:
	case total > 1 && left == 0:
		return fmt.Sprintf("etcd has lost its quorum: none of %d members is available", total), bundle.Lasting
	case total > 1 && left < c.quorum():
		return fmt.Sprintf("etcd has lost its quorum: only %d of %d members are available", left, total), bundle.Lasting
	case c.majorityServes() && !stale:
	case len(refusals) > 0, c.gravest().sign == leaderless:
		return "etcd has no leader, so it has probably lost its quorum", bundle.Unproven
	case apiDown && c.gravest().sign == damaged:
		return "etcd has probably lost its quorum, since the API does not answer", bundle.Unproven
	}
	return "", bundle.Over
}

func (c *census) gravest() outage {
	var all member
	for _, m := range c.masters((*member).down) {
		all.outages = append(all.outages, m.outages...)
	}
	return all.gravest()
}

func (c *census) lossMatches(verdict string, standing bundle.Standing) (matches []finder.Match) {
	loss := finder.Match{Standing: standing, Evidence: []bundle.Evidence{c.counted}, Captures: finder.Captures{"verdict": verdict}}
	down := c.masters((*member).down)
	if len(down) > 0 {
		loss.Captures["down"] = "; down on " + phrase.Hosts(down)
	}
	if cause := c.gravest(); cause.sign >= crashed {
		loss.Captures["what"] = ", where it " + cause.what
	}
	if len(c.members) > 0 {
		loss.Host = c.members[0].Host
	}
	for _, m := range down {
		matches = append(matches, c.outagesOf(m)...)
	}
	refused := finder.Each(c.refusals(), func(s *bundle.Signal) finder.Match { return finder.Match{Signal: s} })
	return slices.Concat(matches, []finder.Match{loss}, refused)
}
