package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// ErrorKind is the error lines that differ only in numbers, ids and addresses.
type ErrorKind struct {
	// Source is one of the containers or units that wrote them.
	Source string `json:"source"`
	Count  int    `json:"count"`
	// Evidence is the last of them.
	Evidence bundle.Evidence `json:"evidence"`
}

const maxErrorKinds = 50

func errorLines() *bundle.Pattern {
	return &bundle.Pattern{
		// klog marks an error with E and the month.
		Literals: []string{"rror", "ERRO", "ailed", "ailure", "atal", "FATA", "panic", "annot", "nable to", "refused", "denied", "nvalid", "Exception", "E0", "E1"},
		In:       []bundle.Medium{bundle.InJournal, bundle.InContainerLog, bundle.InInstallerLog},
		Key:      kindOfError,
	}
}

func kindOfError(text string) (kind string, isError bool) {
	if len(text) > 5 && text[0] == 'I' && strings.Trim(text[1:5], "0123456789") == "" { // most lines are klog's information
		return "", false
	}
	if line := errtext.Parse(text); line.Level >= errtext.Suspect {
		return errtext.Fingerprint(line.Text), true
	}
	return "", false
}

// compareErrors counts a kind as new only if it also began after the old bundle was collected, since that keeps few kinds for each log.
func (c *comparison) compareErrors() {
	if len(c.before.facts.Logs) == 0 || len(c.after.facts.Logs) == 0 {
		for _, side := range []*Side{c.before, c.after} {
			if len(side.facts.Logs) == 0 && len(c.before.facts.Logs)+len(c.after.facts.Logs) > 0 {
				c.missing("logs", side)
			}
		}
		return
	}
	seen := map[string]bool{}
	for _, s := range c.before.facts.Signals(c.before.errors) {
		seen[c.before.kindOf(s)] = true
	}
	signals := c.after.facts.Signals(c.after.errors)
	inOrder := c.SameCluster && c.New.CollectedAt.After(c.Old.CollectedAt)
	for _, s := range signals {
		if inOrder && bundle.IsDated(s.First.Time) && s.First.Time.Before(c.Old.CollectedAt) {
			seen[c.after.kindOf(s)] = true
		}
	}
	for _, alike := range sift.Group(sift.Where(signals, func(s *bundle.Signal) bool { return !seen[c.after.kindOf(s)] }), c.after.kindOf) {
		last := slices.MaxFunc(alike, func(a, b *bundle.Signal) int { return a.Last.Time.Compare(b.Last.Time) })
		kind := ErrorKind{Source: sourceOf(last), Evidence: last.Last}
		for _, s := range alike {
			kind.Count += s.Count
		}
		// Any two stretches of a sound cluster's logs differ in errors that came once.
		if kind.Count > 1 || last.State == bundle.Failing && last.Log != nil && last.Log.Writer == bundle.Unhealthy {
			kind.Evidence.Text = errtext.Text(kind.Evidence.Text)
			c.NewErrors = append(c.NewErrors, kind)
		}
	}
	slices.SortStableFunc(c.NewErrors, func(a, b ErrorKind) int { return b.Count - a.Count })
	c.MoreErrors = max(len(c.NewErrors)-maxErrorKinds, 0)
	c.NewErrors = c.NewErrors[:len(c.NewErrors)-c.MoreErrors]
}

// kindOf also masks the writer's host and the cluster's domain, which a fingerprint keeps.
func (s *Side) kindOf(signal *bundle.Signal) string {
	kind := signal.Key
	if domain := s.facts.Cluster.Domain; domain != "" {
		kind = strings.ReplaceAll(kind, errtext.Fingerprint(domain), "#")
	}
	if signal.Host != nil && strings.ContainsAny(signal.Host.Name, "-.") {
		kind = strings.ReplaceAll(kind, errtext.Fingerprint(signal.Host.Name), "#")
	}
	return kind
}

func sourceOf(s *bundle.Signal) string {
	switch {
	case s.Pod != "":
		return strings.TrimSuffix(s.Namespace+"/"+s.Pod+"/"+s.Container, "/")
	case s.Host != nil:
		return cmp.Or(s.Unit, "a log") + " on " + s.Host.Label()
	}
	return cmp.Or(s.Unit, s.Last.Path)
}
