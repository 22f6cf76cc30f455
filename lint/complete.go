package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/redact"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	maxEvidence     = 8
	maxPeriods      = 24
	maxSummaryRunes = 400
	// maxSummaryBytes has room for a sentence and the longest clue.
	maxSummaryBytes = 600
	maxContextRunes = 300
	maxQuoteRunes   = 2000
)

// complete gives a check's finding its defaults and its bounds.
func complete(f Finding, check *Check, b *bundle.Bundle) *node {
	f.ID, f.SameAs, f.Check, f.CausedBy, f.Links, f.Suspects = "", "", check.ID, []string{}, nil, nil
	f.Severity, f.Confidence = cmp.Or(f.Severity, Error), cmp.Or(f.Confidence, Confirmed)
	if f.Course != "" {
		f.Severity = Info
	}
	onsets := onsetsOf(&f)
	if f.Subjects = distinct(f.Subjects, func(s Subject) Subject { return s }); len(f.Subjects) == 0 {
		f.Subjects = []Subject{Cluster}
	}
	type place struct {
		path, text string
		line       int
	}
	f.Evidence = distinct(f.Evidence, func(e bundle.Evidence) place { return place{e.Path, e.Text, e.Line} })
	f.Evidence = slices.DeleteFunc(f.Evidence, func(e bundle.Evidence) bool { return e.Path == "" })
	f.Evidence = f.Evidence[:min(len(f.Evidence), maxEvidence)]
	f.Periods = mergePeriods(f.Periods)
	f.Steps = append([]Step{}, f.Steps...)
	if check.AdaptCommands {
		f.Steps = dialectOf(b).steps(f.Steps)
	}
	for i := range f.Steps {
		if step := &f.Steps[i]; step.Risk != "" && f.Confidence == Likely {
			step.Command, step.Text = "", "Only once that is confirmed: "+step.Text
		}
	}
	return &node{Finding: f, check: check, onsets: onsets}
}

// distinct returns a copy without repeats, in the same order; it is never nil.
func distinct[T any, K comparable](values []T, key func(T) K) []T {
	kept, seen := []T{}, map[K]bool{}
	for _, value := range values {
		if k := key(value); !seen[k] {
			kept, seen[k] = append(kept, value), true
		}
	}
	return kept
}

// mergePeriods keeps one dated period for each subject.
func mergePeriods(periods []Period) []Period {
	var merged []Period
	for _, p := range periods {
		if !bundle.IsDated(p.To) {
			p.To = p.From
		}
		if !bundle.IsDated(p.From) || p.From.After(p.To) {
			p.From = p.To
		}
		if !bundle.IsDated(p.From) {
			continue
		}
		p.From, p.To = p.From.UTC().Truncate(time.Second), p.To.UTC().Truncate(time.Second)
		i := slices.IndexFunc(merged, func(known Period) bool { return known.Subject == p.Subject })
		if i >= 0 {
			merged[i].From = slices.MinFunc([]time.Time{merged[i].From, p.From}, time.Time.Compare)
			merged[i].To = slices.MaxFunc([]time.Time{merged[i].To, p.To}, time.Time.Compare)
		} else if len(merged) < maxPeriods {
			merged = append(merged, p)
		}
	}
	return merged
}

// sanitize is the one gate through which text from a bundle reaches any output.
func sanitize(r *Report) {
	for _, field := range []*string{&r.Bundle.Name, &r.Bundle.Version, &r.Bundle.Platform, &r.Change.Version} {
		*field = oneLine(*field)
	}
	r.Incomplete, r.Cautions = cleanAll(r.Incomplete), cleanAll(r.Cautions)
	for i := range r.Findings {
		sanitizeFinding(&r.Findings[i])
	}
	for i := range r.Silenced {
		sanitizeSilenced(&r.Silenced[i])
	}
	sanitizeOverview(&r.Overview)
	for i := range r.Progress {
		p := &r.Progress[i]
		p.Host, p.Reached, p.Next = oneLine(p.Host), oneLine(p.Reached), oneLine(p.Next)
	}
	for i := range r.NotChecked {
		r.NotChecked[i].Reason = oneLine(r.NotChecked[i].Reason)
	}
	for i := range r.Unreadable {
		r.Unreadable[i] = bundle.Fault{Path: cleanPath(r.Unreadable[i].Path), Error: oneLine(r.Unreadable[i].Error)}
	}
}

func sanitizeFinding(f *Finding) {
	f.Summary, f.Variant = errtext.Shorten(clean(f.Summary), maxSummaryBytes), oneLine(f.Variant)
	for i := range f.Links {
		link := &f.Links[i]
		link.Reason, link.Need.Of, link.Need.From = oneLine(link.Reason), Subject(oneLine(string(link.Need.Of))), Subject(oneLine(string(link.Need.From)))
	}
	for i, subject := range f.Subjects {
		f.Subjects[i] = Subject(cleanPath(string(subject)))
	}
	for i := range f.Periods {
		f.Periods[i].Subject = Subject(cleanPath(string(f.Periods[i].Subject)))
	}
	for i := range f.Evidence {
		e := &f.Evidence[i]
		e.Path, e.Text = cleanPath(e.Path), abridge(strings.TrimSpace(clean(e.Text)), maxQuoteRunes)
		e.Before, e.After = cleanAll(e.Before), cleanAll(e.After)
		for _, context := range [][]string{e.Before, e.After} {
			for j := range context {
				context[j] = abridge(context[j], maxContextRunes)
			}
		}
	}
	for i := range f.Suspects {
		sanitizeSuspect(&f.Suspects[i])
	}
	var remedy []string
	for i := range f.Steps {
		step := &f.Steps[i]
		step.Text, step.Command, step.Risk = oneLine(step.Text), Command(cleanPath(redact.Text(string(step.Command)))), oneLine(step.Risk)
		text := fmt.Sprintf("%d. %s", i+1, step.Text)
		if step.Risk != "" {
			text += " Risk: " + step.Risk
		}
		if remedy = append(remedy, text); step.Command != "" {
			remedy = append(remedy, "   $ "+string(step.Command))
		}
	}
	f.Remedy = strings.Join(remedy, "\n")
}

// clean removes escapes first, so that one in the middle of a secret cannot hide it.
func clean(text string) string { return redact.Text(redact.Printable(text)) }

func oneLine(text string) string { return squeeze(clean(text)) }

// cleanPath keeps spaces as they are, so that the name still finds its file.
func cleanPath(text string) string { return strings.ReplaceAll(redact.Printable(text), "\n", " ") }

func cleanAll(lines []string) []string {
	var cleaned []string
	for _, line := range lines {
		cleaned = append(cleaned, strings.ReplaceAll(clean(line), "\n", " "))
	}
	return cleaned
}

// abridge cuts the middle, since a nested error has its cause at the end.
func abridge(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	return string(runes[:limit/2]) + " ... " + string(runes[len(runes)-limit/2:])
}

// foldExcess keeps a check's gravest findings and makes one of the rest, which bounds the work of linking them.
func foldExcess(findings []Finding) []Finding {
	const maxFindings = 5000
	if len(findings) <= maxFindings {
		return findings
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(b.Severity, Error).weight() - cmp.Or(a.Severity, Error).weight()
	})
	last, excess := &findings[maxFindings-1], findings[maxFindings:]
	last.Summary = fmt.Sprintf("%d more findings of this check, such as: %s", len(excess)+1, last.Summary)
	last.Subjects, last.Breaks, last.fault = slices.Clone(last.Subjects), slices.Clone(last.Breaks), nil
	for _, f := range excess {
		last.Subjects, last.Breaks = append(last.Subjects, f.Subjects...), append(last.Breaks, f.Breaks...)
	}
	return findings[:maxFindings]
}
