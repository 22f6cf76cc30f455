package sift

import (
	"regexp"
	"sync"
	"sync/atomic"
)

// Regexp answers as Go's does. That takes tens of microseconds for a line and a long list of words,
// so an expression that is used much gets an automaton, and Go's is asked only where it matches.
type Regexp struct {
	*regexp.Regexp
	unaided   atomic.Int64
	automaton func() *automaton
}

// unaidedBytes is how much text an expression reads before an automaton pays.
const unaidedBytes = 4 << 10

// Compile is that of package regexp.
func Compile(expression string) (*Regexp, error) {
	compiled, err := regexp.Compile(expression)
	if err != nil {
		return nil, err
	}
	return &Regexp{Regexp: compiled, automaton: sync.OnceValue(func() *automaton { return newAutomaton(expression) })}, nil
}

// Lazy compiles an expression on first use: most are never needed for a given bundle.
func Lazy(expression string) func() *Regexp {
	return sync.OnceValue(func() *Regexp {
		compiled, err := Compile(expression)
		if err != nil {
			panic(err)
		}
		return compiled
	})
}

// Finder returns a function that gives the first group of the expression that matched, or "".
func Finder(expression string) func(text string) string {
	compiled := Lazy(expression)
	return func(text string) string {
		for i, group := range compiled().FindStringSubmatch(text) {
			if i > 0 && group != "" {
				return group
			}
		}
		return ""
	}
}

func (r *Regexp) decide(text string) (matched, known bool) {
	if r.unaided.Load() < unaidedBytes && r.unaided.Add(int64(len(text))+1) < unaidedBytes {
		return false, false
	}
	return r.automaton().matches(text)
}

func (r *Regexp) refuses(text string) bool {
	matched, known := r.decide(text)
	return known && !matched
}

// MatchString is that of package regexp.
func (r *Regexp) MatchString(text string) bool {
	if matched, known := r.decide(text); known {
		return matched
	}
	return r.Regexp.MatchString(text)
}

// FindString is that of package regexp.
func (r *Regexp) FindString(text string) string {
	if r.refuses(text) {
		return ""
	}
	return r.Regexp.FindString(text)
}

// FindStringSubmatch is that of package regexp.
func (r *Regexp) FindStringSubmatch(text string) []string {
	if r.refuses(text) {
		return nil
	}
	return r.Regexp.FindStringSubmatch(text)
}

// ReplaceAllString is that of package regexp.
func (r *Regexp) ReplaceAllString(text, replacement string) string {
	if r.refuses(text) {
		return text
	}
	return r.Regexp.ReplaceAllString(text, replacement)
}
