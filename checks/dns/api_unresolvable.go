package dns

import (
	"fmt"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// recordPatience lets a local CoreDNS start, or a new record spread.
const recordPatience = 5 * time.Minute

func apiIntUnresolvable() *lint.Check {
	return &lint.Check{
		ID:    "dns/api-int-unresolvable",
		Title: "The name server has no answer for api-int or api",
		Doc: "Lookups of the cluster's api-int or api name reach a name server and fail, for five minutes and to the end: " +
			"the record is missing, or the host asks the wrong server. Lookups that reach no server are passed over. " +
			"Where only the collector's machine cannot resolve the name, it is a warning.",
		Layer:    lint.LayerDNS,
		Needs:    request.Inputs(),
		Patterns: []*bundle.Pattern{bundle.FailedRequests},
		Run:      runAPIIntUnresolvable,
	}
}

func apiLookups(b *bundle.Bundle) request.Failures {
	return request.Ongoing(b, recordPatience, func(s request.Failure) bool {
		// These poll from boot on, so they fail for as long as anything else keeps the local CoreDNS from starting.
		early := (s.Unit == "progress" || s.Unit == "approve-csr") && (b.Cluster.Platform == "" || hasLocalDNS(b, bundle.Bootstrap))
		return answered(s.Err) && isOwnAPI(b, s, s.Err.Name) && s.OfPlatform() && !early
	})
}

func runAPIIntUnresolvable(p *lint.Pass) error {
	lookups := apiLookups(p.Bundle)
	if len(lookups) == 0 {
		return nil
	}
	first := lookups[0]
	name, host := first.Err.Name, lookups.Host()
	lookups = slices.DeleteFunc(lookups, func(f request.Failure) bool { return f.Outside() != first.Outside() })
	f := lookups.Finding()
	var servers []string
	for _, lookup := range lookups {
		if lookup.Err.Resolver.IsValid() {
			servers = append(servers, lookup.Err.Resolver.String())
		}
	}
	why := "the record is missing, or the wrong name server is asked"
	if len(servers) > 0 {
		why = "it has no record at " + phrase.List(servers)
	}
	if first.Err.Fault == neterr.ServerMisbehaving {
		why = "the name server fails or refuses the query"
	}
	verify := lint.Step{Text: "See which servers the host asks, and what they answer.", Command: askHost(host, name)}
	fix := lint.Step{Text: "Add a record for " + name + " that points at the API load balancer, " +
		"or put the server that has it first (DHCP options, /etc/resolv.conf, the hosts line of /etc/nsswitch.conf)."}
	confirm := lint.Step{Text: "Confirm that the API answers by that name.", Command: lint.Shell("curl -k %s", "https://"+name+":6443/readyz")}
	switch {
	case first.Outside():
		verify.Command = lint.Shell("getent hosts %s", name)
		if first.Medium == bundle.InCollection {
			f.Severity = lint.Warning
		}
	case host != nil && hasLocalDNS(p.Bundle, host.Role) && first.Unit != "ignition":
		// The site's DNS is not meant to know the name, so the cause lies with the host.
		why = "the host's own CoreDNS should serve it, but is not asked or does not answer"
		fix = lint.Step{Text: "See whether the coredns static pod runs, and if not, why.", Command: lint.OnHost(host, "sudo crictl ps -a --name coredns")}
		if _, wrong := misdirection(p.Bundle, host, lookups); !wrong {
			f.Confidence = lint.Likely
		}
		if f.Confidence == lint.Likely {
			f.Lacks = lookups.Needs(lint.Pull, lint.Registries) // that CoreDNS comes from an image
		}
	}
	if !first.Outside() {
		confirm.Command = lint.OnHost(host, confirm.Command)
	}
	unresolved := lookups.Needs(lint.Resolve, lint.API)
	f.Breaks, f.Lacks = append(f.Breaks, unresolved...), append(f.Lacks, unresolved...)
	f.Stops(lookups.Stranded()...)
	f.Summary = fmt.Sprintf("%s cannot resolve %s: %s %s", lookups.Who(), name, why, lookups.Quote())
	f.Steps = []lint.Step{verify, fix, confirm}
	p.Report(f)
	return nil
}
