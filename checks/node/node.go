// Package node checks the cluster's machines: their names, certificates, disks,
// services and readiness, and whether there are any to run the routers.
package node

import (
	"embed"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var ruleFiles embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return append(rules.MustParseFS(ruleFiles, csrPending(), diskPressure(), hostnameLocalhost(), noWorkers(), unitFailed()), notReady())
}

// current returns the failing signals, less the changes of status that an operator once logged and later took back.
func current(b *bundle.Bundle, pattern *bundle.Pattern) []*bundle.Signal {
	return slices.DeleteFunc(b.Failing(pattern), func(s *bundle.Signal) bool {
		byInstaller := isInstallerError(s) || strings.Contains(s.Last.Text, "Cluster operator ")
		return s.Medium == bundle.InOtherLog && !byInstaller || strings.Contains(s.Last.Text, "Status for clusteroperator/")
	})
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
