package cloud

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const (
	taintKey            = "node.cloudprovider.kubernetes.io/uninitialized"
	controllerNamespace = "openshift-cloud-controller-manager"
	initialization      = 10 * time.Minute
)

var (
	initFailed = &bundle.Pattern{
		Literals: []string{"failed to initialize node", "failed to get instance metadata for node", "failed to get provider ID for node"},
		Regexp:   `failed to (?:initialize|get instance metadata for|get provider ID for) node (?P<node>[\w.-]*\w)`,
	}
	taintBlocks = &bundle.Pattern{Literals: []string{"taint {" + taintKey}, In: []bundle.Medium{bundle.InCondition, bundle.InEvent}}
)

func uninitializedTaint() finder.Finder {
	return finder.Finder{
		ID:       "cloud/uninitialized-taint",
		Needs:    []lint.Input{lint.NeedObjects(bundle.KindNode)},
		Patterns: []*bundle.Pattern{initFailed, taintBlocks},
		Captures: "node",
		Find:     findUninitialized,
	}
}

func findUninitialized(p *lint.Pass, report finder.Report) {
	var matches []finder.Match
	stuck := map[string]bool{}
	add := func(node string, standing bundle.Standing, evidence ...bundle.Evidence) {
		stuck[node] = true
		matches = append(matches, finder.Match{
			Standing: standing, Captures: finder.Captures{"node": node}, Subjects: []lint.Subject{lint.Host(node)}, Evidence: evidence,
		})
	}
	for _, node := range p.Nodes() {
		tainted := slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.Key == taintKey })
		if tainted && p.JudgeState(nil, node.Created, initialization).Counts() {
			add(node.Name, bundle.Lasting, node.Cite(node.Name+" has the taint "+taintKey, "taints", taintKey))
		}
	}
	lasting := bundle.Persistence{For: initialization, DespiteHealth: true, Final: true}
	reason := controllerError(p.Bundle)
	for _, s := range p.Ongoing(initFailed, lasting) {
		if name := s.Capture("node"); len(p.Nodes()) == 0 || stuck[name] {
			add(name, bundle.Unproven)
			reason = s.Last
		}
	}
	if len(p.Nodes()) == 0 {
		for _, s := range p.Ongoing(taintBlocks, lasting) {
			matches = append(matches, finder.Match{Signal: s, Standing: bundle.Unproven})
		}
	}
	if len(matches) > 0 {
		matches[0].Text, matches[0].Evidence = reason.Text, append(matches[0].Evidence, reason)
		report(matches...)
	}
}

func controllerError(b *bundle.Bundle) bundle.Evidence {
	for _, log := range b.Logs {
		loose := log.Namespace == "" && strings.HasSuffix(log.Container, "cloud-controller-manager")
		if ofController := loose || log.Namespace == controllerNamespace; !ofController || log.Writer == bundle.Gone {
			continue
		}
		if last, found := bundle.LastErrorIn(log.Tail); found && !last.Doubtful {
			return last.Evidence
		}
	}
	return bundle.Evidence{}
}
