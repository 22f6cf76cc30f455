// Package service checks the way from a Route through a Service to its pods.
package service

import (
	"embed"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var ruleFiles embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return rules.MustParseFS(ruleFiles, noEndpoints(), wrongPort(), routeNotAdmitted())
}
