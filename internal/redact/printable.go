package redact

import (
	"strings"
	"unicode"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// escapeSequence matches control sequences (colours, cursor moves), terminated
// strings (titles, links, the clipboard) and two-character escapes. None spans
// a line, so an unterminated one hides nothing.
var escapeSequence = sift.Lazy(`(?:\x1b\[|\x{9b})[0-?]*[ -/]*[@-~]` +
	`|(?:\x1b[\]PX^_]|\x{9d})[^\x07\x1b\x{9c}\n]*(?:\x07|\x1b\\|\x{9c})` +
	`|\x1b[ -/]*[0-~]`)

// Printable makes s safe to show. It drops terminal escape sequences and a
// carriage return that ends a line, turns a tab into a space, and replaces
// invalid UTF-8 and other control characters but newline with U+FFFD.
//
// Colour codes can hide a secret from Text, so call Text(Printable(s)).
func Printable(s string) string {
	if strings.ContainsAny(s, "\x1b\u009b\u009d") {
		s = escapeSequence().ReplaceAllString(s, "")
	}
	s = strings.TrimSuffix(strings.ReplaceAll(s, "\r\n", "\n"), "\r")
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case r == '\n', r >= ' ' && r <= '~':
			return r
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}
