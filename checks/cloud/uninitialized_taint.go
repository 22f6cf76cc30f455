package cloud

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/checks/internal/cascade"
	"github.com/bundlelint/bundlelint/checks/internal/lastword"
	"github.com/bundlelint/bundlelint/checks/internal/ongoing"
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
	taintBlocks = &bundle.Pattern{
		Literals: []string{"taint {" + taintKey},
		In:       []bundle.Medium{bundle.InCondition, bundle.InEvent},
	}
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
		Causes: slices.Concat(
			lint.Effects(lint.SameHost, "network/cni-not-ready", "node/not-ready", "node/csr-pending", "bootstrap/host-stalled", "log/persistent-error"),
			lint.Effects(lint.SameComponent, "workload/crash-loop"),
			cascade.Echoes("operator/unexplained-degraded"),
			lint.Effects(lint.WholeCluster, "workload/pending", "workload/rollout-stuck", "node/no-workers", "bootstrap/stage-failed",
				"operator/update-blocked")),
		Run: runUninitializedTaint,
	}
}

func runUninitializedTaint(pass *lint.Pass) error {
	f := lint.Finding{Affects: []lint.Subject{lint.Namespace(controllerNamespace)}}
	var nodes []string
	for _, node := range pass.Nodes() {
		if slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.Key == taintKey }) && pass.Lasted(node.Created, initialization) {
			nodes, f.Evidence = append(nodes, node.Name), append(f.Evidence, node.Cite(node.Name+" has the taint "+taintKey, "taints", taintKey))
		}
	}
	var reason bundle.Evidence
	for _, s := range ongoing.Signals(pass.Bundle, initFailed, initialization) {
		if name := s.Capture("node"); len(pass.Nodes()) == 0 || slices.Contains(nodes, name) {
			nodes, reason = append(nodes, name), s.Last
		}
	}
	if len(pass.Nodes()) == 0 {
		f.Confidence = lint.Likely
		for _, s := range ongoing.Signals(pass.Bundle, taintBlocks, initialization) {
			f.Observe(s)
		}
	}
	if len(nodes)+len(f.Evidence) == 0 {
		return nil
	}
	var hosts []*bundle.Host
	for _, name := range nodes {
		hosts, f.Subjects = append(hosts, pass.Host(name)), append(f.Subjects, lint.Host(name))
	}
	f.Affects = append(f.Affects, cascade.Widespread(pass.Bundle, hosts)...)
	if len(nodes) == 0 {
		nodes = []string{"the nodes"}
	}
	f.Summary = "the cloud controller has not initialised " + phrase.List(nodes) + ", so the uninitialized taint keeps pods away"
	if reason.Path == "" {
		reason = controllerError(pass.Bundle)
	}
	if reason.Path != "" {
		f.Summary += ": " + errtext.Clue(reason.Text)
		f.Evidence = slices.Insert(f.Evidence, min(1, len(f.Evidence)), reason)
	} else {
		f.Summary += "; the bundle does not show why"
	}
	f.Steps = []lint.Step{
		{Text: "Read the cloud controller's errors.", Command: "oc adm inspect namespace/" + controllerNamespace},
		{Text: "Repair its credentials, its endpoint or the way it finds the VM (name, UUID, tags). Do not remove the taint by hand: the node would lack its addresses and provider ID."},
		{Text: "Confirm that the taint is gone.", Command: "oc get nodes -o custom-columns=NAME:.metadata.name,TAINTS:.spec.taints"},
	}
	pass.Report(f)
	return nil
}

func controllerError(b *bundle.Bundle) bundle.Evidence {
	for _, log := range b.Logs {
		if log.Namespace == controllerNamespace || strings.HasSuffix(log.Container, "cloud-controller-manager") && log.Namespace == "" {
			if word, ok := lastword.Of(log); ok && word.Level >= errtext.Error && log.Writer != bundle.Gone {
				return word.Evidence
			}
		}
	}
	return bundle.Evidence{}
}
