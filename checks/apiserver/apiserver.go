// Package apiserver checks the Kubernetes API server and what it calls: aggregated APIs and admission webhooks.
package apiserver

import (
	"embed"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var files embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return rules.MustParseFS(files, aggregatedAPIUnavailable(), notStarting(), tokensRejected(), webhookBlocking())
}
