package bootstrap

import (
	"strings"

	"github.com/bundlelint/bundlelint/checks/internal/signs"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

var fullPath = sift.Finder(`(?:write|mkdir|open|symlink|link|rename|mknod|close|sync) (/[^\s:"\\]+)[^:]*: [Nn]o space left|'(/[^']+)': No space left`)

func noSpaceLeft() *lint.Check {
	full := &bundle.Pattern{
		Literals: []string{"no space left on device", "No space left on device", "min-free-space-percent", "min-free-space-size"},
		In:       bootstrapMedia(),
		// The kernel gives the same error when it runs out of watches, keys or cgroups.
		Key: func(text string) (string, bool) {
			return "", !sift.ContainsAny(text, "inotify", "watch", "/sys/fs/cgroup", "keyring")
		},
		ClearedBy: &bundle.Pattern{Literals: []string{"Writing manifest to image destination", completeWords}, In: []bundle.Medium{bundle.InJournal}},
	}
	return &lint.Check{
		ID:    "bootstrap/no-space-left",
		Title: "The bootstrap host has filled its disk or a file system held in memory",
		Doc: "A write on the bootstrap host fails with \"no space left on device\" to the end; the path tells memory from disk. " +
			"Exhausted inotify watches, which give the same words, and an error followed by a successful pull are passed over.",
		Layer:    lint.LayerHost,
		Needs:    needServices(),
		Patterns: []*bundle.Pattern{full},
		Run: func(p *lint.Pass) error {
			reportFull(p, sift.Where(p.Failing(full), func(s *bundle.Signal) bool { return onBootstrapHost(s) && (signs.Last(s) || s.Count > 1) }))
			return nil
		},
	}
}

func reportFull(p *lint.Pass, signals []*bundle.Signal) {
	if len(signals) == 0 {
		return
	}
	finding, host := stopsInstall(p.Bundle, signals), bootstrapHost(p.Bundle)
	finding.Subjects = append(finding.Subjects, lint.Host(host.Name))
	finding.Breaks = append(finding.Breaks, lint.Need{Capability: lint.Disk, Of: lint.Host(host.Name)})
	file := fullPath(signals[0].Last.Text)
	top, _, _ := strings.Cut(strings.TrimPrefix(strings.Replace(file, "/var/run/", "/run/", 1), "/"), "/")
	what, fix := "its disk", "Recreate the bootstrap host with a disk of 100 GB or more. On a live image the root is held in memory: give it more of that."
	if top == "run" || top == "tmp" {
		what, fix = "/"+top+", which is held in memory", "Recreate the bootstrap host with more memory: 16 GB or more."
	}
	finding.Summary = "the bootstrap host has no space left on " + what
	if file != "" {
		finding.Summary += ", so it cannot write " + errtext.Quote(file)
	}
	finding.Steps = []lint.Step{{Text: "See which file system is full.", Command: lint.OnHost(host, "df -h /run /tmp /var; free -h")}, {Text: fix}, waitForBootstrap()}
	p.Report(finding)
}
