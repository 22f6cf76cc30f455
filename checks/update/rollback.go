package update

import (
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func unsupportedRollback() finder.Finder {
	return finder.Finder{ID: "update/unsupported-rollback", Captures: "stage direction origin target next unknown", Review: findJumps}
}

func findJumps(p *lint.Pass, said []finder.Match, report finder.Report) {
	h := hopOf(p)
	for _, m := range said {
		if m.Captures["unknown"] != "" {
			m.Captures["stage"] = "applied"
		}
	}
	requested, stage := release(p.Cluster.Requested), "refused"
	if h.Spec.DesiredUpdate.Force {
		stage = "applied"
	}
	matches := h.jump(stage, release(p.Cluster.Version), requested, "desiredUpdate")
	if history := h.Status.History; len(matches) == 0 && len(history) > 1 && history[0].State != "Completed" {
		matches = h.jump("applied", history[1].Version, history[0].Version, "history")
	}
	report(append(matches, said...)...)
	if p.Plan != nil && !h.to.covers(requested) {
		report(h.jump("planned", h.from, h.to, "desired")...)
	}
}

// jump returns a match unless a cluster can make that move in one update. Within a minor version it can go back only to where it came from.
func (h *hop) jump(stage string, from, to release, field string) []finder.Match {
	steps, known := from.stepsTo(to)
	history := h.Status.History
	cameFrom := len(history) > 1 && to.covers(history[1].Version)
	olderPatch := known && stage == "planned" && steps == 0 && to.exact() && compareReleases(to, from) < 0 && !cameFrom
	if !olderPatch && (steps == 0 || steps == 1) {
		return nil
	}
	cited := map[bool]release{true: from, false: to}[stage == "planned"]
	m := about(h.version, h.version.Cite(field+" has version "+string(cited), field, string(cited)), finder.Captures{
		"stage": stage, "direction": "back", "origin": string(from), "target": string(to), "next": from.stream(1),
	})
	if steps > 1 {
		m.Captures["direction"] = "over"
	}
	return []finder.Match{m}
}
