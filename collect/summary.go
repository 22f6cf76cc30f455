package collect

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"

	"github.com/bundlelint/bundlelint/collect/internal/host"
	"github.com/bundlelint/bundlelint/collect/internal/table"
	"github.com/bundlelint/bundlelint/internal/layout"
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
	var lost, left []string
	if m.API.Status == layout.StatusFailed {
		lost = append(lost, "  the API: "+m.API.Reason)
	}
	if m.Interrupted != "" {
		lost = append(lost, "  the rest of the collection: "+m.Interrupted)
	}
	lost = append(lost, gaps(m.Items, func(i layout.Item) bool {
		return i.Lost() && (m.Interrupted == "" || !strings.Contains(i.Reason, m.Interrupted))
	})...)
	left = gaps(m.Items, func(i layout.Item) bool {
		return (i.Status == layout.StatusSkipped || i.Capped) && i.Reason != host.ErrWithheld.Error()
	})
	if len(lost) > 0 {
		lines = append(append(lines, "Missing:"), lost...)
	}
	if len(left) > 0 {
		lines = append(append(lines, "Left out:"), left...)
	}
	if steps := advise(strings.Join(slices.Concat(lost, left), "\n"), !m.Complete); len(steps) > 0 {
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
		if i.Host == "" && strings.HasSuffix(i.Path, ".log") {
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

// particulars are the parts of a reason that differ between pieces with one cause.
var particulars = regexp.MustCompile(`"[^"]*"|\S*\d\S*`)

// gaps gives one line for each cause.
func gaps(items []layout.Item, missing func(layout.Item) bool) []string {
	byCause := map[string][]layout.Item{}
	for _, i := range items {
		if !missing(i) {
			continue
		}
		cause := particulars.ReplaceAllString(i.Reason, "")
		if i.Status == layout.StatusSkipped && strings.HasPrefix(i.Reason, "403 ") {
			cause = "403"
		}
		byCause[cause] = append(byCause[cause], i)
	}
	causes := slices.SortedFunc(maps.Keys(byCause), func(a, b string) int { return cmp.Or(len(byCause[b])-len(byCause[a]), cmp.Compare(a, b)) })
	const most = 8
	var lines []string
	for _, cause := range causes[:min(len(causes), most)] {
		group := byCause[cause]
		var files, hosts []string
		for _, i := range group {
			files = append(files, shortName(i.Path))
			if i.Host != "" {
				hosts = append(hosts, i.Host)
			}
		}
		what, reason := some(distinct(files), 4), group[0].Reason
		if cause == "403" {
			what, reason = some(distinct(files), 60), "forbidden to this user"
		} else if len(hosts) > 0 {
			what += " of " + some(distinct(hosts), 3)
		}
		lines = append(lines, fmt.Sprintf("  %s (%s): %s", what, phrase.Count(len(group), "piece"), reason))
	}
	if len(causes) > most {
		lines = append(lines, fmt.Sprintf("  and %d more causes, in %s", len(causes)-most, layout.ManifestFile))
	}
	return lines
}

func shortName(file string) string {
	switch {
	case path.Base(path.Dir(file)) == layout.JournalsDir:
		return "journals"
	case file == layout.AnyRotatedLogs, path.Base(path.Dir(file)) == "rotated":
		return "rotated logs"
	case path.Base(path.Dir(file)) == "logs":
		return "pod logs"
	}
	return strings.TrimSuffix(path.Base(file), ".yaml")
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
