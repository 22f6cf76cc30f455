package diff

import (
	"slices"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/internal/peers"
)

// Finding is a finding of either bundle. Its ids are those of that bundle's report.
type Finding struct {
	State State `json:"state"`
	// Unseen marks a new finding that the old bundle could not have shown.
	Unseen bool `json:"unseen,omitempty"`
	lint.Finding
}

// faultKey is what stays the same while a fault lasts. Summaries do not: they hold counts and ages.
type faultKey struct {
	check, variant string
	subject        lint.Subject
}

// compareFindings counts a finding as new also where it has spread or grown graver.
func (c *comparison) compareFindings() {
	was, is := c.severities(c.before), c.severities(c.after)
	for _, f := range c.after.report.Findings {
		keys := c.keysOf(c.after, f)
		switch {
		case slices.ContainsFunc(keys, func(k faultKey) bool { return !was[k].AtLeast(f.Severity) }):
			c.Findings = append(c.Findings, Finding{New, !c.before.couldShow(f), f})
		case f.Severity != lint.Info || was[keys[0]] == lint.Info:
			c.Findings = append(c.Findings, Finding{State: Remaining, Finding: f})
		}
	}
	for _, f := range c.before.report.Findings {
		if f.Severity == lint.Info || slices.ContainsFunc(c.keysOf(c.before, f), func(k faultKey) bool { return is[k].AtLeast(lint.Warning) }) {
			continue
		}
		state := Unknown
		if c.after.couldShow(f) || !c.SameCluster && slices.Contains(c.after.report.Checked, f.Check) {
			state = Gone
		}
		c.Findings = append(c.Findings, Finding{State: state, Finding: f})
	}
}

func (c *comparison) severities(side *Side) map[faultKey]lint.Severity {
	gravest := map[faultKey]lint.Severity{}
	for _, f := range side.report.Findings {
		for _, key := range c.keysOf(side, f) {
			if f.Severity.AtLeast(gravest[key]) {
				gravest[key] = f.Severity
			}
		}
	}
	return gravest
}

// keysOf knows pods by their workloads, since they are replaced.
func (c *comparison) keysOf(side *Side, f lint.Finding) []faultKey {
	var keys []faultKey
	for _, subject := range f.Subjects {
		kind, namespace, name := subject.Split()
		switch pod := side.facts.Pod(namespace, name); {
		case kind == "pod" && pod != nil && (pod.Workload().Name != "" || !c.SameCluster):
			group := peers.Group(pod)
			if group.Kind == "Job" { // each run of a CronJob has a new number
				group.Name = errtext.Fingerprint(group.Name)
			}
			subject = lint.Named(group.Kind, namespace, group.Name)
		case kind == "host" && !c.SameCluster:
			subject = lint.Host(side.roleOf(name))
		case kind == "unit" && !c.SameCluster:
			subject = lint.Unit(side.roleOf(namespace), name)
		}
		keys = append(keys, faultKey{f.Check, f.Variant, lint.Subject(c.mask.Replace(string(subject)))})
	}
	return keys
}

func (s *Side) roleOf(name string) string {
	if host := s.facts.Host(name); host != nil && host.Role != "" {
		return string(host.Role)
	}
	return "other"
}

// couldShow reports whether the bundle holds what the other's finding was seen in.
func (s *Side) couldShow(f lint.Finding) bool {
	if !slices.Contains(s.report.Checked, f.Check) {
		return false
	}
	var source layout.Meaning
	if len(f.Evidence) > 0 {
		source = layout.Classify(f.Evidence[0].Path)
	}
	return slices.ContainsFunc(f.Subjects, func(subject lint.Subject) bool {
		kind, namespace, name := subject.Split()
		switch {
		case kind == "unit":
			return s.hasFilesOf(namespace)
		case kind == "host" && (source.Host != "" || source.Content == layout.Journal):
			return s.hasFilesOf(name)
		case kind == "host":
			return s.facts.Host(name) != nil || s.facts.WouldHold(&bundle.Object{Kind: bundle.KindNode})
		case namespace == "":
			return true
		}
		hasPods := !s.facts.Filtered(bundle.KindPod) && slices.ContainsFunc(s.facts.Pods(), func(p *bundle.Pod) bool { return p.Namespace == namespace })
		return hasPods || s.facts.Pod(namespace, name) != nil || s.facts.WouldHold(&bundle.Object{Kind: bundle.KindDeployment, Namespace: namespace})
	})
}

func (s *Side) hasFilesOf(name string) bool {
	host := s.facts.Host(name)
	return host != nil && (host.FailedUnits != nil || slices.ContainsFunc(host.Logs, func(log *bundle.Log) bool { return log.Medium == bundle.InJournal }))
}
