package network

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/ongoing"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// pluginStart is more than a new or rebooted node takes to pull and start the network plugin.
const pluginStart = 15 * time.Minute

var noCNIConfig = &bundle.Pattern{
	Literals: []string{"NetworkPluginNotReady", "o CNI configuration file in", "cni config uninitialized"},
	In:       []bundle.Medium{bundle.InJournal, bundle.InCondition, bundle.InEvent, bundle.InOtherLog},
}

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
	var f lint.Finding
	var hosts []*bundle.Host
	for _, s := range pass.Signals(noCNIConfig) {
		if !lacksCNI(pass.Bundle, s) {
			continue
		}
		if !slices.Contains(hosts, s.Host) || s.Medium == bundle.InCondition && s.Pod == "" {
			hosts, f.Evidence = append(hosts, s.Host), append(f.Evidence, s.Last)
			f.Subjects = append(f.Subjects, lint.Host(s.Host.Name))
			f.Periods = append(f.Periods, lint.Period{Subject: lint.Host(s.Host.Name), From: s.First.Time, To: s.Last.Time})
		}
	}
	if len(hosts) == 0 {
		return nil
	}
	host := hosts[0]
	for _, host := range hosts {
		f.Breaks = append(f.Breaks, needs(lint.Host(host.Name), "", lint.Network)...)
		f.Lacks = append(f.Lacks, needs(lint.Host(host.Name), "", lint.Network)...)
		f.Lacks = append(f.Lacks, needs(lint.API, lint.Host(host.Name), lint.Resolve, lint.Reach, lint.Trust)...)
		f.Lacks = append(f.Lacks, needs(lint.Registries, lint.Host(host.Name), lint.Pull)...)
		f.Quotes(lint.Host(host.Name), "NetworkPluginNotReady")
	}
	f.Summary = "the network plugin has written no CNI configuration on " + phrase.Hosts(hosts)
	if host.Node != nil && host.Node.Ready() {
		f.Confidence = lint.Likely
	} else if host.Node != nil {
		f.Summary += phrase.For(pass.Age(host.Node.Condition("Ready").Since))
	}
	inspect := lint.Step{Text: "Read why the plugin's container does not start or stay up.", Command: lint.OnHost(host, "sudo crictl ps -a --name 'ovn|sdn|multus'")}
	if pod := stuckPluginPod(pass.Bundle, hosts); pod != nil {
		state, evidence := podTrouble(pass.Bundle, pod)
		f.Summary += fmt.Sprintf("; %s %s", pod.Name, state)
		f.Subjects, f.Evidence = append(f.Subjects, lint.Pod(pod.Namespace, pod.Name)), slices.Insert(f.Evidence, 1, evidence)
		f.Awaits(lint.Pod(pod.Namespace, pod.Name))
		inspect.Command = lint.Shell("oc -n %s describe pod %s", pod.Namespace, pod.Name)
	} else {
		f.Summary += ", so only host-network pods can start there; " + lint.CauseUnknown
	}
	f.Steps = []lint.Step{
		{Text: "Collect the plugin's pods and logs, and look for a taint, an image, an MTU, an address range or the bridge.", Command: "oc adm inspect clusteroperator/network"},
		inspect,
		confirmPodNetwork(),
	}
	pass.Report(f)
	return nil
}

func lacksCNI(b *bundle.Bundle, s *bundle.Signal) bool {
	if s.Host == nil || s.Host.Role == bundle.Bootstrap || s.State == bundle.History {
		return false
	}
	if s.State == bundle.Lingering {
		return s.Medium == bundle.InJournal && ongoing.Insists(b, s)
	}
	if node := s.Host.Node; node != nil && node.Condition("Ready").Type != "" {
		ready := node.Condition("Ready")
		return ready.Status == "False" && b.Lasted(ready.Since, pluginStart) && (ready.Message == "" || strings.Contains(strings.ToLower(ready.Message), "network"))
	}
	return s.Lasted(pluginStart)
}

// stuckPluginPod prefers the plugin itself to Multus, which only waits for it.
func stuckPluginPod(b *bundle.Bundle, hosts []*bundle.Host) *bundle.Pod {
	var plugin, other *bundle.Pod
	for _, pod := range b.Pods() {
		there := slices.Contains(hosts, b.Host(pod.Spec.NodeName)) && pod.Spec.HostNetwork
		switch {
		case !isNetworkNamespace(pod.Namespace) || pod.Ready() || pod.Finished():
		case pod.Namespace == "openshift-network-operator" || there && pod.Namespace == "openshift-multus":
			other = cmp.Or(other, pod)
		case there:
			plugin = cmp.Or(plugin, pod)
		}
	}
	return cmp.Or(plugin, other)
}

// podTrouble completes a sentence that starts with the pod's name.
func podTrouble(b *bundle.Bundle, pod *bundle.Pod) (string, bundle.Evidence) {
	if word, ok := ongoing.Trouble(b, pod); ok {
		return "fails: " + errtext.Clue(word.Text), word.Evidence
	}
	return "is not ready", pod.CiteCondition(pod.Condition("Ready"))
}
