package redact

import (
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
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

var nextItem = sift.Lazy(`^\\+n *- `)

// valueField leads from the name of an environment variable to its value, in JSON, flow YAML or a Go struct.
var valueField = sift.Lazy(`^,?(?:\s|\\+n)*\\*"?[vV]alue\\*"?: ?`)

// namedValue looks at the name around i and removes the value that follows it.
func (sc *scanner) namedValue(i int, _ string) {
	s := sc.s
	if !nameChars[s[i]] {
		i++
	}
	if i < sc.nameEnd {
		return
	}
	sc.nameEnd = nameChars.end(s, i)
	start := nameChars.start(s, i, i-maxName)
	if byteAt(s, start-1) == '\\' && oneOf(s[start], "nt") {
		start++
	} else if strings.HasPrefix(s[start:sc.nameEnd], "u0026") {
		start += len("u0026")
	}
	a := assignment{name: s[start:sc.nameEnd], start: start}
	var after int
	a.quote, after = quoteAt(s, sc.nameEnd)
	if byteAt(s, after) == '\x1b' { // a coloured name
		after += len(escapeSequence().FindString(ahead(s, after, 8)))
	}
	next := blankChars.end(s, after)
	isFlag := strings.HasPrefix(a.name, "-")
	if next > after && next < len(s) && a.quote.mark == 0 && !oneOf(s[next], ":=") && sc.afterSpace(a, next) || sc.inXML(a, after) {
		return
	}
	if next < len(s) && !isFlag && !oneOf(s[next], `:=,>Vv\`) {
		return
	}
	if byteAt(s, after) == '=' && inQuery(s, start) {
		sc.parameter(a.name, after+1)
		return
	}
	if a.secrecy = classify(a.name); a.secrecy == public {
		return
	}
	a.placeInLine(s)
	sc.unfinished = sc.unfinished || next >= len(s)-1 && len(s) > minFolded && !a.ownLine && a.secrecy == secret && blankChars[byteAt(s, start-1)]
	switch separator := byteAt(s, next); {
	case separator == '=' && !oneOf(byteAt(s, next+1), "=~"), separator == ':':
		sc.afterSeparator(a, after, next)
	case isFlag:
		sc.afterFlag(a, after, next)
	case isVariableName(s, start):
		a.ownLine = false
		if n := len(valueField().FindString(ahead(s, after, 64))); n > 0 {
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

// afterSpace handles a value at i that only a space parts from its name, and reports whether there was one.
// That is also how a sentence goes on, so the name, the look of the value or the end of the line must tell.
func (sc *scanner) afterSpace(a assignment, i int) bool {
	s := sc.s
	a.secrecy = secret
	if takesBareArgument(s, a.start, a.name) {
		if !isProseWord(s[i:wordChars.end(s, i)]) {
			sc.valueAt(a, i)
		}
		return true
	}
	if strings.HasPrefix(s[i:], "is ") {
		i += len("is ")
	}
	q, start := quoteAt(s, i)
	end := wordChars.end(s[:min(len(s), start+4096)], start)
	word := strings.TrimRight(s[start:end], ".,;)]}")
	_, after := quoteAt(s, end)
	a.placeInLine(s)
	isSetting := (a.ownLine || hasAnySuffix(s[:a.start], "]: ", "Z ")) && (after == len(s) || strings.HasPrefix(s[after:], `\n`)) && len(word) == end-start &&
		(strings.Contains(a.name, "_") || strings.HasSuffix(a.name, "-pass") || !isWords(word) && !kubeNameChars.all(word) || strings.HasPrefix(a.name, "pass") && strings.ContainsAny(word, digits))
	isSaid := isMixed(word) && !strings.ContainsAny(strings.TrimRight(word, "="), ":=(") && !strings.HasPrefix(word, "sha256~")
	if !isSetting && !isSaid || a.name == "" || a.name[0] == '-' || classify(a.name) != secret || isProseWord(word) || isHarmless(word) {
		return false
	}
	if isSetting && q.mark != 0 {
		sc.valueAt(a, i)
	} else {
		sc.remove(start, start+len(word))
	}
	return true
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
	case byteAt(sc.s, next) == '\\' && nextItem().MatchString(ahead(sc.s, next, 64)):
		next += len(nextItem().FindString(ahead(sc.s, next, 64)))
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
	return ok && before.get().MatchString(behind(s, start, 128))
}

func isVariableName(s string, i int) bool {
	before := strings.TrimRight(behind(s, i, 32), `\"' `)
	before, found := strings.CutSuffix(before, ":")
	return found && hasAnySuffix(strings.TrimRight(before, `\"`), "name", "Name", "key")
}
