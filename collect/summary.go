package collect

import (
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"

	"github.com/bundlelint/bundlelint/collect/internal/host"
	"github.com/bundlelint/bundlelint/collect/internal/table"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/sift"
)

// Summary tells a person what came by which route, what is missing, and how to get it.
func (r *Result) Summary() string {
	m := &r.manifest
	verdict := "complete"
	if !m.Complete {
		verdict = "incomplete"
	}
	lines := []string{fmt.Sprintf("Wrote %s (%s)", r.Path, verdict)}
	lines = append(lines, routes(m.Items)...)
	var lost, left section
	if m.API.Status == layout.StatusFailed {
		lost.add("the API", m.API.Reason)
	}
	if m.Interrupted != "" {
		lost.add("the rest of the collection", m.Interrupted)
	}
	lost.addGaps(sift.Where(m.Items, func(i layout.Item) bool {
		return i.Lost() && (m.Interrupted == "" || !strings.Contains(i.Reason, m.Interrupted))
	}))
	left.addNamespaces(m.Scope)
	left.addGaps(sift.Where(m.Items, func(i layout.Item) bool {
		return (i.Status == layout.StatusSkipped || i.Capped) && !i.Optional && i.Reason != host.ErrWithheld.Error()
	}))
	left.addExtras(sift.Where(m.Items, func(i layout.Item) bool { return i.Optional }))
	lines = slices.Concat(lines, lost.under("Missing:"), left.under("Left out:"))
	if steps := advise(strings.Join(slices.Concat(lost.reasons, left.reasons), "\n"), !m.Complete); len(steps) > 0 {
		lines = append(append(lines, "To get it:"), steps...)
	}
	for i, line := range lines {
		lines[i] = oneLine(line)
	}
	return strings.Join(lines, "\n") + "\n"
}

func routes(items []layout.Item) []string {
	type route struct {
		host   string
		source layout.Source
	}
	count := map[route]int{}
	hosts := map[layout.Source][]string{}
	files := map[layout.Source]int{}
	for _, i := range items {
		if i.Status != layout.StatusOK && i.Status != layout.StatusTruncated {
			continue
		}
		files[i.Source]++
		if i.Host == "" && strings.HasPrefix(i.Path, "host_service_logs/") {
			continue // a copy of the masters' journals
		}
		if count[route{i.Host, i.Source}]++; count[route{i.Host, i.Source}] == 1 && i.Host != "" {
			hosts[i.Source] = append(hosts[i.Source], i.Host)
		}
	}
	names := map[layout.Source]string{layout.SourceAPI: "over the API", layout.SourceSSH: "over SSH", layout.SourcePod: "through a pod", layout.SourceInstaller: "left by the installer"}
	var lines []string
	for _, source := range slices.Sorted(maps.Keys(files)) {
		from := slices.Sorted(slices.Values(hosts[source]))
		if source == layout.SourceInstaller {
			from = []string{"its directory"}
		} else if count[route{"", source}] > 0 {
			from = append([]string{"the cluster"}, from...)
		}
		lines = append(lines, fmt.Sprintf("  %s: %s from %s", names[source], phrase.Count(files[source], "file"), some(from, 6)))
	}
	return lines
}

//go:embed advice.yaml
var adviceFile []byte

var advice = table.Lazy[[]struct{ Sign, Step string }](adviceFile)

// advise gives the steps that fit the reasons in text.
func advise(text string, incomplete bool) []string {
	var steps []string
	for _, a := range advice() {
		if regexp.MustCompile(a.Sign).MatchString(text) {
			steps = append(steps, "  "+a.Step)
		}
	}
	if len(steps) == 0 && incomplete {
		steps = append(steps, "  run it again once the cause above is gone; bundlelint reads this bundle as it is")
	}
	return steps
}

func distinct(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

func some(names []string, most int) string {
	if len(names) <= most+1 {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}
