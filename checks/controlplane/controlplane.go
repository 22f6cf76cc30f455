// Package controlplane checks that the scheduler and the controller manager are at work, and that no static pod's manifest is gone.
package controlplane

import (
	"embed"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var ruleFiles embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return rules.MustParseFS(ruleFiles, controllerManagerAbsent(), manifestRemoved(), schedulerAbsent())
}
