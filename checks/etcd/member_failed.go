package etcd

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	restartPatience = 10 * time.Minute
	// A server can take this long to drain and reboot for an update.
	rebootPatience = 30 * time.Minute
)

func memberInputs() []lint.Input {
	return []lint.Input{needOperator(), needMemberLog(), {Name: "etcd status", Present: func(b *bundle.Bundle) bool {
		return len(b.Etcd.Endpoints) > 0 ||
			slices.ContainsFunc(b.Pods(), func(pod *bundle.Pod) bool { return pod.Namespace == namespace }) ||
			slices.ContainsFunc(b.Hosts, func(h *bundle.Host) bool { return h.Role == bundle.Master && len(h.Containers) > 0 })
	}}}
}

func memberFailed(patterns memberPatterns) *lint.Check {
	return &lint.Check{
		ID:    "etcd/member-failed",
		Title: "An etcd member is down or cannot join",
		Doc: "Joins the operator's message, etcd's own health check, the pods, the runtime and the member's log, and quotes its fatal line. " +
			"A member that has not crashed is given ten minutes to restart, or thirty while its node is being updated.",
		Layer:    lint.LayerEtcd,
		General:  true,
		Needs:    memberInputs(),
		Patterns: patterns.all(),
		Run: func(p *lint.Pass) error {
			c := takeCensus(p.Bundle, patterns)
			for _, m := range c.members {
				if c.failed(m) {
					p.Report(c.failure(m))
				}
			}
			return nil
		},
	}
}

// failed tells a member that stays down from one that is restarting.
func (c *census) failed(m *member) bool {
	if slices.ContainsFunc(m.outages, func(o outage) bool { return o.crashed }) {
		return true
	}
	patience := restartPatience
	if m.host != nil && m.host.Node != nil && m.host.Node.Annotations["machineconfiguration.openshift.io/state"] == "Working" {
		patience = rebootPatience
	}
	dated := slices.ContainsFunc(m.outages, func(o outage) bool { return o.justBegun || !o.since.IsZero() })
	old := slices.ContainsFunc(m.outages, func(o outage) bool { return !o.justBegun && !o.since.IsZero() && c.Lasted(o.since, patience) })
	// A member that has only its own log to speak for it has failed for as long as that log goes on.
	alone := len(m.outages) == 1 && strings.HasPrefix(m.outages[0].what, "finds no leader")
	return m.down() && !m.onBootstrap() && (old || !dated || alone)
}

func (c *census) failure(m *member) lint.Finding {
	i := max(slices.IndexFunc(m.outages, func(o outage) bool { return o.crashed }), slices.IndexFunc(m.outages, func(o outage) bool { return !o.hearsay }))
	cause := m.outages[i]
	finding := lint.Finding{Summary: fmt.Sprintf("the etcd member on %s %s", names([]*member{m})[0], cause.what), Evidence: []bundle.Evidence{cause.evidence}}
	if describe(&finding, []*member{m}); c.Change.Bootstrapping || c.Cluster.SingleNode {
		finding.Breaks = append(finding.Breaks, lint.Need{Capability: lint.Write})
	}
	if len(m.outages) == 1 && !cause.crashed && cause.since.IsZero() {
		finding.Confidence = lint.Likely
	}
	fix := lint.Step{Text: "Repair what it names. Members must reach each other on port 2380."}
	switch {
	case slices.ContainsFunc(m.outages, func(o outage) bool { return o.hearsay }) && !cause.crashed:
		finding.Summary += ", and its node is not ready"
		fix.Text = "Bring the node back first: the member rejoins by itself."
	case sift.ContainsAny(cause.evidence.Text, append(damageWords(), removedWords, "dataDir has been destroyed")...):
		fix = lint.Step{
			Text: `If the other members have a quorum, follow "Replacing an unhealthy etcd member" in the OpenShift documentation; else restore from a backup.`,
			Risk: "Discards this member's data. Take a backup on a healthy master first.",
		}
	case !cause.crashed:
		finding.Summary += "; the cause is not established"
	}
	finding.Steps = []lint.Step{readLog(m), fix, {Text: "Confirm that every member is healthy.", Command: etcdctl("endpoint health --cluster")}}
	return finding
}
