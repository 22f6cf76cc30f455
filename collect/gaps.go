package collect

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
)

// A section is the part of a summary that tells of what a bundle lacks. The manifest has every word of it.
type section struct {
	lines []string
	// reasons are whole, for the advice.
	reasons []string
}

const (
	lineWidth  = 110
	mostCauses = 5
	mostRoutes = 4
)

func (s *section) under(heading string) []string {
	if len(s.lines) == 0 {
		return nil
	}
	return append([]string{heading}, s.lines...)
}

// add gives a long reason lines of its own, one for each route that was tried.
func (s *section) add(what, reason string) {
	s.reasons = append(s.reasons, reason)
	if len(what)+len(reason) <= lineWidth {
		s.lines = append(s.lines, "  "+what+": "+reason)
		return
	}
	s.lines = append(s.lines, "  "+what+":")
	for _, part := range strings.SplitN(reason, "; ", mostRoutes) {
		s.lines = append(s.lines, "      "+errtext.Shorten(part, lineWidth))
	}
}

// particulars are the parts of a reason that differ between pieces with one cause.
var particulars = regexp.MustCompile(`"[^"]*"|\S*\d\S*`)

const forbidden = "forbidden to this user"

func causeOf(i layout.Item) string {
	if i.Status == layout.StatusSkipped && strings.HasPrefix(i.Reason, "403 ") {
		return forbidden
	}
	return particulars.ReplaceAllString(i.Reason, "")
}

// addGaps tells of each cause once. What the user named comes first, and then what cost most.
func (s *section) addGaps(items []layout.Item) {
	groups := sift.Group(items, causeOf)
	weight := func(group []layout.Item) int {
		if dir := path.Dir(group[0].Path); dir == "namespaces" || dir == "workers" || group[0].Path == layout.AnyNode {
			return len(items) + 1
		}
		return len(group)
	}
	slices.SortStableFunc(groups, func(a, b []layout.Item) int { return weight(b) - weight(a) })
	for _, group := range groups[:min(len(groups), mostCauses)] {
		var hosts []string
		for _, i := range group {
			if i.Host != "" {
				hosts = append(hosts, i.Host)
			}
		}
		what, reason := namesOf(group), group[0].Reason
		if causeOf(group[0]) == forbidden {
			reason = forbidden
		} else if len(hosts) > 0 {
			what += " of " + some(distinct(hosts), 2)
		}
		if len(group) > 1 {
			what += fmt.Sprintf(" (%d pieces)", len(group))
		}
		s.add(what, reason)
	}
	if len(groups) > mostCauses {
		s.lines = append(s.lines, fmt.Sprintf("  and %s, in %s", phrase.Count(len(groups)-mostCauses, "more cause"), layout.ManifestFile))
	}
}

// namesOf names the few that matter most.
func namesOf(items []layout.Item) string {
	var names []string
	for _, i := range items {
		names = append(names, shortName(i.Path))
	}
	foremost := []string{"pod logs", "journals", "pods", "nodes", "secrets", "events", "clusteroperators", "resolv.conf", "rules.json"}
	first := sift.Where(foremost, func(name string) bool { return slices.Contains(names, name) })
	return some(append(first, sift.Where(distinct(names), func(name string) bool { return !slices.Contains(first, name) })...), 3)
}

func shortName(file string) string {
	switch dir := path.Dir(file); {
	case file == layout.AnyNamespace:
		return "other namespaces"
	case file == layout.AnyNode:
		return "nodes"
	case dir == "namespaces":
		return "namespace " + path.Base(file)
	case dir == "workers":
		return "the files"
	case path.Base(dir) == layout.JournalsDir, strings.HasSuffix(file, "_logs_kubelet.gz"):
		return "journals"
	case file == layout.AnyRotatedLogs, path.Base(dir) == "rotated":
		return "rotated logs"
	case path.Base(dir) == "logs" && strings.HasSuffix(file, ".log"), path.Base(file) == "logs":
		return "pod logs"
	case path.Base(dir) == layout.ProbesDir:
		return layout.ProbesDir
	}
	return strings.TrimSuffix(path.Base(file), ".yaml")
}

func (s *section) addNamespaces(scope layout.Scope) {
	unhealthy := sift.Where(scope.LeftOut, func(ns layout.Namespace) bool { return ns.UnhealthyPods > 0 })
	slices.SortStableFunc(unhealthy, func(a, b layout.Namespace) int { return b.UnhealthyPods - a.UnhealthyPods })
	var names []string
	for _, ns := range unhealthy {
		names = append(names, fmt.Sprintf("%s (%s)", ns.Name, phrase.Count(ns.UnhealthyPods, "unhealthy pod")))
	}
	what := phrase.Count(len(scope.LeftOut), "namespace") + " outside the platform"
	switch {
	case len(unhealthy) > 0:
		s.lines = append(s.lines, "  "+what+", among them "+some(names, 2))
		s.reasons = append(s.reasons, "namespaces with unhealthy pods")
	case len(scope.LeftOut) > 0 && scope.Uncounted != "":
		s.add(what, "their pods could not be counted")
	case len(scope.LeftOut) > 0:
		s.add(what, "no pod there is unhealthy")
	}
}

var extraName = sift.Finder(`--with ([a-z-]+)$`)

// addExtras takes two lines at most, since a bundle is whole without them.
func (s *section) addExtras(items []layout.Item) {
	var off []string
	var missed []layout.Item
	for _, i := range items {
		if name := extraName(i.Reason); name != "" {
			off = append(off, name)
		} else if !strings.HasPrefix(i.Reason, "withheld: ") && i.Reason != errProbesOff.Error() {
			missed = append(missed, i)
		}
		if strings.Contains(i.Reason, "--exec") {
			s.reasons = append(s.reasons, "--exec")
		}
	}
	if len(missed) > 0 {
		s.lines = append(s.lines, fmt.Sprintf("  extras: %s; %s says why", namesOf(missed), layout.ManifestFile))
	}
	if len(off) > 0 {
		s.lines = append(s.lines, "  heavy extras: --with "+strings.Join(distinct(off), ",")+" adds them")
	}
}
