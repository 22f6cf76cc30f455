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
	return rules.MustParseFS(files,
		addressPoolExhausted(), dualStackGateway(), kubeProxyAbsent(), ovsConfigurationFailed(), pluginBroken(), podsCutOff(),
		apiLBPort(), cidrOverlap(), cniNotReady(), hostPortConflict(), ingressLB(), mtuMismatch(), proxyMisconfigured(), vrrpConflict())
}

var (
	kindNetworkConfig   = bundle.Kind{Group: "config.openshift.io", Name: "Network"}
	kindNetworkOperator = bundle.Kind{Group: "operator.openshift.io", Name: "Network"}
)

// refusal is for a complaint that a program makes before it exits.
var refusal = bundle.Persistence{For: 5 * time.Minute, DespiteHealth: true, Final: true}

func isNetworkNamespace(namespace string) bool {
	name, ofPlatform := strings.CutPrefix(namespace, "openshift-")
	return ofPlatform && slices.Contains([]string{"ovn-kubernetes", "sdn", "multus", "network-operator", "kuryr"}, name)
}

func needPluginLogs() lint.Input {
	return lint.NeedLog("network plugin logs", func(log *bundle.Log) bool { return isNetworkNamespace(log.Namespace) })
}

// isUnready and isReady are both false where the bundle lacks the host's Node.
func isUnready(host *bundle.Host) bool { return host != nil && host.Node != nil && !host.Node.Ready() }
func isReady(host *bundle.Host) bool   { return host != nil && host.Node != nil && host.Node.Ready() }
