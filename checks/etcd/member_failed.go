package etcd

import (
	"slices"
	"strconv"
	"time"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const restartPatience = 10 * time.Minute

func memberInputs() []lint.Input {
	return []lint.Input{needOperator(), needMemberLog(), {Name: "etcd status", Present: func(b *bundle.Bundle) bool {
		return len(b.Etcd.Endpoints) > 0 ||
			slices.ContainsFunc(b.Pods(), func(pod *bundle.Pod) bool { return pod.Namespace == namespace }) ||
			slices.ContainsFunc(b.Hosts, func(h *bundle.Host) bool { return isMaster(h) && len(h.Containers) > 0 })
	}}}
}

func memberFailed() finder.Finder {
	return finder.Finder{
		ID: "etcd/member-failed", Captures: "what state silent alone damaged healthyPod", Needs: memberInputs(),
		Patterns: []*bundle.Pattern{fatal, electing}, Find: findFailedMembers,
	}
}

func findFailedMembers(p *lint.Pass, report finder.Report) {
	c := takeCensus(p.Bundle)
	for _, m := range c.members {
		switch {
		case c.growing() && !c.standing(m).Counts():
		case m.gravest().sign >= crashed, m.down() && !m.onBootstrap():
			report(c.failure(m)...)
		case m.hadCrashed && c.JudgeState(nil, m.worked.Time, restartPatience) == bundle.Recent:
			report(finder.Match{
				Host: m.Host, Subjects: []lint.Subject{c.podOf(m)}, Evidence: []bundle.Evidence{m.worked},
				Captures: finder.Captures{"state": "recovered", "what": "has recovered and is up since " + m.worked.Time.UTC().Format("15:04 UTC")},
			})
		}
	}
}

// standing tells a member that stays down from one that is restarting.
func (c *census) standing(m *member) bundle.Standing {
	var dated []bundle.Standing
	for _, o := range m.outages {
		switch {
		case o.sign >= crashed, o.sign == leaderless && len(m.outages) == 1:
			return bundle.Lasting
		case o.justBegun:
			dated = append(dated, min(c.JudgeState(m.Host, c.Now.Time, restartPatience), bundle.Recent))
		case !o.since.IsZero():
			dated = append(dated, c.JudgeState(m.Host, o.since, restartPatience))
		}
	}
	switch {
	case len(dated) > 0:
		return slices.Max(dated)
	case len(m.outages) > 1:
		return bundle.Lasting
	}
	return bundle.Unproven
}

// healthyPod names a pod in which etcdctl can be run, or is empty.
func (c *census) healthyPod() string {
	for _, m := range c.masters(func(m *member) bool { return m.Node != nil && !m.atRisk() }) {
		if len(c.Etcd.Members) == 0 || c.isListed(m.Host) {
			return "etcd-" + m.Name
		}
	}
	return ""
}

func (c *census) failure(m *member) []finder.Match {
	cause, matches := m.gravest(), c.outagesOf(m)
	lead := &matches[0]
	lead.Text, lead.Standing = cause.errorText, c.standing(m)
	lead.Captures["what"], lead.Captures["silent"] = cause.what, strconv.FormatBool(m.silent())
	lead.Captures["alone"] = strconv.FormatBool(c.Change.Bootstrapping || c.Cluster.SingleNode)
	lead.Captures["healthyPod"] = c.healthyPod()
	switch {
	case lead.Standing == bundle.Planned:
		lead.Captures["state"] = "planned"
	case lead.Standing == bundle.Recent:
		lead.Captures["state"] = "recent"
	case cause.sign >= crashed:
		lead.Captures["state"] = "exits"
	case m.has(nodeDown):
		lead.Captures["state"] = "node-down"
	}
	return matches
}
