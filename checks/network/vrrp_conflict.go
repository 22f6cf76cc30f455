package network

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// vrrpConflict adds to the rule what only a comparison of hosts can show.
func vrrpConflict() finder.Finder {
	needVIPs := lint.Input{Name: "VIPs and interface lists", Present: func(b *bundle.Bundle) bool {
		return len(b.Cluster.APIVIPs) > 0 && slices.ContainsFunc(b.Hosts, func(h *bundle.Host) bool { return h.Interfaces != nil })
	}}
	return finder.Finder{ID: "network/vrrp-conflict", Captures: "id vip serves", Needs: []lint.Input{needVIPs}, Review: addSharedVIPs}
}

func addSharedVIPs(pass *lint.Pass, adverts []finder.Match, report finder.Report) {
	for _, vip := range slices.Concat(pass.Cluster.APIVIPs, pass.Cluster.IngressVIPs) {
		captures := finder.Captures{"vip": vip.String(), "serves": "routes"}
		if slices.Contains(pass.Cluster.APIVIPs, vip) {
			captures["serves"] = "api"
		}
		hasVIP := func(line bundle.Evidence) bool { return strings.Contains(line.Text, " "+vip.String()+"/") }
		var holders []finder.Match
		for _, host := range pass.Hosts {
			if i := slices.IndexFunc(host.Interfaces, hasVIP); i >= 0 {
				holds := &bundle.Signal{Origin: bundle.Origin{Host: host}, Last: host.Interfaces[i]}
				holders = append(holders, finder.Match{Signal: holds, Standing: bundle.Unproven, Captures: captures})
			}
		}
		if len(holders) > 1 {
			report(holders...)
		}
	}
	report(adverts...)
}
