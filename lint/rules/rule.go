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
	"github.com/bundlelint/bundlelint/lint/finder"
)

type rule struct {
	ID      string `yaml:"id"`
	Like    string `yaml:"like"`
	Title   string `yaml:"title"`
	Doc     string `yaml:"doc"`
	Layer   string `yaml:"layer"`
	General bool   `yaml:"general"`

	Logs    []logRule         `yaml:"logs"`
	Object  some[objectRule]  `yaml:"object"`
	Request some[requestRule] `yaml:"request"`
	Unit    some[unitRule]    `yaml:"unit"`
	Kinds   []string          `yaml:"kinds"`
	Needs   []input           `yaml:"needs"`
	filter  `yaml:",inline"`
	Per     []string `yaml:"per"`

	outcome  `yaml:",inline"`
	Variants []variant `yaml:"variants"`
	// BlamesHost makes the host a subject even where the text came from a pod.
	BlamesHost bool     `yaml:"blamesHost"`
	Causes     []cause  `yaml:"causes"`
	Affects    []string `yaml:"affects"`
	Alerts     []string `yaml:"alerts"`

	// finder, if it is not nil, has the last word on the matches.
	finder  *finder.Finder
	builtIn bool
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

// sources yields each source with the start of its fields' names.
func (r *rule) sources(yield func(string, source) bool) {
	more := true
	for i := range r.Logs {
		more = more && yield(fmt.Sprintf("logs.%d.", i), &r.Logs[i])
	}
	for i := range r.Object {
		more = more && yield(r.Object.field("object", i), &r.Object[i])
	}
	for i := range r.Request {
		more = more && yield(r.Request.field("request", i), &r.Request[i])
	}
	for i := range r.Unit {
		more = more && yield(r.Unit.field("unit", i), &r.Unit[i])
	}
}

func (r *rule) validateRule() *mistake {
	switch {
	case !validID().MatchString(r.ID):
		return wrong("id", "%q must have the form area/name, in lower case", r.ID)
	case r.Summary == "" && len(r.Variants) == 0:
		return wrong("summary", "missing")
	case r.Summary == "" && r.Title == "":
		return wrong("title", "missing")
	case len(r.Steps)+len(r.Variants) == 0:
		return wrong("steps", "missing: say what to do about it")
	case len(r.Logs)+len(r.Object)+len(r.Request)+len(r.Unit) == 0 && r.finder == nil:
		return wrong("logs", "a rule needs either logs, object, request or unit")
	}
	captures, fault := r.validateSources()
	fault = cmp.Or(fault, oneOf("layer", r.Layer, slices.Sorted(maps.Keys(layers))...), r.validate("", captures), r.validateOutcome("", captures))
	for i := range r.Variants {
		fault = cmp.Or(fault, r.validateVariant(i, captures))
	}
	for _, name := range r.Per {
		fault = cmp.Or(fault, validateEntry("per", name, "", captures))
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

// validateSources also returns the names of the captures.
func (r *rule) validateSources() (captures []string, fault *mistake) {
	if r.finder != nil {
		captures = strings.Fields(r.finder.Captures)
	}
	for field, s := range r.sources {
		own, ownFault := s.validate(field)
		captures, fault = append(captures, own...), cmp.Or(fault, ownFault, s.shared().validateShared(field, own))
	}
	for i, kind := range r.Kinds {
		fault = cmp.Or(fault, validateKind(fmt.Sprintf("kinds.%d", i), kind))
	}
	for i, need := range r.Needs {
		fault = cmp.Or(fault, need.validate(fmt.Sprintf("needs.%d.", i)))
	}
	return captures, fault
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
