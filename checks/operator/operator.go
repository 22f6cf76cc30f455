// Package operator checks the conditions of ClusterOperators and of the ClusterVersion.
package operator

import (
	"embed"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var ruleFiles embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return rules.MustParseFS(ruleFiles,
		contradictoryConditions(), flapping(), invalidConfig(), removedNode(), unexplainedDegraded(), unmanaged(), updateBlocked(),
	)
}

// patience is how long an operator or the cluster version may be unwell while nothing is installed or updated.
const patience = 10 * time.Minute

func needOperators() []lint.Input { return []lint.Input{lint.NeedObjects(bundle.KindClusterOperator)} }

// matchOn starts a match on an operator. Its captures name the operator, and the Deployment that runs it if the bundle has one.
func matchOn(b *bundle.Bundle, operator string) finder.Match {
	subject := lint.Operator(operator)
	m := finder.Match{Part: subject, Subjects: []lint.Subject{subject}, Standing: bundle.Lasting, Captures: finder.Captures{"operator": operator}}
	for _, d := range b.Objects(bundle.KindDeployment) {
		managed := slices.ContainsFunc(b.Operators(d.Namespace), func(o *bundle.Object) bool { return o.Name == operator })
		if managed && strings.HasSuffix(d.Name, operator+"-operator") {
			m.Captures["namespace"], m.Captures["deployment"] = d.Namespace, d.Name
			break
		}
	}
	return m
}
