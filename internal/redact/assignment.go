package redact

import (
	"regexp"
	"strings"
)

// assignment is a name that says its value may be secret, and how the two are written.
type assignment struct {
	name    string
	start   int
	secrecy secrecy
	quote   quote // closes the name
	prose   bool  // "name: ", which is also how errors are wrapped
	ownLine bool  // as in YAML or an INI file, where the value is the rest of the line
	escaped bool  // that line is itself within quotes
}

var nextItem = regexp.MustCompile(`^\\+n *- `)

// valueField leads from the name of an environment variable to its value, in JSON, flow YAML or a Go struct.
var valueField = regexp.MustCompile(`^,?(?:\s|\\+n)*\\*"?[vV]alue\\*"?: ?`)

// namedValue looks at the name around i and removes the value that follows it.
func (sc *scanner) namedValue(i int, _ string) {
	if i < sc.nameEnd {
		return
	}
	s := sc.s
	sc.nameEnd = nameChars.end(s, i)
	start := nameChars.start(s, i, i-maxName)
	if byteAt(s, start-1) == '\\' && oneOf(s[start], "nt") {
		start++
	}
	a := assignment{name: s[start:sc.nameEnd], start: start}
	var after int
	a.quote, after = quoteAt(s, sc.nameEnd)
	if byteAt(s, after) == '\x1b' { // a coloured name
		after += len(escapeSequence.FindString(ahead(s, after, 8)))
	}
	next := blankChars.end(s, after)
	isFlag := strings.HasPrefix(a.name, "-")
	if next > after && next < len(s) && !oneOf(s[next], ":=") && takesBareArgument(s, start, a.name) {
		if !isProseWord(s[next:wordChars.end(s, next)]) {
			sc.valueAt(assignment{name: a.name, start: start, secrecy: secret}, next)
		}
		return
	}
	if next > after && a.quote.mark == 0 && (strings.EqualFold(a.name, "token") || strings.EqualFold(a.name, "password")) {
		sc.inSentence(next)
	}
	if next < len(s) && !isFlag && !oneOf(s[next], `:=,>Vv\`) {
		return
	}
	if a.secrecy = classify(a.name); a.secrecy == public {
		return
	}
	a.placeInLine(s)
	switch separator := byteAt(s, next); {
	case separator == '=' && !oneOf(byteAt(s, next+1), "=~"), separator == ':':
		sc.afterSeparator(a, after, next)
	case separator == '>' && byteAt(s, start-1) == '<':
		if n := strings.Index(ahead(s, next+1, 1024), "</"); n > 0 {
			sc.value(a, next+1, next+1+n)
		}
	case isFlag:
		sc.afterFlag(a, after, next)
	case isVariableName(s, start):
		a.ownLine = false
		if n := len(valueField.FindString(ahead(s, after, 64))); n > 0 {
			sc.valueAt(a, after+n)
		} else if next >= len(s)-1 {
			sc.yaml = yamlBlock{awaitsValue: a.secrecy}
		}
	}
}

func (sc *scanner) afterSeparator(a assignment, afterName, separator int) {
	s := sc.s
	i := separator + 1
	if oneOf(byteAt(s, i), "=>") && blankChars[byteAt(s, i+1)] {
		i++
	}
	value := blankChars.end(s, i)
	if s[separator] == '=' && separator == afterName && value > i {
		return // name= followed by the next field
	}
	if s[separator] == ':' && value == i && a.quote.mark == 0 && !oneOf(byteAt(s, a.start-1), "\x00{[, \t\"") {
		return // part of an image, an address or a user name
	}
	a.prose = s[separator] == ':' && value > i && a.quote.mark == 0 && !a.ownLine
	if opener, inside := quoteAt(s, backslashChars.start(s, max(a.start-1, 0), 0)); s[separator] == '=' && a.quote.mark == 0 && opener.mark != 0 && inside == a.start && envChars.all(a.name) {
		if end := opener.closing(s, value); end < len(s) && end > value && !strings.Contains(s[value:end], `\n`) { // "NAME=a value"
			sc.value(a, value, end)
			return
		}
	}
	sc.valueAt(a, value)
}

// inSentence handles "using token X" and "the password is X", where only the look of X tells.
func (sc *scanner) inSentence(i int) {
	if strings.HasPrefix(sc.s[i:], "is ") {
		i += len("is ")
	}
	_, i = quoteAt(sc.s, i)
	end := bearerChars.end(sc.s, i)
	word := strings.TrimRight(sc.s[i:end], ".")
	isMixed := strings.ContainsAny(word, digits) && strings.ContainsAny(word, lowers) && strings.ContainsAny(word, uppers)
	if isMixed && len(word) >= 8 && byteAt(sc.s, end) != ':' && !strings.Contains(strings.TrimRight(word, "="), "=") && !isHarmless(word) && !strings.HasPrefix(word, "sha256~") {
		sc.remove(i, i+len(word))
	}
}

// afterFlag handles --name value, also as items of a JSON or YAML list.
func (sc *scanner) afterFlag(a assignment, afterName, next int) {
	a.ownLine = false
	switch {
	case next == len(sc.s):
		sc.yaml = yamlBlock{awaitsItem: a.secrecy}
		return
	case sc.s[next] == ',' && a.quote.mark != 0:
		next = blankChars.end(sc.s, next+1)
	case byteAt(sc.s, next) == '\\' && nextItem.MatchString(ahead(sc.s, next, 64)):
		next += len(nextItem.FindString(ahead(sc.s, next, 64)))
	case next == afterName:
		return
	}
	if _, inside := quoteAt(sc.s, next); byteAt(sc.s, inside) != '-' {
		a.quote = quote{}
		if word := sc.s[next:wordChars.end(sc.s, next)]; !isProseWord(word) {
			sc.valueAt(a, next)
		}
	}
}

// placeInLine notes whether only indentation, after any log prefix, comes before the name.
func (a *assignment) placeInLine(s string) {
	before := behind(s, a.start, 128)
	if a.quote.mark != 0 {
		before = strings.TrimSuffix(before, a.quote.String())
	}
	before = strings.TrimSuffix(before, "- ")
	prefix := strings.TrimRight(before, " \t")
	a.escaped = hasAnySuffix(prefix, `\n`, `\t`, `"`)
	isIndented := hasAnySuffix(before, "  ", "\t") && !strings.Contains(prefix, "=")
	a.ownLine = prefix == "" || isIndented || strings.HasSuffix(prefix, `\n`)
}

func takesBareArgument(s string, start int, name string) bool {
	before, ok := rules.BareSettings[name]
	return ok && before.MatchString(behind(s, start, 128))
}

func isVariableName(s string, i int) bool {
	before := strings.TrimRight(behind(s, i, 32), `\"' `)
	before, found := strings.CutSuffix(before, ":")
	return found && hasAnySuffix(strings.TrimRight(before, `\"`), "name", "Name", "key")
}
