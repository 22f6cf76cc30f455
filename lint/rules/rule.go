// Package rules turns YAML rules into checks. The built-in checks that are only
// a pattern or a condition are written in the same form; docs/rules.md describes it.
package rules

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bundlelint/bundlelint/lint"
)

type rule struct {
	ID         string      `yaml:"id"`
	Title      string      `yaml:"title"`
	Doc        string      `yaml:"doc"`
	Layer      string      `yaml:"layer"`
	Severity   string      `yaml:"severity"`
	Confidence string      `yaml:"confidence"`
	Logs       []logRule   `yaml:"logs"`
	Object     *objectRule `yaml:"object"`
	Summary    template    `yaml:"summary"`
	Steps      []step      `yaml:"steps"`
	Causes     []cause     `yaml:"causes"`
	Affects    []string    `yaml:"affects"`
	// BlamesHost makes the host a subject even where the text came from a pod.
	BlamesHost bool `yaml:"blamesHost"`
}

type step struct {
	Text    template `yaml:"text"`
	Command template `yaml:"command"`
	OnHost  bool     `yaml:"onHost"`
	Risk    string   `yaml:"risk"`
}

type cause struct {
	Check string `yaml:"check"`
	Scope string `yaml:"scope"`
}

// mistake is a fault in one field, such as "logs.0.regexp".
type mistake struct {
	field, problem string
}

func wrong(field, format string, args ...any) *mistake {
	return &mistake{field, fmt.Sprintf(format, args...)}
}

var (
	layers = map[string]lint.Layer{
		"host": lint.LayerHost, "dns": lint.LayerDNS, "routing": lint.LayerRouting, "tls": lint.LayerTLS,
		"image": lint.LayerImage, "runtime": lint.LayerRuntime, "bootstrap": lint.LayerBootstrap, "etcd": lint.LayerEtcd,
		"apiserver": lint.LayerAPIServer, "cloud": lint.LayerCloud, "node": lint.LayerNode, "pod-network": lint.LayerPodNetwork,
		"workload": lint.LayerWorkload, "ingress": lint.LayerIngress, "operator": lint.LayerOperator,
	}
	scopes  = map[string]lint.Scope{"component": lint.SameComponent, "host": lint.SameHost, "cluster": lint.WholeCluster}
	validID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-z][a-z0-9-]*/[a-z0-9][a-z0-9-]*$`) })
)

// oneOf accepts the empty value, for which every choice has a default.
func oneOf(field, value string, choices ...string) *mistake {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	return wrong(field, "%q is not one of %s", value, strings.Join(choices, ", "))
}

func (r *rule) validate() *mistake {
	switch {
	case !validID().MatchString(r.ID):
		return wrong("id", "%q must have the form area/name, in lower case", r.ID)
	case r.Summary == "":
		return wrong("summary", "missing")
	case len(r.Steps) == 0:
		return wrong("steps", "missing: say what to do about it")
	case (len(r.Logs) == 0) == (r.Object == nil):
		return wrong("logs", "a rule needs either logs or object")
	}
	names, fault := r.validateSource()
	fault = cmp.Or(fault,
		oneOf("layer", r.Layer, slices.Sorted(maps.Keys(layers))...),
		oneOf("severity", r.Severity, "error", "warning", "info"),
		oneOf("confidence", r.Confidence, "confirmed", "likely"),
		r.Summary.validate("summary", names),
	)
	for i, s := range r.Steps {
		field := fmt.Sprintf("steps.%d.", i)
		if s.Text == "" {
			fault = cmp.Or(fault, wrong(field+"text", "missing"))
		}
		fault = cmp.Or(fault, s.Text.validate(field+"text", names), s.Command.validate(field+"command", names), s.Command.validateQuoting(field+"command"))
	}
	for i, c := range r.Causes {
		field := fmt.Sprintf("causes.%d.", i)
		if c.Check != "*" && !strings.Contains(c.Check, "/") {
			fault = cmp.Or(fault, wrong(field+"check", "%q must be a check's id, or a pattern such as workload/*", c.Check))
		}
		fault = cmp.Or(fault, oneOf(field+"scope", c.Scope, "component", "host", "cluster"))
	}
	return fault
}

// validateSource also returns the names of the captures.
func (r *rule) validateSource() ([]string, *mistake) {
	if r.Object != nil {
		return slices.Sorted(maps.Keys(r.Object.Captures)), r.Object.validate()
	}
	var names []string
	for i := range r.Logs {
		captures, fault := r.Logs[i].validate(fmt.Sprintf("logs.%d.", i))
		if fault != nil {
			return nil, fault
		}
		names = append(names, captures...)
	}
	return names, nil
}

func (r *rule) check() *lint.Check {
	title := cmp.Or(r.Title, string(r.Summary))
	check := &lint.Check{
		ID: r.ID, Title: title, Doc: strings.TrimSpace(cmp.Or(r.Doc, title)), Layer: layers[cmp.Or(r.Layer, "workload")],
	}
	for _, c := range r.Causes {
		check.Causes = append(check.Causes, lint.Effect{Check: c.Check, Scope: scopes[cmp.Or(c.Scope, "component")]})
	}
	for i := range r.Logs {
		check.Patterns = append(check.Patterns, r.Logs[i].compile())
		check.Needs = append(check.Needs, r.Logs[i].needs()...)
	}
	if r.Object != nil {
		check.Kinds, check.Needs = append(check.Kinds, r.Object.kind()), []lint.Input{lint.NeedObjects(r.Object.kind())}
	}
	check.Run = r.run
	return check
}

func (r *rule) run(p *lint.Pass) error {
	var matches []match
	for i := range r.Logs {
		matches = append(matches, r.Logs[i].matches(p.Bundle)...)
	}
	var err error
	if r.Object != nil {
		matches, err = r.Object.matches(p.Bundle)
	}
	groups := r.group(matches)
	slices.SortStableFunc(groups, func(a, b []match) int { return len(b) - len(a) })
	for _, group := range groups {
		p.Report(r.finding(group))
	}
	return err
}

// duration is written as Go writes it: 90s, 10m, 2h.
type duration time.Duration

func (d *duration) UnmarshalText(text []byte) error {
	parsed, err := time.ParseDuration(string(text))
	if err != nil {
		return fmt.Errorf("%q is not a duration such as 90s or 10m", text)
	}
	*d = duration(parsed)
	return nil
}
