package redact

import (
	"slices"
	"strings"
)

const (
	lowers = "abcdefghijklmnopqrstuvwxyz"
	uppers = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits = "0123456789"
	alnums = lowers + uppers + digits
)

// charset is a set of bytes. The sets below are never modified.
type charset [256]bool

var (
	blankChars     = only(" \t")
	marginChars    = only(" \t>") // also that of a quote in a mail
	digitChars     = only(digits)
	lowerChars     = only(lowers)
	alnumChars     = only(alnums)
	backslashChars = only(`\`)
	dashChars      = only("-")
	nameChars      = only(alnums + "_-.")
	envChars       = only(uppers + digits + "_")
	kubeNameChars  = only(lowers + digits + "-./:_")
	tokenChars     = only(alnums + "_-")
	base64Chars    = only(alnums + "+/=")
	anyBase64Chars = only(alnums + "+/=_-")
	unpaddedChars  = only(alnums + "+/_-")
	signatureChars = only(alnums + "+/=_-~%")
	hexChars       = only(digits + "abcdefABCDEF")
	queryChars     = except(" \t\r\"'`\\<>&")
	bearerChars    = only(alnums + "+/=_-.~%")
	percentChars   = only(alnums + "%-_.~+/=:@$!*")
	fieldChars     = except(" \t")
	wordChars      = except(" \t\r\"'`\\")
	urlChars       = except(" \t\r\"`\\<>")
)

func only(chars string) *charset {
	var set charset
	for i := range len(chars) {
		set[chars[i]] = true
	}
	return &set
}

func except(chars string) *charset {
	set := only(chars)
	for i := range set {
		set[i] = !set[i]
	}
	return set
}

// end returns where the run of members that starts at i ends.
func (c *charset) end(s string, i int) int {
	for i < len(s) && c[s[i]] {
		i++
	}
	return i
}

// start returns where the run of members that ends at i starts, but no less than floor.
func (c *charset) start(s string, i, floor int) int {
	for i > max(floor, 0) && c[s[i-1]] {
		i--
	}
	return i
}

func (c *charset) all(s string) bool { return c.end(s, 0) == len(s) }

// byteAt returns 0 outside s.
func byteAt(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}

func oneOf(c byte, chars string) bool { return strings.IndexByte(chars, c) >= 0 }

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

func hasAnySuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

// ahead returns at most n bytes from i. Bounded look-ups keep a line's cost linear.
func ahead(s string, i, n int) string { return s[i:min(i+n, len(s))] }

func behind(s string, i, n int) string { return s[max(i-n, 0):i] }

// startsWord also holds after an escaped line break or tab.
func startsWord(s string, i int) bool {
	return !alnumChars[byteAt(s, i-1)] || byteAt(s, i-2) == '\\'
}
