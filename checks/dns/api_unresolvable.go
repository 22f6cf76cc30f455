package dns

import (
	"fmt"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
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
		polls := s.Unit == "progress" || s.Unit == "approve-csr"
		if polls && (b.Cluster.Platform == "" || hasLocalDNS(b, bundle.Bootstrap)) {
			return false
		}
		return answered(s.Err) && isOwnAPI(b, s, s.Err.Name) && s.OfPlatform()
	})
}

func runAPIIntUnresolvable(p *lint.Pass) error {
	lookups := apiLookups(p.Bundle)
	if len(lookups) == 0 {
		return nil
	}
	first := lookups[0]
	lookups = sift.Where(lookups, func(f request.Failure) bool { return f.Outside() == first.Outside() })
	f, name, host := lookups.Finding(), first.Err.Name, lookups.Host()
	f.Lacks = lookups.Needs(lint.Resolve, lint.API)
	f.Breaks = append(f.Breaks, f.Lacks...)
	f.Stops(request.Stranded(lookups.Hosts())...)

	f.Variant = "no-record"
	why, fix := whyNoRecord(lookups), lint.Step{Text: "Add a record for " + name + " that points at the API load balancer, " +
		"or put the server that has it first (DHCP options, /etc/resolv.conf, the hosts line of /etc/nsswitch.conf)."}
	switch servedLocally := host != nil && hasLocalDNS(p.Bundle, host.Role); {
	case servedLocally && first.Unit != "ignition":
		// The site's DNS is not meant to know the name, so the cause lies with the host.
		f.Variant, why = "local-coredns", "the host's own CoreDNS should serve it, but is not asked or does not answer"
		fix = lint.Step{Text: "See whether the coredns static pod runs, and if not, why.", Command: lint.OnHost(host, "sudo crictl ps -a --name coredns")}
		if _, wrong := misdirection(p.Bundle, host, lookups); !wrong {
			f.Confidence = lint.Likely
		}
		if f.Confidence == lint.Likely {
			f.Lacks = append(f.Lacks, lookups.Needs(lint.Pull, lint.Registries)...) // that CoreDNS comes from an image
		}
	case first.Err.Fault == neterr.ServerMisbehaving:
		f.Variant, why = "server-fails", "the name server fails or refuses the query"
		fix.Text = "Let that server answer this host for the cluster's zone (its access list, its forwarders, whether the zone loads), " +
			"or put first a server that has " + name + "."
	}
	f.Summary = fmt.Sprintf("%s cannot resolve %s: %s %s", lookups.Who(), name, why, lookups.Quote())

	ask, confirm := askHost(host, name), lint.OnHost(host, askAPI(name))
	if first.Outside() {
		ask, confirm = lint.Shell("getent hosts %s", name), askAPI(name)
	}
	if first.Medium == bundle.InCollection {
		f.Severity = lint.Warning
	}
	f.Steps = []lint.Step{
		{Text: "See which servers the host asks, and what they answer.", Command: ask},
		fix,
		{Text: "Confirm that the API answers by that name.", Command: confirm},
	}
	p.Report(f)
	return nil
}

func whyNoRecord(lookups request.Failures) string {
	var servers []string
	for _, lookup := range lookups {
		if lookup.Err.Resolver.IsValid() {
			servers = append(servers, lookup.Err.Resolver.String())
		}
	}
	if len(servers) == 0 {
		return "the record is missing, or the wrong name server is asked"
	}
	return "it has no record at " + phrase.List(servers)
}
