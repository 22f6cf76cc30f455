// Package olm checks the Operator Lifecycle Manager: the way from a catalog, by a Subscription and its InstallPlan, to a running operator.
package olm

import (
	"embed"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var files embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return rules.MustParseFS(files, catalogUnreachable(), resolutionFailed(), unpackFailed(), installPlanFailed(), operatorGroup(), csvStuck())
}
