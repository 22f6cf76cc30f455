// Package mco checks the machine config operator: that every node has, and can move to, its pool's configuration.
package mco

import (
	"embed"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var ruleFiles embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	settled := &bundle.Pattern{
		Literals: []string{"Validated on-disk state", "In desired config", "In desired state", "Completing update to", "Completing pending config"},
		In:       daemonLogs(),
	}
	return rules.MustParseFS(ruleFiles, drainBlocked(), invalidConfig(settled), osPivotFailed(settled),
		onDiskMismatch(settled), poolDegraded(settled), renderedConfigMissing(settled))
}

const (
	namespace        = "openshift-machine-config-operator"
	annotationPrefix = "machineconfiguration.openshift.io/"
)

func daemonLogs() []bundle.Medium {
	return []bundle.Medium{bundle.InContainerLog, bundle.InJournal, bundle.InOtherLog}
}

func needs() []lint.Input {
	return []lint.Input{
		lint.NeedObjects(bundle.KindPool),
		lint.NeedHost("machine config annotations", func(h *bundle.Host) bool { return stateOf(h) != "" }),
		lint.NeedLog("machine config logs", func(log *bundle.Log) bool {
			return log.Container == "machine-config-daemon" || log.Container == "machine-config-controller" && log.Namespace == namespace
		}),
	}
}

// stateOf returns what the daemon last said of its node: Done, Working, Degraded or Unreconcilable.
func stateOf(host *bundle.Host) string {
	if host == nil || host.Node == nil {
		return ""
	}
	return host.Node.Annotations[annotationPrefix+"state"]
}

func degraded(host *bundle.Host) bool {
	return stateOf(host) == "Degraded" || stateOf(host) == "Unreconcilable"
}
