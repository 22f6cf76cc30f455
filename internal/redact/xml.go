package redact

import (
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

const maxElement = 1024

var (
	// xmlNaming matches a tag up to the attribute that names a setting.
	xmlNaming         = sift.Lazy(`<[\w:.-]+\s[^<>]*\b(?i:name|key|id)=\\*["']$|<[\w:.-]+\s+(?i:name|key|id)=\\*["']$`)
	xmlValueAttribute = sift.Lazy(`\s(?i:value)=`)
	xmlValueElement   = sift.Lazy(`<(?:[\w-]*[vV]alue|string)>([^<]+)</`)
	xmlNameEnds       = sift.Lazy(`^</[\w-]*(?i:name|key)>(?:\s|\\+[nt])*`)
	// xmlContent matches the rest of a tag and the text of its element.
	xmlContent = sift.Lazy(`^(?:\s[^<>]*[^<>/])?>(?:\s|\\+[nt])*(?:<value>)?(?:<!\[CDATA\[(.*?)\]\]>|([^<]+))</`)
)

// inXML removes the value that XML gives to the name a, and reports whether the name is part of XML.
func (sc *scanner) inXML(a assignment, after int) bool {
	s := sc.s
	rest := ahead(s, after, maxElement)
	switch before := byteAt(s, a.start-1); {
	case before == '<' || before == ':' && byteAt(s, tokenChars.start(s, a.start-1, a.start-16)-1) == '<': // <password>
		a.secrecy = classify(a.name)
		return sc.xmlGroup(a, after, xmlContent().FindStringSubmatchIndex(rest))
	case before == '>' && xmlNameEnds().MatchString(rest): // <name>password</name><value>
		a.secrecy = classify(a.name)
		after += len(xmlNameEnds().FindString(rest))
		if m := xmlValueElement().FindStringSubmatchIndex(ahead(s, after, maxElement)); m != nil && m[0] == 0 {
			sc.xmlGroup(a, after, m)
		} else if after == len(s) && a.secrecy != public {
			sc.yaml = yamlBlock{awaitsValue: a.secrecy}
		}
		return true
	case a.quote.mark == 0 || byteAt(s, a.start-a.quote.escapes-2) != '=' || !strings.Contains(behind(s, a.start, 256), "<"):
		return false
	}
	opening := xmlNaming().FindString(behind(s, a.start, 256)) // <property name="password"
	if opening == "" {
		return false
	}
	a.secrecy = classify(a.name)
	tagStart := a.start - len(opening)
	tag, _, _ := strings.Cut(ahead(s, tagStart, maxElement), ">")
	if m := xmlValueAttribute().FindStringIndex(tag); m == nil {
		sc.xmlGroup(a, after, xmlContent().FindStringSubmatchIndex(rest))
	} else if q, start := quoteAt(s, tagStart+m[1]); q.mark != 0 {
		sc.value(a, start, q.closing(s, start))
	}
	return true
}

// xmlGroup removes the group that took part in a match at i.
func (sc *scanner) xmlGroup(a assignment, i int, match []int) bool {
	for group := 2; group < len(match); group += 2 {
		if match[group] >= 0 {
			sc.value(a, i+match[group], i+match[group+1])
		}
	}
	return match != nil
}
