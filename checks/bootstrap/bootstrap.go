// Package bootstrap checks an install up to the point where the masters take over, and says how far each host got.
package bootstrap

import (
	"cmp"
	"embed"
	"slices"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var files embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	checks := rules.MustParseFS(files, ignitionFetchFailed())
	for _, check := range checks {
		if check.ID != ignitionFetchFailed().ID {
			check.Needs = needServices() // a rule cannot ask for the records
		}
	}
	return append(checks, hostStalled(), stageFailed())
}

const bootkube = "bootkube"

var (
	// services are the bootstrap host's own, in the order in which they run.
	services = []string{"node-image-pull", "release-image", "release-image-pivot", "crio-configure", bootkube}

	waitForBootstrap = lint.Step{Text: "Confirm that the bootstrap completes.", Command: "openshift-install wait-for bootstrap-complete --log-level debug"}
)

func needServices() []lint.Input {
	return []lint.Input{
		lint.NeedLog("bootstrap journal", func(log *bundle.Log) bool { return slices.Contains(services, log.Unit) }),
		lint.NeedHost("service records", func(h *bundle.Host) bool { return len(h.Services) > 0 }),
	}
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

func bootstrapHost(b *bundle.Bundle) *bundle.Host {
	// An agent's rendezvous host and a single node keep their own names.
	if i := slices.IndexFunc(b.Hosts, func(h *bundle.Host) bool { return h.Role == bundle.Bootstrap }); i >= 0 {
		return b.Hosts[i]
	}
	name := string(bundle.Bootstrap)
	return cmp.Or(b.Host(name), &bundle.Host{Name: name, Role: bundle.Bootstrap})
}
