package browse

import (
	"bytes"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/excerpt"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/internal/textfile"
)

// Pattern says which lines are wanted, as grep's flags of the same names do.
type Pattern struct {
	Expressions                           []string
	Fixed, IgnoreCase, Word, Line, Invert bool
}

// matcher finds the lines of a Pattern.
type matcher struct {
	*regexp.Regexp
	invert, ignoreCase bool
	// literals, of which every match holds one, let most lines be passed over unseen.
	literals [][]byte
	lowered  []byte
}

func (p Pattern) compile() (*matcher, error) {
	var branches []string
	for text := range strings.SplitSeq(strings.Join(p.Expressions, "\n"), "\n") {
		if p.Fixed {
			text = regexp.QuoteMeta(text)
		} else if _, err := syntax.Parse(text, syntax.Perl); err != nil {
			return nil, fmt.Errorf("%w; -F takes the text as it is", err)
		}
		branches = append(branches, "(?:"+text+")")
	}
	expression := "(" + strings.Join(branches, "|") + ")"
	parsed, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return nil, err
	}
	m := &matcher{invert: p.Invert, ignoreCase: p.IgnoreCase}
	literals := sift.RequiredLiterals(parsed)
	if p.Invert || p.IgnoreCase && strings.ContainsFunc(strings.Join(literals, ""), func(r rune) bool { return r > '~' }) {
		literals = nil
	}
	for _, literal := range literals {
		m.literals = append(m.literals, slices.Clone(m.lower([]byte(literal))))
	}
	switch {
	case p.Line:
		expression = "^" + expression + "$"
	case p.Word:
		expression = `(?:^|\W)` + expression + `(?:\W|$)`
	}
	if p.IgnoreCase {
		expression = "(?i)" + expression
	}
	m.Regexp, err = regexp.Compile(expression)
	return m, err
}

// lower keeps every byte in its place, which bytes.ToLower does not.
func (m *matcher) lower(text []byte) []byte {
	if !m.ignoreCase {
		return text
	}
	m.lowered = append(m.lowered[:0], text...)
	for i, c := range m.lowered {
		if c-'A' <= 'Z'-'A' {
			m.lowered[i] = c + 'a' - 'A'
		}
	}
	return m.lowered
}

// lines returns the starts of the wanted lines in text.
func (m *matcher) lines(text []byte) []int {
	// A colour code inside a phrase would hide it from the literals.
	coloured := bytes.IndexByte(text, 0x1b) >= 0
	var starts []int
	if len(m.literals) == 0 || coloured {
		for at := 0; at < len(text); at = excerpt.LineEnd(text, at) {
			starts = append(starts, at)
		}
	} else {
		starts = holding(m.lower(text), m.literals)
	}
	return slices.DeleteFunc(starts, func(start int) bool {
		line := bytes.TrimSuffix(text[start:excerpt.LineEnd(text, start)], []byte("\n"))
		if coloured {
			line = textfile.StripEscapes(line)
		}
		return m.Match(line) == m.invert
	})
}

func holding(text []byte, literals [][]byte) (starts []int) {
	for _, literal := range literals {
		for at := 0; at < len(text); {
			n := bytes.Index(text[at:], literal)
			if n < 0 {
				break
			}
			starts, at = append(starts, excerpt.LineStart(text, at+n)), excerpt.LineEnd(text, at+n)
		}
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}

// parts returns the start and end of each match in a line, without the characters that bound a word.
func (m *matcher) parts(line string) (parts [][]int) {
	for _, groups := range m.FindAllStringSubmatchIndex(line, -1) {
		if groups[3] > groups[2] {
			parts = append(parts, groups[2:4])
		}
	}
	return parts
}
