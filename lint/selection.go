package lint

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// Validate reports a mistake in the checks, in the patterns that choose among them, or in the silences.
// Run calls it before it reads anything.
func (o *Options) Validate() error {
	if len(o.Checks) == 0 {
		return errors.New("no checks to run")
	}
	seen := map[string]bool{}
	for _, check := range o.Checks {
		if seen[check.ID] {
			return fmt.Errorf("two checks have the id %s", check.ID)
		}
		seen[check.ID] = true
	}
	if _, err := Select(o.Checks, o.Only...); err != nil {
		return fmt.Errorf("--only: %w", err)
	}
	if _, err := Select(o.Checks, o.Skip...); err != nil {
		return fmt.Errorf("--skip: %w", err)
	}
	if chosen, _ := o.choose(); len(chosen) == 0 {
		return errors.New("--skip leaves no check to run")
	}
	for _, silence := range o.Silences {
		if err := silence.Validate(o.Checks); err != nil {
			return fmt.Errorf("silence: %w", err)
		}
	}
	return o.Plan.validate()
}

// Select returns the checks whose id fits one of the patterns, such as "dns/*".
// A pattern that fits none is an error, which suggests what may have been meant.
func Select(checks []*Check, patterns ...string) ([]*Check, error) {
	for _, pattern := range patterns {
		if _, err := path.Match(pattern, ""); err != nil {
			return nil, fmt.Errorf("%q is not a valid pattern", pattern)
		}
		if slices.ContainsFunc(checks, func(c *Check) bool { return MatchID(pattern, c.ID) }) {
			continue
		}
		if guess := suggest(pattern, checks); guess != "" {
			return nil, fmt.Errorf("no check matches %q; did you mean %s?", pattern, guess)
		}
		return nil, fmt.Errorf("no check matches %q; `bundlelint checks` lists them", pattern)
	}
	return slices.DeleteFunc(slices.Clone(checks), func(c *Check) bool { return !matchAny(patterns, c.ID) }), nil
}

// MatchID reports whether a check's id fits a pattern such as "dns/*". A lone "*" fits all.
func MatchID(pattern, id string) bool {
	matched, _ := path.Match(pattern, id)
	return matched || pattern == "*"
}

func matchAny(patterns []string, id string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return MatchID(pattern, id) })
}

// choose parts the checks into those that run and those that Only and Skip leave out.
func (o *Options) choose() (chosen []*Check, leftOut []NotChecked) {
	for _, check := range o.Checks {
		switch {
		case len(o.Only) > 0 && !matchAny(o.Only, check.ID):
			leftOut = append(leftOut, NotChecked{check.ID, "left out by --only"})
		case matchAny(o.Skip, check.ID):
			leftOut = append(leftOut, NotChecked{check.ID, "left out by --skip"})
		default:
			chosen = append(chosen, check)
		}
	}
	return chosen, leftOut
}

// noteLeftOut keeps a report on some of the checks from passing for one on all.
func noteLeftOut(r *Report, leftOut []NotChecked) {
	if len(leftOut) == 0 {
		return
	}
	r.NotChecked = append(r.NotChecked, leftOut...)
	r.Cautions = append(r.Cautions, fmt.Sprintf("--only or --skip left out %d of %d checks, so this is not a full diagnosis.",
		len(leftOut), len(r.Checked)+len(r.NotChecked)))
}

// mistakesIn returns a caution for each flaw of a check that does not keep it from running, such as an effect that fits none of all.
func mistakesIn(check *Check, all []*Check) []string {
	mistakes := slices.Clone(check.Mistakes)
	for _, effect := range slices.Concat(check.Causes, check.SymptomOf) {
		if _, err := Select(all, effect.Check); err != nil {
			mistakes = append(mistakes, "causes: "+err.Error())
		}
	}
	for i, mistake := range mistakes {
		mistakes[i] = check.ID + " has a mistake: " + mistake
	}
	return mistakes
}

// suggest returns the id or the area's pattern that is nearest to a mistyped one, or "".
func suggest(typed string, checks []*Check) string {
	typed = strings.ToLower(typed)
	_, typedName, hasArea := strings.Cut(typed, "/")
	best, least := "", len(typed)/3+1
	consider := func(candidate string, cost int) {
		if cost < least {
			best, least = candidate, cost
		}
	}
	for _, check := range checks {
		area, name, _ := strings.Cut(check.ID, "/")
		consider(area+"/*", min(sift.EditDistance(typed, area+"/*"), sift.EditDistance(typed, area)))
		consider(check.ID, min(sift.EditDistance(typed, check.ID), sift.EditDistance(typed, name)))
		if hasArea && typedName == name || len(typed) > 3 && strings.Contains(check.ID, typed) {
			consider(check.ID, 1)
		}
	}
	return best
}
