// Package node checks the cluster's machines: their names, certificates, disks,
// services and readiness, and whether there are any to run the routers.
package node

import (
	"embed"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var ruleFiles embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return rules.MustParseFS(ruleFiles, csrPending(), diskPressure(), hostnameLocalhost(), notReady(), noWorkers(), unitFailed(), unitStopped(), selinuxDenial())
}

// current returns the matches' signals, less the changes of status that an operator once logged and later took back.
func current(found []finder.Match) (signals []*bundle.Signal) {
	for _, m := range found {
		s := m.Signal
		byInstaller := isInstallerError(s) || strings.Contains(s.Last.Text, "Cluster operator ")
		if takenBack := s.Medium == bundle.InOtherLog && !byInstaller; !takenBack && !strings.Contains(s.Last.Text, "Status for clusteroperator/") {
			signals = append(signals, s)
		}
	}
	return signals
}

// isInstallerError knows the lines that the installer prints as it gives up.
func isInstallerError(s *bundle.Signal) bool {
	return s.Log != nil && sift.ContainsAny(s.Last.Text, "ERROR ", "level=error", "level=fatal")
}

// insistent is what a kubelet's complaint must show to be believed against the objects.
var insistent = bundle.Persistence{For: 15 * time.Minute, Times: 12, DespiteHealth: true}

func isBootstrap(host *bundle.Host) bool { return host != nil && host.Role == bundle.Bootstrap }

// isReady is false for a host that is nil or has no Node.
func isReady(host *bundle.Host) bool { return host != nil && host.Node != nil && host.Node.Ready() }
