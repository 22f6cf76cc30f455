package fleet

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	fastjson "github.com/go-json-experiment/json"

	"github.com/bundlelint/bundlelint/cmd/bundlelint/internal/rewrite"
	"github.com/bundlelint/bundlelint/internal/redact"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/report"
)

// The kinds of report that only stand in: for a bundle, and for the results of a file or shard.
const (
	kindUnreadable = "unreadable"
	kindMissing    = "missing"
)

// maxChain is far above any real chain of causes. The formats follow one by recursion.
const maxChain = 100

var errForeign = errors.New("it holds JSON that is not a report of bundlelint -o json")

// Failure returns why a report only stands in for a result, or nil.
func Failure(r *lint.Report) error {
	if isStandIn(r) && len(r.Unreadable) > 0 {
		return errors.New(r.Unreadable[0].Error)
	}
	return nil
}

func isStandIn(r *lint.Report) bool {
	return r.Bundle.Kind == kindUnreadable || r.Bundle.Kind == kindMissing
}

// missing stands in for the results that a file or shard did not give.
func missing(name string, cause error) *lint.Report {
	r := report.StandIn(name, cause)
	r.Bundle.Kind, r.Incomplete = kindMissing, []string{"results are missing: " + r.Unreadable[0].Error}
	return r
}

// parse returns a report that is as safe to show as one that was just made, whoever wrote the JSON.
func parse(value []byte) (*lint.Report, error) {
	r := new(lint.Report)
	err := fastjson.Unmarshal(value, r)
	rewrite.Strings(r, clean)
	mistyped, _ := errors.AsType[*fastjson.SemanticError](err)
	switch {
	case r.SchemaVersion > 1 && r.Verdict != "":
		return nil, fmt.Errorf("it holds a report of schemaVersion %d, which needs a newer bundlelint", r.SchemaVersion)
	case mistyped != nil && mistyped.JSONPointer != "":
		return nil, fmt.Errorf("%w: %s has the wrong type or form", errForeign, mistyped.JSONPointer)
	case err != nil || r.SchemaVersion != 1 || r.Verdict == "" || r.Bundle.Name == "":
		return nil, errForeign
	}
	if err := contradiction(r); err != nil {
		return nil, fmt.Errorf("the report of %s was altered: %w", r.Bundle.Name, err)
	}
	addLinks(r)
	return r, nil
}

// clean leaves alone what the linter has cleaned. Like the linter, it keeps paths and subjects whole, and lines where they are quoted.
func clean(field, text string) string {
	text = redact.Printable(text)
	if !slices.Contains([]string{"Path", "Subject", "Subjects"}, field) {
		text = redact.Text(text)
	}
	if !slices.Contains([]string{"Summary", "Text", "Remedy", "Old", "New"}, field) {
		text = strings.ReplaceAll(text, "\n", " ")
	}
	return text
}

// contradiction finds what would make a report look better than it is, or what no format could show.
func contradiction(r *lint.Report) error {
	depths := map[string]int{}
	for _, f := range r.Findings {
		depth := 1
		if len(f.CausedBy) > 0 {
			depth += depths[f.CausedBy[0]]
		}
		switch {
		case f.ID == "" || f.Check == "" || depths[f.ID] > 0:
			return errors.New("a finding lacks its check, or an id of its own")
		case !f.Severity.AtLeast(lint.Info):
			return fmt.Errorf("%s has the severity %q", f.ID, f.Severity)
		case len(f.CausedBy) > 0 && depth == 1:
			return fmt.Errorf("%s does not follow its cause", f.ID)
		case depth > maxChain:
			return fmt.Errorf("%s has a chain of over %d causes", f.ID, maxChain)
		}
		depths[f.ID] = depth
	}
	verdict := lint.Clean
	if len(r.Roots()) > 0 {
		verdict = lint.Problems
	} else if len(r.Incomplete) > 0 {
		verdict = lint.Inconclusive
	}
	switch s := r.Shard; {
	case r.Verdict != verdict:
		return fmt.Errorf("its verdict is %q, but its findings and its field incomplete make it %q", r.Verdict, verdict)
	case isStandIn(r) && (len(r.Unreadable) == 0 || r.Unreadable[0].Error == ""):
		return errors.New("it does not say why there is no result")
	case s != lint.Shard{} && (s.Count < 1 || s.Position < 0 || s.Position >= s.Bundles || s.Position%s.Count != s.Index):
		return errors.New("the numbers of its shard do not fit together")
	}
	return nil
}

// addLinks fills in what the first release did not write.
func addLinks(r *lint.Report) {
	for i := range r.Findings {
		f := &r.Findings[i]
		for _, cause := range f.CausedBy[min(len(f.Links), len(f.CausedBy)):] {
			f.Links = append(f.Links, lint.Link{Cause: cause, Reason: "no reason on record"})
		}
	}
}
