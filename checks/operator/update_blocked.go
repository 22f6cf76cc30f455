package operator

import (
	"cmp"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func updateBlocked() finder.Finder {
	return finder.Finder{
		ID:       "operator/update-blocked",
		Needs:    []lint.Input{lint.NeedObjects(bundle.KindClusterVersion)},
		Captures: "age",
		Find: func(p *lint.Pass, report finder.Report) {
			for _, version := range p.Objects(bundle.KindClusterVersion) {
				report(blockageOf(p.Bundle, version)...)
			}
		},
	}
}

// blockageOf returns the first of the version's conditions that has been bad for too long, and what its progress waits for.
func blockageOf(b *bundle.Bundle, version *bundle.Object) []finder.Match {
	// The first covers the download of a release, and the second is about twice what the control plane's update takes.
	const acceptPatience, updatePatience = 5 * time.Minute, 3 * time.Hour
	progressing := version.Condition("Progressing")
	matchOf := func(c bundle.Condition, since time.Time, standing bundle.Standing) finder.Match {
		return finder.Match{
			Signal: finder.Since(b, bundle.Origin{Object: version, Condition: c}, since), Standing: standing,
			Text: cmp.Or(c.Message, c.Reason), Evidence: []bundle.Evidence{version.CiteCondition(c)},
		}
	}
	for _, bad := range []struct {
		condition, status string
		patience          time.Duration
	}{{"ReleaseAccepted", "False", acceptPatience}, {"Invalid", "True", acceptPatience}, {"Failing", "True", patience}} {
		c := version.Condition(bad.condition)
		if standing := b.JudgeState(nil, c.Since, bad.patience); c.Status == bad.status && standing.Counts() {
			matches := []finder.Match{matchOf(c, c.Since, standing)}
			if progressing.Status == "True" && progressing.Message != "" {
				matches = append(matches, matchOf(progressing, time.Time{}, standing))
			}
			return matches
		}
	}
	// Progressing is no fault of itself, so an unknown age does not count.
	if age, _ := b.Age(b.Change.Since); age >= updatePatience {
		m := matchOf(progressing, time.Time{}, bundle.Unproven) // it may have got stuck at any time since it began
		m.Captures = finder.Captures{"age": phrase.Duration(age)}
		return []finder.Match{m}
	}
	return nil
}

// changingSoundly reports whether an install or update is under way, and nothing blocks it.
func changingSoundly(b *bundle.Bundle) bool {
	blocked := func(version *bundle.Object) bool { return len(blockageOf(b, version)) > 0 }
	return b.Change.Kind != "" && !slices.ContainsFunc(b.Objects(bundle.KindClusterVersion), blocked)
}
