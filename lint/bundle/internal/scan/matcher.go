package scan

import (
	"slices"
	"sync"

	"github.com/bundlelint/bundlelint/internal/literals"
	"github.com/bundlelint/bundlelint/internal/redact"
)

// maxText bounds what is matched and kept of one line. Pull errors with several mirrors reach 3 KB.
const maxText = 6 << 10

// Rule is what a scan looks for.
type Rule struct {
	// Literals pick the lines that Match is asked about.
	Literals []string
	Searches func(medium string) bool
	Match    func(text string) (key string, ok bool)
	// Each keeps its matches apart.
	Each bool
}

// Matcher finds all rules in a line with one pass over it.
type Matcher struct {
	rules []Rule

	mu       sync.Mutex
	byMedium map[string]*Search
}

// Search holds the rules of one medium, so that the others cost nothing there.
type Search struct {
	index *literals.Index
	rules []Rule
	// users lists, for each literal, the indexes of the rules that have it.
	users [][]int
}

// Hit is the match, in one line, of the rule with that index.
type Hit struct {
	Rule      int
	Key, Text string
	rule      *Rule
}

// NewMatcher takes rules whose literals are not empty.
func NewMatcher(rules []Rule) *Matcher {
	return &Matcher{rules: rules, byMedium: map[string]*Search{}}
}

// In returns the search for a medium, which is built when first asked for.
func (m *Matcher) In(medium string) *Search {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.byMedium[medium] == nil {
		m.byMedium[medium] = newSearch(m.rules, medium)
	}
	return m.byMedium[medium]
}

func newSearch(rules []Rule, medium string) *Search {
	m := &Search{rules: rules}
	var texts []string
	literalIndex := map[string]int{}
	for user, rule := range rules {
		if !rule.Searches(medium) {
			continue
		}
		for _, literal := range rule.Literals {
			i, known := literalIndex[literal]
			if !known {
				i = len(texts)
				literalIndex[literal] = i
				texts, m.users = append(texts, literal), append(m.users, nil)
			}
			m.users[i] = append(m.users[i], user)
		}
	}
	m.index = literals.New(texts)
	return m
}

// MayMatch is false for a line in which Find would find nothing, and is quicker to say so.
func (m *Search) MayMatch(line string) bool { return m.index.In(literals.Bytes(line)) }

// Find appends the matches in line to hits.
func (m *Search) Find(hits []Hit, line []byte) []Hit {
	var foundArray [16]literals.Match
	found := m.index.Find(foundArray[:0], line)
	if len(found) == 0 {
		return hits
	}
	var text string
	var triedArray [16]int
	tried := triedArray[:0]
	for _, literal := range found {
		for _, i := range m.users[literal.Literal] {
			rule := &m.rules[i]
			if slices.Contains(tried, i) {
				continue
			}
			tried = append(tried, i)
			if text == "" || len(line) > maxText {
				start := max(0, min(literal.Start-maxText/2, len(line)-maxText))
				text = string(line[start:min(start+maxText, len(line))])
			}
			if key, ok := rule.Match(text); ok {
				hits = append(hits, Hit{i, key, text, rule})
			}
		}
	}
	return hits
}

// WithoutSecrets is for every hit that is kept. It matches again after redaction, since a capture can cut a
// secret from the name that tells of it. A rule that asks for the secret itself keeps its match.
func (hit Hit) WithoutSecrets() Hit {
	if clean := redact.Text(hit.Text); clean != hit.Text {
		if key, ok := hit.rule.Match(clean); ok {
			hit.Key, hit.Text = key, clean
		}
	}
	return hit
}
