package bundle

import (
	"fmt"
	"slices"

	"github.com/bundlelint/bundlelint/lint/bundle/internal/scan"
)

// matcher finds the patterns, whose indexes are those of its rules.
type matcher struct {
	*scan.Matcher
	patterns []*Pattern
}

func newMatcher(patterns []*Pattern) (*matcher, error) {
	var distinct []*Pattern
	var rules []scan.Rule
	for _, p := range patterns {
		for ; p != nil && !slices.Contains(distinct, p); p = p.ClearedBy {
			if len(p.Literals) == 0 || slices.Contains(p.Literals, "") {
				return nil, p.Validate()
			}
			distinct, rules = append(distinct, p), append(rules, scan.Rule{Literals: p.Literals, Searches: p.searches, Match: p.tryMatch, Each: p.Each})
		}
	}
	return &matcher{scan.NewMatcher(rules), distinct}, nil
}

// searches lets a loose log stand in for any log, since nothing says what wrote it.
func (p *Pattern) searches(name string) bool {
	medium := Medium(name)
	if len(p.In) == 0 || slices.Contains(p.In, medium) {
		return true
	}
	return medium == InOtherLog && slices.ContainsFunc(p.In, func(in Medium) bool {
		return in == InJournal || in == InContainerLog || in == InSerialLog
	})
}

// tryMatch keeps a fault in a check's pattern from ending the pass. It is raised
// again when that check asks for its signals, and so reported against it.
func (p *Pattern) tryMatch(text string) (key string, ok bool) {
	defer func() {
		if cause := recover(); cause != nil {
			key, ok = brokenKey+fmt.Sprint(cause), true
		}
	}()
	return p.match(text)
}

const brokenKey = "\x00broken: "
