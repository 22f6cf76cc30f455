package operator

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func invalidConfig() finder.Finder {
	return finder.Finder{ID: "operator/invalid-config", Captures: "setting edited kind name operator", Review: addLastEdit}
}

// addLastEdit says who last changed the object that is rejected.
func addLastEdit(p *lint.Pass, found []finder.Match, report finder.Report) {
	for i, m := range found {
		kind, name := m.Captures["kind"], m.Captures["name"]
		if setting := m.Captures["setting"]; setting != "" {
			kind, _, _ = strings.Cut(setting, ".")
			name = "cluster"
		} else if m.Captures["operator"] != "" {
			kind, name = cmp.Or(map[string]string{"kube-scheduler": "Scheduler"}[m.Captures["operator"]], "APIServer"), "cluster"
		}
		for _, e := range slices.Backward(p.Edits()) {
			if e.ByHand && strings.EqualFold(e.Kind.Name, kind) && e.Name == name && bundle.IsDated(e.Time) {
				m.Captures["edited"], found[i].Evidence = e.String()+" at "+e.Time.UTC().Format(time.RFC3339), []bundle.Evidence{e.Evidence}
				break
			}
		}
	}
	report(found...)
}
