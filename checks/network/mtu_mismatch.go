package network

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/ongoing"
	"github.com/bundlelint/bundlelint/internal/phrase"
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

func runMTUMismatch(pass *lint.Pass) error {
	config, settings := settingsOf(pass.Bundle, kindNetworkOperator)
	migrating := settings.Migration != nil && settings.Migration.MTU != nil
	var f lint.Finding
	var hosts []*bundle.Host
	var have, need string
	for _, s := range ongoing.Signals(pass.Bundle, mtuTooSmall, 5*time.Minute) {
		if !migrating || s.Count >= 3 && s.Lasted(30*time.Minute) {
			f.Explains(s)
			hosts, have, need = append(hosts, s.Host), cmp.Or(have, s.Capture("have")), cmp.Or(need, s.Capture("need"))
		}
	}
	overlay, header := settings.DefaultNetwork.OpenShiftSDNConfig.MTU, 50
	if settings.DefaultNetwork.Type == ovnKubernetes {
		overlay, header = settings.DefaultNetwork.OVNKubernetesConfig.MTU, 58
	}
	for _, host := range pass.Hosts {
		mtu, evidence := uplinkMTU(host)
		if mtu > 0 && overlay > 0 && mtu < overlay+header && host.Role != bundle.Bootstrap {
			have, need = cmp.Or(have, strconv.Itoa(mtu)), cmp.Or(need, strconv.Itoa(overlay+header))
		} else {
			evidence = mtuTaint(host.Node)
		}
		if evidence.Path != "" && !migrating {
			hosts, f.Subjects, f.Evidence = append(hosts, host), append(f.Subjects, lint.Host(host.Name)), append(f.Evidence, evidence)
		}
	}
	if len(hosts) == 0 {
		return nil
	}
	if overlay > 0 {
		f.Evidence = append(f.Evidence, config.Cite(fmt.Sprintf("mtu: %d", overlay), "defaultNetwork", "mtu"))
	}
	breakPodNetwork(&f, hosts...)
	where := ""
	if hosts = slices.DeleteFunc(hosts, func(h *bundle.Host) bool { return h == nil }); len(hosts) > 0 {
		where = " on " + phrase.Hosts(hosts)
	}
	f.Summary = fmt.Sprintf("the interface MTU%s is too small for the pod network and its tunnel header", where)
	if have != "" {
		f.Summary = fmt.Sprintf("the interface MTU%s is %s, but the pod network needs %s with its tunnel header", where, have, need)
	}
	f.Steps = []lint.Step{
		{Text: "Compare the uplink's MTU with the cluster network's.", Command: lint.OnHost(cmp.Or(hosts...), "ip link show")},
		{Text: "Raise the MTU of the uplink and its switches, or set the cluster network's 100 bytes (OVN) or 50 bytes (SDN) below the smallest: with an MTU migration, or in the manifests of a new install.",
			Command: "oc get network.operator cluster -o jsonpath={.spec.defaultNetwork}"},
		confirmPodNetwork(),
	}
	pass.Report(f)
	return nil
}

func confirmPodNetwork() lint.Step {
	return lint.Step{Text: "Confirm that the network operator and the nodes recover.", Command: "oc get clusteroperator network && oc get nodes"}
}

func mtuTaint(node *bundle.Node) bundle.Evidence {
	if node != nil {
		for _, taint := range node.Spec.Taints {
			if strings.HasSuffix(taint.Key, "mtu-too-small") {
				return node.Cite(taint.Key)
			}
		}
	}
	return bundle.Evidence{}
}

// uplinkMTU returns the MTU of the interface that has the node's address, or 0.
func uplinkMTU(host *bundle.Host) (int, bundle.Evidence) {
	if host.Node == nil {
		return 0, bundle.Evidence{}
	}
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
