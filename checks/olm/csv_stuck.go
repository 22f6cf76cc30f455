package olm

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

type csvFields struct {
	Spec struct {
		InstallModes []struct {
			Type      string
			Supported bool
		}
		Install struct {
			Spec struct{ Deployments []struct{ Name string } }
		}
	}
	Status struct {
		Phase, Reason, Message string
		LastTransitionTime     time.Time
		Conditions             []struct {
			Phase              string
			LastTransitionTime time.Time
		}
		RequirementStatus []struct{ Kind, Name, Status, Message string }
	}
}

type csv bundle.Typed[csvFields]

// unsettledCSVs decodes no copies, of which a cluster has one for each operator and namespace.
func unsettledCSVs(b *bundle.Bundle) (unsettled []csv) {
	for _, o := range b.Objects(kindCSV) {
		c := csv{Object: o}
		if o.Labels["olm.copiedFrom"] != "" || o.Rendered || o.Decode(&c.Fields) != nil {
			continue
		}
		if status := c.Fields.Status; status.Reason != "Copied" && slices.Contains([]string{"Pending", "InstallReady", "Installing", "Failed"}, status.Phase) {
			unsettled = append(unsettled, c)
		}
	}
	return unsettled
}

// since returns when it last left Succeeded. A failing one goes round its phases, so the last change says nothing.
func (c csv) since() time.Time {
	since := cmp.Or(c.Fields.Status.LastTransitionTime, c.Created)
	for _, step := range slices.Backward(c.Fields.Status.Conditions) {
		if step.Phase == "Succeeded" {
			return since
		}
		since = step.LastTransitionTime
	}
	return cmp.Or(since, c.Created)
}

func (c csv) match(b *bundle.Bundle) finder.Match {
	status := c.Fields.Status
	said := c.Cite(status.Phase+": "+cmp.Or(status.Message, status.Reason), "status", "phase")
	m := matchOf(b, c.Object, c.since(), status.Message, said)
	m.Standing, m.Captures = b.JudgeState(nil, c.since(), patience), finder.Captures{"package": c.Name, "ns": c.Namespace}
	return m
}

func (c csv) installModes() string {
	var modes []string
	for _, mode := range c.Fields.Spec.InstallModes {
		if mode.Supported {
			modes = append(modes, mode.Type)
		}
	}
	return phrase.List(modes)
}

var awaitedDeployment = sift.Finder(`waiting for deployment ([\w.-]+) to become ready|deployment \\?"([\w.-]+)\\?"`)

func csvStuck() finder.Finder {
	return finder.Finder{
		ID:       "olm/csv-stuck",
		Kinds:    []bundle.Kind{kindCSV},
		Needs:    []lint.Input{lint.NeedObjects(kindCSV)},
		Captures: "package ns unmet unmetKind deployment",
		Find: func(p *lint.Pass, report finder.Report) {
			for _, c := range unsettledCSVs(p.Bundle) {
				if m := c.match(p.Bundle); m.Standing.Counts() && groupFaults[c.Fields.Status.Reason] == "" {
					report(c.explain(m)...)
				}
			}
		},
	}
}

// explain adds the requirements that are not met, or else the Deployment that it waits for.
func (c csv) explain(m finder.Match) []finder.Match {
	status := c.Fields.Status
	matches := []finder.Match{m}
	for _, r := range status.RequirementStatus {
		// Old releases list the absence of minKubeVersion, which is optional.
		if r.Status != "Present" && r.Status != "Satisfied" && status.Phase == "Pending" && !strings.HasPrefix(r.Message, "CSV missing minimum") {
			matches = append(matches, finder.Match{
				Text: r.Message, Captures: finder.Captures{"unmet": r.Kind + " " + r.Name, "unmetKind": r.Kind},
				Evidence: []bundle.Evidence{c.Cite(r.Kind+" "+r.Name+": "+r.Status+": "+r.Message, "requirementStatus", r.Name)},
			})
		}
	}
	m.Captures["deployment"] = awaitedDeployment(status.Message)
	if deployments := c.Fields.Spec.Install.Spec.Deployments; len(deployments) > 0 && status.Reason != "InstallComponentFailed" && len(matches) == 1 {
		m.Captures["deployment"] = cmp.Or(m.Captures["deployment"], deployments[0].Name)
	}
	return matches
}
