package update

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// conditionalUpdate has the cluster's own verdict on a release's known defects, whose rules cannot be evaluated offline.
type conditionalUpdate struct {
	Release    struct{ Version release }
	Risks      []struct{ Name, Message, URL string }
	Conditions []bundle.Condition
}

func (u conditionalUpdate) verdict() bundle.Condition {
	if i := slices.IndexFunc(u.Conditions, func(c bundle.Condition) bool { return c.Type == "Recommended" }); i >= 0 {
		return u.Conditions[i]
	}
	return bundle.Condition{Status: "Unknown"}
}

func conditionalRisk() finder.Finder {
	return finder.Finder{
		ID: "update/conditional-risk", Needs: needVersion(), Captures: "standing target risk link why instead channel wanted", Find: findRisks,
	}
}

func findRisks(p *lint.Pass, report finder.Report) {
	h := hopOf(p)
	if history := h.Status.History; h.underWay() && len(history) > 0 && history[0].AcceptedRisks != "" {
		taken := history[0]
		report(about(h.version, h.version.Cite("acceptedRisks: "+taken.AcceptedRisks, "history", "acceptedRisks"), finder.Captures{
			"standing": "accepted", "target": string(taken.Version), "why": taken.AcceptedRisks,
		}))
	}
	retrieved := h.condition("RetrievedUpdates")
	recommended, risky := h.offers()
	forTarget := sift.Where(risky, func(u conditionalUpdate) bool { return h.to.covers(u.Release.Version) })
	switch {
	case h.Plan != nil && retrieved.Status != "True" && len(forTarget) == 0:
		p.NotChecked("the cluster has not retrieved the list of updates, which holds their known risks")
	case h.underWay():
	case len(forTarget) > 0 && !slices.ContainsFunc(recommended, h.to.covers):
		// Of a minor version, the latest release has the fewest defects left.
		latest := slices.MaxFunc(forTarget, func(a, b conditionalUpdate) int { return compareReleases(a.Release.Version, b.Release.Version) })
		report(h.risksOf(latest, "wanted", recommended)...)
	case h.Plan == nil:
		var matches []finder.Match
		for _, u := range risky {
			matches = append(matches, h.risksOf(u, "offered", recommended)...)
		}
		report(matches...)
	case h.steps() >= 0 && h.steps() < 2 && !h.to.covers(h.from) && !slices.ContainsFunc(recommended, h.to.covers):
		h.reportUnlisted(retrieved, recommended, report)
	}
}

func (h *hop) reportUnlisted(retrieved bundle.Condition, recommended []release, report finder.Report) {
	h.NotChecked("channel %s does not offer %s, so its known risks are not in the bundle", h.Spec.Channel, h.to)
	m := about(h.version, h.version.CiteCondition(retrieved), finder.Captures{
		"standing": "unlisted", "target": string(h.to), "channel": h.Spec.Channel, "instead": latestOf(recommended, h.to),
	})
	m.Evidence[0] = h.version.Cite("channel: "+h.Spec.Channel, "spec", "channel")
	// A channel offers no minor version beyond the one in its name, and changing it is a usual first step.
	tier, stream, _ := strings.Cut(h.Spec.Channel, "-")
	if beyond, _ := release(stream).stepsTo(h.to); beyond > 0 {
		m.Captures["wanted"] = strings.Replace(tier, "eus", "stable", 1) + "-" + h.to.stream(0)
	} else {
		m.Severity = lint.Warning
	}
	report(m)
}

func (h *hop) offers() (recommended []release, risky []conditionalUpdate) {
	for _, u := range h.Status.AvailableUpdates {
		recommended = append(recommended, u.Version)
	}
	for _, u := range h.Status.ConditionalUpdates {
		if u.verdict().Status == "True" {
			recommended = append(recommended, u.Release.Version)
		} else {
			risky = append(risky, u)
		}
	}
	return recommended, risky
}

// risksOf returns a match for each risk that the verdict names, or else for all.
func (h *hop) risksOf(u conditionalUpdate, standing string, recommended []release) (matches []finder.Match) {
	verdict, target := u.verdict(), string(u.Release.Version)
	if standing == "wanted" && verdict.Status != "False" {
		standing = "unevaluated"
	}
	var unnamed []finder.Match
	for _, risk := range u.Risks {
		m := about(h.version, h.version.Cite(risk.Name+": "+risk.Message+" "+risk.URL, "conditionalUpdates", target, risk.Name), finder.Captures{
			"standing": standing, "target": target, "risk": risk.Name, "link": risk.URL, "why": risk.Message, "instead": latestOf(recommended, u.Release.Version),
		})
		if verdict.Reason == risk.Name || risk.Message != "" && strings.Contains(verdict.Message, risk.Message) {
			matches = append(matches, m)
		} else {
			unnamed = append(unnamed, m)
		}
	}
	if len(matches) == 0 {
		return unnamed
	}
	return matches
}

func compareReleases(a, b release) int {
	if !a.known() {
		return -1
	}
	order, _ := a.numbers().Compare(string(b)) // one that cannot be read counts as equal
	return order
}

// latestOf returns the latest of the releases that have the target's minor version, or "".
func latestOf(releases []release, target release) string {
	if alike := sift.Where(releases, release(target.stream(0)).covers); len(alike) > 0 {
		return string(slices.MaxFunc(alike, compareReleases))
	}
	return ""
}

func graphUnavailable() finder.Finder {
	return finder.Finder{ID: "update/graph-unavailable", Needs: needVersion(), Captures: "channel upstream stream", Find: findMissingGraph}
}

func findMissingGraph(p *lint.Pass, report finder.Report) {
	h := hopOf(p)
	c := h.condition("RetrievedUpdates")
	unpublished := c.Reason == "VersionNotFound" && sift.ContainsAny(p.Cluster.Version, "-0.nightly", "-0.ci")
	// A channel is cleared on purpose, which matters only to someone who plans an update.
	if c.Status != "False" || unpublished || h.Plan == nil && (c.Reason == "NoChannel" || h.Change.Kind == bundle.Install) {
		return
	}
	m := h.stated(h.version, c)
	m.Captures = finder.Captures{"channel": h.Spec.Channel, "upstream": h.Spec.Upstream, "stream": "stable-" + cmp.Or(h.to.stream(0), h.from.stream(0), "4.Y")}
	if h.Plan != nil && c.Reason != "NoChannel" {
		m.Severity = lint.Warning
	}
	report(m)
}
