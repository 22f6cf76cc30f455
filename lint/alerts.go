package lint

import (
	"slices"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// OtherAlerts returns the firing alerts that no finding covers. It is nil unless the check is marked Last.
func (p *Pass) OtherAlerts() []*bundle.Alert { return p.otherAlerts }

// corroborate adds each alert to the findings that tell of the same fault, and returns the alerts that found none.
// The pass of a check that has not run is nil.
func corroborate(checks []*Check, passes []*Pass, b *bundle.Bundle) (others []*bundle.Alert) {
	w := &world{Bundle: b}
	for _, alert := range b.Alerts {
		covered := false
		for i, check := range checks {
			if passes[i] == nil || !slices.Contains(check.Alerts, alert.Name) {
				continue
			}
			for j := range passes[i].findings {
				// An alert fires only after its own wait, so outside an install or update a finding that is still in doubt must not silence it.
				if f := &passes[i].findings[j]; (f.Course != TooRecent || b.Change.Kind != "") && w.concerns(alert, f) {
					f.corroborate(alert, check.General)
					covered = true
				}
			}
		}
		if !covered {
			others = append(others, alert)
		}
	}
	return others
}

// concerns reports whether an alert is about one of a finding's subjects, or about a part, an owner or the host of one.
// One that names nothing, like a finding that names nothing, is about the whole cluster.
func (w *world) concerns(alert *bundle.Alert, f *Finding) bool {
	if alert.About.Name == "" || !slices.ContainsFunc(f.Subjects, func(s Subject) bool { return s != Cluster }) {
		return true
	}
	about := subjectOf(alert.About)
	owners := w.follow(about, bundle.OwnedBy)
	return slices.ContainsFunc(f.Subjects, func(s Subject) bool {
		return s == about || slices.Contains(owners, s) || slices.Contains(w.follow(s, bundle.RunsOn, bundle.OwnedBy), about)
	})
}

// corroborate confirms only a general finding: an alert shows that a fault lasts, and not that a guess at its cause is right.
func (f *Finding) corroborate(alert *bundle.Alert, general bool) {
	if !slices.Contains(f.Alerts, alert.Name) {
		// It follows the most telling line, since only the first few are shown.
		f.Alerts, f.Evidence = append(f.Alerts, alert.Name), slices.Insert(slices.Clone(f.Evidence), min(len(f.Evidence), 1), alert.Evidence)
	}
	subject := Cluster
	if alert.About.Name != "" {
		subject = subjectOf(alert.About)
	}
	if general && subject != Cluster && f.Confidence == Likely {
		f.Confidence = Confirmed
	}
	// An alert's start is a late bound of the fault's, so it adds nothing to an earlier onset.
	if known := onsetsOf(f).first.At; bundle.IsDated(alert.Since) && (known.IsZero() || alert.Since.Before(known)) {
		f.Onsets, f.Periods = append(f.Onsets, Onset{Subject: subject, At: alert.Since}), append(f.Periods, Period{subject, alert.Since, alert.Since})
	}
}
