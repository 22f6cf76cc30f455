package mco

import (
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// renderPatience covers the minutes of an install in which the controller has not rendered anything yet.
const renderPatience = 10 * time.Minute

var (
	kindMachineConfig = bundle.Kind{Group: "machineconfiguration.openshift.io", Name: "MachineConfig"}
	missingConfig     = sift.Finder(`machineconfigs?\.machineconfiguration\.openshift\.io \\*"((?:rendered-[a-z0-9-]+|master|worker)-[0-9a-z]+)\\*" not found|` +
		`(?:missing MachineConfig|could not find config|bootstrap generated MC) (rendered-[a-z0-9-]+)`)
)

func renderedConfigMissing(settled *bundle.Pattern) finder.Finder {
	words := []string{
		"machineconfig.machineconfiguration.openshift.io ", "machineconfigs.machineconfiguration.openshift.io ",
		"missing MachineConfig rendered-", "could not find config rendered-", "bootstrap generated MC ",
	}
	missing := &bundle.Pattern{Literals: words, ClearedBy: settled, Key: func(text string) (string, bool) {
		name := missingConfig(text)
		return name, name != ""
	}}
	return finder.Finder{
		ID:       "mco/rendered-config-missing",
		Needs:    needs(),
		Kinds:    []bundle.Kind{kindMachineConfig},
		Patterns: []*bundle.Pattern{missing},
		Captures: "node pool config",
		Find: func(p *lint.Pass, report finder.Report) {
			var matches []finder.Match
			for _, c := range standing(p.Bundle, missing, renderPatience) {
				m, name := c.match(), missingConfig(c.text)
				m.Captures["config"] = name
				if madeSince := c.signal.Log != nil && p.Object(kindMachineConfig, "", name) != nil; name != "" && !madeSince {
					matches = append(matches, m)
				}
			}
			report(matches...)
		},
	}
}
