package bootstrap

import (
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	// The installer's last wait comes after the cluster's version is complete, so its lines must count although the cluster is installed.
	notStable = &bundle.Pattern{
		Literals: []string{"cluster operators were not stable"}, Regexp: `were not stable: \[(?P<operators>[^\]]*)\]`, In: []bundle.Medium{bundle.InInstallerLog},
	}
	progressing = &bundle.Pattern{
		Literals: []string{" is Progressing=True"}, Regexp: `Cluster Operator (?P<operator>\S+) is Progressing=True`, In: notStable.In,
	}
	installComplete = &bundle.Pattern{Literals: []string{"Install complete!", "All cluster operators have completed progressing"}, In: notStable.In}
	progressMessage = sift.Finder(`Message=(.*)`)
)

// unstableOperators returns those for which the installer gave up, unless a later run or their objects show that they have settled.
func unstableOperators(b *bundle.Bundle) (matches []finder.Match) {
	for _, verdict := range b.Signals(notStable) {
		if slices.ContainsFunc(b.Signals(installComplete), func(s *bundle.Signal) bool { return s.Last.Line > verdict.Last.Line }) {
			continue
		}
		for name := range strings.FieldsFuncSeq(verdict.Capture("operators"), func(r rune) bool { return r == ',' || r == ' ' }) {
			why, said, settled := progressOf(b, name, verdict.Last.Time)
			if !settled {
				matches = append(matches, finder.Match{
					Part: lint.Operator(name), Subjects: []lint.Subject{lint.Operator(name)}, Text: why, Standing: bundle.Lasting,
					Evidence: []bundle.Evidence{said, verdict.Last}, Captures: finder.Captures{"stop": "unstable", "unstable": name, "why": errtext.Clue(why)},
				})
			}
		}
	}
	return matches
}

func progressOf(b *bundle.Bundle, name string, gaveUp time.Time) (why string, said bundle.Evidence, settled bool) {
	if operator := b.Object(bundle.KindClusterOperator, "", name); operator != nil {
		c := operator.Condition("Progressing")
		return c.Message, operator.CiteCondition(c), c.Status != "True" || bundle.IsDated(gaveUp) && c.Since.After(gaveUp)
	}
	for _, s := range b.Signals(progressing) {
		if s.Capture("operator") == name {
			why, said = progressMessage(errtext.Text(s.Last.Text)), s.Last
		}
	}
	return why, said, false
}
