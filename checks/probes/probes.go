// Package probes reports what the collector's probes prove. A probe that fails says little by itself,
// so each check looks for a contrast: another nameserver, port, size or host for which the same step works.
package probes

import (
	"cmp"
	"embed"
	"fmt"

	"github.com/bundlelint/bundlelint/internal/probe"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var files embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return rules.MustParseFS(files, nameserverLacksName(), portBlocked(), pathMTU(), duplicateAddress(), balancerDown(), foreignCertificate(), noTimeSource())
}

// need asks for a host with results of one kind. All kinds share a name, so that a report says it once.
func need(count func(*probe.Results) int) []lint.Input {
	return []lint.Input{lint.NeedHost("results of that probe of bundlegather's", func(h *bundle.Host) bool { return count(&h.Probes) > 0 })}
}

func cite(at probe.Place, result fmt.Stringer) bundle.Evidence {
	return bundle.Evidence{Path: at.File, Line: at.Line, Text: result.String()}
}

// proven is a match on the host that probed.
func proven(host *bundle.Host, captures finder.Captures, evidence ...bundle.Evidence) finder.Match {
	return finder.Match{Host: host, Standing: bundle.Lasting, Subjects: []lint.Subject{lint.Host(host.Name)}, Captures: captures, Evidence: evidence}
}

// eachHost is a Find that reports the matches of all hosts at once, for the rule to group.
func eachHost(find func(*bundle.Bundle, *bundle.Host) []finder.Match) func(*lint.Pass, finder.Report) {
	return func(p *lint.Pass, report finder.Report) {
		var matches []finder.Match
		for _, host := range p.Hosts {
			matches = append(matches, find(p.Bundle, host)...)
		}
		report(matches...)
	}
}

// nameOf returns the name of the host at an address, or else the address.
func nameOf(b *bundle.Bundle, address string) string {
	if host := b.Host(address); host != nil {
		return host.Name
	}
	return address
}

func noTimeSource() finder.Finder {
	return finder.Finder{
		ID: "probe/no-time-source", Captures: "source", Needs: need(func(r *probe.Results) int { return len(r.Clocks) }),
		Find: eachHost(func(_ *bundle.Bundle, host *bundle.Host) (matches []finder.Match) {
			for _, clock := range host.Probes.Clocks {
				answers, first := 0, ""
				for _, source := range clock.Sources {
					answers, first = answers+source.Answered, cmp.Or(first, source.Address)
				}
				if answers == 0 {
					matches = append(matches, proven(host, finder.Captures{"source": first}, cite(clock.Place, clock)))
				}
			}
			return matches
		}),
	}
}
