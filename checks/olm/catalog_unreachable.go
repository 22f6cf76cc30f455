package olm

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

type catalogFields struct {
	Spec   struct{ Image string }
	Status struct {
		Message         string
		ConnectionState struct{ LastObservedState string }
	}
}

type catalog bundle.Typed[catalogFields]

// blamedCatalog reads the three ways in which releases name the catalog that stopped a resolution.
var blamedCatalog = sift.Finder(`error using catalogsource [\w-]+/([\w.-]+)|error using catalog ([\w.-]+) \(in|resolver cache from source ([\w.-]+)/`)

func catalogUnreachable() finder.Finder {
	return finder.Finder{
		ID:       "olm/catalog-unreachable",
		Kinds:    []bundle.Kind{kindCatalog, kindSubscription, kindCSV},
		Needs:    []lint.Input{lint.NeedObjects(kindCatalog), lint.NeedObjects(kindSubscription)},
		Captures: "catalog catalogNamespace catalogImage catalogPod stage",
		Find: func(p *lint.Pass, report finder.Report) {
			var matches []finder.Match
			for _, typed := range bundle.All[catalogFields](p.Bundle, kindCatalog) {
				if m, down := catalog(typed).outage(p.Bundle); down {
					matches = append(matches, m)
				}
			}
			for _, group := range sift.Group(matches, func(m finder.Match) string { return m.Captures["stage"] + m.Captures["catalogNamespace"] }) {
				report(append(group, heldBy(p.Bundle, group)...)...)
			}
			if len(p.Objects(kindCatalog)) == 0 {
				report(blamed(p.Bundle, func(string) bool { return true })...)
			}
		},
	}
}

func (c catalog) serves() bool {
	state := c.Fields.Status.ConnectionState.LastObservedState
	return state == "READY" || state == "IDLE" || state == "" && c.Fields.Status.Message == ""
}

// outage goes by the catalog's pods for its age, since the connection's own time moves with every retry.
func (c catalog) outage(b *bundle.Bundle) (finder.Match, bool) {
	if c.serves() || c.Rendered || !b.JudgeState(nil, c.Created, patience).Counts() {
		return finder.Match{}, false
	}
	connection := c.Fields.Status.ConnectionState
	m := matchOf(b, c.Object, time.Time{}, c.Fields.Status.Message, c.Cite("lastObservedState: "+connection.LastObservedState, "status", "lastObservedState"))
	if m.Text != "" {
		m.Evidence = []bundle.Evidence{c.Cite(m.Text)}
	}
	m.Severity, m.Captures = lint.Warning, finder.Captures{"catalog": c.Name, "catalogNamespace": c.Namespace, "catalogImage": c.Fields.Spec.Image}
	pods := sift.Where(b.Pods(), func(pod *bundle.Pod) bool {
		return pod.Namespace == c.Namespace && pod.Labels["olm.catalogSource"] == c.Name
	})
	failing := connection.LastObservedState == "TRANSIENT_FAILURE"
	switch ready := slices.IndexFunc(pods, (*bundle.Pod).Ready); {
	case ready >= 0:
		m.Captures["stage"], m.Standing = "blocked", bundle.Unproven
		return m, failing && b.Lasted(pods[ready].Condition("Ready").Since, patience)
	case len(pods) == 0:
		m.Standing = bundle.Unproven
		return m, failing || m.Text != ""
	}
	pod := pods[0]
	m.Subjects, m.Captures["catalogPod"], m.Captures["stage"] = []lint.Subject{lint.SubjectOf(pod.Object)}, pod.Name, "pod"
	if last, found := b.LastError(bundle.Origin{Namespace: pod.Namespace, Pod: pod.Name}); found {
		m.Text, m.Evidence = last.Text, append(m.Evidence, last.Evidence)
	}
	obstacle, _ := b.Obstacle(pod.Namespace, pod.Name)
	if obstacle.Stage == bundle.Pulling {
		m.Captures["stage"] = "pull"
		if strings.HasPrefix(c.Fields.Spec.Image, "registry.redhat.io/redhat/") && c.Namespace == "openshift-marketplace" {
			m.Captures["stage"] = "default-pull"
		}
	}
	// OLM replaces a pod that cannot pull, so that one is never old.
	return m, obstacle.Stage == bundle.Pulling || b.JudgeState(nil, cmp.Or(pod.Condition("Ready").Since, pod.Created), patience).Counts()
}

// heldBy returns the subscriptions that wait for the catalogs.
func heldBy(b *bundle.Bundle, catalogs []finder.Match) []finder.Match {
	return blamed(b, func(name string) bool {
		return slices.ContainsFunc(catalogs, func(m finder.Match) bool { return m.Captures["catalog"] == name })
	})
}

func blamed(b *bundle.Bundle, isDown func(catalog string) bool) (matches []finder.Match) {
	for _, s := range subscriptions(b) {
		c := s.Condition("ResolutionFailed")
		name := blamedCatalog(c.Message)
		if name == "" && len(b.Objects(kindCatalog)) > 0 {
			name = s.Fields.Spec.Source
		}
		if c.Status == "True" && name != "" && isDown(name) {
			m := s.matchCondition(b, c)
			m.Standing, m.Captures = bundle.Unproven, finder.Captures{"catalog": name}
			matches = append(matches, m)
		}
	}
	return matches
}
