package runtime

import (
	"fmt"
	"strings"

	"github.com/bundlelint/bundlelint/checks/internal/signs"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

func crioStartFailed() *lint.Check {
	fatal := &bundle.Pattern{
		Literals: []string{"level=fatal", "invalid plugin_dirs", "/opt/cni", "validating runtime config", "unable to decode configuration"},
		In:       []bundle.Medium{bundle.InJournal, bundle.InSerialLog, bundle.InOtherLog},
		Key: func(text string) (string, bool) {
			brokenPath := sift.ContainsAny(text, "exists", "not a dir", "no such file", "denied", "read-only") && !strings.Contains(text, "level=")
			return "", !strings.Contains(text, "/opt/cni") || brokenPath || sift.ContainsAny(text, "level=fatal", "invalid plugin_dirs")
		},
		ClearedBy: &bundle.Pattern{In: []bundle.Medium{bundle.InJournal, bundle.InSerialLog, bundle.InOtherLog}, Literals: []string{
			"Started Container Runtime Interface", "Started Open Container Initiative", "Started CRI-O", "Started crio.service", "Serving metrics on", "Ran pod sandbox",
		}},
	}
	return &lint.Check{
		ID:    "runtime/crio-start-failed",
		Title: "CRI-O exits at start because of its configuration or a broken path",
		Doc: "CRI-O's journal ends in a fatal line, or repeats one, with no successful start after it. " +
			"Planned restarts and failures of an earlier boot are passed over.",
		Layer:    lint.LayerRuntime,
		Needs:    []lint.Input{lint.NeedJournal("crio")},
		Patterns: []*bundle.Pattern{fatal},
		Run:      func(p *lint.Pass) error { reportCrio(p, p.Signals(fatal)); return nil },
	}
}

func reportCrio(p *lint.Pass, signals []*bundle.Signal) {
	finding, down := lint.Finding{Confidence: lint.Likely}, victims{}
	for _, s := range signals {
		byCrio := s.Unit == "crio" || s.Unit == "" && sift.ContainsAny(s.Last.Text, "plugin_dirs", "runtime config")
		if !byCrio || !signs.Current(s) || !signs.Last(s) && s.Count < 2 && s.Log.Writer != bundle.Unhealthy {
			continue
		}
		if s.Count > 1 || s.Log.Writer == bundle.Unhealthy {
			finding.Confidence = lint.Confirmed
		}
		finding.Observe(s)
		down.addHost(&finding, s.Host)
	}
	if len(finding.Evidence) == 0 {
		return
	}
	for _, host := range down.hosts {
		finding.Stops(lint.Host(host.Name), lint.Unit(host.Name, "kubelet"))
		finding.Fails(lint.Unit(host.Name, "crio"), finding.Evidence[0].Text)
	}
	finding.Summary = fmt.Sprintf("CRI-O does not start%s, so no pod can run there: %s", down.where(), errtext.Clue(finding.Evidence[0].Text))
	finding.Steps = []lint.Step{
		{Text: "Read CRI-O's last attempt.", Command: lint.OnHost(down.host(), "sudo journalctl -b -u crio -n 30")},
		{Text: "Repair the path or setting that it names, in /etc/crio or in the MachineConfig that wrote it. On a new host, use the boot image of this release."},
		{Text: "Start it and confirm that it answers.", Command: lint.OnHost(down.host(), "sudo systemctl restart crio && sudo crictl info")},
	}
	p.Report(finding)
}
