// Package reporttest makes reports for the tests of the output formats. Each comes from a real run of the driver.
package reporttest

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	// Markup means something in HTML, XML, Markdown or SARIF, and must come out of each as it went in.
	Markup = "</script><img src=x onerror=window.broken=1> ]]> \"'&amp; ``` `a` | \\| *b* [c](https://example.test/) www.example.test @all {0}"
	// Secret must come out of none.
	Secret = "Zq81vKw0pLx77Rt2"
	// hostile adds a line break, terminal escapes and a secret.
	hostile = Markup + "\n# \x1b[2J\x1b]0;title\x07\u202e password=" + Secret
)

//go:embed hostile.json.tmpl
var hostileObjects string

func now() time.Time { return time.Date(2024, 5, 1, 12, 0, 0, 0, time.UTC) }

// Hostile returns a report with Markup, terminal escapes and Secret in every field that a bundle can fill.
func Hostile(t testing.TB) *lint.Report {
	quoted, _ := json.Marshal(hostile)
	objects := strings.ReplaceAll(hostileObjects, "TEXT", string(quoted))
	quoting := func(severity lint.Severity) func(*lint.Pass) error {
		return func(p *lint.Pass) error {
			subject := lint.Host(Markup + "\x1b[2J")
			evidence := bundle.Evidence{Path: "javascript:" + Markup, Line: 7, Text: hostile, Before: []string{hostile}, After: []string{hostile}}
			p.Report(lint.Finding{
				Severity: severity, Summary: hostile, Subjects: []lint.Subject{subject},
				Evidence: []bundle.Evidence{evidence, {Path: "//example.test/a b", Text: "plain"}},
				Steps:    []lint.Step{{Text: hostile, Risk: hostile, Command: lint.Shell("echo %s", Markup)}},
				Periods:  []lint.Period{{Subject: subject, From: now().Add(-time.Hour), To: now()}},
			})
			return nil
		}
	}
	return run(t, Markup+"\x1b[2J.json", objects, lint.Options{
		Silences: []lint.Silence{{Check: "test/silenced", Reason: hostile}},
		Checks: []*lint.Check{
			{ID: "test/cause", Title: "A cause", Doc: "Its doc.", Run: quoting(lint.Error), Causes: lint.Effects(lint.WholeCluster, "test/symptom")},
			{ID: "test/symptom", Run: quoting(lint.Error)},
			{ID: "test/other", Run: quoting(lint.Warning)},
			{ID: "test/note", Run: quoting(lint.Info)},
			{ID: "test/silenced", Run: quoting(lint.Error)},
			{ID: "test/unchecked", Run: func(p *lint.Pass) error {
				p.NotChecked("%s", hostile)
				p.Caution("%s", hostile)
				p.Progress(lint.HostProgress{Host: hostile, Reached: hostile, Next: hostile})
				return nil
			}},
		},
	})
}

const healthyNode = `{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "master-0"}, "status": {"conditions": [{"type": "Ready", "status": "True"}]}}`

// Clean returns a report without findings.
func Clean(t testing.TB) *lint.Report {
	return run(t, "clean.json", healthyNode, lint.Options{Checks: []*lint.Check{finds("test/quiet", 0, lint.Error)}})
}

// Cascade returns a report with 500 findings on the hosts master-0 to master-2: one of dns/down, which explains
// 3 of node/down, which explain 396 of workload/down; then 80 warnings and 20 notes that nothing explains.
func Cascade(t testing.TB) *lint.Report {
	return run(t, "cascade.json", healthyNode, lint.Options{Checks: []*lint.Check{
		finds("dns/down", 1, lint.Error, lint.Effects(lint.WholeCluster, "node/*")...),
		finds("node/down", 3, lint.Error, lint.Effects(lint.SameHost, "workload/*")...),
		finds("workload/down", 396, lint.Error),
		finds("storage/slow", 80, lint.Warning),
		finds("log/noise", 20, lint.Info),
	}})
}

func finds(id string, n int, severity lint.Severity, causes ...lint.Effect) *lint.Check {
	return &lint.Check{ID: id, Causes: causes, Run: func(p *lint.Pass) error {
		for i := range n {
			host := fmt.Sprintf("master-%d", i%3)
			p.Report(lint.Finding{
				Severity: severity, Summary: fmt.Sprintf("%s number-%03d on %s", id, i, host), Subjects: []lint.Subject{lint.Host(host)},
				Evidence: []bundle.Evidence{{Path: host + ".log", Line: 2, Text: "it failed", Before: []string{"the line before"}, After: []string{"the line after"}}},
				Steps:    []lint.Step{{Text: "Look at it.", Command: lint.Shell("ssh %s uptime", host)}},
				Periods:  []lint.Period{{Subject: lint.Host(host), From: now().Add(time.Duration(i%30-60+len(id)) * time.Minute), To: now()}},
			})
		}
		return nil
	}}
}

func run(t testing.TB, name, objects string, opts lint.Options) *lint.Report {
	t.Helper()
	opts.Now = now()
	report, err := lint.RunReader(t.Context(), name, strings.NewReader(objects), opts)
	if err != nil {
		t.Fatal(err)
	}
	return report
}
