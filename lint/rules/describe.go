package rules

import (
	"cmp"
	"strings"

	"github.com/bundlelint/bundlelint/lint"
)

// describe returns the rule's advice with a name in capitals for each value.
func (r *rule) describe() []lint.Variant {
	var variants []lint.Variant
	for _, v := range r.Variants {
		described := lint.Variant{Name: v.Name, Severity: lint.Severity(v.Severity), Summary: v.Summary.text(placeholder.word)}
		for _, s := range v.Steps {
			command := lint.Command(strings.TrimSpace(s.Command.text(placeholder.word)))
			if (s.OnHost || s.OnRole != "") && command != "" {
				command = lint.OnHost(nil, command)
			}
			described.Steps = append(described.Steps, lint.Step{Text: s.Text.text(placeholder.word), Command: command, Risk: s.Risk})
		}
		variants = append(variants, described)
	}
	return variants
}

// word stands for a placeholder where there is no finding.
func (p placeholder) word() string {
	if p.name == "on" || p.name == "for" {
		return ""
	}
	name, _, _ := strings.Cut(p.name, ",")
	return cmp.Or(map[string]string{"clue": "ERROR", "message": "ERROR", "why": "ERROR", "who": "COMPONENT"}[name], strings.ToUpper(name))
}
