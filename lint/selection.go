package lint

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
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
	return nil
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
		consider(area+"/*", min(editDistance(typed, area+"/*"), editDistance(typed, area)))
		consider(check.ID, min(editDistance(typed, check.ID), editDistance(typed, name)))
		if hasArea && typedName == name || len(typed) > 3 && strings.Contains(check.ID, typed) {
			consider(check.ID, 1)
		}
	}
	return best
}

// editDistance counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
func editDistance(a, b string) int {
	cost := make([][]int, len(a)+1)
	for i := range cost {
		cost[i] = make([]int, len(b)+1)
		for j := range cost[i] {
			switch {
			case i == 0 || j == 0:
				cost[i][j] = i + j
			case a[i-1] == b[j-1]:
				cost[i][j] = cost[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				cost[i][j] = 1 + min(cost[i-2][j-2], cost[i-1][j], cost[i][j-1])
			default:
				cost[i][j] = 1 + min(cost[i-1][j-1], cost[i-1][j], cost[i][j-1])
			}
		}
	}
	return cost[len(a)][len(b)]
}
