// Package machine checks the Machine API: machines that fail, do not join or do not go, and the bare-metal hosts behind them.
package machine

import (
	"embed"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var files embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return rules.MustParseFS(files, invalidConfiguration(), noNode(), instanceMissing(), deletionStuck(), bmcUnreachable(), hostProvisioningFailed())
}
