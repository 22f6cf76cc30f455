// Package runtime checks the container runtime: that it starts, answers the
// kubelet in time, and can create and remove pods.
package runtime

import (
	"embed"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var ruleFiles embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check { return rules.MustParseFS(ruleFiles, sandboxStuck()) }
