package node

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func selinuxDenial() finder.Finder {
	denials := &bundle.Pattern{
		Literals: []string{"avc:  denied"},
		Regexp:   `denied +\{ (?P<access>[^}]+) \}.* comm="(?P<program>[^"]*)".* (?:name|path)="(?P<file>[^"]+)".* tcontext=\w+:\w+:(?P<label>\w+).* permissive=0(?: trawcon="\w+:\w+:(?P<unknown>\w+))?`,
		In:       []bundle.Medium{bundle.InJournal, bundle.InSerialLog, bundle.InOtherLog},
	}
	return finder.Finder{
		ID: "node/selinux-denial", Patterns: []*bundle.Pattern{denials}, Captures: "access file label unknown path",
		Needs: []lint.Input{lint.NeedJournal("kernel", "audit")},
		Find: func(p *lint.Pass, report finder.Report) {
			var matches []finder.Match
			for _, denial := range sift.Where(p.Signals(denials), func(s *bundle.Signal) bool { return s.Host != nil && s.State != bundle.History }) {
				for _, log := range sift.Where(denial.Host.Logs, func(log *bundle.Log) bool { return log != denial.Log && log.Writer == bundle.Unhealthy }) {
					matches = append(matches, failureBy(denial, log)...)
				}
			}
			for _, group := range sift.Group(matches, func(m finder.Match) string { return m.Captures["file"] + " " + m.Captures["label"] }) {
				report(group...)
			}
		},
	}
}

var wholePath = sift.Finder(`(/[\w./@+-]+)`)

// failureBy returns a match if a failing program's log ends with a lack of permission for the file that was denied.
func failureBy(denial *bundle.Signal, log *bundle.Log) []finder.Match {
	file := denial.Capture("file")
	for _, line := range slices.Backward(log.Tail) {
		if !strings.Contains(line.Text, "ermission denied") || !strings.Contains(line.Text, file) {
			continue
		}
		m := finder.Match{
			Signal: finder.Times(log.Origin, denial), Standing: bundle.Lasting, Evidence: []bundle.Evidence{denial.Last, line},
			Captures: finder.Captures{"path": wholePath(line.Text)}, Severity: lint.Warning,
		}
		for _, name := range []string{"access", "file", "label", "unknown"} {
			m.Captures[name] = denial.Capture(name)
		}
		if essential(log.Unit) || log.Pod != "" && log.OfPlatform() {
			m.Severity = lint.Error
		}
		return []finder.Match{m}
	}
	return nil
}
