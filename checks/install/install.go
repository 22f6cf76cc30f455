// Package install checks what stops the installer before any host boots: its config, and the creation of the infrastructure.
package install

import (
	"embed"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var files embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return rules.MustParseFS(files, configInvalid(), provisioningFailed())
}
