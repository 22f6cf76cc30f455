// Package network checks ports, load balancers, proxies, address ranges and the pod network.
package network

import (
	"embed"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var files embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	checks := rules.MustParseFS(files, cniNotReady(), ingressLB(), mtuMismatch(), proxyMisconfigured(), vrrpConflict())
	return append(checks, apiLBPort(), cidrOverlap(), hostPortConflict())
}

var (
	kindNetworkConfig   = bundle.Kind{Group: "config.openshift.io", Name: "Network"}
	kindNetworkOperator = bundle.Kind{Group: "operator.openshift.io", Name: "Network"}
)

// insistently is what it takes to believe a log against objects that say the opposite.
var insistently = bundle.Persistence{For: 15 * time.Minute, Times: 12, DespiteHealth: true}

// refusal is for a complaint that a program makes before it exits.
var refusal = bundle.Persistence{For: 5 * time.Minute, DespiteHealth: true, Final: true}

func isNetworkNamespace(namespace string) bool {
	name, ofPlatform := strings.CutPrefix(namespace, "openshift-")
	return ofPlatform && slices.Contains([]string{"ovn-kubernetes", "sdn", "multus", "network-operator", "kuryr"}, name)
}

func needPluginLogs() lint.Input {
	return lint.NeedLog("network plugin logs", func(log *bundle.Log) bool { return isNetworkNamespace(log.Namespace) })
}

// breakPodNetwork says that the plugin cannot set up the hosts. One that is nil could be any.
func breakPodNetwork(f *lint.Finding, hosts ...*bundle.Host) {
	f.Stops(lint.Operator("network"))
	for _, host := range hosts {
		f.Breaks = append(f.Breaks, lint.Need{Capability: lint.Network, Of: hostOrAny(host)})
	}
}

func hostOrAny(host *bundle.Host) lint.Subject {
	if host == nil {
		return ""
	}
	return lint.Host(host.Name)
}

// needs returns what one user needs of a peer.
func needs(peer, user lint.Subject, capabilities ...lint.Capability) []lint.Need {
	var all []lint.Need
	for _, capability := range capabilities {
		all = append(all, lint.Need{Capability: capability, Of: peer, From: user})
	}
	return all
}

func confirmPodNetwork() lint.Step {
	return lint.Step{Text: "Confirm that the network operator and the nodes recover.", Command: "oc get clusteroperator network && oc get nodes"}
}

// isUnready and isReady are both false where the bundle lacks the host's Node.
func isUnready(host *bundle.Host) bool { return host != nil && host.Node != nil && !host.Node.Ready() }
func isReady(host *bundle.Host) bool   { return host != nil && host.Node != nil && host.Node.Ready() }
