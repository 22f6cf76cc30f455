package rules_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/rules"
)

const head = "id: site/test\nsteps: [{text: Look.}]\n"

func run(t *testing.T, rule, input string) *lint.Report {
	t.Helper()
	checks, err := rules.Parse("r.yaml", []byte(rule))
	if err != nil {
		t.Fatal(err)
	}
	report, err := lint.RunReader(t.Context(), "input", strings.NewReader(input), lint.Options{Checks: checks})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func summaries(r *lint.Report) []string {
	var all []string
	for _, f := range r.Findings {
		all = append(all, f.Summary)
	}
	return all
}

func TestMistakesNameFileLineAndField(t *testing.T) {
	const logs = "logs: [{contains: [boom!]}]\n"
	for rule, want := range map[string]string{
		"":                      "r.yaml: no rules",
		"id: [":                 "r.yaml: yaml: line 1",
		"just text":             "r.yaml:1: rule: expected fields",
		"summary: x\nid: Oops":  `r.yaml:2: rule.id: "Oops" must have the form`,
		head + "headline: x":    "r.yaml:3: rule.headline: unknown field; expected one of id,",
		head + "summary: x":     "r.yaml:1: rule.logs: a rule needs either",
		head + "summary: {a: }": "r.yaml:3: rule.summary: expected a single value",

		head + logs + "summary: ${nope}":                                                  "r.yaml:4: rule.summary: unknown placeholder ${nope}",
		head + logs + "summary: x\nseverity: grave":                                       `r.yaml:5: rule.severity: "grave" is not one of`,
		head + logs + "summary: x\ncauses:\n- check: a/b\n  scope: planet":                `r.yaml:7: rule.causes.0.scope: "planet"`,
		head + logs + "summary: x\n---\n" + head + logs + "summary: y":                    "r.yaml:6: rule.id: site/test is used twice",
		head + "summary: x\nlogs:\n- contains: [boom!]\n- regexp: 'a(b'":                  "r.yaml:6: rule.logs.1.regexp: error parsing regexp",
		head + "summary: x\nlogs:\n- regexp: '\\d+'":                                      "r.yaml:5: rule.logs.0.contains: missing",
		head + "summary: x\nlogs:\n- contains: boom!":                                     "r.yaml:5: rule.logs.0.contains: expected a list",
		head + "summary: x\nlogs:\n- contains: [boom!]\n  minDuration: 5":                 `r.yaml:6: rule.logs.0.minDuration: "5" is not a duration`,
		head + "summary: x\nlogs:\n- contains: [boom!]\n  minCount: few":                  "r.yaml:6: rule.logs.0.minCount: cannot unmarshal",
		head + "summary: x\nlogs:\n- contains: [boom!]\n  in: [syslog]":                   `r.yaml:6: rule.logs.0.in.0: "syslog" is not one of`,
		head + "summary: x\nobject:\n  kind: pods\n  where: 'true'":                       `r.yaml:5: rule.object.kind: "pods"`,
		head + "summary: x\nobject:\n  kind: Pod\n  where: objekt.x":                      "r.yaml:6: rule.object.where: undeclared reference to 'objekt'",
		head + "summary: x\nobject:\n  kind: Pod\n  where: '1+1'":                         "r.yaml:6: rule.object.where: gives int",
		head + logs + "summary: x\nwhen: {roll: master}":                                  "r.yaml:5: rule.when.roll: unknown value",
		head + "summary: x\nrequest: {when: [{layer: tls}, {fault: slow}]}":               `r.yaml:4: rule.request.when.1.fault: "slow" is not one of`,
		head + logs + "summary: x\nbreaks: [{of: node/a}]":                                `r.yaml:5: rule.breaks.0.of: "node/a" is no subject; did you mean host/a?`,
		head + logs + "summary: x\nvariants: [{name: a, regexp: b, steps: [{text: c}]}]":  "r.yaml:5: rule.variants.0.name: the last variant is for unknown",
		head + logs + "summary: x\nvariants: [{name: a, steps: [{text: c, risk: d}]}]":    "r.yaml:5: rule.variants.0.steps: the last variant is for unknown",
		"id: a/b\nsummary: x\n" + logs + "steps:\n- text: x\n  command: echo \"${host}\"": "r.yaml:6: rule.steps.0.command: ${host} stands inside quotes",
	} {
		if _, err := rules.Parse("r.yaml", []byte(rule)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s\ngot  %v\nwant %s", rule, err, want)
		}
	}
}

func TestLogRules(t *testing.T) {
	const journal = `May 01 10:00:00 a agent[1]: lost disk sda
May 01 10:00:00 b agent[1]: lost disk sda
May 01 10:00:00 b other[1]: lost disk sdc
May 01 10:01:00 a agent[1]: lost disk sdb
May 01 10:06:00 a agent[1]: lost disk sda
May 01 10:07:00 a agent[1]: found disk sdb
`
	for fields, want := range map[string][]string{
		"":                                    {"sda on a and b, 3", "sdb on a, 1", "sdc on b, 1"},
		"units: [ag*]":                        {"sda on a and b, 3", "sdb on a, 1"},
		"minCount: 2":                         {"sda on a, 2"},
		"minDuration: 5m":                     {"sda on a, 2"},
		"minDuration: 7m":                     nil,
		"in: [event]":                         nil,
		"namespaces: [app]":                   nil,
		"lasting: 5m\n  when: {proven: true}": {"sda on a, 2"},
		"unless: [{host: a}, {disk: sdc, unit: oth*}]":    {"sda on b, 1"},
		"when: {regexp: 'sd[bc]'}\nper: []":               {"sdb on a and b, 2"},
		"supports: true":                                  nil,
		`clearedBy: {regexp: 'found disk (?P<disk>\w+)'}`: {"sda on a and b, 3", "sdc on b, 1"},
	} {
		rule := head + "summary: ${disk} on ${hosts}, ${count}\nlogs:\n- regexp: '(?:lost|dropped) disk (?P<disk>\\w+)'\n  " + fields
		if got := summaries(run(t, rule, journal)); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", fields, got, want)
		}
	}
}

func TestVariantsHaveTheirOwnAdvice(t *testing.T) {
	const rule = `
id: site/test
title: x
unit: {names: back*}
logs: [{contains: [lost disk], units: [agent]}]
steps: [{text: Wipe., risk: All., command: wipe}, {text: Elsewhere., when: {role: bootstrap}}]
variants:
- {name: disk, regexp: 'disk (?P<disk>sd.)', summary: '${disk}${on}${pod|}', steps: [{text: 'Replace ${disk}.'}]}
- {name: other, severity: warning, summary: '${unit}: ${clue}', steps: [{text: Look.}]}`
	dir := t.TempDir()
	archive := txtar.Parse([]byte(`-- control-plane/a/failed-units.txt --
backup.service loaded failed failed Backup
-- control-plane/a/journals/backup.log --
May 01 10:00:00 a backup[1]: error: the tape is jammed
-- control-plane/a/journals/agent.log --
May 01 10:00:00 a agent[1]: lost disk sda
`))
	checks, err := rules.Parse("r.yaml", []byte(rule))
	if err = errors.Join(err, txtar.Write(archive, dir)); err != nil {
		t.Fatal(err)
	}
	report, err := lint.Run(t.Context(), dir, lint.Options{Checks: checks})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range report.Findings {
		got = append(got, fmt.Sprintf("%s %s %s, %d steps: %s", f.Severity, f.Variant, f.Summary, len(f.Steps), f.Steps[0].Text))
	}
	want := []string{"error disk sda on a, 2 steps: Replace sda.", "warning other backup: the tape is jammed, 1 steps: Look."}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCapturedTextStaysOneWordOfACommand(t *testing.T) {
	rule := "id: a/b\nsummary: x\nlogs: [{regexp: 'lost disk (?P<disk>.+)'}]\nsteps: [{text: x, command: 'ls ${disk} ${pod}'}]"
	report := run(t, rule, "May 01 10:00:00 a agent[1]: lost disk $(id); it's\n")
	if got, want := report.Findings[0].Steps[0].Command, lint.Command(`ls '$(id); it'\''s' POD`); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

const widgets = `apiVersion: example.com/v1
kind: Widget
metadata: {name: big}
spec:
  size: 7
status:
  conditions:
  - {type: Jammed, status: "True", lastTransitionTime: "2024-05-01T09:00:00Z", message: stuck}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: bare}
---
apiVersion: v1
kind: Event
metadata: {name: clock}
lastTimestamp: "2024-05-01T10:00:00Z"
`

func TestObjectRules(t *testing.T) {
	for fields, want := range map[string]string{
		"where: object.spec.size - 1 > 5":                          "input:3 Widget big",
		"where: object.spec.size > 7":                              "",
		"where: object.spec.size == 7, cite: spec.size":            "input:5 spec.size: 7",
		"where: '!has(object.spec)'":                               "input:12 Widget bare",
		"condition: {type: Jammed, for: 30m}":                      "input:8 Jammed=True: stuck",
		"condition: {type: Jammed, for: 2h}":                       "",
		"condition: {type: Jammed, status: 'False'}":               "",
		"condition: {type: Jammed}, where: now.getHours() == 10":   "input:8 Jammed=True: stuck",
		"condition: {type: Jammed}, where: object.spec.size > 100": "",
	} {
		report := run(t, head+"summary: ${name}\nobject: {kind: Widget.example.com, "+fields+"}", widgets)
		got := ""
		for _, f := range report.Findings {
			got += fmt.Sprintf("%s:%d %s", f.Evidence[0].Path, f.Evidence[0].Line, f.Evidence[0].Text)
		}
		if got != want || len(report.NotChecked) > 0 {
			t.Errorf("%s: got %q, want %q; not checked: %v", fields, got, want, report.NotChecked)
		}
	}
}

func TestMistakesThatLoadAreCautions(t *testing.T) {
	const objects = widgets + `---
{apiVersion: v1, kind: Pod, metadata: {name: p, namespace: shop}, spec: {containers: [{name: c}], retired: true}}
---
{apiVersion: config.openshift.io/v1, kind: ClusterOperator, metadata: {name: dns}}
`
	const widget = "object: {kind: Widget.example.com, "
	for fields, want := range map[string]string{
		widget + "where: object.spec.szie > 1}":                                          "no Widget has the field spec.szie; did you mean size?",
		widget + "where: object.spec.colour == 1}":                                       "no Widget in the bundle has the field spec.colour",
		widget + "where: has(object.spec.colour) && object.spec.colour == 1}":            "",
		widget + `where: 'object.metadata.labels.tier == "a"', cite: spec.sise}`:         "field spec.sise; did you mean size?",
		widget + "condition: {type: Jamed}}":                                             "no Widget has the condition Jamed; did you mean Jammed?",
		widget + "where: 'true'}\ncauses: [{check: site/tset}]":                          `no check matches "site/tset"; did you mean site/test?`,
		widget + "where: 'true'}\ncauses: [{check: 'site/['}]":                           `"site/[" is not a valid pattern`,
		widget + "where: 'true'}\naffects: [ingress, operator/dns, widget/big]":          `affects: "ingress" is no subject`,
		widget + "where: 'true'}\naffects: [operater/dns]":                               "did you mean operator/dns?",
		`object: {kind: Pod, where: 'object.spec.containers.exists(c, c.imgae == "a")'}`: "field spec.containers.*.imgae; did you mean image?",
		"object: {kind: Pod, where: 'has(object.spec.?colour.x)'}":                       "no Pod has the field spec.colour",
		"object: {kind: Pod, where: object.spec.hostNetwork || object.spec.retired}":     "",
		"object: {kind: ClusterOperator, where: 'true'}":                                 "",
		"object: {kind: Service.serving.knative.dev, where: 'true'}":                     "",
		"object: {kind: ClusterOperator.openshift.io, where: 'true'}":                    "did you mean ClusterOperator.config.openshift.io?",
		"object: {kind: Network, where: 'true'}":                                         "Network.config.openshift.io or Network.operator.openshift.io?",
		"object: {kind: Widget, where: 'true'}":                                          "the kind Widget needs its group",
	} {
		report := run(t, head+"summary: x\n"+fields, objects)
		if got := report.Cautions; len(got) != min(1, len(want)) || !strings.Contains(strings.Join(got, ""), want) {
			t.Errorf("%s: got %q, want %q", fields, got, want)
		}
		if strings.Contains(fields, "ClusterOperator,") && len(report.Findings) != 1 {
			t.Errorf("%s: not checked: %v", fields, report.NotChecked)
		}
	}
}

func TestAnErrorOnOneObjectFailsTheRuleAndSparesTheOthers(t *testing.T) {
	report := run(t, head+"summary: ${name}\nobject: {kind: Widget.example.com, where: '1 / (has(object.spec) ? 1 : 0) == 1'}", widgets)
	if !slices.Equal(summaries(report), []string{"big"}) || !strings.Contains(strings.Join(report.Incomplete, ""), "Widget bare: division by zero") {
		t.Errorf("got %q, incomplete: %q", summaries(report), report.Incomplete)
	}
}

func TestACostlyExpressionIsCutOff(t *testing.T) {
	expression := "true"
	for range 12 {
		expression = "[1,2,3,4,5,6,7,8,9].all(x, " + expression + ")"
	}
	report := run(t, head+"summary: x\nobject: {kind: Widget.example.com, where: '"+expression+"'}", widgets)
	if len(report.NotChecked) != 1 || !strings.Contains(report.NotChecked[0].Reason, "cost limit") {
		t.Errorf("not checked: %v", report.NotChecked)
	}
}

func TestLoadReadsADirectory(t *testing.T) {
	dir := t.TempDir()
	if _, err := rules.Load(dir); err == nil || !strings.Contains(err.Error(), "no .yaml") {
		t.Errorf("an empty directory gave %v", err)
	}
	for name, text := range map[string]string{
		"a.yaml":    "\ufeff- id: a/one\r\n  summary: x\r\n  logs: [{contains: [boom!]}]\r\n  steps: [{text: x}]\r\n",
		"b.yml":     head + "summary: x\nlogs: [{contains: [boom!]}]\n---\n",
		"notes.txt": "not a rule",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if checks, err := rules.Load(dir); err != nil || len(checks) != 2 {
		t.Errorf("got %d checks, %v", len(checks), err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(head + "summary: ${d}\nlogs: [{regexp: 'lost (?P<d>.+)', clearedBy: {contains: [found]}, minDuration: 1m}]")
	f.Add(head + "summary: x\nobject: {kind: Pod, where: 'has(object.a)', captures: {a: object.a}}")
	f.Add("- &a {id: a/b}\n- *a\n")
	f.Fuzz(func(t *testing.T, text string) {
		checks, err := rules.Parse("r.yaml", []byte(text))
		if err != nil && !strings.HasPrefix(err.Error(), "r.yaml") {
			t.Errorf("the error does not name the file: %v", err)
		}
		for _, check := range checks {
			for _, pattern := range check.Patterns {
				if err := pattern.Validate(); err != nil {
					t.Errorf("accepted a pattern that cannot be used: %v", err)
				}
			}
		}
	})
}

func TestAnUpdateStretchesLastingButNotFor(t *testing.T) {
	const updating = widgets + `---
{apiVersion: config.openshift.io/v1, kind: ClusterVersion, metadata: {name: version},
 status: {conditions: [{type: Available, status: "True"}, {type: Progressing, status: "True"}]}}
`
	for fields, want := range map[string]int{"condition: {type: Jammed, for: 45m}": 1, "condition: {type: Jammed}, lasting: 45m": 0} {
		if report := run(t, head+"summary: ${name}\nobject: {kind: Widget.example.com, "+fields+"}", updating); len(report.Roots()) != want {
			t.Errorf("%s: got %v, want %d", fields, report.Findings, want)
		}
	}
}
