package network

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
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

func cniNotReady() finder.Finder {
	return finder.Finder{
		ID: "network/cni-not-ready", Captures: "since plain pluginless itsNamespace itsPod fails",
		Needs: []lint.Input{lint.NeedObjects(bundle.KindNode), lint.NeedJournal("kubelet")}, Patterns: []*bundle.Pattern{noCNIConfig},
		Find: findUnconfigured,
	}
}

func findUnconfigured(pass *lint.Pass, report finder.Report) {
	var matches []finder.Match
	var hosts []*bundle.Host
	unnamed := &bundle.Host{Name: bundle.UnknownHost}
	for _, s := range pass.Signals(noCNIConfig) {
		if s.Host == nil && s.Medium == bundle.InOtherLog && strings.Contains(s.Last.Text, " kubelet.go:") { // journalctl -o cat
			s = new(*s)
			s.Host = unnamed
		}
		standing, ownCondition := judgeCNI(pass.Bundle, s), s.Medium == bundle.InCondition && s.Pod == ""
		if news := ownCondition || !slices.Contains(hosts, s.Host); !news || !standing.Counts() {
			continue
		}
		// The host is at fault, whichever pod or unit tells of it.
		ofHost := &bundle.Signal{Origin: bundle.Origin{Host: s.Host}, First: s.First, Last: s.Last}
		if ownCondition {
			ofHost.Condition = s.Condition
		}
		hosts, matches = append(hosts, s.Host), append(matches, finder.Match{Signal: ofHost, Text: pluginNotReady, Standing: standing})
	}
	if len(matches) > 0 {
		report(slices.Insert(matches, 1, pluginOn(pass.Bundle, hosts))...)
	}
}

// pluginOn returns what the bundle shows of the plugin on the hosts.
func pluginOn(b *bundle.Bundle, hosts []*bundle.Host) finder.Match {
	neverWorked := len(b.Pods()) > 0 && !slices.ContainsFunc(b.Hosts, isReady)
	m := finder.Match{Captures: finder.Captures{
		"plain":      strconv.FormatBool(b.Cluster.PlainKubernetes),
		"pluginless": strconv.FormatBool(neverWorked && !slices.ContainsFunc(b.Pods(), isNetworkPod)),
	}}
	if isUnready(hosts[0]) {
		if age, known := b.Age(hosts[0].Node.Condition("Ready").Since); known {
			m.Captures["since"] = ", for " + phrase.Duration(age)
		}
	}
	if pod := stuckPluginPod(b, hosts); pod != nil {
		m.Captures["itsNamespace"], m.Captures["itsPod"] = pod.Namespace, pod.Name
		m.Subjects, m.Evidence = []lint.Subject{lint.SubjectOf(pod.Object)}, []bundle.Evidence{pod.CiteCondition(pod.Condition("Ready"))}
		if e, found := b.LastError(bundle.Origin{Namespace: pod.Namespace, Pod: pod.Name}); found {
			m.Captures["fails"], m.Evidence[0] = "fails: "+e.Clue(), e.Evidence
		}
	}
	return m
}

// judgeCNI goes by the Node's own condition where there is one.
func judgeCNI(b *bundle.Bundle, s *bundle.Signal) bundle.Standing {
	switch {
	case s.Host == nil, s.Host.Role == bundle.Bootstrap, s.State == bundle.History:
		return bundle.Over
	case s.State == bundle.Lingering && s.Medium == bundle.InJournal:
		return b.Judge(s, bundle.Insistent())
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
