// Package bootstrap checks an install up to the point where the masters take over, and says how far each host got.
package bootstrap

import (
	"cmp"
	"slices"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Checks returns the area's checks.
func Checks() []*lint.Check {
	patterns := newInstallPatterns()
	return []*lint.Check{
		hostStalled(patterns), ignitionFetchFailed(patterns), installerReleaseMismatch(), invalidManifest(), noSpaceLeft(), stageFailed(patterns),
	}
}

const bootkube = "bootkube"

// services are the bootstrap host's own, in the order in which they run.
func services() []string {
	return []string{"node-image-pull", "release-image", "release-image-pivot", "crio-configure", bootkube}
}

// fromServices reports whether the bootstrap host's services wrote the text. The installer repeats their last lines.
func fromServices(s *bundle.Signal) bool {
	return slices.Contains(services(), s.Unit) || s.Medium == bundle.InRecord || s.Medium == bundle.InInstallerLog
}

func onBootstrapHost(s *bundle.Signal) bool {
	return s.Host != nil && s.Host.Role == bundle.Bootstrap || fromServices(s)
}

func needServices() []lint.Input {
	return []lint.Input{
		lint.NeedLog("bootstrap journal", func(log *bundle.Log) bool { return slices.Contains(services(), log.Unit) }),
		lint.NeedHost("service records", func(h *bundle.Host) bool { return len(h.Services) > 0 }),
	}
}

func bootstrapMedia() []bundle.Medium {
	return []bundle.Medium{bundle.InJournal, bundle.InSerialLog, bundle.InContainerLog, bundle.InRecord, bundle.InInstallerLog}
}

// stopsInstall is what follows from a fault that stops the bootstrap host.
func stopsInstall() []lint.Effect {
	return lint.Effects(lint.WholeCluster, "bootstrap/stage-failed", "bootstrap/host-stalled", "bootstrap/ignition-fetch-failed", "node/unit-failed",
		"log/persistent-error", "network/api-lb-port", "apiserver/not-starting", "workload/crash-loop", "operator/unexplained-degraded", "operator/update-blocked")
}

// observe starts a finding that is confirmed once its error has come twice.
func observe(signals []*bundle.Signal) lint.Finding {
	finding := lint.Finding{Confidence: lint.Likely}
	for _, s := range signals {
		if finding.Observe(s); s.Count > 1 || s.Medium == bundle.InRecord {
			finding.Confidence = lint.Confirmed
		}
	}
	return finding
}

func readJournal(b *bundle.Bundle, unit string) lint.Step {
	return lint.Step{
		Text:    "Read the last lines on the bootstrap host.",
		Command: lint.OnHost(bootstrapHost(b), lint.Shell("sudo journalctl -b -n 50 -u %s", cmp.Or(unit, bootkube))),
	}
}

func bootstrapHost(b *bundle.Bundle) *bundle.Host {
	// An agent's rendezvous host and a single node keep their own names.
	if i := slices.IndexFunc(b.Hosts, func(h *bundle.Host) bool { return h.Role == bundle.Bootstrap }); i >= 0 {
		return b.Hosts[i]
	}
	name := string(bundle.Bootstrap)
	return cmp.Or(b.Host(name), &bundle.Host{Name: name, Role: bundle.Bootstrap})
}

func waitForBootstrap() lint.Step {
	return lint.Step{Text: "Confirm that the bootstrap completes.", Command: "openshift-install wait-for bootstrap-complete --log-level debug"}
}

func quote(text string) string { return errtext.Clue(text) }
