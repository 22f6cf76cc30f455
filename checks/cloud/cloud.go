// Package cloud checks the cluster's dealings with its infrastructure provider: credentials, quotas and node initialisation.
package cloud

import (
	"embed"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var ruleFiles embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check { return rules.MustParseFS(ruleFiles, uninitializedTaint()) }
