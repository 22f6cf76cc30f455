package network

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var mtuTooSmall = &bundle.Pattern{
	Literals: []string{"is too small for specified overlay MTU", "MTU is less than VXLAN overhead", "mtu-too-small"},
	Regexp:   `MTU \((?P<have>\d+)\).* is too small for specified overlay MTU \((?P<need>\d+)\)|less than VXLAN overhead|taint.*mtu-too-small`,
}

func mtuMismatch() finder.Finder {
	return finder.Finder{
		ID: "network/mtu-mismatch", Captures: "have need hostless", Needs: []lint.Input{needPluginLogs(), lint.NeedObjects(bundle.KindNode)},
		Kinds: []bundle.Kind{kindNetworkOperator}, Patterns: []*bundle.Pattern{mtuTooSmall}, Find: findTightLinks,
	}
}

func findTightLinks(pass *lint.Pass, report finder.Report) {
	config, settings := settingsOf(pass.Bundle, kindNetworkOperator)
	overlay, header := settings.DefaultNetwork.OpenShiftSDNConfig.MTU, 50
	if settings.DefaultNetwork.Type == ovnKubernetes {
		overlay, header = settings.DefaultNetwork.OVNKubernetesConfig.MTU, 58
	}
	patience, hosts := refusal, sift.Where(pass.Hosts, func(h *bundle.Host) bool { return h.Node != nil })
	if settings.Migration != nil && settings.Migration.MTU != nil {
		patience, hosts = bundle.Persistence{For: 30 * time.Minute, Times: 3}, nil
	}
	links := finder.Each(pass.Ongoing(mtuTooSmall, patience), func(s *bundle.Signal) finder.Match {
		sizes := finder.Captures{"have": s.Capture("have"), "need": s.Capture("need"), "hostless": strconv.FormatBool(s.Host == nil)}
		return finder.Match{Signal: s, Standing: bundle.Lasting, Captures: sizes}
	})
	for _, host := range hosts {
		link := finder.Match{Host: host, Standing: bundle.Lasting, Subjects: []lint.Subject{lint.Host(host.Name)}}
		mtu, evidence := uplinkMTU(host)
		if min(mtu, overlay) > 0 && mtu < overlay+header {
			link.Captures = finder.Captures{"have": strconv.Itoa(mtu), "need": strconv.Itoa(overlay + header)}
		} else if evidence = mtuTaint(host.Node); evidence.Path == "" {
			continue
		}
		link.Evidence = []bundle.Evidence{evidence}
		links = append(links, link)
	}
	if len(links) > 0 && overlay > 0 {
		links = append(links, finder.Match{Evidence: []bundle.Evidence{config.Cite(fmt.Sprintf("mtu: %d", overlay), "defaultNetwork", "mtu")}})
	}
	report(links...)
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
