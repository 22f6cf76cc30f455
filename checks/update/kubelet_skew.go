package update

import (
	"strings"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// widestSkew is how many minor versions a kubelet may be behind, as it is at the end of an update of the control plane alone.
const widestSkew = 2

func kubeletSkew() finder.Finder {
	f := vetoFinder("update/kubelet-skew", findSkew)
	f.Captures += " node kubelet unpooled"
	return f
}

// findSkew names the nodes that the operator objects to, and foresees its objection to a target that it does not know of.
func findSkew(h *hop, report finder.Report) {
	matches := h.vetoesThatSay(skewWords...)
	stated, own := len(matches) > 0, h.from.minor()+kubernetesAhead
	for _, node := range h.Nodes() {
		kubelet := release(node.Status.NodeInfo.KubeletVersion)
		if !kubelet.known() || !strings.HasPrefix(string(h.from), "4.") || kubelet.minor() == own {
			continue
		}
		if !stated && (h.Change.Kind != "" || own+max(h.steps(), 1)-kubelet.minor() <= widestSkew) {
			continue
		}
		v := veto{Match: about(node.Object, node.Cite("kubeletVersion: "+string(kubelet), "kubeletVersion"), nil)}
		for _, m := range h.weigh(v) {
			m.Standing, m.Captures["node"], m.Captures["kubelet"] = bundle.Unproven, node.Name, kubelet.stream(0)
			if system := node.Status.NodeInfo.OSImage; system != "" && !strings.Contains(system, "CoreOS") {
				m.Captures["unpooled"] = node.Name
			}
			m.Subjects = []lint.Subject{lint.Host(node.Name)}
			matches = append(matches, m)
		}
	}
	report(matches...)
}
