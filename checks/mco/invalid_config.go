package mco

import (
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var customKinds = []bundle.Kind{{Group: kindMachineConfig.Group, Name: "KubeletConfig"}, {Group: kindMachineConfig.Group, Name: "ContainerRuntimeConfig"}}

func invalidConfig(settled *bundle.Pattern) finder.Finder {
	rejected := &bundle.Pattern{
		Literals: []string{
			"Failed to render configuration for pool", "can't reconcile config", " custom roles, cannot proceed",
			"failed to create directory ", "error enabling units: ", "error enabling unit: ", "could not decode file ", "invalid extensions found",
		},
		ClearedBy: settled,
	}
	return finder.Finder{
		ID:       "mco/invalid-config",
		Needs:    needs(),
		Kinds:    append([]bundle.Kind{kindMachineConfig}, customKinds...),
		Patterns: []*bundle.Pattern{rejected},
		Captures: "node pool newest",
		Find: func(p *lint.Pass, report finder.Report) {
			complaints := sift.Where(standing(p.Bundle, rejected, 0), func(c complaint) bool {
				// In an update, rendering waits for the controllers to write their configs anew.
				waits := sift.ContainsAny(c.text, "ControllerConfig", "controllerconfig", "older version", "version mismatch", "has been modified")
				_, failedRequest := neterr.Parse(c.text)
				// Other programs fail to make directories too, and so does the daemon on a full disk.
				ofOthers := c.signal.Log != nil && !sift.ContainsAny(c.text, "Marking ", "render configuration", "custom roles") || strings.Contains(c.text, "no space left")
				return !waits && !failedRequest && !ofOthers
			})
			for _, group := range sift.Group(complaints, func(c complaint) bool { return strings.Contains(c.text, " custom roles") }) {
				matches := finder.Each(group, complaint.match)
				matches[0].Captures["newest"] = newestOwnConfig(p.Bundle, matches[0].Captures["pool"])
				report(matches...)
			}
			for _, kind := range customKinds {
				for _, o := range p.Objects(kind) {
					report(rejection(o)...)
				}
			}
		},
	}
}

// newestOwnConfig returns the name of the pool's latest MachineConfig that no controller made, or "".
func newestOwnConfig(b *bundle.Bundle, pool string) string {
	newest := &bundle.Object{}
	for _, config := range b.Objects(kindMachineConfig) {
		role := config.Labels[annotationPrefix+"role"]
		applies := role == pool || role == "worker" && pool != "master"
		generated := config.Annotations[annotationPrefix+"generated-by-controller-version"] != "" || strings.HasSuffix(config.Name, "-ssh")
		if applies && !generated && config.Created.After(newest.Created) {
			newest = config
		}
	}
	return newest.Name
}

// rejection reads conditions that are a history, in which a failure has the status False.
func rejection(o *bundle.Object) []finder.Match {
	if len(o.Conditions) == 0 {
		return nil
	}
	last := o.Conditions[len(o.Conditions)-1]
	if last.Type != "Failure" || strings.Contains(last.Message, "ControllerConfig") {
		return nil
	}
	signal := &bundle.Signal{Origin: bundle.Origin{Object: o}, Last: o.CiteCondition(last)}
	return []finder.Match{{Signal: signal, Text: last.Message, Standing: bundle.Lasting}}
}
