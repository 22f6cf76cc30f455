package mco

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// renderPatience covers the minutes of an install in which the controller has not rendered anything yet.
const renderPatience = 10 * time.Minute

// bootstrapMismatch is how the daemon of newer releases says it.
const bootstrapMismatch = "bootstrap generated MC "

var (
	kindMachineConfig = bundle.Kind{Group: "machineconfiguration.openshift.io", Name: "MachineConfig"}
	missingConfig     = sift.Finder(`machineconfigs?\.machineconfiguration\.openshift\.io \\*"((?:rendered-[a-z0-9-]+|master|worker)-[0-9a-z]+)\\*" not found|` +
		`(?:missing MachineConfig|could not find config|bootstrap generated MC) (rendered-[a-z0-9-]+)`)
)

func renderedConfigMissing(settled *bundle.Pattern) *lint.Check {
	words := []string{
		"machineconfig.machineconfiguration.openshift.io ", "machineconfigs.machineconfiguration.openshift.io ",
		"missing MachineConfig rendered-", "could not find config rendered-", bootstrapMismatch,
	}
	missing := &bundle.Pattern{Literals: words, ClearedBy: settled, Key: func(text string) (string, bool) {
		name := missingConfig(text)
		return name, name != ""
	}}
	return &lint.Check{
		ID:    "mco/rendered-config-missing",
		Title: "Nodes name a rendered config that does not exist",
		Doc: "The daemon cannot find the rendered MachineConfig that its node runs: " +
			"the bootstrap host and the cluster rendered different inputs, or it was deleted. " +
			"The first ten minutes are passed over, as are log lines about a config that the bundle holds.",
		Layer:    lint.LayerNode,
		Needs:    needs(),
		Kinds:    []bundle.Kind{kindMachineConfig},
		Patterns: []*bundle.Pattern{missing},
		Run:      func(p *lint.Pass) error { reportMissing(p, standing(p.Bundle, missing, renderPatience)); return nil },
	}
}

func reportMissing(p *lint.Pass, complaints []complaint) {
	complaints = slices.DeleteFunc(complaints, func(c complaint) bool {
		name := missingConfig(c.text)
		return name == "" || c.signal.Log != nil && p.Object(kindMachineConfig, "", name) != nil
	})
	if len(complaints) == 0 {
		return
	}
	finding, nodes := gather(complaints)
	configs := find(complaints, missingConfig)
	why, fix := "it was deleted, or the cluster rendered other inputs than the bootstrap host",
		"Compare the pool's newest one with what the node was given, and remove the input that differs; "+
			"or create the missing one again from the node's copy."
	if finding.Variant = "other"; p.Change.Kind == bundle.Install || strings.Contains(complaints[0].text, bootstrapMismatch) {
		finding.Variant, why = "install", "the cluster rendered other inputs than the bootstrap host"
		fix = "Compare the pool's newest one with what the node was given. Remove the input that differs from the manifests, and install again."
	}
	finding.Summary = fmt.Sprintf("the rendered config %s, needed by %s, does not exist: %s", phrase.List(configs), nameNodes(nodes), why)
	finding.Steps = []lint.Step{
		{Text: "List the configs that exist.", Command: "oc get machineconfigs --sort-by .metadata.creationTimestamp"},
		{Text: fix, Command: lint.OnHost(p.Host(first(nodes, "")), "sudo ls -l /etc/mcs-machine-config-content.json /etc/machine-config-daemon/currentconfig")},
		confirmPools(),
	}
	p.Report(finding)
}
