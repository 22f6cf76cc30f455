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

// stopsInstall starts the finding for an error that stops the bootstrap host. It is confirmed once the error has come twice.
func stopsInstall(b *bundle.Bundle, signals []*bundle.Signal) lint.Finding {
	f := lint.Finding{Confidence: lint.Likely}
	for _, s := range signals {
		if f.Explains(s); s.Count > 1 || s.Medium == bundle.InRecord {
			f.Confidence = lint.Confirmed
		}
	}
	f.Stops(lint.Host(bootstrapHost(b).Name), lint.Cluster)
	return f
}

// wayTo returns what a request to the peers needs. From may be empty, for anyone's.
func wayTo(from lint.Subject, peers ...lint.Subject) []lint.Need {
	var needs []lint.Need
	for _, peer := range peers {
		for _, step := range []lint.Capability{lint.Resolve, lint.Reach, lint.Trust} {
			needs = append(needs, lint.Need{Capability: step, Of: peer, From: from})
		}
	}
	return needs
}

// controlPlaneNeeds returns all whose loss keeps the masters from taking over.
// Operators are not among it: until then, they fail because the bootstrap has not ended.
func controlPlaneNeeds() []lint.Need {
	return append(wayTo("", lint.API, lint.Ignition, lint.Registries),
		lint.Need{Capability: lint.Running, Of: lint.Cluster}, lint.Need{Capability: lint.Running, Of: lint.AnyMaster},
		lint.Need{Capability: lint.Network, Of: lint.AnyMaster}, lint.Need{Capability: lint.Disk, Of: lint.AnyMaster},
		lint.Need{Capability: lint.Pull}, lint.Need{Capability: lint.Write}, lint.Need{Capability: lint.Provision})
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
