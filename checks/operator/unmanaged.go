package operator

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// managedOperands leaves out the samples and the image registry, which people take over by design.
func managedOperands() []operand {
	return append(staticPodOperands(), []operand{
		{"Authentication", "authentication"}, {"Console", "console"}, {"DNS", "dns"}, {"Network", "network"}, {"OpenShiftAPIServer", "openshift-apiserver"}, {"Storage", "storage"},
	}...)
}

func unmanaged() finder.Finder {
	return finder.Finder{
		ID: "operator/unmanaged", Kinds: kindsOf(managedOperands()), Captures: "how component setting object fails",
		Needs: append(needOperators(), lint.NeedObjects(bundle.KindClusterVersion)), Find: findUnmanaged,
	}
}

func findUnmanaged(p *lint.Pass, report finder.Report) {
	// The bootstrap sets overrides for a while.
	if p.Change.Kind == bundle.Install {
		return
	}
	report(overridesOf(p.Bundle)...)
	for _, o := range managedOperands() {
		report(takenOver(p.Bundle, o)...)
	}
}

func overridesOf(b *bundle.Bundle) (matches []finder.Match) {
	type override struct {
		Kind, Namespace, Name string
		Unmanaged             bool
	}
	for _, version := range bundle.All[struct {
		Spec struct{ Overrides []override }
	}](b, bundle.KindClusterVersion) {
		for _, o := range sift.Where(version.Fields.Spec.Overrides, func(o override) bool { return o.Unmanaged }) {
			component := o.Kind + " " + strings.TrimPrefix(o.Namespace+"/"+o.Name, "/")
			m := finder.Match{Standing: bundle.Lasting, Part: lint.SubjectOf(version.Object), Captures: finder.Captures{"how": "override", "component": component}}
			m.Evidence, m.Subjects = []bundle.Evidence{version.Cite("overrides: "+component+" is unmanaged", "overrides", o.Name)}, []lint.Subject{m.Part}
			if failing := sift.Where(b.Operators(o.Namespace), (*bundle.Object).Unwell); len(failing) > 0 {
				m.Part, m.Severity, m.Captures["fails"] = lint.SubjectOf(failing[0]), lint.Error, "true"
				m.Subjects = append(m.Subjects, m.Part)
			}
			matches = append(matches, m)
		}
	}
	return matches
}

// takenOver reads an operator's own object, or else what its ClusterOperator says of that.
func takenOver(b *bundle.Bundle, o operand) []finder.Match {
	type fields struct {
		Spec struct{ ManagementState string }
	}
	m := matchOn(b, o.operator)
	m.Captures["setting"], m.Captures["object"] = strings.ToLower(o.objectKind().String()), cmp.Or(map[string]string{"DNS": "default"}[o.kind], "cluster")
	operator := cmp.Or(b.Object(bundle.KindClusterOperator, "", o.operator), &bundle.Object{})
	for _, own := range bundle.All[fields](b, o.objectKind()) {
		if own.Fields.Spec.ManagementState == "Unmanaged" {
			m.Captures["how"], m.Evidence = "state", []bundle.Evidence{own.Cite("managementState: Unmanaged", "Unmanaged")}
		}
	}
	says := func(words string) bool {
		i := slices.IndexFunc(operator.Conditions, func(c bundle.Condition) bool { return strings.HasSuffix(c.Reason, words) })
		if i >= 0 {
			m.Evidence = append(m.Evidence, operator.CiteCondition(operator.Conditions[i]))
		}
		return i >= 0
	}
	switch {
	case says("Unmanaged"), m.Captures["how"] != "":
		m.Captures["how"] = "state"
		if m.Captures["fails"] = strconv.FormatBool(operator.Unwell()); operator.Unwell() {
			m.Severity = lint.Error
		}
	// A single node is installed with such overrides.
	case b.Cluster.SingleNode, !says("UnsupportedConfigOverridesSet"):
		return nil
	}
	return []finder.Match{m}
}
