package pseudonym

import (
	"iter"
	"regexp"
	"strings"
)

// minName is the shortest text that can be looked for.
const minName = 3

// dictionary finds many texts at once, in either case. A filter on four bytes spares most walks of the trie.
type dictionary[T any] struct {
	filter [1 << 14]bool
	roots  [256]int32
	nodes  []trieNode[T] // the first is unused, so that 0 means none
}

type trieNode[T any] struct {
	char        byte
	child, next int32
	value       *T
}

func filterSlot(window uint32) uint32 { return (window | 0x20202020) * 0x9E3779B1 >> 18 }

func lower(c byte) byte {
	if c >= 'A' && c <= 'Z' {
		return c | 0x20
	}
	return c
}

// add keeps the first value of a text.
func (d *dictionary[T]) add(text string, value *T) {
	if len(text) < minName {
		return
	}
	start := uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16
	for c := range uint32(256) {
		if len(text) == minName || c == uint32(text[minName]) {
			d.filter[filterSlot(start|c<<24)] = true
		}
	}
	if d.nodes == nil {
		d.nodes = make([]trieNode[T], 1)
	}
	if d.roots[lower(text[0])] == 0 {
		d.roots[lower(text[0])], d.nodes = int32(len(d.nodes)), append(d.nodes, trieNode[T]{})
	}
	at := d.roots[lower(text[0])]
	for _, c := range []byte(text[1:]) {
		child := d.child(at, c)
		if child == 0 {
			child = int32(len(d.nodes))
			d.nodes = append(d.nodes, trieNode[T]{char: lower(c), next: d.nodes[at].child})
			d.nodes[at].child = child
		}
		at = child
	}
	if d.nodes[at].value == nil {
		d.nodes[at].value = value
	}
}

func (d *dictionary[T]) child(at int32, c byte) int32 {
	for c, at = lower(c), d.nodes[at].child; at != 0 && d.nodes[at].char != c; {
		at = d.nodes[at].next
	}
	return at
}

type match[T any] struct {
	start, end int
	value      *T
}

// matches yields the longest match that fits at each place, from left to right and without overlap.
func (d *dictionary[T]) matches(s string, fits func(match[T]) bool) iter.Seq[match[T]] {
	return func(yield func(match[T]) bool) {
		for i := d.skip(s, 0); i < len(s); i = d.skip(s, i+1) {
			var longest match[T]
			for at, end := d.roots[lower(s[i])], i+1; at != 0; at, end = d.child(at, byteAt(s, end)), end+1 {
				if m := (match[T]{i, end, d.nodes[at].value}); m.value != nil && end <= len(s) && fits(m) {
					longest = m
				}
			}
			if longest.value == nil {
				continue
			}
			if i = longest.end - 1; !yield(longest) {
				return
			}
		}
	}
}

// skip returns the next place at which a text may start. The last few always may.
func (d *dictionary[T]) skip(s string, i int) int {
	if i+4 > len(s) {
		return i
	}
	filter, window := &d.filter, uint32(s[i])<<8|uint32(s[i+1])<<16|uint32(s[i+2])<<24
	for n, c := range []byte(s[i+3:]) {
		if window = window>>8 | uint32(c)<<24; filter[filterSlot(window)] {
			return i + n
		}
	}
	return len(s) - 3
}

// shapes finds a few short patterns of character classes at once, with a bit for each place in them (shift-and).
type shapes struct {
	allowed     [256]uint64
	first, last uint64
}

func newShapes(classes map[byte]string, patterns ...string) *shapes {
	var x shapes
	bit := uint64(1)
	for _, pattern := range patterns {
		x.first |= bit
		for _, class := range []byte(pattern) {
			for _, c := range []byte(classes[class]) {
				x.allowed[c] |= bit
			}
			bit <<= 1
		}
		x.last |= bit >> 1
	}
	return &x
}

// next returns the place of the last byte of the next match, or len(s).
func (x *shapes) next(s string, i int) int {
	state, first, last := uint64(0), x.first, x.last
	for n, c := range []byte(s[i:]) {
		if state = (state<<1 | first) & x.allowed[c]; state&last != 0 {
			return i + n
		}
	}
	return len(s)
}

// byteAt returns 0 outside s.
func byteAt(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
func isAlnum(c byte) bool  { return isDigit(c) || isLetter(c) }
func isHex(c byte) bool    { return isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'f' }

func isWord(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r > 'z' || !isLetter(byte(r)) })
}

func behind(s string, i, n int) string { return s[max(i-n, 0):i] }

func ahead(s string, i, n int) string { return s[i:min(i+n, len(s))] }

// escapeEnds matches an escape whose last character is a letter or digit: \n, \u003e, \x2d, #011, or a colour.
var escapeEnds = regexp.MustCompile(`(?:\\[nrtbf]|\\u[0-9a-fA-F]{4}|\\x[0-9a-fA-F]{2}|#0\d\d|\[[\d;]*m)$`)

func startsWord(s string, i int) bool {
	before := behind(s, i, 10)
	return !isAlnum(byteAt(s, i-1)) || strings.ContainsAny(before, `\#[`) && escapeEnds.MatchString(before)
}

// wordStart returns where the word that includes i starts, given the punctuation that it may hold.
func wordStart(s string, i int, punctuation string) int {
	start := i
	for start > 0 && (isAlnum(s[start-1]) || strings.IndexByte(punctuation, s[start-1]) >= 0) {
		start--
	}
	if c := byteAt(s, start-1); c == '\\' || c == '[' || c == '#' || c == ';' {
		for after := start + 1; after <= min(i, start+5); after++ {
			if isAlnum(s[after-1]) && startsWord(s, after) {
				return after
			}
		}
	}
	return start
}

// places yields each place of c in s. Where the loop's body has dealt with more, it sets *done.
func places(s string, c byte, done *int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < len(s); i = max(i+1, *done) {
			n := strings.IndexByte(s[i:], c)
			if i += n; n < 0 || !yield(i) {
				return
			}
		}
	}
}
