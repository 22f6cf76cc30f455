package update

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// kubernetesAhead is how far the minor version of Kubernetes is ahead of that of OpenShift 4.
const kubernetesAhead = 13

// release is a version as it is written. One that cannot be read has no numbers.
type release string

func (r release) numbers() *version.Version {
	numbers, _ := version.ParseGeneric(string(r)) // nil stands for unknown
	return numbers
}

func (r release) known() bool { return r.numbers() != nil }

// exact tells 4.17.3 from 4.17.
func (r release) exact() bool { return r.known() && len(r.numbers().Components()) > 2 }

// minor is 0 for an unknown release.
func (r release) minor() int {
	if !r.known() {
		return 0
	}
	return int(r.numbers().Minor())
}

// stream returns the minor version that lies some steps after the release's own, such as "4.17", or "".
func (r release) stream(steps int) string {
	if !r.known() {
		return ""
	}
	return fmt.Sprintf("%d.%d", r.numbers().Major(), r.minor()+steps)
}

// stepsTo counts the minor versions up to another release. A change of the major version counts as one.
func (r release) stepsTo(other release) (steps int, known bool) {
	if !r.known() || !other.known() {
		return 0, false
	}
	return cmp.Or(cmp.Compare(other.numbers().Major(), r.numbers().Major()), other.minor()-r.minor()), true
}

// covers reports whether another release is this one or, for a minor version, one of it.
func (r release) covers(other release) bool {
	if r.exact() {
		return other.known() && r.numbers().EqualTo(other.numbers())
	}
	return r.known() && r.stream(0) == other.stream(0)
}

type historyEntry struct {
	Version              release
	State, AcceptedRisks string
}

type versionFields struct {
	Spec struct {
		Channel, Upstream string
		DesiredUpdate     struct{ Force bool }
	}
	Status struct {
		History            []historyEntry
		AvailableUpdates   []struct{ Version release }
		ConditionalUpdates []conditionalUpdate
	}
}

// hop is the update in question: the planned one, else the one that is requested or under way.
type hop struct {
	*lint.Pass
	// version is nil where the bundle has no ClusterVersion.
	version *bundle.Object
	versionFields
	// to is empty on a cluster at rest, unless there is a plan.
	from, to release
}

func hopOf(p *lint.Pass) *hop {
	h := &hop{Pass: p, from: release(p.Cluster.Version), to: release(p.Cluster.Requested)}
	for _, v := range bundle.All[versionFields](p.Bundle, bundle.KindClusterVersion) {
		h.version, h.versionFields = v.Object, v.Fields
	}
	completed := slices.IndexFunc(h.Status.History, func(e historyEntry) bool { return e.State == "Completed" })
	switch {
	case p.Plan != nil:
		h.to = release(p.Plan.To)
	case h.to == "" && h.underWay() && completed >= 0:
		h.from, h.to = h.Status.History[completed].Version, h.from
	}
	return h
}

func (h *hop) underWay() bool { return h.Change.Kind == bundle.Update }

// steps is how many minor versions the update advances. Without a target, the next minor update is the one to be ready for.
func (h *hop) steps() int {
	if steps, known := h.from.stepsTo(h.to); known {
		return steps
	}
	return 1
}

func (h *hop) condition(name string) bundle.Condition {
	if h.version == nil {
		return bundle.Condition{}
	}
	return h.version.Condition(name)
}

// refusal returns the message with which the requested release is refused, or "". Before 4.11 that counts as failing.
func (h *hop) refusal() string {
	if c := h.condition("ReleaseAccepted"); c.Status == "False" {
		return c.Message
	}
	if c := h.condition("Failing"); c.Status == "True" && sift.ContainsAny(c.Message, "Precondition", "precondition") {
		return c.Message
	}
	return ""
}

// stated starts a match on an object's condition.
func (h *hop) stated(o *bundle.Object, c bundle.Condition) finder.Match {
	return finder.Match{
		Signal: finder.Since(h.Bundle, bundle.Origin{Object: o, Condition: c}, c.Since), Text: cmp.Or(c.Message, c.Reason),
		Evidence: []bundle.Evidence{o.CiteCondition(c)}, Standing: bundle.Lasting, Captures: finder.Captures{},
	}
}

// about starts a match on an object's field.
func about(o *bundle.Object, evidence bundle.Evidence, captures finder.Captures) finder.Match {
	subject := lint.SubjectOf(o)
	return finder.Match{Part: subject, Subjects: []lint.Subject{subject}, Evidence: []bundle.Evidence{evidence}, Standing: bundle.Lasting, Captures: captures}
}
