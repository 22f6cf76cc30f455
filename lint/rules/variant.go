package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// outcome is what a rule or one of its variants says about its matches.
type outcome struct {
	Severity   string   `yaml:"severity"`
	Confidence string   `yaml:"confidence"`
	Summary    template `yaml:"summary"`
	Steps      []step   `yaml:"steps"`
	Breaks     []need   `yaml:"breaks"`
	Lacks      []need   `yaml:"lacks"`
	Quotes     bool     `yaml:"quotes"`
	Echoes     bool     `yaml:"echoes"`
}

type step struct {
	Text    template `yaml:"text"`
	Command template `yaml:"command"`
	OnHost  bool     `yaml:"onHost"`
	OnRole  string   `yaml:"onRole"`
	Risk    string   `yaml:"risk"`
	filter  `yaml:",inline"`
}

// variant is one of the unlike faults that a rule's matches can stand for.
type variant struct {
	Name     string   `yaml:"name"`
	Contains []string `yaml:"contains"`
	Regexp   string   `yaml:"regexp"`
	filter   `yaml:",inline"`
	// Only asks that all matches of a finding fit, where one is otherwise enough.
	Only    bool `yaml:"only"`
	outcome `yaml:",inline"`
}

func (o *outcome) validateOutcome(field string, captures []string) *mistake {
	fault := cmp.Or(
		oneOf(field+"severity", o.Severity, "error", "warning", "info"),
		oneOf(field+"confidence", o.Confidence, "confirmed", "likely"),
		o.Summary.validate(field+"summary", captures),
		validateNeeds(field+"breaks", o.Breaks, captures),
		validateNeeds(field+"lacks", o.Lacks, captures),
	)
	for i, s := range o.Steps {
		field := fmt.Sprintf("%ssteps.%d.", field, i)
		if s.Text == "" {
			fault = cmp.Or(fault, wrong(field+"text", "missing"))
		}
		fault = cmp.Or(fault, s.validate(field, captures), s.Text.validate(field+"text", captures),
			s.Command.validate(field+"command", captures), s.Command.validateQuoting(field+"command"),
			oneOf(field+"onRole", s.OnRole, strings.Fields(roles)...))
	}
	return fault
}

func (v *variant) fitsAll() bool { return len(v.Contains) == 0 && v.Regexp == "" && v.empty() }

func (r *rule) validateVariant(i int, captures []string) *mistake {
	v, field, last := &r.Variants[i], fmt.Sprintf("variants.%d.", i), i == len(r.Variants)-1
	switch {
	case v.Name == "":
		return wrong(field+"name", "missing")
	case slices.ContainsFunc(r.Variants[:i], func(earlier variant) bool { return earlier.Name == v.Name }):
		return wrong(field+"name", "%s is used twice", v.Name)
	case v.Summary == "" && r.Summary == "":
		return wrong(field+"summary", "missing")
	case len(v.Steps) == 0:
		return wrong(field+"steps", "missing: say what to do about it")
	case last && !v.fitsAll():
		return wrong(field+"name", "the last variant is for unknown wording: add one with no match that only says how to verify")
	case last && slices.ContainsFunc(v.Steps, func(s step) bool { return s.Risk != "" }):
		return wrong(field+"steps", "the last variant is for unknown wording, so none of its steps may have a risk")
	case !last && v.fitsAll():
		return wrong(field+"name", "%s has no match, so the variants after it never apply", v.Name)
	}
	own, fault := capturesOf(field+"regexp", v.Regexp)
	captures = slices.Concat(captures, own)
	return cmp.Or(fault, v.validate(field, captures), v.validateOutcome(field, captures))
}

// completeVariants gives a rule without variants a nameless one.
func (r *rule) completeVariants() {
	if len(r.Variants) == 0 {
		r.Variants = []variant{{}}
	}
	for i := range r.Variants {
		r.Variants[i].inherit(r.outcome)
	}
}

// inherit completes a variant with what its rule says. The rule's steps follow the variant's.
func (v *variant) inherit(o outcome) {
	v.Severity, v.Confidence, v.Summary = cmp.Or(v.Severity, o.Severity), cmp.Or(v.Confidence, o.Confidence), cmp.Or(v.Summary, o.Summary)
	v.Quotes, v.Echoes = v.Quotes || o.Quotes, v.Echoes || o.Echoes
	unknownWording := v.Name != "" && v.fitsAll()
	v.Steps = slices.Concat(v.Steps, sift.Where(o.Steps, func(s step) bool { return s.Risk == "" || !unknownWording }))
	if v.Breaks == nil {
		v.Breaks = o.Breaks
	}
	if v.Lacks == nil {
		v.Lacks = o.Lacks
	}
}

// fit returns the match with the variant's captures, or nil if it is of another variant.
func (v *variant) fit(m *match) *match {
	if len(v.Contains) > 0 && !sift.ContainsAny(m.text, v.Contains...) {
		return nil
	}
	fitted := *m
	if v.Regexp != "" {
		expression := compiled(v.Regexp)
		groups := expression.FindStringSubmatch(m.text)
		if groups == nil {
			return nil
		}
		fitted.capture = func(name string) string {
			for i, groupName := range expression.SubexpNames() {
				if groupName == name && groups[i] != "" {
					return groups[i]
				}
			}
			return m.capture(name)
		}
	}
	if !v.passes(&fitted) {
		return nil
	}
	return &fitted
}

// choose returns the first variant that fits one of the matches, and the matches with those that it fits first.
func (r *rule) choose(matches []*match) group {
	for i := range r.Variants {
		v := &r.Variants[i]
		var fitting, others []*match
		for _, m := range matches {
			if fitted := v.fit(m); fitted != nil {
				fitting = append(fitting, fitted)
			} else {
				others = append(others, m)
			}
		}
		if len(others) == 0 || len(fitting) > 0 && !v.Only {
			return group{v, append(fitting, others...)}
		}
	}
	panic("the last variant fits all")
}
