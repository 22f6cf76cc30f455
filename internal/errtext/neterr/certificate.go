package neterr

import (
	"strings"
	"time"
)

// readCertificate reads what follows "x509: ", and returns its length.
func (e *Error) readCertificate(text string) int {
	const (
		unknown   = "certificate signed by unknown authority"
		outOfDate = "certificate has expired or is not yet valid"
	)
	rest := text
	switch {
	case strings.HasPrefix(text, unknown):
		e.Fault, rest = UnknownAuthority, text[len(unknown):]
		if _, candidate, ok := strings.Cut(rest, "candidate authority certificate "); ok && strings.HasPrefix(rest, " (possibly") {
			e.Authority = leading(strings.TrimLeft(candidate, `\"`), func(c byte) bool { return c != '"' && c != '\\' && c != ')' })
		}
	case strings.HasPrefix(text, outOfDate):
		e.Fault, rest = ExpiredOrNotYetValid, text[len(outOfDate):]
		if times, ok := strings.CutPrefix(rest, ": current time "); ok {
			rest = e.readTimes(times)
		}
	case strings.HasPrefix(text, "certificate is valid for "):
		names, wanted, ok := strings.Cut(text[len("certificate is valid for "):], ", not ")
		if !ok {
			// Since Go 1.23, a long list is only counted.
			names = ""
			_, wanted, _ = strings.Cut(text, "but none matched ")
		}
		if names != "" {
			e.ValidFor = strings.Split(names, ", ")
		}
		rest = e.readWantedName(wanted)
	case strings.HasPrefix(text, "certificate is not valid for any names, but wanted to match "):
		rest = e.readWantedName(text[len("certificate is not valid for any names, but wanted to match "):])
	case strings.HasPrefix(text, "cannot validate certificate for "):
		rest = e.readWantedName(text[len("cannot validate certificate for "):])
		rest = rest[phraseLength(rest):]
	default:
		return phraseLength(text)
	}
	return len(text) - len(rest)
}

func (e *Error) readWantedName(text string) (rest string) {
	name := strings.TrimRight(leading(text, func(c byte) bool { return isNameByte(c) || c == ':' }), ":.")
	e.Fault, e.Name = WrongName, name
	return text[len(name):]
}

// readTimes reads "TIME is after TIME" or "TIME is before TIME".
func (e *Error) readTimes(text string) (rest string) {
	e.Clock, rest = readTime(text)
	if after, ok := strings.CutPrefix(rest, " is after "); ok {
		e.Fault = Expired
		e.Bound, rest = readTime(after)
	} else if after, ok := strings.CutPrefix(rest, " is before "); ok {
		e.Fault = NotYetValid
		e.Bound, rest = readTime(after)
	}
	return rest
}

func readTime(text string) (t time.Time, rest string) {
	stamp := strings.TrimRight(leading(text, func(c byte) bool { return isNameByte(c) || c == ':' || c == '+' }), ":.")
	if parsed, err := time.Parse(time.RFC3339, stamp); err == nil {
		t = parsed.UTC()
	}
	return t, text[len(stamp):]
}
