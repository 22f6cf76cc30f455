package network

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

var mtuTooSmall = &bundle.Pattern{
	Literals: []string{"is too small for specified overlay MTU", "MTU is less than VXLAN overhead", "mtu-too-small"},
	Regexp:   `MTU \((?P<have>\d+)\).* is too small for specified overlay MTU \((?P<need>\d+)\)|less than VXLAN overhead|taint.*mtu-too-small`,
}

func mtuMismatch() *lint.Check {
	return &lint.Check{
		ID:    "network/mtu-mismatch",
		Title: "The pod network's MTU does not fit a node's interface",
		Doc: "Reports the network plugin's own complaint, the mtu-too-small taint, and an uplink whose MTU is below the cluster " +
			"network's plus the tunnel header. It passes over an MTU migration in progress. A path between nodes with a smaller MTU is not detected.",
		Layer:    lint.LayerRouting,
		Needs:    []lint.Input{needPluginLogs(), lint.NeedObjects(bundle.KindNode)},
		Kinds:    []bundle.Kind{kindNetworkOperator},
		Patterns: []*bundle.Pattern{mtuTooSmall},
		Run:      runMTUMismatch,
	}
}

// tightLink is a host whose interface is too small. The host and the sizes may be unknown.
type tightLink struct {
	host       *bundle.Host
	have, need string
}

func runMTUMismatch(pass *lint.Pass) error {
	config, settings := settingsOf(pass.Bundle, kindNetworkOperator)
	overlay, header := settings.DefaultNetwork.OpenShiftSDNConfig.MTU, 50
	if settings.DefaultNetwork.Type == ovnKubernetes {
		overlay, header = settings.DefaultNetwork.OVNKubernetesConfig.MTU, 58
	}
	patience, hosts := refusal, sift.Where(pass.Hosts, func(h *bundle.Host) bool { return h.Node != nil })
	if settings.Migration != nil && settings.Migration.MTU != nil {
		patience, hosts = bundle.Persistence{For: 30 * time.Minute, Times: 3}, nil
	}
	var f lint.Finding
	var links []tightLink
	for _, s := range pass.Ongoing(mtuTooSmall, patience) {
		f.Explains(s)
		links = append(links, tightLink{s.Host, s.Capture("have"), s.Capture("need")})
	}
	for _, host := range hosts {
		link := tightLink{host: host}
		mtu, evidence := uplinkMTU(host)
		if min(mtu, overlay) > 0 && mtu < overlay+header {
			link.have, link.need = strconv.Itoa(mtu), strconv.Itoa(overlay+header)
		} else if evidence = mtuTaint(host.Node); evidence.Path == "" {
			continue
		}
		links, f.Subjects, f.Evidence = append(links, link), append(f.Subjects, lint.Host(host.Name)), append(f.Evidence, evidence)
	}
	if len(links) == 0 {
		return nil
	}
	if overlay > 0 {
		f.Evidence = append(f.Evidence, config.Cite(fmt.Sprintf("mtu: %d", overlay), "defaultNetwork", "mtu"))
	}
	describeTightLinks(&f, links)
	pass.Report(f)
	return nil
}

func describeTightLinks(f *lint.Finding, links []tightLink) {
	var hosts []*bundle.Host
	for _, link := range links {
		if breakPodNetwork(f, link.host); link.host != nil {
			hosts = append(hosts, link.host)
		}
	}
	where, size := "", "too small for the pod network and its tunnel header"
	if len(hosts) > 0 {
		where = " on " + phrase.Hosts(hosts)
	}
	if i := slices.IndexFunc(links, func(link tightLink) bool { return link.have != "" }); i >= 0 {
		size = fmt.Sprintf("%s, but the pod network needs %s with its tunnel header", links[i].have, links[i].need)
	}
	f.Summary = fmt.Sprintf("the interface MTU%s is %s", where, size)
	f.Steps = []lint.Step{
		{Text: "Compare the uplink's MTU with the cluster network's.", Command: lint.OnHost(cmp.Or(hosts...), "ip link show")},
		{Text: "Raise the MTU of the uplink and its switches, or set the cluster network's 100 bytes (OVN) or 50 bytes (SDN) below " +
			"the smallest: with an MTU migration, or in the manifests of a new install.",
			Command: "oc get network.operator cluster -o jsonpath={.spec.defaultNetwork}"},
		confirmPodNetwork(),
	}
}

func mtuTaint(node *bundle.Node) bundle.Evidence {
	for _, taint := range node.Spec.Taints {
		if strings.HasSuffix(taint.Key, "mtu-too-small") {
			return node.Cite(taint.Key)
		}
	}
	return bundle.Evidence{}
}

// uplinkMTU returns the MTU of the interface that has the node's address, or 0.
func uplinkMTU(host *bundle.Host) (int, bundle.Evidence) {
	var mtu int
	var link bundle.Evidence
	for _, line := range host.Interfaces {
		if _, rest, ok := strings.Cut(line.Text, "> mtu "); ok {
			number, _, _ := strings.Cut(rest, " ")
			mtu, _ = strconv.Atoi(number)
			link = line
		}
		for _, address := range host.Node.Status.Addresses {
			if address.Type == "InternalIP" && strings.Contains(line.Text, " "+address.Address+"/") {
				return mtu, link
			}
		}
	}
	return 0, bundle.Evidence{}
}
