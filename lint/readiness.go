package lint

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Plan is an update that is being considered.
type Plan struct {
	// From is the cluster's version. The driver fills it in, if the bundle has it.
	From string
	// To is a release such as 4.17.3, or a minor version such as 4.17. Left out,
	// it is the release that the cluster has been asked for, or else the next minor version.
	To string
}

// Hindrance is what a fault does to an update.
type Hindrance string

// The hindrances.
const (
	Blocks    Hindrance = "blocks"    // the update would be refused
	Stalls    Hindrance = "stalls"    // it would start and not finish
	Endangers Hindrance = "endangers" // it may well finish, but something could break
)

// Outlook sums up the readiness for an update.
type Outlook string

// The outlooks.
const (
	Ready    Outlook = "ready"
	AtRisk   Outlook = "at-risk"
	NotReady Outlook = "not-ready"
	// Unknown means that nothing was found to block or stall it, in a bundle that lacks too much to tell.
	Unknown Outlook = "unknown"
)

// Readiness says whether the cluster is ready for the update of Options.Plan. It is zero without one.
type Readiness struct {
	From    string  `json:"from,omitempty"`
	To      string  `json:"to,omitempty"`
	Verdict Outlook `json:"verdict"`
	// Unchecked lists what bears on an update and could not be judged. Each finding that bears on it has a Hindrance.
	Unchecked []string `json:"unchecked"`
}

func (p *Plan) validate() error {
	if p == nil || p.To == "" {
		return nil
	}
	if _, err := version.ParseGeneric(p.To); err != nil {
		return fmt.Errorf("--to %q: expected a release such as 4.17.3, or a minor version such as 4.17", p.To)
	}
	return nil
}

// completed returns a copy with what the bundle says, or nil.
func (p *Plan) completed(b *bundle.Bundle) *Plan {
	if p == nil {
		return nil
	}
	plan := &Plan{From: b.Cluster.Version, To: cmp.Or(p.To, b.Cluster.Requested)}
	if from, err := version.ParseGeneric(plan.From); err == nil && plan.To == "" {
		plan.To = fmt.Sprintf("%d.%d", from.Major(), from.Minor()+1)
	}
	return plan
}

// assess gives the report its readiness, and each finding that bears on the update its hindrance.
func assess(r *Report, plan *Plan, checks []*Check, b *bundle.Bundle) {
	declared := map[string]Hindrance{}
	for _, check := range checks {
		declared[check.ID] = check.Hinders
	}
	found := map[Hindrance]bool{}
	for i := range r.Findings {
		f := &r.Findings[i]
		f.Hindrance = r.hindranceOf(f, declared[f.Check])
		found[f.Hindrance] = true
		if f.Hindrance == Endangers {
			r.soften(f)
		}
	}
	r.Incomplete = append(r.Incomplete, lackedForUpdate(b)...)
	r.Readiness = Readiness{From: oneLine(plan.From), To: oneLine(plan.To), Verdict: Ready}
	switch {
	case found[Blocks], found[Stalls]:
		r.Readiness.Verdict = NotReady
	case len(r.Incomplete) > 0:
		r.Readiness.Verdict = Unknown
	case found[Endangers]:
		r.Readiness.Verdict = AtRisk
	}
	for _, skipped := range r.NotChecked {
		if declared[skipped.Check] != "" {
			r.Readiness.Unchecked = append(r.Readiness.Unchecked, oneLine(skipped.Check+": "+skipped.Reason))
		}
	}
	if !b.AlertsListed {
		r.Readiness.Unchecked = append(r.Readiness.Unchecked, "firing alerts: the bundle has none of their files")
	}
	r.Readiness.Unchecked = append(r.Readiness.Unchecked, "whether there is a recent backup of etcd, which is the only way back from an update")
}

// hindranceOf takes a present fault to stall an update if it harms the platform: every operator must be well, and every node must drain and return.
func (r *Report) hindranceOf(f *Finding, declared Hindrance) Hindrance {
	switch {
	case f.Severity == Error && declared != "":
		return declared
	case len(f.CausedBy) > 0, f.Severity == Info && f.Course != TooRecent:
		return ""
	case r.harmsPlatform(f):
		return Stalls
	}
	return Endangers
}

func (r *Report) harmsPlatform(f *Finding) bool {
	ofUsers := slices.ContainsFunc(f.Subjects, func(s Subject) bool {
		kind, namespace, name := s.Split()
		if kind == "namespace" {
			namespace = name
		}
		return kind != "unit" && namespace != "" && !bundle.IsPlatform(namespace)
	})
	return f.Severity == Error && !ofUsers || slices.ContainsFunc(r.Symptoms(f), r.harmsPlatform)
}

// soften keeps errors for what blocks or stalls the update, so that every format and the exit status agree with the verdict.
func (r *Report) soften(f *Finding) {
	if f.Severity == Error {
		f.Severity = Warning
	}
	for _, symptom := range r.Symptoms(f) {
		r.soften(symptom)
	}
}

// lackedForUpdate names what a bundle must hold for "nothing found" to mean "ready".
func lackedForUpdate(b *bundle.Bundle) (reasons []string) {
	if b.Cluster.PlainKubernetes {
		return []string{"the cluster is not OpenShift, so of what bears on an update only present faults and disruption budgets were checked"}
	}
	for _, kind := range []bundle.Kind{bundle.KindClusterVersion, bundle.KindClusterOperator, bundle.KindNode} {
		if len(b.Objects(kind)) == 0 {
			reasons = append(reasons, "it has no "+kind.Name+" objects, without which readiness for an update cannot be judged")
		}
	}
	return reasons
}
