package rules

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	k8sjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

type objectRule struct {
	// Kind is written as kubectl takes it: Pod, Deployment.apps.
	Kind      string            `yaml:"kind"`
	Condition *conditionRule    `yaml:"condition"`
	Where     string            `yaml:"where"`
	Captures  map[string]string `yaml:"captures"`
	// Cite is the dotted path of the field to show as evidence.
	Cite   string `yaml:"cite"`
	common `yaml:",inline"`

	compiled func() (*expressions, *mistake)
}

type conditionRule struct {
	Type   string   `yaml:"type"`
	Status string   `yaml:"status"`
	For    duration `yaml:"for"`
}

// prepare leaves the expressions to be compiled on first use, since setting CEL up takes longer than loading all built-in rules.
func (o *objectRule) prepare(field string) {
	o.compiled = sync.OnceValues(func() (*expressions, *mistake) { return o.compile(field) })
}

func (o *objectRule) validate(field string) ([]string, *mistake) {
	names := slices.Sorted(maps.Keys(o.Captures))
	switch {
	case o.Condition == nil && o.Where == "":
		return nil, cmp.Or(validateKind(field+"kind", o.Kind), wrong(strings.TrimSuffix(field, "."), "needs a condition or where"))
	case o.Condition != nil && o.Condition.Type == "":
		return nil, wrong(field+"condition.type", "missing")
	}
	return names, validateKind(field+"kind", o.Kind)
}

func (o *objectRule) declare(check *lint.Check) {
	check.Kinds, check.Needs = append(check.Kinds, kindOf(o.Kind)), append(check.Needs, lint.NeedObjects(kindOf(o.Kind)))
}

// find goes on after an expression has failed on one object, and returns the first such error.
func (o *objectRule) find(p *lint.Pass, keep func(*match) bool) (matches []*match, failure error) {
	for _, object := range p.Objects(kindOf(o.Kind)) {
		m := matchOf(p.Bundle, &bundle.Signal{Origin: bundle.Origin{Object: object, Namespace: object.Namespace}, Count: 1})
		if pod := p.Pod(object.Namespace, object.Name); object.Kind == bundle.KindPod {
			m.Pod, m.Host = pod.Name, p.Host(pod.Spec.NodeName)
		} else if object.Kind == bundle.KindNode {
			m.Host = p.Host(object.Name)
		}
		if o.judge(m); m.standing == bundle.Over {
			continue
		}
		if matched, err := o.evaluate(m); matched {
			matches = append(matches, m)
		} else if err != nil && failure == nil {
			failure = fmt.Errorf("%s %s: %w", object.Kind.Name, object.Name, err)
		}
	}
	return sift.Where(matches, keep), failure
}

// doubts names the fields and the condition that the rule has probably misspelt.
func (o *objectRule) doubts(b *bundle.Bundle) []string {
	kind := kindOf(o.Kind)
	e, _ := o.compiled() // loading the rule has reported any mistake
	doubts := doubtsAboutFields(kind, slices.DeleteFunc(slices.Clone(b.Objects(kind)), (*bundle.Object).Partial), e.uses)
	if o.Condition == nil {
		return doubts
	}
	types := map[string]bool{}
	for _, object := range b.Objects(kind) {
		for _, c := range object.Conditions {
			types[c.Type] = true
		}
	}
	if guess := sift.Nearest(o.Condition.Type, slices.Sorted(maps.Keys(types))); guess != "" && guess != o.Condition.Type {
		doubts = append(doubts, fmt.Sprintf("no %s has the condition %s; did you mean %s?", kind.Name, o.Condition.Type, guess))
	}
	return doubts
}

// judge sets the match's standing, and its evidence.
func (o *objectRule) judge(m *match) {
	since, patience := m.Object.Created, o.patience()
	if o.Condition == nil {
		m.Last = m.Object.Cite(m.Object.Kind.Name+" "+m.Object.Name, "metadata", m.Object.Name)
	} else {
		m.Medium, m.Condition = bundle.InCondition, m.Object.Condition(o.Condition.Type)
		if !strings.EqualFold(m.Condition.Status, cmp.Or(o.Condition.Status, "True")) {
			return
		}
		m.text, m.First = cmp.Or(m.Condition.Message, m.Condition.Reason), m.Object.CiteCondition(m.Condition)
		if m.Last = m.First; m.bundle.Now.Firm {
			m.Last.Time = m.bundle.Now.Time
		}
		if since = m.Condition.Since; !m.bundle.Lasted(since, time.Duration(o.Condition.For)) {
			return
		}
	}
	m.standing = bundle.Lasting
	if o.Lasting != nil {
		m.standing = m.bundle.JudgeState(m.Host, since, patience)
		m.rank = rankOf(m)
	}
}

// evaluate reports whether where holds, and gives the match its captures.
func (o *objectRule) evaluate(m *match) (bool, error) {
	e, fault := o.compiled()
	if fault != nil {
		return false, fmt.Errorf("%s: %s", fault.field, fault.problem)
	}
	// What a table or description does not show would pass for absent.
	if slices.ContainsFunc(e.tested, func(field string) bool { return !m.Object.Shows(field) }) {
		return false, nil
	}
	fields, err := fieldsIn(m.Object)
	if err != nil {
		return false, err
	}
	variables := map[string]any{"object": fields, "now": m.bundle.Now.Time}
	if e.where != nil {
		value, err := evaluate(e.where, variables)
		if err != nil || value == nil {
			return false, err
		}
		if matched, isBool := value.Value().(bool); !isBool {
			return false, fmt.Errorf("where gave %s, not true or false", value.Type().TypeName())
		} else if !matched {
			return false, nil
		}
	}
	captures := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(o.Captures)) {
		if value, err := evaluate(e.captures[name], variables); err != nil {
			return false, err
		} else if value != nil {
			captures[name] = fmt.Sprint(value.Value())
		}
	}
	if m.capture = func(name string) string { return captures[name] }; o.Cite != "" {
		m.Last = citeField(m.Object, fields, o.Cite)
		m.text = cmp.Or(m.text, m.Last.Text)
	}
	return true, nil
}

// fieldsIn keeps whole numbers whole, so that arithmetic on them works in CEL.
func fieldsIn(object *bundle.Object) (fields map[string]any, err error) {
	var raw json.RawMessage
	err = cmp.Or(object.Decode(&raw), k8sjson.Unmarshal(raw, &fields))
	return fields, err
}

func citeField(object *bundle.Object, fields map[string]any, path string) bundle.Evidence {
	trail := strings.Split(path, ".")
	var value any = fields
	for _, name := range trail {
		parent, _ := value.(map[string]any)
		value = parent[name]
	}
	// A Secret's values are no evidence to hand on.
	if object.Kind.Name == "Secret" && trail[0] != "metadata" {
		return object.Cite(path, trail...)
	}
	text, isText := value.(string)
	if !isText {
		encoded, _ := json.Marshal(value) // it was decoded from JSON
		text = string(encoded)
	}
	return object.Cite(path+": "+text, trail...)
}
