// Package update checks what would block, stall or endanger an update. On a cluster at rest its findings are notes.
package update

import (
	"embed"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var files embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	checks := rules.MustParseFS(files,
		adminAck(), conditionalRisk(), graphUnavailable(), kubeletSkew(), notUpgradeable(), operatorMaxVersion(),
		pdbBlocks(), poolPaused(), removedAPI(), unsupportedRollback(),
	)
	for _, check := range checks {
		// Nodes come last in an update, when it can no longer be refused.
		if check.Hinders = lint.Blocks; check.Layer == lint.LayerNode {
			check.Hinders = lint.Stalls
		}
	}
	return checks
}

func needVersion() []lint.Input { return []lint.Input{lint.NeedObjects(bundle.KindClusterVersion)} }

func needOperators() []lint.Input {
	return append(needVersion(), lint.NeedObjects(bundle.KindClusterOperator))
}
