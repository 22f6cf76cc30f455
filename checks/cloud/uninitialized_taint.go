package cloud

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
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

func uninitializedTaint() *lint.Check {
	return &lint.Check{
		ID:    "cloud/uninitialized-taint",
		Title: "The cloud controller does not initialise nodes",
		Doc: "Reports nodes that keep the cloud provider's uninitialized taint for ten minutes, with the controller's error. Without Node " +
			"objects it goes by the controller's log and the scheduler's messages. It passes over nodes that have just registered.",
		Layer:    lint.LayerCloud,
		Needs:    []lint.Input{lint.NeedObjects(bundle.KindNode)},
		Patterns: []*bundle.Pattern{initFailed, taintBlocks},
		Run:      runUninitializedTaint,
	}
}

func runUninitializedTaint(p *lint.Pass) error {
	f := lint.Finding{Lacks: []lint.Need{{Capability: lint.Provision}}}
	var nodes []string
	for _, node := range p.Nodes() {
		tainted := slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.Key == taintKey })
		if tainted && p.JudgeState(nil, node.Created, initialization).Counts() {
			nodes, f.Evidence = append(nodes, node.Name), append(f.Evidence, node.Cite(node.Name+" has the taint "+taintKey, "taints", taintKey))
		}
	}
	lasting := bundle.Persistence{For: initialization, DespiteHealth: true, Final: true}
	reason := controllerError(p.Bundle)
	for _, s := range p.Ongoing(initFailed, lasting) {
		if name := s.Capture("node"); len(p.Nodes()) == 0 || slices.Contains(nodes, name) {
			nodes, reason = append(nodes, name), s.Last
		}
	}
	if len(p.Nodes()) == 0 {
		f.Confidence = lint.Likely
		for _, s := range p.Ongoing(taintBlocks, lasting) {
			f.Explains(s)
			f.Stops(lint.AnyNode)
		}
	}
	if len(nodes)+len(f.Evidence) > 0 {
		p.Report(taintFinding(f, nodes, reason))
	}
	return nil
}

func taintFinding(f lint.Finding, nodes []string, reason bundle.Evidence) lint.Finding {
	for _, name := range nodes {
		host := lint.Host(name)
		f.Subjects, f.Breaks = append(f.Subjects, host), append(f.Breaks, lint.Need{Capability: lint.Network, Of: host})
		f.Stops(host)
	}
	f.Breaks = append(f.Breaks, lint.Need{Capability: lint.Schedule})
	if len(nodes) == 0 {
		nodes = []string{"the nodes"}
	}
	f.Summary = "the cloud controller has not initialised " + phrase.List(nodes) + ", so the uninitialized taint keeps pods away"
	if reason.Path != "" {
		f.Summary += ": " + errtext.Clue(reason.Text)
		f.Evidence = slices.Insert(f.Evidence, min(1, len(f.Evidence)), reason)
		f.Stops(lint.Namespace(controllerNamespace))
	} else {
		f.Summary += "; the bundle does not show why"
	}
	f.Steps = []lint.Step{
		{Text: "Read the cloud controller's errors.", Command: "oc adm inspect namespace/" + controllerNamespace},
		{Text: "Repair its credentials, its endpoint or the way it finds the VM (name, UUID, tags). " +
			"Do not remove the taint by hand: the node would lack its addresses and provider ID."},
		{Text: "Confirm that the taint is gone.", Command: "oc get nodes -o custom-columns=NAME:.metadata.name,TAINTS:.spec.taints"},
	}
	return f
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
