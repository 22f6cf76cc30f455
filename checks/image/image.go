// Package image finds why images that the platform needs cannot be pulled.
package image

import (
	"embed"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var ruleFiles embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	checks := rules.MustParseFS(ruleFiles)
	for _, check := range checks {
		if rule, variants := check.Run, check.Variants; check.ID == "image/registry-unreachable" {
			check.Variants = func() []lint.Variant {
				return append([]lint.Variant{slowRebaseVariant("ADDRESS", "HOSTS", "HOSTS", nil)}, variants()...)
			}
			check.Run = func(p *lint.Pass) error {
				reportSlowRebase(p)
				return rule(p)
			}
		}
	}
	return checks
}
