// Package encoded edits text together with what is encoded in it: percent escapes, base64, gzip and certificates.
package encoded

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
)

// An Edit replaces the bytes from Start up to End.
type Edit struct {
	Start, End int
	With       string
}

// A Finder returns the edits for a piece of plain text, in any order. Of two that overlap, the first and longest counts.
type Finder func(text string) []Edit

// maxDepth is more than redaction lets through.
const maxDepth = 12

// Rewrite applies find to s and to all that can be decoded from s, and encodes again what it changed. Lines stay in their places.
func Rewrite(s string, find Finder) string { return layer{find: find}.rewrite(s) }

type layer struct {
	find  Finder
	depth int
}

func (l layer) deeper() layer { return layer{l.find, l.depth + 1} }

func (l layer) rewrite(s string) string {
	edits := l.edits(s)
	if len(edits) == 0 {
		return s
	}
	var out strings.Builder
	out.Grow(len(s) + len(s)/16)
	from := 0
	for _, e := range edits {
		out.WriteString(s[from:e.Start])
		out.WriteString(e.With)
		from = e.End
	}
	out.WriteString(s[from:])
	return out.String()
}

// edits are in order and do not overlap.
func (l layer) edits(s string) (edits []Edit) {
	if l.depth > maxDepth {
		return l.plain(nil, s, 0, len(s))
	}
	from := 0
	for {
		start, end := nextPercentWord(s, from)
		edits = l.unescaped(edits, s[:start], from)
		if start == len(s) {
			return edits
		}
		edits, from = l.percentWord(edits, s[start:end], start), end
	}
}

// plain appends the edits for s[from:to].
func (l layer) plain(edits []Edit, s string, from, to int) []Edit {
	found := l.find(s[from:to])
	slices.SortFunc(found, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	done := 0
	for _, e := range found {
		if e.Start < done {
			continue
		}
		if done = e.End; e.With != s[from+e.Start:from+e.End] {
			edits = append(edits, Edit{from + e.Start, from + e.End, e.With})
		}
	}
	return edits
}

func isEscape(s string, i int) bool {
	return s[i] == '%' && i+2 < len(s) && isHex(s[i+1]) && isHex(s[i+2])
}

func isHex(c byte) bool { return c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'f' }

func inURL(c byte) bool { return c > ' ' && c != '"' && c != '\\' && c != '<' && c != '>' }

// nextPercentWord returns the bounds of the next word with an escape, or len(s).
func nextPercentWord(s string, from int) (start, end int) {
	for i := from; ; i++ {
		n := strings.IndexByte(s[i:], '%')
		if n < 0 {
			return len(s), len(s)
		}
		if i += n; !isEscape(s, i) {
			continue
		}
		for start = i; start > from && inURL(s[start-1]); {
			start--
		}
		for end = i; end < len(s) && inURL(s[end]); {
			end++
		}
		if start > 0 && s[start-1] == '\\' && start < i {
			start++
		}
		return start, end
	}
}

// percentWord leaves all that it does not edit as it was written.
func (l layer) percentWord(edits []Edit, word string, offset int) []Edit {
	plain := make([]byte, 0, len(word))
	var wasEscaped [256]bool
	for i := 0; i < len(word); i++ {
		if !isEscape(word, i) {
			plain = append(plain, word[i])
			continue
		}
		plain, _ = hex.AppendDecode(plain, []byte(word[i+1:i+3])) // isEscape has checked it
		wasEscaped[plain[len(plain)-1]], i = true, i+2
	}
	written, decoded := 0, 0
	placeOf := func(position int) int {
		for ; decoded < position; decoded++ {
			if isEscape(word, written) {
				written += 2
			}
			written++
		}
		return offset + written
	}
	for _, e := range l.deeper().edits(string(plain)) {
		start, end := placeOf(e.Start), placeOf(e.End)
		var with strings.Builder
		for _, c := range []byte(e.With) {
			if !inURL(c) && c != '\\' || wasEscaped[c] && !strings.Contains(word[start-offset:end-offset], string(c)) {
				fmt.Fprintf(&with, "%%%02X", c)
			} else {
				with.WriteByte(c)
			}
		}
		edits = append(edits, Edit{start, end, with.String()})
	}
	return edits
}
