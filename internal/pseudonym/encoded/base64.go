package encoded

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
	"regexp"
	"strings"
)

const (
	// minBase64 is long enough that no word or digest decodes to text by chance.
	minBase64 = 16
	// minWrapped is the shortest line into which tools wrap base64.
	minWrapped  = 60
	maxInflated = 32 << 20
	// removed stands for what cannot be edited: a certificate that is cut short, or compressed binary data.
	removed = "REDACTED"
)

var inBase64 = func() (set [256]bool) {
	for _, c := range []byte("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/") {
		set[c] = true
	}
	return set
}()

type span struct{ start, end int }

func (p span) len() int { return p.end - p.start }

// nextRun returns the next run of base64 characters, with its padding, that has at least n of them.
func nextRun(s string, i, n int) (span, bool) {
	for i+n <= len(s) {
		last := i + n - 1
		for last >= i && inBase64[s[last]] {
			last--
		}
		if last >= i {
			i = last + 1
			continue
		}
		if i > 0 && s[i-1] == '\\' && s[i] != '/' { // the n of an escaped line break
			i++
			continue
		}
		end := i + n
		for end < len(s) && inBase64[s[end]] {
			end++
		}
		for padded := end; end < len(s) && s[end] == '=' && end < padded+2; {
			end++
		}
		return span{i, end}, true
	}
	return span{}, false
}

// unescaped appends the edits for s from a position on, where there are no percent escapes.
func (l layer) unescaped(edits []Edit, s string, from int) []Edit {
	for i := from; ; {
		run, ok := nextCandidate(s, i)
		if !ok {
			return l.plain(edits, s, from, len(s))
		}
		pieces, content := locate(s, run)
		if i = run.end; pieces != nil {
			edits = l.plain(edits, s, from, run.start)
			edits = l.recode(edits, s, pieces, content)
			from = pieces[len(pieces)-1].end
			i = from
		}
	}
}

// nextCandidate also takes a short run if a data URL says that it is base64.
func nextCandidate(s string, i int) (span, bool) {
	const announced = ";base64,"
	run, ok := nextRun(s, i, minBase64)
	passed := s[i:]
	if ok {
		passed = s[i:run.start]
	}
	if n := strings.Index(passed, announced); n >= 0 {
		return nextRun(s, i+n+len(announced), 1)
	}
	return run, ok
}

func decode(s string) []byte {
	s = strings.TrimRight(s, "=")
	if len(s)%4 == 1 {
		s = s[:len(s)-1]
	}
	plain, _ := base64.RawStdEncoding.DecodeString(s) // it holds only characters of the alphabet
	return plain
}

// locate returns the lines of the base64 that starts with first, and its content; nil if that is of no known form.
func locate(s string, first span) (pieces []span, content []byte) {
	var buffer [minBase64]byte
	n, _ := base64.RawStdEncoding.Decode(buffer[:], []byte(s[first.start:min(first.end, first.start+minBase64)]))
	head := buffer[:n]
	if size := derSize(head); size > 0 {
		pieces = linesOfSize(s, first, base64.StdEncoding.EncodedLen(size))
	} else if !bytes.HasPrefix(head, gzipMagic) && !isText(head) {
		return nil, nil
	}
	if pieces == nil {
		pieces = adjacentLines(s, first)
	}
	var joined strings.Builder
	for _, p := range pieces {
		joined.WriteString(s[p.start:p.end])
	}
	return pieces, decode(joined.String())
}

var gzipMagic = []byte("\x1f\x8b\x08")

func isText(head []byte) bool {
	for _, c := range head {
		if c > '~' || c < ' ' && c != '\n' && c != '\r' && c != '\t' {
			return false
		}
	}
	return len(head) > 0
}

// linesOfSize finds the lines of a certificate by their lengths, whatever a log has put between them.
func linesOfSize(s string, first span, size int) []span {
	const maxGap = 512
	pieces := []span{first}
	for size -= first.len(); size > 0; {
		want, last := min(size, first.len()), pieces[len(pieces)-1]
		near := s[:min(len(s), last.end+maxGap+want)]
		next, ok := nextRun(near, last.end, max(1, want-2))
		for ok && (next.len() != want || want < first.len() && !endsLine(s, next.end)) {
			next, ok = nextRun(near, next.end, max(1, want-2))
		}
		if !ok || first.len() < minWrapped {
			return nil
		}
		pieces, size = append(pieces, next), size-want
	}
	return pieces
}

func endsLine(s string, i int) bool {
	return i == len(s) || strings.IndexByte("\n\r\\\"'", s[i]) >= 0 || strings.HasPrefix(s[i:], " -----")
}

var lineBreak = regexp.MustCompile(`^(?:\r?\n|\\+n)(?:\s|\\+n)*`)

func adjacentLines(s string, first span) []span {
	pieces := []span{first}
	for last := first; last.len() == first.len() && last.len() >= minWrapped && last.len()%4 == 0 && s[last.end-1] != '='; {
		start := last.end + len(lineBreak.FindString(s[last.end:min(len(s), last.end+128)]))
		next, ok := nextRun(s[start:min(len(s), start+first.len()+1)], 0, 2)
		if last = (span{start, start + next.end}); !ok || next.start > 0 || next.len()%4 != 0 || !endsLine(s, last.end) {
			break
		}
		pieces = append(pieces, last)
	}
	return pieces
}

// recode spreads new content over as many lines as the old had.
func (l layer) recode(edits []Edit, s string, pieces []span, content []byte) []Edit {
	clean, ok := l.deeper().content(content)
	if ok && bytes.Equal(clean, content) {
		return edits
	}
	encoded := base64.StdEncoding.EncodeToString(clean)
	if only := pieces[0]; len(pieces) == 1 && only.len()%4 != 0 && s[only.end-1] != '=' {
		encoded = strings.TrimRight(encoded, "=")
	}
	groups := (len(encoded) + 3) / 4
	width := 4 * ((groups + len(pieces) - 1) / len(pieces))
	for i, p := range pieces {
		// Lines are of one width, except that enough is left for those to come.
		n := min(len(encoded), width, max(4, len(encoded)-4*(len(pieces)-1-i)))
		with := encoded[:n]
		if encoded = encoded[n:]; !ok {
			with = removed
		}
		edits = append(edits, Edit{p.start, p.end, with})
	}
	return edits
}

// content reports false for what may hold names but cannot be edited.
func (l layer) content(data []byte) ([]byte, bool) {
	switch {
	case derSize(data) > 0:
		return l.der(data)
	case !bytes.HasPrefix(data, gzipMagic):
		return []byte(l.rewrite(string(data))), true
	}
	zr, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return data, true
	}
	plain, _ := io.ReadAll(io.LimitReader(zr, maxInflated+1)) // what is cut short still gives up its beginning
	isBinary := bytes.IndexByte(plain, 0) >= 0 && !bytes.HasPrefix(plain, gzipMagic) && derSize(plain) == 0
	if isBinary || len(plain) > maxInflated || l.depth > maxDepth {
		return nil, false
	}
	clean, ok := l.deeper().content(plain)
	if !ok || bytes.Equal(clean, plain) {
		return data, ok
	}
	var out bytes.Buffer
	zw := gzip.NewWriter(&out)
	_, _ = zw.Write(clean) // a bytes.Buffer does not fail
	_ = zw.Close()
	return out.Bytes(), true
}
