package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/lint"
)

// A junitSuite is one bundle. It has a case for each check, so that a case's history in CI is the check's.
type junitSuite struct {
	XMLName  xml.Name    `xml:"testsuite"`
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Time     int         `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
	Output   string      `xml:"system-out,omitempty"`
}

type junitCase struct {
	Name    string       `xml:"name,attr"`
	Class   string       `xml:"classname,attr"`
	Time    int          `xml:"time,attr"`
	Failure *junitResult `xml:"failure"`
	Error   *junitResult `xml:"error"`
	Skipped *junitResult `xml:"skipped"`
	Output  string       `xml:"system-out,omitempty"`
}

type junitResult struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

type junitBatch struct {
	w      io.Writer
	failOn lint.Severity
}

func newJUnitBatch(w io.Writer, failOn lint.Severity) (junitBatch, error) {
	_, err := io.WriteString(w, xml.Header+`<testsuites name="bundlelint">`+"\n")
	return junitBatch{w, cmp.Or(failOn, lint.Error)}, err
}

func (b junitBatch) add(o outcome) error {
	suite := junitSuite{Name: o.Bundle.Name, Cases: b.cases(o.Report), Output: junitOutput(o.Report)}
	for i := range suite.Cases {
		c := &suite.Cases[i]
		// Jenkins takes what stands before the last dot for a package.
		c.Class = "bundlelint." + strings.ReplaceAll(o.Bundle.Name, ".", "_")
		switch suite.Tests++; {
		case c.Failure != nil:
			suite.Failures++
		case c.Error != nil:
			suite.Errors++
		case c.Skipped != nil:
			suite.Skipped++
		}
	}
	text, err := xml.MarshalIndent(suite, "  ", "  ")
	if err != nil {
		return err
	}
	_, err = b.w.Write(append(text, '\n'))
	return err
}

func (b junitBatch) end(*tally) error {
	_, err := io.WriteString(b.w, "</testsuites>\n")
	return err
}

// cases puts checks with findings first, in rank order, so that the root cause is the first failure.
func (b junitBatch) cases(r *lint.Report) []junitCase {
	var cases []junitCase
	if r.Readiness.Verdict != "" {
		cases = append(cases, b.readinessCase(r))
	}
	caseOf := func(check string) *junitCase {
		i := slices.IndexFunc(cases, func(c junitCase) bool { return c.Name == check })
		if i < 0 {
			i, cases = len(cases), append(cases, junitCase{Name: check})
		}
		return &cases[i]
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		c, text := caseOf(f.Check), plainFinding(r, f)+"\n"
		if !b.fails(f.Severity) {
			c.Output += text
			continue
		}
		if c.Failure == nil {
			c.Failure = &junitResult{Message: f.Summary, Type: string(f.Severity)}
			// CI shows a failure without the output of its suite.
			for _, notice := range allNotices(r) {
				c.Failure.Text += notice.String() + "\n\n"
			}
		}
		c.Failure.Text += text
	}
	if whole := caseOf("the bundle can be read in full"); len(r.Incomplete) > 0 {
		whole.Error = &junitResult{Message: r.Incomplete[0], Type: "inconclusive", Text: strings.Join(r.Incomplete, "\n")}
	}
	for _, check := range r.Checked {
		caseOf(check)
	}
	for _, s := range r.Silenced {
		caseOf(s.Check).Output += fmt.Sprintf("Silenced: %s, because: %s\n", s.Summary, s.Reason)
	}
	for _, skipped := range r.NotChecked {
		if c := caseOf(skipped.Check); c.Failure == nil {
			c.Skipped = &junitResult{Message: skipped.Reason, Text: skipped.Reason}
		}
	}
	return cases
}

func (b junitBatch) fails(severity lint.Severity) bool {
	return b.failOn.AtLeast(lint.Info) && severity.AtLeast(b.failOn)
}

func junitOutput(r *lint.Report) string {
	lines := []string{describeBundle(r.Bundle)}
	for _, notice := range allNotices(r) {
		lines = append(lines, notice.String())
	}
	for _, p := range r.Progress {
		lines = append(lines, p.Host+": "+describeProgress(p))
	}
	if len(r.Silenced) > 0 {
		lines = append(lines, "Silenced: "+summarizeSilenced(r))
	}
	if summary := summarizeInput(r); summary != "" {
		lines = append(lines, "Read as: "+summary)
	}
	for _, fault := range r.Unreadable {
		lines = append(lines, "Unreadable: "+fault.Path+": "+fault.Error)
	}
	return strings.Join(lines, "\n")
}
