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
	checks := rules.MustParseFS(files, hostStalled(), ignitionFetchFailed(), stageFailed())
	for _, check := range checks {
		if slices.ContainsFunc(check.Patterns, readsRecords) {
			check.Needs = needServices() // other logs hold nothing of the bootstrap
		}
	}
	return checks
}

func readsRecords(p *bundle.Pattern) bool { return slices.Contains(p.In, bundle.InRecord) }

const bootkube = "bootkube"

// services are the bootstrap host's own, in the order in which they run.
var services = []string{"node-image-pull", "release-image", "release-image-pivot", "crio-configure", bootkube}

func needServices() []lint.Input {
	return []lint.Input{
		lint.NeedLog("bootstrap journal", func(log *bundle.Log) bool { return slices.Contains(services, log.Unit) }),
		lint.NeedHost("service records", func(h *bundle.Host) bool { return len(h.Services) > 0 }),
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
