// Package storage checks claims, volumes and their drivers, and the internal registry's storage.
package storage

import (
	"embed"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var ruleFiles embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return rules.MustParseFS(ruleFiles, registryStorage(), claimMissing(), noClass(), provisioningFailed(), pvMismatch(),
		csiPluginAbsent(), mountFailed(), multiAttach(), volumeFull())
}
