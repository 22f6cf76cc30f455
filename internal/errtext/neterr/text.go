package neterr

import "strings"

// leading returns the longest start of text whose bytes all pass the test.
func leading(text string, test func(byte) bool) string {
	for i := range len(text) {
		if !test(text[i]) {
			return text[:i]
		}
	}
	return text
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNameByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || isDigit(c) || c == '.' || c == '-' || c == '_'
}

func isURLByte(c byte) bool { return c > ' ' && c != '"' && c != '\\' && c != '\'' && c != ')' }

func isWordByte(c byte) bool { return isURLByte(c) && c != ',' && c != ';' }

// phraseLength measures text up to the quote or bracket that ends the message it is in.
func phraseLength(text string) int {
	const longest = 160
	phrase := leading(text, func(c byte) bool { return c >= ' ' && c < 0x7f && c != '"' && c != '\\' && c != ']' && c != ',' })
	return min(len(phrase), longest)
}

func hasPrefixAny(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

// trimSuffixes removes the suffixes from the end of text, in any order and number.
func trimSuffixes(text string, suffixes ...string) string {
	for length := -1; length != len(text); {
		length = len(text)
		for _, suffix := range suffixes {
			text = strings.TrimSuffix(text, suffix)
		}
	}
	return text
}
