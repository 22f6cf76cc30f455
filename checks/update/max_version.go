package update

import (
	"cmp"
	"slices"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	kindCSV = bundle.Kind{Group: "operators.coreos.com", Name: "ClusterServiceVersion"}

	incompatible = sift.Lazy(`([a-z0-9-]+)/([\w.+-]+) is incompatible with OpenShift (?:minor |major or minor )?versions greater than (\d+\.\d+)`)
	// The property is JSON in an annotation, and its value a string or a number.
	maxVersionOf = sift.Finder(`"olm\.maxOpenShiftVersion",\s*"value":\s*"?(\d+\.\d+)|"value":\s*"?(\d+\.\d+)[\d.]*"?,\s*"type":\s*"olm\.maxOpenShiftVersion"`)
)

func operatorMaxVersion() finder.Finder {
	f := vetoFinder("update/operator-max-version", findIncompatibleOperators)
	f.Kinds, f.Captures, f.Needs = []bundle.Kind{kindCSV}, f.Captures+" csv limit", append(f.Needs, lint.NeedObjects(kindCSV))
	return f
}

func findIncompatibleOperators(h *hop, report finder.Report) {
	var named []string
	for _, m := range h.vetoesThatSay(maxVersionWords...) {
		all := incompatible().FindAllStringSubmatch(m.Text, -1)
		if len(all) == 0 {
			report(m)
		}
		for _, said := range all {
			named = append(named, said[1]+"/"+said[2])
			report(withOperator(m, said[1], said[2], said[3]))
		}
	}
	for _, csv := range h.Objects(kindCSV) {
		limit := maxVersionOf(csv.Annotations["operatorframework.io/properties"] + csv.Annotations["olm.properties"])
		room, known := h.from.stepsTo(release(limit))
		copied := cmp.Or(csv.Labels["olm.copiedFrom"], csv.Annotations["olm.copiedFrom"]) != ""
		if !known || room >= max(h.steps(), 1) || copied || slices.Contains(named, csv.Namespace+"/"+csv.Name) {
			continue
		}
		for _, m := range h.weigh(veto{Match: about(csv, csv.Cite("olm.maxOpenShiftVersion: "+limit, "olm.maxOpenShiftVersion"), nil)}) {
			report(withOperator(m, csv.Namespace, csv.Name, limit))
		}
	}
}

func withOperator(m finder.Match, namespace, csv, limit string) finder.Match {
	m.Captures = finder.Captures{"namespace": namespace, "csv": csv, "limit": limit, "update": m.Captures["update"], "held": m.Captures["held"]}
	m.Subjects = []lint.Subject{lint.Named(kindCSV.Name, namespace, csv)}
	return m
}
