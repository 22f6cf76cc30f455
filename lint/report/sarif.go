package report

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/version"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// sarifBatch writes one log with a run for each bundle.
type sarifBatch struct {
	w         io.Writer
	checks    map[string]*lint.Check
	separator string
}

func newSARIFBatch(w io.Writer, checks []*lint.Check) (*sarifBatch, error) {
	_, err := fmt.Fprintf(w, `{"$schema": %q, "version": "2.1.0", "runs": [`, sarifSchema)
	return &sarifBatch{w: w, checks: checksByID(checks)}, err
}

func (b *sarifBatch) add(o outcome) error {
	text, err := json.MarshalIndent(b.run(o), "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(b.w, "%s\n%s", b.separator, text)
	b.separator = ","
	return err
}

func (b *sarifBatch) end(*tally) error {
	_, err := io.WriteString(b.w, "\n]}\n")
	return err
}

func (b *sarifBatch) run(o outcome) sarifRun {
	var run sarifRun
	run.Tool.Driver = sarifDriver{Name: "bundlelint", Version: version.String()}
	run.AutomationDetails.ID = "bundlelint/" + o.Bundle.Name + "/"
	run.Properties.Verdict, run.Properties.Bundle = o.Verdict, o.Bundle
	run.Properties.Readiness = o.Readiness
	run.Invocations = []sarifInvocation{{ExecutionSuccessful: len(o.Incomplete) == 0, Notifications: sarifNotifications(o.Report)}}
	if o.Failure != "" {
		return run
	}
	run.Results = []sarifResult{}
	for i := range o.Findings {
		f := &o.Findings[i]
		result := b.result(&run.Tool.Driver, o.Report, f)
		result.Properties = sarifProperties{f.ID, f.Confidence, f.CausedBy, f.Suspects, f.Hindrance}
		run.Results = append(run.Results, result)
	}
	for _, s := range o.Silenced {
		result := b.result(&run.Tool.Driver, o.Report, &lint.Finding{Check: s.Check, Severity: s.Severity, Summary: s.Summary, Subjects: s.Subjects})
		result.Suppressions = []sarifSuppression{{"external", s.Reason}}
		run.Results = append(run.Results, result)
	}
	return run
}

func (b *sarifBatch) result(driver *sarifDriver, r *lint.Report, f *lint.Finding) sarifResult {
	message := f.Summary
	for _, cause := range causesOf(r, f) {
		message += "\nCaused by: " + cause.Summary
	}
	if len(f.Suspects) > 0 {
		message += "\n" + strings.TrimSuffix(plainSuspects(f.Suspects), "\n")
	}
	if f.Remedy != "" {
		message += "\n\n" + f.Remedy
	}
	result := sarifResult{RuleID: f.Check, RuleIndex: b.ruleIndex(driver, f.Check), Level: string(f.Severity), Message: sarifMessage(message)}
	if f.Severity == lint.Info {
		result.Level = "note"
	}
	result.PartialFingerprints.Subjects = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, f.Check, slices.Sorted(slices.Values(f.Subjects)))))
	// Viewers drop a result that has no place.
	primary := sarifPlace(bundle.Evidence{Path: r.Bundle.Name})
	for i, e := range f.Evidence {
		if place := sarifPlace(e); i == 0 {
			primary = place
		} else {
			place.ID = i
			result.RelatedLocations = append(result.RelatedLocations, place)
		}
	}
	for _, subject := range slices.Compact(slices.Sorted(slices.Values(f.Subjects))) {
		primary.LogicalLocations = append(primary.LogicalLocations, sarifLogicalLocation{subject})
	}
	result.Locations = []sarifLocation{primary}
	return result
}

// ruleIndex adds a rule when a result first needs it.
func (b *sarifBatch) ruleIndex(driver *sarifDriver, id string) int {
	if i := slices.IndexFunc(driver.Rules, func(rule sarifRule) bool { return rule.ID == id }); i >= 0 {
		return i
	}
	rule := sarifRule{ID: id}
	if check := b.checks[id]; check != nil {
		rule.ShortDescription, rule.FullDescription, rule.Help = sarifText{check.Title}, sarifText{check.Doc}, sarifText{check.Doc}
	}
	driver.Rules = append(driver.Rules, rule)
	return len(driver.Rules) - 1
}

// sarifPlace makes the path a relative reference, in which nothing can pass for a scheme or a host.
func sarifPlace(e bundle.Evidence) sarifLocation {
	segments := strings.Split(strings.TrimLeft(e.Path, "/"), "/")
	for i, segment := range segments {
		segments[i] = strings.ReplaceAll(url.PathEscape(segment), ":", "%3A")
	}
	place := sarifLocation{Message: sarifMessage(e.Text)}
	place.PhysicalLocation.ArtifactLocation.URI, place.PhysicalLocation.Region.StartLine = strings.Join(segments, "/"), e.Line
	return place
}

var (
	sarifBrackets = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
	sarifBraces   = strings.NewReplacer("{", "{{", "}", "}}")
)

// sarifMessage escapes what SARIF reads as a placeholder, {0}, or as a link, [text](target).
// Not every viewer undoes the escape of a bracket, so brackets that make no link stay as they are.
func sarifMessage(text string) sarifText {
	if strings.Contains(text, "](") {
		text = sarifBrackets.Replace(text)
	}
	return sarifText{sarifBraces.Replace(text)}
}

func sarifNotifications(r *lint.Report) []sarifNotification {
	var all []sarifNotification
	add := func(level, text string) { all = append(all, sarifNotification{level, sarifMessage(text)}) }
	if r.Readiness.Verdict != "" {
		add("note", strings.Join(readinessLines(r), "\n"))
	}
	for _, reason := range r.Incomplete {
		add("error", "Incomplete: "+reason)
	}
	for _, caution := range r.Cautions {
		add("warning", "Caution: "+caution)
	}
	for _, question := range r.Undecided {
		add("warning", "Undecided: "+describeQuestion(question))
	}
	if summary := summarizeInput(r); summary != "" {
		add("note", "Read as: "+summary)
	}
	for _, fault := range r.Unreadable {
		add("warning", "Unreadable: "+fault.Path+": "+fault.Error)
	}
	for _, p := range r.Progress {
		add("note", "Progress of "+p.Host+": "+describeProgress(p))
	}
	for _, skipped := range r.NotChecked {
		add("note", "Not checked: "+skipped.Check+": "+skipped.Reason)
	}
	return all
}
