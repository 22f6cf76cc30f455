package errtext

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// Statement is what a program said in one go: a line, with the lines that continue it.
type Statement struct {
	Line
	// First and Last index the lines that it was made of.
	First, Last int
}

// mostContinuations bounds a list of errors; the first few say what kind they are.
const mostContinuations = 6

var (
	causedBy = sift.Lazy(`^\s*(?:Caused by:?|--->|\[cause\]:)\s*`)
	// Python prints the cause first, and this line between the two tracebacks.
	chained      = sift.Lazy(`^(?:The above exception was the direct cause|During handling of the above exception)`)
	announcement = sift.Lazy(`(?::|=<|\d validation errors? for \w+)$`)
	bullet       = sift.Lazy(`^\s*(?:[-*]|\d+:) +`)
)

// statements joins each error with its "Caused by:" lines, and with the lines that a final colon announces.
func statements(lines []string) []Statement {
	var all []Statement
	// open is the latest error, while only its stack frames have followed it.
	open, listing, cause := -1, false, ""
	for i, raw := range lines {
		raw = raw[len(stampPrefix().FindString(raw)):]
		line := Parse(raw)
		if open >= 0 {
			s := &all[open]
			if lead := causedBy().FindString(raw); lead != "" {
				s.Text, s.Last = strings.TrimSpace(strings.TrimRight(s.Text, ":. ")+": "+raw[len(lead):]), i
				continue
			}
			if chained().MatchString(raw) {
				cause = s.Text
				continue
			}
			if announces := announcement().MatchString(s.Text); i == s.Last+1 && (announces || listing) {
				if more, indented := continuation(raw, line); more != "" && (announces || indented) {
					s.extend(more, announces)
					s.Last, listing = i, indented
					continue
				}
			}
		}
		if line.Level == Fatal && cause != "" {
			line.Text, cause = join(line.Text, cause), ""
		}
		all = append(all, Statement{line, i, i})
		if line.Level >= Mention {
			open, listing = len(all)-1, false
		} else if line.Level != Noise {
			open = -1
		}
	}
	return all
}

// continuation returns what a line adds to the error before it, or "" if it is a message of its own.
func continuation(raw string, line Line) (text string, indented bool) {
	trimmed := strings.TrimSpace(raw)
	switch {
	case bullet().MatchString(line.Text):
		return bullet().ReplaceAllString(line.Text, ""), true
	case line.Text != trimmed, trimmed == ">", strings.HasPrefix(trimmed, "at "):
		return "", false
	case !strings.HasPrefix(raw, trimmed):
		return trimmed, true
	case line.Level == Noise:
		return "", false
	}
	return trimmed, false
}

func (s *Statement) extend(more string, announced bool) {
	switch {
	case announced:
		s.Text = join(strings.TrimSuffix(s.Text, " err=<"), more)
	case s.Last-s.First < mostContinuations:
		s.Text += "; " + more
	}
}

// Last returns the most meaningful error among the last lines of a program, oldest first. Each later
// line that says something counts against an error, so that one which the program outlived is passed over.
func Last(lines []string) (Statement, bool) {
	var best Statement
	bestScore, later := 0, 0
	for _, s := range slices.Backward(statements(lines)) {
		if s.Level == Noise {
			continue
		}
		if score := s.weight(later == 0) - later; score > bestScore {
			best, bestScore = s, score
		}
		later++
	}
	return best, bestScore > 0
}

// The weights are in lines: how many later ones an error of that level outlasts.
const (
	weightFatal   = 100
	weightError   = 50
	weightSuspect = 40
	weightWarning = 15
	weightVague   = 8
)

func (l Line) weight(last bool) int {
	switch {
	case l.Level < Mention:
		return 0
	case l.Vague():
		return weightVague
	case l.Level == Fatal:
		return weightFatal
	case l.Level == Error, l.Level == Suspect && last: // what main prints as it exits has no level
		return weightError
	case l.Level == Suspect:
		return weightSuspect
	}
	return weightWarning
}
