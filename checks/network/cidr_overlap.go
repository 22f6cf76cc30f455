package network

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

var (
	overlapReported = &bundle.Pattern{
		Literals: []string{"conflicts with host network", "conflicts with cluster network", "conflicts with service network", " overlaps", "CIDRs "},
		Regexp: `illegal network configuration: (?P<what>.*overlaps[^/]*/\d+\\*"?)` +
			`|(?P<what>(?:[Cc]luster|[Ss]ervice|Host network with) IP: \S+ conflicts with \w+ network: [\w.:/]+)` +
			`|(?P<what>CIDRs \S+ and \S+ overlap)|(?P<what>(?:\w+Subnet|[Cc]luster ?[Nn]etwork|[Ss]ervice ?[Nn]etwork) \S+/\d+\S* overlaps with [\w ]*\S+/\d+)`,
	}
	upstreamSilent = &bundle.Pattern{
		Literals: []string{"[ERROR] plugin/errors: "},
		Regexp:   `->(?P<server>[\d.]+):53: (?:i/o timeout|read: )`,
		In:       []bundle.Medium{bundle.InContainerLog},
	}
)

func cidrOverlap() *lint.Check {
	return &lint.Check{
		ID:    "network/cidr-overlap",
		Title: "The cluster's address ranges overlap",
		Doc: "Compares the pod, service and machine networks, OVN's internal subnets, and the addresses of nodes and name servers, and " +
			"reports the network plugin's own complaint. An overlap that a working cluster lives with is a warning. It passes over " +
			"node subnets inside the pod network and internal subnets that were moved.",
		Layer: lint.LayerRouting,
		Needs: []lint.Input{
			lint.NeedObjects(kindNetworkConfig), lint.NeedObjects(kindNetworkOperator), needPluginLogs(),
			{Name: "install config", Present: func(b *bundle.Bundle) bool { return b.Cluster.Install != nil }},
		},
		Kinds:    []bundle.Kind{kindNetworkConfig, kindNetworkOperator},
		Patterns: []*bundle.Pattern{overlapReported, upstreamSilent},
		Run:      runCIDROverlap,
	}
}

// addressRange is a named range; a single address is a range too.
type addressRange struct {
	name     string
	prefix   netip.Prefix
	evidence bundle.Evidence
}

const joinSubnet, transitSubnet = "OVN's join subnet", "OVN's transit subnet"

func (r addressRange) isOVNs() bool { return r.name == joinSubnet || r.name == transitSubnet }

func (r addressRange) String() string {
	if r.prefix.IsSingleIP() {
		return r.name + " " + r.prefix.Addr().String()
	}
	return r.name + " " + r.prefix.String()
}

func runCIDROverlap(pass *lint.Pass) error {
	var f lint.Finding
	var overlap string
	for _, s := range pass.Ongoing(overlapReported, refusal) {
		if s.Namespace == "" || isNetworkNamespace(s.Namespace) {
			f.Explains(s)
			overlap = cmp.Or(overlap, s.Capture("what"))
		}
	}
	refused := overlap != ""
	f.Summary = "the network plugin refuses address ranges that overlap: " + errtext.Quote(overlap)
	movable := sift.ContainsAny(strings.ToLower(overlap), "join", "transit", "masquerade", "internalsubnet")
	virtual, physical := virtualRanges(pass.Bundle), physicalRanges(pass.Bundle)
	for i, a := range virtual {
		for _, b := range slices.Concat(virtual[i+1:], physical) {
			if a.name == b.name || !a.prefix.Overlaps(b.prefix) {
				continue
			}
			if len(f.Evidence) == 0 {
				f.Summary = fmt.Sprintf("%s overlaps %s, so pods cannot reach the addresses that they share", a, b)
				movable = a.isOVNs() || b.isOVNs()
			}
			f.Evidence = append(f.Evidence, a.evidence, b.evidence)
		}
	}
	switch {
	case len(f.Evidence) == 0:
		return nil
	case !refused && pass.AllWell():
		f.Severity = lint.Warning
	default:
		breakPodNetwork(&f, nil)
		f.Stops(lint.Cluster)
		f.Breaks = append(f.Breaks, needs(lint.Routes, "", lint.Resolve, lint.Reach)...)
	}
	fix := "The pod and service networks cannot be moved: renumber what overlaps them, or reinstall with ranges that nothing else uses."
	if f.Variant = "fixed-range"; movable {
		f.Variant = "internal-subnet"
		fix = "Move OVN's internal subnet in ovnKubernetesConfig (such as ipv4.internalJoinSubnet; before 4.15, v4InternalSubnet)."
	}
	f.Steps = []lint.Step{
		{Text: "Compare the ranges with the addresses of nodes and name servers.", Command: "oc get network.operator cluster -o jsonpath={.spec}"},
		{Text: fix},
		confirmPodNetwork(),
	}
	pass.Report(f)
	return nil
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
		add(joinSubnet, cmp.Or(ovn.IPv4.InternalJoinSubnet, ovn.V4InternalSubnet, "100.64.0.0/16"), operator)
		var minor int
		if _, err := fmt.Sscanf(b.Cluster.Version, "4.%d", &minor); err == nil && minor >= 14 {
			add(transitSubnet, cmp.Or(ovn.IPv4.InternalTransitSwitchSubnet, "100.88.0.0/16"), operator)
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
