package redact

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// token removes what follows a prefix that tells of a token or a password's hash, if it has the right shape.
func (sc *scanner) token(i int, prefix string) {
	start := i + len(prefix)
	if alnumChars[prefix[0]] && (!startsWord(sc.s, i) || byteAt(sc.s, i-1) == '+') {
		return
	}
	if m := rules.Tokens[prefix].get().FindStringSubmatchIndex(sc.s[start:]); m != nil {
		sc.remove(start+m[2], start+m[3])
	}
}

// bearer handles a scheme outside an Authorization header, where "bearer token" is a phrase.
func (sc *scanner) bearer(scheme int, name string) {
	i := scheme + len(name)
	end := bearerChars.end(sc.s, i)
	word := strings.TrimRight(sc.s[i:end], ".")
	if len(word) < 8 || !startsWord(sc.s, scheme) || isHarmless(word) {
		return
	}
	if hasPrefixFold(sc.s[scheme:], "basic") {
		if plain, err := base64.StdEncoding.DecodeString(word); err != nil || !strings.Contains(string(plain), ":") || Printable(string(plain)) != string(plain) {
			return
		}
	} else if strings.HasSuffix(word, "=") && byteAt(sc.s, end) != 0 && oneOf(sc.s[end], `"\`) && isWords(strings.TrimSuffix(word, "=")) || isWords(word) && strings.Count(word, "-") < 2 {
		return
	}
	sc.remove(i, i+len(word))
}

// headerEnd returns where the unquoted value of an Authorization or Cookie header ends.
func headerEnd(s string, i int, name string) int {
	end := wordChars.end(s, i)
	if isScheme(s[i:end]) && byteAt(s, end) == ' ' {
		end = wordChars.end(s, end+1)
	}
	for hasAnySuffix(name, "ookie") && byteAt(s, end-1) == ';' && byteAt(s, end) == ' ' {
		end = wordChars.end(s, end+1)
	}
	return i + len(strings.TrimRight(s[i:end], ",;)]}"))
}

func isScheme(word string) bool {
	return slices.Contains(rules.Schemes, strings.ToLower(ahead(word, 0, 16)))
}

// credentialsIn returns the bounds of the secret in a header's value.
func credentialsIn(value string) (from, to int) {
	if scheme, rest, _ := strings.Cut(value, " "); isScheme(scheme) {
		if isHarmless(rest) || isProseWord(rest) || rest == "token" {
			return 0, 0
		}
		return len(scheme) + 1, len(value)
	}
	if looksRandom(value) || strings.Contains(strings.TrimRight(value, "="), "=") {
		return 0, len(value)
	}
	return 0, 0
}

var (
	secretKind = sift.Lazy(`"kind\\*": ?\\*"Secret(?:List)?\\*"`)
	dataOpens  = sift.Lazy(`^[dD]ata\\*": ?\{`)
)

// secretData removes the values of a Secret that is written as JSON on one line.
func (sc *scanner) secretData(i int, _ string) {
	s := sc.s
	if !oneOf(byteAt(s, i-1), `"g`) { // "data" or "stringData", but not "metadata"
		return
	}
	n := len(dataOpens().FindString(ahead(s, i, 32)))
	if n == 0 {
		return
	}
	if !sc.kindKnown {
		sc.kindKnown, sc.isSecret = true, strings.Contains(s, `"Secret`) && secretKind().MatchString(s)
	}
	key := ""
	for i += n; sc.isSecret; {
		q, start := quoteAt(s, blankChars.end(s, i))
		if q.mark == 0 {
			return
		}
		end := q.closing(s, start)
		if byteAt(s, i-1) != ':' {
			key = s[start:end]
		} else if !isCertificateKey(key) {
			sc.remove(start, end)
		}
		if _, i = quoteAt(s, end); !oneOf(byteAt(s, i), ":,") {
			return
		}
		i++
	}
}
