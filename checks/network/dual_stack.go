package network

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	foundGateway = &bundle.Pattern{
		Literals: []string{"Found default gateway interface "},
		Regexp:   `Found default gateway interface \S+ (?P<gateway>[\da-f.:]+)`,
		In:       []bundle.Medium{bundle.InContainerLog, bundle.InOtherLog, bundle.InStatus, bundle.InJournal},
	}
	// byNMState holds the lines of a run of configure-ovs that stood aside, and of NMState's own failure.
	byNMState = &bundle.Pattern{
		Literals: []string{"Skipping configure-ovs due to manual network configuration", "Failed to apply state file"},
		Regexp:   `^[^+]*?(?P<failure>Failed to apply state file.*)|^Skipping`,
		In:       []bundle.Medium{bundle.InJournal, bundle.InSerialLog, bundle.InOtherLog},
	}
)

func dualStackGateway() finder.Finder {
	return finder.Finder{
		ID: "network/dual-stack-gateway", Kinds: []bundle.Kind{kindNetworkConfig}, Patterns: []*bundle.Pattern{foundGateway}, Captures: "family unaddressed has",
		Review: func(p *lint.Pass, exits []finder.Match, report finder.Report) {
			var matches []finder.Match
			for _, m := range exits {
				if has, proof := onlyFamily(p.Bundle, m.Signal); has != "" {
					m.Captures["has"], m.Captures["family"], m.Evidence = has, otherFamily(has), []bundle.Evidence{proof}
					matches = append(matches, m)
				} else if family := m.Captures["unaddressed"]; family != "" {
					m.Captures["has"], m.Captures["family"] = otherFamily(family), family
					matches = append(matches, m)
				}
			}
			if isDualStack(p.Bundle) {
				report(matches...)
			}
		},
	}
}

func otherFamily(family string) string {
	return map[string]string{"IPv4": "IPv6", "IPv6": "IPv4"}[family]
}

func familyOf(address string) string {
	if strings.Contains(address, ":") {
		return "IPv6"
	}
	return "IPv4"
}

func isDualStack(b *bundle.Bundle) bool {
	var families []string
	_, settings := settingsOf(b, kindNetworkConfig)
	for _, network := range settings.ClusterNetwork {
		families = append(families, familyOf(network.CIDR))
	}
	if install := b.Cluster.Install; len(families) == 0 && install != nil {
		for _, prefix := range install.ClusterNetworks {
			families = append(families, familyOf(prefix.String()))
		}
	}
	return slices.Contains(families, "IPv4") && slices.Contains(families, "IPv6")
}

// onlyFamily returns the one family for which the plugin that exited, or else its host, shows a default gateway, or "".
func onlyFamily(b *bundle.Bundle, exit *bundle.Signal) (family string, proof bundle.Evidence) {
	gateways := map[string]bundle.Evidence{}
	for _, s := range b.Signals(foundGateway) {
		if s.Host == exit.Host && s.Pod == exit.Pod && s.Log == exit.Log {
			gateways[familyOf(s.Capture("gateway"))] = s.Last
		}
	}
	if len(gateways) == 0 && exit.Host != nil {
		gateways = defaultRoutes(exit.Host.Routes)
	}
	if len(gateways) == 1 {
		for family, proof = range gateways {
			break
		}
	}
	return family, proof
}

// defaultRoutes gives nothing for a listing without IPv6 routes, since the installer gathers only those of IPv4.
func defaultRoutes(routes []bundle.Evidence) map[string]bundle.Evidence {
	gateways, both := map[string]bundle.Evidence{}, false
	for _, route := range routes {
		words := strings.Fields(route.Text)
		if prefix, err := netip.ParsePrefix(words[0]); err == nil && prefix.Addr().Is6() {
			both = true
		}
		if len(words) > 2 && words[0] == "default" && words[1] == "via" {
			gateways[familyOf(words[2])] = route
		}
	}
	if !both {
		return nil
	}
	return gateways
}

func ovsConfigurationFailed() finder.Finder {
	return finder.Finder{
		ID: "network/ovs-configuration-failed", Kinds: []bundle.Kind{kindNetworkConfig}, Patterns: []*bundle.Pattern{foundGateway, byNMState},
		Captures: "error absent nmstate", Review: findBridgeOwner,
	}
}

// findBridgeOwner keeps the script from being blamed for a bridge that NMState builds, or that lacks just one family's route.
func findBridgeOwner(p *lint.Pass, found []finder.Match, report finder.Report) {
	found = slices.DeleteFunc(found, func(m finder.Match) bool {
		has, _ := onlyFamily(p.Bundle, m.Signal)
		return m.Captures["absent"] != "" && has != "" && isDualStack(p.Bundle)
	})
	for i, m := range found {
		for _, s := range p.Signals(byNMState) {
			if s.Host != m.Signal.Host && m.Signal.Host != nil {
				continue
			}
			m.Captures["nmstate"], found[i].Evidence = "true", append(found[i].Evidence, s.Last)
			if failure := s.Capture("failure"); failure != "" {
				m.Captures["error"] = failure
			}
		}
	}
	report(found...)
}
