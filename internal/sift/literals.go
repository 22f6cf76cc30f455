package sift

import (
	"regexp/syntax"
	"slices"
)

// RequiredLiterals returns texts of which every match holds one, as long as can be found.
func RequiredLiterals(e *syntax.Regexp) []string {
	var literals []string
	switch e.Op {
	case syntax.OpLiteral:
		if e.Flags&syntax.FoldCase == 0 {
			return []string{string(e.Rune)}
		}
	case syntax.OpCapture, syntax.OpPlus, syntax.OpConcat:
		for _, part := range e.Sub {
			if candidates := RequiredLiterals(part); Shortest(candidates) > Shortest(literals) {
				literals = candidates
			}
		}
	case syntax.OpAlternate:
		for _, branch := range e.Sub {
			candidates := RequiredLiterals(branch)
			if len(candidates) == 0 {
				return nil
			}
			literals = append(literals, candidates...)
		}
	}
	return literals
}

// Shortest returns the length of the shortest text, or 0.
func Shortest(texts []string) int {
	if len(texts) == 0 {
		return 0
	}
	return len(slices.MinFunc(texts, func(a, b string) int { return len(a) - len(b) }))
}
