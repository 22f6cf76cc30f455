// Package monitoring reports the firing alerts that no other finding covers.
package monitoring

import (
	"embed"
	"path"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var files embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	checks := rules.MustParseFS(files, finder.Finder{
		ID: "monitoring/alerts-firing", Captures: "alert level suppressed where says runbook resource", Find: findAlerts,
		Needs: []lint.Input{{Name: "alerts", Present: func(b *bundle.Bundle) bool { return b.AlertsListed }}},
	})
	checks[0].Last = true
	return checks
}

func findAlerts(p *lint.Pass, report finder.Report) {
	type kind struct {
		name, severity   string
		suppressed, well bool
	}
	for _, alike := range sift.Group(p.OtherAlerts(), func(a *bundle.Alert) kind { return kind{a.Name, a.Severity, a.Suppressed, isWell(p.Bundle, a.About)} }) {
		var names []string
		matches := finder.Each(alike, func(a *bundle.Alert) finder.Match {
			if a.About.Name != "" {
				names = append(names, strings.Replace(string(subjectOf(a)), "/", " ", 1))
			}
			return matchOf(p.Bundle, a)
		})
		if len(names) > 0 {
			matches[0].Captures["where"] = ", on " + phrase.List(names)
		}
		report(matches...)
	}
}

func subjectOf(a *bundle.Alert) lint.Subject {
	if namespace := a.Labels["namespace"]; a.About.Name == "" && namespace != "" {
		return lint.Namespace(namespace)
	}
	if a.About.Name == "" {
		return lint.Cluster
	}
	return lint.Named(a.About.Kind, a.About.Namespace, a.About.Name)
}

// isWell reports whether the bundle has the pod, node or operator, and it is ready.
func isWell(b *bundle.Bundle, about bundle.Reference) bool {
	switch about.Kind {
	case bundle.KindPod.Name:
		pod := b.Pod(about.Namespace, about.Name)
		return pod == nil && b.Whole(bundle.KindPod, about.Namespace) || pod != nil && (pod.Ready() || pod.Finished())
	case bundle.KindNode.Name:
		host := b.Host(about.Name)
		return host != nil && host.Node != nil && host.Node.Ready()
	case bundle.KindClusterOperator.Name:
		operator := b.Object(bundle.KindClusterOperator, "", about.Name)
		return operator != nil && !operator.Unwell()
	}
	return false
}

func matchOf(b *bundle.Bundle, a *bundle.Alert) finder.Match {
	subject, namespace := subjectOf(a), a.Labels["namespace"]
	m := finder.Match{
		Signal: finder.Since(b, bundle.Origin{}, a.Since), Part: subject, Subjects: []lint.Subject{subject}, Evidence: []bundle.Evidence{a.Evidence},
		Standing: bundle.Unproven,
		Captures: finder.Captures{
			"alert": a.Name, "level": a.Severity, "suppressed": strconv.FormatBool(a.Suppressed), "says": a.Description, "runbook": a.Runbook,
			"namespace": a.About.Namespace, "state": "unwell",
		},
	}
	if isWell(b, a.About) {
		m.Captures["state"] = "well"
	}
	switch operators := b.Operators(namespace); {
	case a.About.Kind == bundle.KindNode.Name:
		if m.Signal.Host = b.Host(a.About.Name); m.Signal.Host == nil {
			m.Signal.Host = &bundle.Host{Name: a.About.Name}
		}
		fallthrough
	case a.About.Name != "":
		m.Captures["resource"] = path.Join(strings.ToLower(a.About.Kind), a.About.Name)
	case len(operators) > 0:
		m.Captures["operator"] = operators[0].Name
	}
	return m
}
