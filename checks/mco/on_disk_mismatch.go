package mco

import (
	"fmt"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

var (
	changedFile = sift.Finder(`(?:(?:content|mode) mismatch for file|could not stat file):? "?(/[^\s":;]+)`)
	wantedImage = sift.Finder(`expected target osImageURL "?([^\s",]+)`)
)

func onDiskMismatch(settled *bundle.Pattern) *lint.Check {
	words := []string{"unexpected on-disk state", "content mismatch for file", "mode mismatch for file", "expected target osImageURL"}
	mismatch := &bundle.Pattern{Literals: words, ClearedBy: settled, Key: func(text string) (string, bool) { return changedFile(text), true }}
	return &lint.Check{
		ID:    "mco/on-disk-mismatch",
		Title: "A node's files or OS image differ from its rendered config",
		Doc: "The machine config daemon refuses to go on because a file's content or mode, or the booted OS image, is not what it last applied. " +
			"A node that is merely between two configs is passed over, as is a mismatch after which validation succeeded.",
		Layer:    lint.LayerNode,
		Needs:    needs(),
		Patterns: []*bundle.Pattern{mismatch},
		Run:      func(p *lint.Pass) error { reportMismatch(p, standing(p.Bundle, mismatch, 0)); return nil },
	}
}

func reportMismatch(p *lint.Pass, complaints []complaint) {
	if len(complaints) == 0 {
		return
	}
	finding, nodes := gather(complaints)
	files, host := find(complaints, changedFile), p.Host(first(nodes, ""))
	fix := lint.Step{
		Text:    "Put back what was changed by hand, or else make the daemon apply the whole config again.",
		Command: lint.OnHost(host, "sudo touch /run/machine-config-daemon-force"),
		Risk:    "Overwrites local changes, then drains and reboots the node.",
	}
	verify := readDaemonLog(nodes)
	switch {
	case len(files) > 0:
		finding.Variant = "file"
		finding.Summary = fmt.Sprintf("%s on %s no longer matches the rendered config, "+
			"so the machine config daemon refuses to update (unexpected on-disk state)", phrase.List(files), nameNodes(nodes))
		verify = lint.Step{Text: "See when and how the file changed.", Command: lint.OnHost(host, lint.Shell("sudo stat %s", files[0]))}
	case len(find(complaints, wantedImage)) > 0:
		finding.Variant = "os-image"
		finding.Summary = nameNodes(nodes) + " booted another OS image than the rendered config's osImageURL, so the staged OS update did not take effect"
		verify = lint.Step{
			Text:    "Find out why the staged update did not boot.",
			Command: lint.OnHost(host, "rpm-ostree status; sudo journalctl -b -1 -u ostree-finalize-staged"),
		}
		fix.Text = "Remove that obstacle, then make the daemon apply the config again."
	default:
		finding.Variant, fix = "other", lint.Step{Text: "Find what differs there, and why, before you change the node."}
		finding.Summary = fmt.Sprintf("the on-disk state of %s differs from the rendered config: %s", nameNodes(nodes), errtext.Clue(complaints[0].text))
	}
	finding.Steps = []lint.Step{verify, fix, confirmPools()}
	p.Report(finding)
}

// hideDiff drops the file's content, which follows its name and may be a pull secret or a key.
func hideDiff(e *bundle.Evidence) {
	e.Before, e.After = nil, nil
	if file := changedFile(strings.ReplaceAll(e.Text, `\`, "")); file != "" && strings.Contains(e.Text, "content mismatch") {
		if before, after, found := strings.Cut(e.Text, file); found && strings.HasPrefix(after, ":") {
			e.Text = before + file
		}
	}
}
