package browse

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Filter narrows a search or a timeline. The lists hold globs, of which one must fit.
type Filter struct {
	Hosts, Namespaces, Pods, Units []string
	// Since and Until are times, or durations before the bundle's end.
	Since, Until string
}

func (f Filter) isZero() bool {
	return len(f.Hosts)+len(f.Namespaces)+len(f.Pods)+len(f.Units)+len(f.Since)+len(f.Until) == 0
}

// origin is where a line or a moment comes from.
type origin struct{ host, namespace, pod, unit string }

// sieve is a filter at work on one bundle.
type sieve struct {
	hosts, namespaces, pods, units criterion
	since, until                   time.Time
}

// criterion remembers what it was offered, so that a misspelt name does not pass for an empty result.
type criterion struct {
	flag    string
	globs   []string
	offered map[string]bool
}

// Validate finds the mistakes that need no bundle.
func (f Filter) Validate() error {
	_, err := f.at(time.Now())
	return err
}

// at takes the end of the bundle.
func (f Filter) at(end time.Time) (*sieve, error) {
	units := slices.Clone(f.Units)
	for i, unit := range units {
		units[i] = strings.TrimSuffix(unit, ".service")
	}
	s := &sieve{
		hosts: criterion{"host", f.Hosts, map[string]bool{}}, namespaces: criterion{"namespace", f.Namespaces, map[string]bool{}},
		pods: criterion{"pod", f.Pods, map[string]bool{}}, units: criterion{"unit", units, map[string]bool{}},
	}
	for _, c := range s.criteria() {
		if err := validateGlobs(c.flag, c.globs); err != nil {
			return nil, err
		}
	}
	var err error
	if s.since, err = parseTime("since", f.Since, end); err != nil {
		return nil, err
	}
	s.until, err = parseTime("until", f.Until, end)
	return s, err
}

func validateGlobs(flag string, globs []string) error {
	for _, glob := range globs {
		if _, err := path.Match(glob, ""); err != nil {
			return fmt.Errorf("--%s %q: %w", flag, glob, err)
		}
	}
	return nil
}

func parseTime(flag, text string, end time.Time) (time.Time, error) {
	if text = strings.TrimSuffix(strings.TrimSpace(text), " UTC"); text == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{time.RFC3339, time.DateTime, "2006-01-02T15:04:05", "2006-01-02 15:04", "2006-01-02T15:04", time.DateOnly} {
		if at, err := time.Parse(layout, text); err == nil {
			return at, nil
		}
	}
	back, err := time.ParseDuration(text)
	switch {
	case err != nil:
		return time.Time{}, fmt.Errorf("--%s %q: expected a time such as 2024-05-01T10:00:00Z or '2024-05-01 10:00' (UTC), or a duration before the bundle's end, such as 30m", flag, text)
	case !bundle.IsDated(end):
		return time.Time{}, fmt.Errorf("--%s %s: nothing in the bundle says when it ends", flag, text)
	}
	return end.Add(-back.Abs()), nil
}

func (s *sieve) criteria() []criterion { return []criterion{s.hosts, s.namespaces, s.pods, s.units} }

func (s *sieve) admits(o origin) bool {
	// Each is asked, so that each learns the name.
	return !slices.Contains([]bool{s.hosts.admits(o.host), s.namespaces.admits(o.namespace), s.pods.admits(o.pod), s.units.admits(o.unit)}, false)
}

func (s *sieve) timed() bool { return !s.since.IsZero() || !s.until.IsZero() }

func (s *sieve) covers(at time.Time) bool {
	return !s.timed() || bundle.IsDated(at) && !at.Before(s.since) && (s.until.IsZero() || !at.After(s.until))
}

func (c criterion) admits(name string) bool {
	if len(c.globs) == 0 || name == "" {
		return len(c.globs) == 0
	}
	c.offered[name] = true
	return slices.ContainsFunc(c.globs, func(glob string) bool { return c.fits(glob, name) })
}

func (c criterion) fits(glob, name string) bool {
	short, _, _ := strings.Cut(name, ".")
	return fitsAny([]string{glob}, name) || c.flag == "host" && fitsAny([]string{glob}, short)
}

func fitsAny(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { ok, _ := path.Match(glob, name); return ok })
}

// unmatched names a glob that nothing offered has fitted.
func (s *sieve) unmatched() error {
	for _, c := range s.criteria() {
		names := slices.Sorted(maps.Keys(c.offered))
		for _, glob := range c.globs {
			if slices.ContainsFunc(names, func(name string) bool { return c.fits(glob, name) }) {
				continue
			}
			hint := ""
			if slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, glob) }) {
				hint = "; did you mean '" + glob + "*'?"
			} else if near := sift.Nearest(glob, names); near != "" {
				hint = "; did you mean " + near + "?"
			}
			return fmt.Errorf("--%s %s: the bundle has nothing of such a %s%s", c.flag, glob, c.flag, hint)
		}
	}
	return nil
}
