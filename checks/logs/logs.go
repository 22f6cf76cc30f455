// Package logs looks for errors of unknown wording in the logs of components that fail.
package logs

import (
	"embed"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var ruleFiles embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check { return rules.MustParseFS(ruleFiles, persistentError()) }
