package network

import (
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	// pluginStart is more than a new or rebooted node takes to pull and start the network plugin.
	pluginStart    = 15 * time.Minute
	pluginNotReady = "NetworkPluginNotReady"
)

var (
	noCNIConfig = &bundle.Pattern{
		Literals: []string{pluginNotReady, "o CNI configuration file in", "cni config uninitialized"},
		In:       []bundle.Medium{bundle.InJournal, bundle.InCondition, bundle.InEvent, bundle.InOtherLog},
	}
	pluginName = sift.Finder(`^(calico-node|canal|cilium|kube-flannel|weave-net|kindnet|antrea-agent|kube-router|kube-ovn-cni|ovnkube-node|aws-node)\b`)
)

func cniNotReady() *lint.Check {
	return &lint.Check{
		ID:    "network/cni-not-ready",
		Title: "The network plugin has not configured a node",
		Doc: "Reports nodes that have had no CNI configuration for 15 minutes and to the end, with the state of the plugin's pod there. " +
			"It is mostly a symptom, and ranks below any cause. It passes over new and rebooted nodes and the bootstrap host.",
		Layer:    lint.LayerPodNetwork,
		General:  true,
		Needs:    []lint.Input{lint.NeedObjects(bundle.KindNode), lint.NeedJournal("kubelet")},
		Patterns: []*bundle.Pattern{noCNIConfig},
		Run:      runCNINotReady,
	}
}

func runCNINotReady(pass *lint.Pass) error {
	signals := sift.Where(pass.Signals(noCNIConfig), func(s *bundle.Signal) bool { return judgeCNI(pass.Bundle, s).Counts() })
	if len(signals) == 0 {
		return nil
	}
	var f lint.Finding
	var hosts []*bundle.Host
	for _, onHost := range sift.Group(signals, func(s *bundle.Signal) *bundle.Host { return s.Host }) {
		hosts = append(hosts, onHost[0].Host)
		addUnconfigured(&f, onHost)
	}
	f.Weigh(judgeCNI(pass.Bundle, signals[0]))
	f.Summary = "the network plugin has written no CNI configuration on " + phrase.Hosts(hosts)
	if isUnready(hosts[0]) {
		f.Summary += phrase.For(pass.Age(hosts[0].Node.Condition("Ready").Since))
	}
	if pod := stuckPluginPod(pass.Bundle, hosts); pod != nil {
		blamePluginPod(&f, pass.Bundle, pod)
	} else {
		suspectPlugin(&f, pass.Bundle, hosts[0])
	}
	f.Steps = append(f.Steps, lint.Step{Text: "Confirm that the nodes become ready.", Command: "oc get nodes"})
	pass.Report(f)
	return nil
}

// judgeCNI goes by the Node's own condition where there is one.
func judgeCNI(b *bundle.Bundle, s *bundle.Signal) bundle.Standing {
	switch {
	case s.Host == nil, s.Host.Role == bundle.Bootstrap, s.State == bundle.History:
		return bundle.Over
	case s.State == bundle.Lingering && s.Medium == bundle.InJournal:
		return b.Judge(s, insistently)
	case s.Host.Node == nil || s.Host.Node.Condition("Ready").Type == "":
		return b.Judge(s, bundle.Persistence{For: pluginStart})
	}
	ready := s.Host.Node.Condition("Ready")
	blamesNetwork := ready.Message == "" || strings.Contains(strings.ToLower(ready.Message), "network")
	if ready.Status != "False" || !blamesNetwork {
		return bundle.Over
	}
	return b.JudgeState(s.Host, ready.Since, pluginStart)
}

// addUnconfigured adds the host that the signals are from.
func addUnconfigured(f *lint.Finding, signals []*bundle.Signal) {
	node, host := signals[0].Host.Node, lint.Host(signals[0].Host.Name)
	for i, s := range signals {
		if ownCondition := s.Medium == bundle.InCondition && s.Pod == ""; i == 0 || ownCondition {
			f.Evidence = append(f.Evidence, s.Last)
			f.Periods = append(f.Periods, lint.Period{Subject: host, From: s.First.Time, To: s.Last.Time})
			f.Onsets = append(f.Onsets, lint.Onset{Subject: host, At: s.First.Time, Exact: ownCondition})
		}
	}
	f.Subjects, f.Breaks = append(f.Subjects, host), append(f.Breaks, needs(host, "", lint.Network)...)
	f.Quotes(host, pluginNotReady)
	f.Lacks = append(f.Lacks, needs(lint.Registries, host, lint.Pull)...)
	// A kubelet that reports to its Node reaches the API.
	if node == nil {
		f.Lacks = append(f.Lacks, needs(lint.API, host, lint.Resolve, lint.Reach, lint.Trust)...)
	}
}

// stuckPluginPod prefers the plugin itself to Multus, which only waits for it, and to the operator.
func stuckPluginPod(b *bundle.Bundle, hosts []*bundle.Host) *bundle.Pod {
	var other *bundle.Pod
	for _, pod := range b.Pods() {
		there := slices.Contains(hosts, b.Host(pod.Spec.NodeName)) && pod.Spec.HostNetwork
		switch {
		case pod.Ready(), pod.Finished(), !isNetworkPod(pod):
		case pod.Namespace == "openshift-network-operator", there && pod.Namespace == "openshift-multus":
			other = pod
		case there:
			return pod
		}
	}
	return other
}

func isNetworkPod(pod *bundle.Pod) bool {
	return isNetworkNamespace(pod.Namespace) || pluginName(pod.Name) != ""
}

func blamePluginPod(f *lint.Finding, b *bundle.Bundle, pod *bundle.Pod) {
	state, evidence := "is not ready", pod.CiteCondition(pod.Condition("Ready"))
	if e, found := b.LastError(bundle.Origin{Namespace: pod.Namespace, Pod: pod.Name}); found {
		state, evidence = "fails: "+e.Clue(), e.Evidence
	}
	f.Variant, f.Summary = "plugin-pod", f.Summary+"; "+pod.Name+" "+state
	f.Subjects, f.Evidence = append(f.Subjects, lint.SubjectOf(pod.Object)), slices.Insert(f.Evidence, 1, evidence)
	f.Awaits(lint.SubjectOf(pod.Object))
	f.Steps = []lint.Step{
		{Text: "See which of the pod's containers does not start or stay up.", Command: lint.Shell("oc -n %s describe pod %s", pod.Namespace, pod.Name)},
		{Text: "Mend what it complains of.", Command: lint.Shell("oc -n %s logs %s --all-containers --tail 50", pod.Namespace, pod.Name)},
	}
}

// suspectPlugin is for a bundle that shows no pod of the plugin in trouble.
func suspectPlugin(f *lint.Finding, b *bundle.Bundle, host *bundle.Host) {
	const unknown = ", so only host-network pods can start there; " + lint.CauseUnknown
	findPlugin := lint.Step{Text: "Look for the plugin's DaemonSet, in any namespace.", Command: "kubectl get daemonsets -A -o wide"}
	neverWorked := len(b.Pods()) > 0 && !slices.ContainsFunc(b.Hosts, isReady)
	switch {
	case !b.Cluster.PlainKubernetes:
		f.Variant, f.Summary = "other", f.Summary+unknown
		f.Steps = []lint.Step{
			{Text: "Collect the plugin's pods and logs, and look for a taint, an image, an MTU, an address range or the bridge.",
				Command: "oc adm inspect clusteroperator/network"},
			{Text: "Read why the plugin's container does not start or stay up.", Command: lint.OnHost(host, "sudo crictl ps -a --name 'ovn|sdn|multus'")},
		}
	case neverWorked && !slices.ContainsFunc(b.Pods(), isNetworkPod):
		f.Variant, f.Confidence = "no-plugin", lint.Likely
		f.Summary += ", and none of the bundle's pods is a network plugin, so probably none is installed"
		f.Steps = []lint.Step{findPlugin, {Text: "If there is none, install one, such as Calico, Cilium or Flannel, for the cluster's pod address range."}}
	default:
		f.Variant, f.Summary = "other-kubernetes", f.Summary+unknown
		f.Steps = []lint.Step{findPlugin, {
			Text:    "See whether it wrote its file. Read the log of its pod on the node; if it has none there, check its tolerations.",
			Command: lint.OnHost(host, "sudo ls -l /etc/cni/net.d"),
		}}
	}
}
