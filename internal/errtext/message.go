package errtext

import (
	"strings"

	"github.com/bundlelint/bundlelint/internal/redact"
	"github.com/bundlelint/bundlelint/internal/sift"
)

var (
	conditionPrefix = sift.Lazy(`^(?:(?:[A-Z]\w*)?(?:Degraded|Available|Progressing|Failing|Upgradeable): ?)+`)
	embeddedKlog    = sift.Lazy(`[IWEF]\d{4} \d\d:\d\d:\d\d\.\d+ +\d+ \S+:\d+\] `)
	subCondition    = sift.Lazy(`(?:\), )?\b[A-Z]\w*=(?:True|False|Unknown) \(\w+: `)
	rpcWrapping     = sift.Lazy(`rpc error: code = \w+ desc = `)
	escapedQuote    = sift.Lazy(`\\+"`)
)

// Clue returns what a summary should quote of a log line or of a message of several lines: its most
// telling error, without log prefixes, and shortened. It redacts first, since a wrapping may be the label of a secret.
func Clue(message string) string {
	text := escapedQuote().ReplaceAllString(Telling(redact.Text(message)), `"`)
	text = strings.NewReplacer(`\n`, " ", `\t`, " ").Replace(text)
	return Quote(withoutStrayClosers(rpcWrapping().ReplaceAllString(firstClause(text), "")))
}

// firstClause picks one of the "Type=False (Reason: message)" that an operator lists
// on one line: the first that has an error nested in it, since the others follow from it.
func firstClause(text string) string {
	clauses := subCondition().Split(text, -1)
	if len(clauses) < 2 {
		return text
	}
	for _, clause := range clauses[1:] {
		if strings.Contains(clause, ": ") && !strings.Contains(clause, "minimum availability") {
			return clause
		}
	}
	return clauses[1]
}

// withoutStrayClosers drops the final brackets whose partners went with the wrappings.
func withoutStrayClosers(text string) string {
	for text != "" {
		closer := text[len(text)-1:]
		i := strings.Index(")]}", closer)
		if i < 0 || strings.Count(text, closer) <= strings.Count(text, "([{"[i:i+1]) {
			break
		}
		text = text[:len(text)-1]
	}
	return text
}

// Telling returns the error of a message that says most about a failure, without
// its prefixes. Operators join the messages of all their controllers, and may quote whole logs.
func Telling(message string) string {
	lines := strings.Split(message, "\n")
	for i, raw := range lines {
		lines[i] = raw[len(conditionPrefix().FindString(raw)):]
		if at := embeddedKlog().FindStringIndex(lines[i]); at != nil {
			lines[i] = lines[i][at[0]:]
		}
	}
	best, bestScore := "", -1
	for _, s := range statements(lines) {
		// Among equals, the more deeply nested error was passed up from nearer its cause.
		const deepest = 9
		score := int(s.Level)*(deepest+1) + min(strings.Count(s.Text, ": "), deepest)
		if s.Vague() {
			score = min(score, int(Mention)*(deepest+1))
		}
		if s.Text != "" && score > bestScore {
			best, bestScore = s.Text, score
		}
	}
	return best
}
