package network

import (
	"fmt"
	"net/netip"
	"slices"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func addressPoolExhausted() finder.Finder {
	return finder.Finder{ID: "network/address-pool-exhausted", Kinds: []bundle.Kind{kindNetworkConfig}, Captures: "pool node span room", Review: addCapacity}
}

func addCapacity(p *lint.Pass, found []finder.Match, report finder.Report) {
	source, settings := settingsOf(p.Bundle, kindNetworkConfig)
	found = slices.DeleteFunc(found, func(m finder.Match) bool {
		host := p.Host(m.Captures["node"])
		return isReady(host) || host == nil && m.Captures["node"] != "" && p.Whole(bundle.KindNode, "")
	})
	for i, m := range found {
		if len(settings.ClusterNetwork) == 0 || m.Captures["pool"] == "" {
			continue
		}
		network := settings.ClusterNetwork[0]
		prefix, err := netip.ParsePrefix(network.CIDR)
		if bits := network.HostPrefix - prefix.Bits(); err == nil && bits >= 0 && bits < 31 && len(settings.ClusterNetwork) == 1 {
			m.Captures["room"] = fmt.Sprintf(": %s with hostPrefix %d has room for %d nodes", prefix, network.HostPrefix, 1<<bits)
			found[i].Evidence = []bundle.Evidence{source.Cite("clusterNetwork: "+network.CIDR, "clusterNetwork")}
		}
	}
	report(found...)
}
