package redact

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// quote is a quotation mark and the backslashes before it: 0 in plain text,
// then 1, 3, 7 as the text is quoted again. The zero value is no quote.
type quote struct {
	mark    byte
	escapes int
}

// quoteAt returns the quote at i, if any, and where the text after it starts.
func quoteAt(s string, i int) (quote, int) {
	end := backslashChars.end(s, i)
	if c := byteAt(s, end); c == '"' || c == '\'' {
		return quote{c, end - i}, end + 1
	}
	return quote{}, i
}

func (q quote) String() string { return strings.Repeat(`\`, q.escapes) + string(q.mark) }

// closing returns where the text that q opened at i ends: len(s) if it never does.
func (q quote) closing(s string, i int) int {
	period := 2*q.escapes + 2
	for start := i; i < len(s); i++ {
		if s[i] != q.mark {
			continue
		}
		if q.mark == '\'' && byteAt(s, i+1) == '\'' {
			i++
			continue
		}
		if escapes := (i - backslashChars.start(s, i, start)) % period; escapes != period-1 {
			return i - escapes
		}
	}
	return len(s)
}

// valueAt removes the value that starts at i, quoted or not.
func (sc *scanner) valueAt(a assignment, i int) {
	s := sc.s
	if a.secrecy == header || a.secrecy == secret {
		if rest := ahead(s, i, 16); strings.HasPrefix(rest, "[]string{") {
			i += len("[]string{")
		} else if hasAnyPrefix(rest, `["`, `[\"`) || a.secrecy == header && strings.HasPrefix(rest, "[") {
			i++
		}
	}
	q, start := quoteAt(s, i)
	if q.mark == 0 {
		sc.bareValue(a, i)
		return
	}
	if a.quote.mark == 0 && !a.ownLine && (start == len(s) || oneOf(s[start], " ,}]")) {
		return // the quote ends a message: msg="no token: " level=info
	}
	end := q.closing(s, start)
	if a.prose && a.secrecy == unlessNamed && !looksRandom(s[start:end]) {
		return
	}
	if sc.value(a, start, end); end == len(s) && a.ownLine && a.secrecy == secret {
		sc.yaml = blockUnder(s, a.start, q.mark)
	}
}

// escapedBlock finds the first line of a YAML block scalar within a quoted text.
var escapedBlock = sift.Lazy(`^[|>][-+]?\\+n +([^\\"]+)`)

func (sc *scanner) bareValue(a assignment, i int) {
	s := sc.s
	if a.escaped && a.secrecy == secret && oneOf(byteAt(s, i), "|>") {
		if m := escapedBlock().FindStringSubmatchIndex(ahead(s, i, 4096)); m != nil {
			sc.value(a, i+m[2], i+m[3])
			return
		}
	}
	if rest := s[i:]; len(rest) <= 3 && strings.Trim(rest, "|>+-2468") == "" {
		if a.secrecy == secret && (a.ownLine || rest != "") {
			sc.yaml = blockUnder(s, a.start, 0)
			sc.yaml.mayBeMapping = rest == ""
		}
		return
	}
	if end := tokenChars.end(s, i+1); a.secrecy == secret && oneOf(s[i], "[{") && oneOf(byteAt(s, end), "]}") && !isWords(s[i+1:end]) {
		sc.value(a, i+1, end)
		return
	}
	if a.opensStructure(ahead(s, i, 128)) {
		return
	}
	if a.name == "passwd" && hasAnyPrefix(s[i:], "files ", "sss ", "compat ") { // nsswitch.conf
		return
	}
	// Only a value that is going to be removed is read to its end, or a line of many names would take quadratic time.
	const sample = 512
	end := a.bareEnd(s[:min(len(s), i+sample)], i)
	if len(s) > i+sample && a.secrecy.covers(s[i:end]) {
		end = a.bareEnd(s, i)
	}
	value := s[i:end]
	switch {
	case a.secrecy == header && (!a.prose || a.name[0] != 'a' || !isWords(value)):
		sc.value(a, i, headerEnd(s, i, a.name))
	case a.quote.mark == '"' && !a.ownLine || a.quote.mark == '"' && digitChars.all(strings.TrimSuffix(value, ",")):
		// JSON, or a quoted name in a sentence.
		if end = digitChars.end(s, i); end-i > 3 && a.secrecy == secret && !nameChars[byteAt(s, end)] {
			sc.replace(i, end, a.quote.String()+marker+a.quote.String())
		} else if byteAt(s, end) != ',' && looksRandom(value) {
			sc.value(a, i, i+len(value))
		}
	case a.prose && a.readsAsProse(value, s[end:]), a.ownLine && a.isWrappedError(value):
	default:
		sc.value(a, i, end)
	}
}

// opensStructure reports a list, a map or a Go value, whose own names decide.
func (a assignment) opensStructure(rest string) bool {
	if oneOf(rest[0], "{[") {
		return a.secrecy != secret || a.quote.mark != 0 || !a.ownLine || strings.ContainsAny(rest, ":, ") || len(rest) == 1
	}
	return hasAnyPrefix(rest, "map[", "(*") || rest[0] == '&' && byteAt(rest, nameChars.end(rest, 1)) == '{'
}

// bareEnd returns where an unquoted value ends. A password may hold any
// character, so punctuation ends it only where the context uses that punctuation.
func (a assignment) bareEnd(s string, i int) int {
	spaced := blankChars[byteAt(s, i-1)]
	if a.ownLine && spaced && a.secrecy == secret {
		end := len(s)
		if a.escaped {
			end = escapedLineEnd(s, i)
		}
		return max(i, len(strings.TrimRight(s[:end], " \t")))
	}
	stops := ""
	switch byteAt(s, a.start-1) {
	case ';':
		stops = ";"
	case ',', '{':
		stops = ",}"
	}
	end := i
	for end < len(s) && !oneOf(s[end], stops) && (wordChars[s[end]] || isInsideWord(s, end) && end > i) {
		end++
	}
	if end > i && isPlaceholder(s[i:end]) {
		return end
	}
	if a.secrecy == ifRandom {
		return i + len(strings.TrimRight(s[i:end], ",;)]}>:.!"))
	}
	return i + len(strings.TrimRight(s[i:end], ",;)]}"))
}

// escapedLineEnd returns where a line within a quoted text ends.
func escapedLineEnd(s string, start int) int {
	for i := start; i < len(s); i++ {
		if s[i] == '"' || oneOf(s[i], "nr") && s[i-1] == '\\' {
			return backslashChars.start(s, i, start)
		}
	}
	return len(s)
}

// isInsideWord reports a quote or backslash that neither closes nor escapes anything.
func isInsideWord(s string, i int) bool {
	next := byteAt(s, i+1)
	return !blankChars[s[i]] && alnumChars[next] && (s[i] != '\\' || !oneOf(next, "nrt"))
}

// readsAsProse tells "get token: connection refused" from "token: 8f3a".
func (a assignment) readsAsProse(word, rest string) bool {
	if looksRandom(word) {
		return a.name == "key" && hexChars.all(word) // a fingerprint, as in the kernel's "signing key: 0a1b"
	}
	if a.secrecy != secret || strings.HasSuffix(word, ":") || strings.Contains(word, "://") || isProseWord(word) {
		return true
	}
	if envChars.all(a.name) {
		return false
	}
	goesOn := len(rest) > 1 && (rest[0] == ' ' && rest[1] != ' ' || rest[0] == ',' && !strings.Contains(ahead(rest, 0, 32), ":"))
	isStatus := len(word) <= 4 && envChars.all(word) // 401, EOF, POST
	isReason := isWords(word) && hasAnySuffix(word, "Error", "Exception", "Failed", "Failure", "Exceeded", "Denied", "Expired", "Found")
	return isStatus || isReason || goesOn && (len(word) < 4 || isWords(word) && strings.Count(word, "-") < 2)
}

// isWrappedError reports a message that was folded so that a line starts with
// "token: ". Only a password can have spaces in it.
func (a assignment) isWrappedError(value string) bool {
	word, rest, _ := strings.Cut(value, " ")
	if rest == "" || isScheme(word) || rest[0] == '#' {
		return false
	}
	if strings.Contains(strings.ToLower(a.name), "pass") {
		return strings.HasSuffix(word, ":") && isProseWord(word)
	}
	return !envChars.all(a.name) && a.readsAsProse(word, value[len(word):])
}

func isProseWord(word string) bool {
	return slices.Contains(rules.ProseWords, strings.ToLower(strings.TrimRight(ahead(word, 0, 16), `.,:;"\`)))
}

// value removes s[start:end], or its secret part, if a's name calls for it.
func (sc *scanner) value(a assignment, start, end int) {
	from, to := a.secrecy.part(sc.s[start:end])
	sc.remove(start+from, start+to)
}

// part returns the bounds of what is secret in value; they are equal if nothing is.
func (c secrecy) part(value string) (from, to int) {
	switch {
	case c == proxy && !strings.Contains(value, "://"):
		return passwordIn(value)
	case c == header:
		return credentialsIn(value)
	case c.covers(value):
		return 0, len(value)
	}
	return 0, 0
}
