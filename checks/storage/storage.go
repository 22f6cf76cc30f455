// Package storage checks the storage that the platform itself depends on.
package storage

import (
	"embed"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var ruleFiles embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check { return rules.MustParseFS(ruleFiles, registryStorage()) }
