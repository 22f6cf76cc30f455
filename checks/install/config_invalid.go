package install

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	// itemStart is how a list of field errors begins each one.
	itemStart = sift.Lazy(`(?:: \[?|, \[?)([a-zA-Z][\w.\[\]-]*): (Invalid value|Required value|Unsupported value|Forbidden|Not found|Duplicate value|Too long|Too many|Internal error)\b`)
	// plainValue is a quoted word or a number. Others are dumps of whole structures, with any passwords in them.
	plainValue  = sift.Lazy(`^: (?:"[^"\s{}]{0,80}"|[\d.]+)(?::|$)`)
	anyValue    = sift.Lazy(`^: (?:".*"|.*[}\])]|[^\s:]+)(?:: |$)`)
	secretField = sift.Lazy(`(?i)secret|password|proxy|token`)
	rejection   = sift.Finder(`(?:failed to unmarshal (?:install|agent)-config.yaml|invalid "install-config.yaml" file|failed to create install config|` +
		`invalid (?:Agent Config|install-config) configuration|failed to load asset "(?:Install|Agent) Config")(: .*)`)
)

func configInvalid() finder.Finder {
	return finder.Finder{
		ID:       "install/config-invalid",
		Captures: "field problem file",
		Review: func(_ *lint.Pass, found []finder.Match, report finder.Report) {
			if len(found) == 0 {
				return
			}
			last := slices.MaxFunc(found, func(a, b finder.Match) int { return a.Signal.Last.Line - b.Signal.Last.Line })
			text := strings.ReplaceAll(errtext.Text(last.Text), `\"`, `"`)
			file := "install-config.yaml"
			if sift.ContainsAny(text, "Agent Config", "agent-config.yaml") {
				file = "agent-config.yaml"
			}
			for _, item := range itemsOf(rejection(text)) {
				signal := *last.Signal
				signal.Last = bundle.Evidence{Path: signal.Last.Path, Line: signal.Last.Line, Time: signal.Last.Time, Text: item.String()}
				report(finder.Match{
					Signal: &signal, Text: item.String(), Standing: bundle.Lasting,
					Captures: finder.Captures{"field": item.field, "problem": item.problem, "file": file},
				})
			}
		},
	}
}

// item is one of the installer's objections, without any value that could hold a secret. The field is empty where it names none.
type item struct{ field, problem string }

func (i item) String() string { return strings.TrimPrefix(i.field+": "+i.problem, ": ") }

func itemsOf(text string) []item {
	starts := itemStart().FindAllStringSubmatchIndex(text, -1)
	if len(starts) == 0 {
		return []item{{problem: errtext.Clue(strings.TrimPrefix(text, ": "))}}
	}
	items := make([]item, len(starts))
	for i, start := range starts {
		rest := text[start[1]:]
		if i+1 < len(starts) {
			rest = text[start[1]:starts[i+1][0]]
		} else if strings.Count(rest, "]") > strings.Count(rest, "[") {
			rest = strings.TrimSuffix(rest, "]")
		}
		field, kind := text[start[2]:start[3]], text[start[4]:start[5]]
		if hasValue := strings.HasSuffix(kind, " value") && kind != "Required value"; hasValue && (!plainValue().MatchString(rest) || secretField().MatchString(field)) {
			rest = strings.TrimSuffix(anyValue().ReplaceAllString(rest, ": "), ": ")
		}
		items[i] = item{field, kind + rest}
	}
	return items
}
