package controlplane

import (
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// staticPodIn reads NAMESPACE/NAME, or the older NAME_NAMESPACE.
var staticPodIn = sift.Lazy(`([a-z0-9-]+)/([a-z0-9.-]+)|([a-z0-9.-]+)_([a-z0-9-]+)\(`)

// componentIn passes over the guards, installers and monitors that are named after a component.
var componentIn = sift.Finder(`^(?:openshift-)?(etcd|kube-apiserver|kube-controller-manager|kube-scheduler)-`)

func manifestRemoved() finder.Finder {
	changes := &bundle.Pattern{
		Literals: []string{`"SyncLoop REMOVE" source="file"`, `"SyncLoop ADD" source="file"`, `SyncLoop (REMOVE, "file")`, `SyncLoop (ADD, "file")`},
		Regexp:   `SyncLoop \(?(?P<change>REMOVE|ADD)\W+(?:source=")?file\W+(?:pods=)?(?P<list>.*)`,
		In:       []bundle.Medium{bundle.InJournal, bundle.InOtherLog},
	}
	return finder.Finder{
		ID: "controlplane/manifest-removed", Needs: []lint.Input{lint.NeedJournal("kubelet")}, Patterns: []*bundle.Pattern{changes}, Captures: "component",
		Find: func(p *lint.Pass, report finder.Report) {
			var matches []finder.Match
			all := p.Signals(changes)
			for _, removal := range sift.Where(all, func(s *bundle.Signal) bool { return s.Capture("change") == "REMOVE" }) {
				for _, named := range staticPodIn().FindAllStringSubmatch(removal.Capture("list"), -1) {
					namespace, name := named[1]+named[4], named[2]+named[3]
					addedAgain := slices.ContainsFunc(all, func(s *bundle.Signal) bool {
						return s.Host == removal.Host && s.Capture("change") == "ADD" && strings.Contains(s.Capture("list"), name) && follows(s, removal)
					})
					if m := removed(p.Bundle, removal, namespace, name); !addedAgain && m.Standing.Counts() {
						matches = append(matches, m)
					}
				}
			}
			for _, group := range sift.Group(matches, func(m finder.Match) string { return m.Captures["component"] }) {
				report(group...)
			}
		},
	}
}

// follows compares lines within one log, and times between two.
func follows(later, earlier *bundle.Signal) bool {
	if later.Log == earlier.Log {
		return later.Last.Line > earlier.Last.Line
	}
	return !later.Last.Time.Before(earlier.Last.Time)
}

func removed(b *bundle.Bundle, s *bundle.Signal, namespace, name string) finder.Match {
	component, host := componentIn(name), s.Host
	if component == "" || strings.Contains(name, "-startup-monitor") || host == nil || host.Role == bundle.Bootstrap || s.Log.Filtered {
		return finder.Match{}
	}
	gone := s.Log.Now.Sub(s.Last.Time)
	runs := slices.ContainsFunc(host.Containers, func(c *bundle.Container) bool { return c.Running && c.Pod == name && c.Started.After(s.Last.Time) })
	pod := b.Pod(namespace, name)
	back := pod != nil && !pod.Rendered && pod.Deleted.IsZero() && (pod.Created.After(s.Last.Time) || pod.Ready() && gone > leaderChange)
	retired := host.Node == nil && b.Whole(bundle.KindNode, "")
	// An installer takes the old manifest away just before it writes the new one, which the kubelet sees within twenty seconds.
	const replacement = 5 * time.Second
	if runs || back || retired || gone < replacement || b.Change.Kind != "" && gone < leaderChange || b.AllWell() && gone > time.Hour {
		return finder.Match{}
	}
	m := finder.Match{
		Signal: finder.Since(b, bundle.Origin{Host: host, Namespace: namespace, Pod: name}, s.Last.Time), Evidence: []bundle.Evidence{s.Last},
		Standing: bundle.Lasting, Captures: finder.Captures{"component": component},
		Link: func(f *lint.Finding) { f.Stops(componentOf(component), lint.Operator(component)) },
	}
	// A journal that ends with the line may have been cut there.
	if s.LinesAfter == 0 {
		m.Standing = bundle.Unproven
	}
	return m
}
