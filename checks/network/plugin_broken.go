package network

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func pluginBroken() finder.Finder {
	return finder.Finder{
		ID: "network/plugin-broken", Review: excuseDownPeers,
		Captures: "missing binary directory unwritten bridge wanted versions iptables token " +
			"unassigned configured conntrack kernel vxlan module peers taken database switch",
	}
}

// excuseDownPeers passes over BGP sessions with nodes that are down, which are no fault of the plugin.
func excuseDownPeers(p *lint.Pass, found []finder.Match, report finder.Report) {
	mayBeUp := func(address string) bool { return !isUnready(p.Host(address)) }
	report(sift.Where(found, func(m finder.Match) bool {
		return m.Captures["peers"] == "" || slices.ContainsFunc(strings.Split(m.Captures["peers"], ","), mayBeUp)
	})...)
}
