// Package cloud checks the cluster's dealings with its infrastructure provider, which may be a public cloud, vSphere, Nutanix or OpenStack.
package cloud

import (
	"embed"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var ruleFiles embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return rules.MustParseFS(ruleFiles, loadBalancerFailed(), uninitializedTaint())
}
