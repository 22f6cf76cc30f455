package etcd

import (
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const restartPatience = 10 * time.Minute

var confirmHealth = lint.Step{Text: "Confirm that every member is healthy.", Command: etcdctl("endpoint health --cluster")}

func memberInputs() []lint.Input {
	return []lint.Input{needOperator(), needMemberLog(), {Name: "etcd status", Present: func(b *bundle.Bundle) bool {
		return len(b.Etcd.Endpoints) > 0 ||
			slices.ContainsFunc(b.Pods(), func(pod *bundle.Pod) bool { return pod.Namespace == namespace }) ||
			slices.ContainsFunc(b.Hosts, func(h *bundle.Host) bool { return isMaster(h) && len(h.Containers) > 0 })
	}}}
}

func memberFailed() *lint.Check {
	return &lint.Check{
		ID:    "etcd/member-failed",
		Title: "An etcd member is down or cannot join",
		Doc: "Joins the operator's message, etcd's own health check, the pods, the runtime and the member's log, and quotes its fatal line. " +
			"A later sign that the member works, such as a Ready guard pod, overrules an earlier one that it is down. " +
			"A member is only noted for its first ten minutes down without a crash, while its node reboots for an update, and when it has just recovered.",
		Layer:    lint.LayerEtcd,
		General:  true,
		Needs:    memberInputs(),
		Patterns: []*bundle.Pattern{fatal, electing},
		Run: func(p *lint.Pass) error {
			c := takeCensus(p.Bundle)
			for _, m := range c.members {
				switch {
				case c.growing() && !c.standing(m).Counts():
				case m.gravest().sign >= crashed, m.down() && !m.onBootstrap():
					p.Report(c.failure(m))
				case m.hadCrashed && c.JudgeState(nil, m.worked.Time, restartPatience) == bundle.Recent:
					p.Report(lint.Finding{
						Summary: "the etcd member on " + m.Label() + " has recovered and is up since " + m.worked.Time.UTC().Format("15:04 UTC"),
						Course:  lint.Recovered, Subjects: []lint.Subject{m.pod()}, Evidence: []bundle.Evidence{m.worked}, Steps: []lint.Step{confirmHealth},
					})
				}
			}
			return nil
		},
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

func (c *census) failure(m *member) lint.Finding {
	cause, standing := m.gravest(), c.standing(m)
	f := lint.Finding{Summary: "the etcd member on " + m.Label() + " " + cause.what, Evidence: []bundle.Evidence{cause.evidence}}
	m.addTo(&f)
	f.Weigh(standing)
	if cause.errorText != "" {
		f.Quotes(m.pod(), cause.errorText)
	}
	if c.Change.Bootstrapping || c.Cluster.SingleNode {
		f.Breaks = append(f.Breaks, lint.Need{Capability: lint.Write}) // there may be no other member to write to
	}
	fix := lint.Step{Text: "Repair what it names. Members must reach each other on port 2380."}
	switch {
	case standing == bundle.Planned:
		f.Summary, fix.Text = f.Summary+" while its node restarts as planned", "Wait for the node: the member rejoins by itself."
	case standing == bundle.Recent:
		f.Summary, fix.Text = f.Summary+", which may still pass", "Look again in ten minutes."
	case cause.sign == damaged, sift.ContainsAny(cause.errorText, removedWords, "dataDir has been destroyed"):
		f.Variant, fix = "needs-replacing", lint.Step{
			Text: `If the other members have a quorum, follow "Replacing an unhealthy etcd member" in the OpenShift documentation; else restore from a backup.`,
			Risk: "Discards this member's data. Take a backup on a healthy master first.",
		}
	case cause.sign == crashed:
		f.Variant = "exits"
	case m.has(nodeDown):
		if !m.silent() {
			f.Awaits(lint.AnyMaster) // a node that still reports does not count as a stopped host
		}
		f.Variant, f.Summary, fix.Text = "node-down", f.Summary+", and its node is not ready", "Bring the node back first: the member rejoins by itself."
	default:
		f.Variant, f.Summary = "other", f.Summary+"; "+lint.CauseUnknown
	}
	f.Steps = []lint.Step{readLog(m.Host), fix, confirmHealth}
	return f
}
