package network

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"time"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var upstreamSilent = &bundle.Pattern{
	Literals: []string{"[ERROR] plugin/errors: "},
	Regexp:   `->(?P<server>[\d.]+):53: (?:i/o timeout|read: )`,
	In:       []bundle.Medium{bundle.InContainerLog},
}

func cidrOverlap() finder.Finder {
	needInstall := lint.Input{Name: "install config", Present: func(b *bundle.Bundle) bool { return b.Cluster.Install != nil }}
	return finder.Finder{
		ID: "network/cidr-overlap", Captures: "what ranges borne", Needs: []lint.Input{needInstall},
		Patterns: []*bundle.Pattern{upstreamSilent}, Review: compareRanges,
	}
}

// addressRange is a named range; a single address is a range too.
type addressRange struct {
	name     string
	prefix   netip.Prefix
	evidence bundle.Evidence
}

func (r addressRange) String() string {
	if r.prefix.IsSingleIP() {
		return r.name + " " + r.prefix.Addr().String()
	}
	return r.name + " " + r.prefix.String()
}

func compareRanges(pass *lint.Pass, refusals []finder.Match, report finder.Report) {
	matches, borne := refusals, strconv.FormatBool(len(refusals) == 0 && pass.AllWell())
	virtual, physical := virtualRanges(pass.Bundle), physicalRanges(pass.Bundle)
	for i, a := range virtual {
		for _, b := range slices.Concat(virtual[i+1:], physical) {
			if a.name != b.name && a.prefix.Overlaps(b.prefix) {
				captures := finder.Captures{"ranges": fmt.Sprintf("%s overlaps %s", a, b), "borne": borne}
				matches = append(matches, finder.Match{Standing: bundle.Lasting, Captures: captures, Evidence: []bundle.Evidence{a.evidence, b.evidence}})
			}
		}
	}
	report(matches...)
}

// virtualRanges returns the ranges that exist only inside the cluster.
func virtualRanges(b *bundle.Bundle) []addressRange {
	const pods, services = "the pod network", "the service network"
	var ranges []addressRange
	add := func(name, cidr string, source *bundle.Object) {
		if prefix, err := netip.ParsePrefix(cidr); err == nil {
			ranges = append(ranges, addressRange{name, prefix, source.Cite(name+" is "+cidr, cidr)})
		}
	}
	operator, plugin := settingsOf(b, kindNetworkOperator)
	source, settings := settingsOf(b, kindNetworkConfig)
	if source == nil {
		source, settings = operator, plugin
	}
	for _, network := range settings.ClusterNetwork {
		add(pods, network.CIDR, source)
	}
	for _, cidr := range settings.ServiceNetwork {
		add(services, cidr, source)
	}
	if install := b.Cluster.Install; len(ranges) == 0 && install != nil {
		ranges = slices.Concat(installRanges(install, pods, install.ClusterNetworks), installRanges(install, services, install.ServiceNetworks))
	}
	// Only the operator's object says whether a default was overridden.
	if ovn := plugin.DefaultNetwork.OVNKubernetesConfig; plugin.DefaultNetwork.Type == ovnKubernetes {
		add("OVN's join subnet", cmp.Or(ovn.IPv4.InternalJoinSubnet, ovn.V4InternalSubnet, "100.64.0.0/16"), operator)
		var minor int
		if _, err := fmt.Sscanf(b.Cluster.Version, "4.%d", &minor); err == nil && minor >= 14 {
			add("OVN's transit subnet", cmp.Or(ovn.IPv4.InternalTransitSwitchSubnet, "100.88.0.0/16"), operator)
		}
	}
	return ranges
}

func installRanges(install *bundle.InstallConfig, name string, prefixes []netip.Prefix) []addressRange {
	var ranges []addressRange
	for _, prefix := range prefixes {
		evidence := install.Evidence
		evidence.Text = name + " is " + prefix.String()
		ranges = append(ranges, addressRange{name, prefix, evidence})
	}
	return ranges
}

// physicalRanges returns the addresses outside the cluster's virtual networks that pods must reach.
func physicalRanges(b *bundle.Bundle) []addressRange {
	var ranges []addressRange
	add := func(name, text string, evidence bundle.Evidence) {
		if address, err := netip.ParseAddr(text); err == nil {
			ranges = append(ranges, addressRange{name, netip.PrefixFrom(address, address.BitLen()), evidence})
		}
	}
	for _, node := range b.Nodes() {
		for _, address := range node.Status.Addresses {
			if address.Type == "InternalIP" {
				add(node.Name+"'s address", address.Address, node.Cite("InternalIP "+address.Address, "addresses", address.Address))
			}
		}
	}
	// Without a network of their own, installs keep a default machine network that means nothing.
	if install := b.Cluster.Install; install != nil && len(ranges) == 0 && b.Cluster.Platform != "None" {
		ranges = installRanges(install, "the machine network", install.MachineNetworks)
	}
	for _, host := range b.Hosts {
		if host.Resolver != nil {
			for _, server := range host.Resolver.Nameservers {
				add("the name server", server.Address.String(), server.Evidence)
			}
		}
	}
	for _, s := range b.Ongoing(upstreamSilent, bundle.Persistence{For: 10 * time.Minute, DespiteHealth: true, Final: true}) {
		add("the name server", s.Capture("server"), s.Last)
	}
	return ranges
}
