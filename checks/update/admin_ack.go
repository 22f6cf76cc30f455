package update

import (
	"maps"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var kindConfigMap = bundle.Kind{Name: "ConfigMap"}

func adminAck() finder.Finder {
	f := vetoFinder("update/admin-ack", findOpenGates)
	f.Kinds, f.Captures, f.Needs = []bundle.Kind{kindConfigMap}, f.Captures+" gate ack", needVersion()
	return f
}

func findOpenGates(h *hop, report finder.Report) {
	matches := h.vetoesThatSay(ackWords...)
	stated := len(matches) > 0
	gates := h.Object(kindConfigMap, "openshift-config-managed", "admin-gates")
	acks := h.Object(kindConfigMap, "openshift-config", "admin-acks")
	// Without the acknowledgements, only the cluster version can say that a gate is open.
	if !stated && (acks == nil || !acks.Shows("data")) {
		return
	}
	texts, given := dataOf(gates), dataOf(acks)
	for _, gate := range slices.Sorted(maps.Keys(texts)) {
		if !strings.HasPrefix(gate, "ack-"+h.from.stream(0)+"-") || given[gate] == "true" {
			continue
		}
		v := veto{Match: about(gates, gates.Cite(gate+": "+texts[gate], "data", gate), nil)}
		v.Text = texts[gate]
		for _, m := range h.weigh(v) {
			m.Captures["gate"], m.Captures["ack"] = gate, gate+"=true"
			matches = append(matches, m)
		}
	}
	report(matches...)
}

// dataOf takes nil for a ConfigMap that the bundle lacks.
func dataOf(configMap *bundle.Object) map[string]string {
	var fields struct{ Data map[string]string }
	if configMap != nil {
		_ = configMap.Decode(&fields) // what cannot be decoded holds no gate
	}
	return fields.Data
}
