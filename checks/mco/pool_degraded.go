package mco

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// degradedPatience lets the daemon get over an API server that restarts.
const degradedPatience = 5 * time.Minute

var markedReason = sift.Finder(`Marking (?:[Dd]egraded|Unreconcilable) due to: (.*)`)

func poolDegraded(settled *bundle.Pattern) finder.Finder {
	marked := &bundle.Pattern{
		Literals:  []string{"Marking Degraded due to: ", "Marking degraded due to: ", "Marking Unreconcilable due to: "},
		In:        daemonLogs(),
		ClearedBy: settled,
	}
	quoted := &bundle.Pattern{Literals: []string{" is reporting: "}, In: []bundle.Medium{bundle.InCondition}, Regexp: `Node \S+ is reporting: `}
	return finder.Finder{
		ID:       "mco/pool-degraded",
		Needs:    needs(),
		Patterns: []*bundle.Pattern{marked, quoted},
		Captures: "node pool",
		Find: func(p *lint.Pass, report finder.Report) {
			complaints := statedComplaints(p, quoted)
			for _, c := range standing(p.Bundle, marked, degradedPatience) {
				c.text = markedReason(c.text)
				if !slices.ContainsFunc(complaints, func(known complaint) bool { return known.text != "" && (c.node == "" || known.node == c.node) }) {
					complaints = append(complaints, c)
				}
			}
			for _, group := range groupByError(complaints) {
				report(finder.Each(group, complaint.match)...)
			}
		},
	}
}

// statedComplaints takes each node's complaint from the nearest source: its pool, its own annotation, or an operator that quotes them.
func statedComplaints(p *lint.Pass, quoted *bundle.Pattern) []complaint {
	var complaints []complaint
	add := func(s *bundle.Signal) {
		for _, c := range complaintsOf(p.Bundle, s) {
			if c.node == "" || !slices.ContainsFunc(complaints, func(known complaint) bool { return known.node == c.node }) {
				complaints = append(complaints, c)
			}
		}
	}
	var young []string
	for _, pool := range p.Objects(bundle.KindPool) {
		for _, c := range degradedConditions(pool) {
			if !p.JudgeState(nil, c.Since, degradedPatience).Counts() {
				young = append(young, pool.Name)
				continue
			}
			evidence := pool.CiteCondition(c)
			if c.Message != "" {
				evidence.Text = c.Message
			}
			add(&bundle.Signal{Origin: bundle.Origin{Object: pool, Condition: c}, First: evidence, Last: evidence})
			if c.Message == "" && c.Reason == "" {
				complaints[len(complaints)-1].text = ""
			}
		}
	}
	for _, host := range p.Hosts {
		if degraded(host) && p.Lasted(host.Node.Created, renderPatience) {
			reason := cmp.Or(host.Node.Annotations[annotationPrefix+"reason"], stateOf(host))
			s := &bundle.Signal{Origin: bundle.Origin{Object: host.Node.Object, Host: host}, Last: host.Node.Cite(reason)}
			if !slices.Contains(young, poolOf(complaint{signal: s, host: host})) {
				add(s)
			}
		}
	}
	for _, s := range p.Ongoing(quoted, bundle.Persistence{For: degradedPatience}) {
		if s.Object.Kind != bundle.KindPool && !p.Listed(bundle.KindPool) {
			add(s)
		}
	}
	return complaints
}

// degradedConditions leaves out the summary condition where a specific one says more.
func degradedConditions(pool *bundle.Object) []bundle.Condition {
	conditions := slices.DeleteFunc(slices.Clone(pool.Conditions), func(c bundle.Condition) bool {
		return pool.Rendered || !strings.HasSuffix(c.Type, "Degraded") || c.Status != "True"
	})
	if len(conditions) > 1 {
		return slices.DeleteFunc(conditions, func(c bundle.Condition) bool { return c.Type == "Degraded" })
	}
	return conditions
}

// groupByError puts complaints without a reason with the first that has one.
func groupByError(complaints []complaint) [][]complaint {
	var stated, silent []complaint
	for _, c := range complaints {
		if c.text == "" || c.text == stateOf(c.host) {
			c.text = ""
			silent = append(silent, c)
		} else {
			stated = append(stated, c)
		}
	}
	groups := sift.Group(stated, func(c complaint) string { return errtext.Fingerprint(strings.ReplaceAll(c.text, c.node, "")) })
	if len(groups) > 0 {
		groups[0] = append(groups[0], silent...)
	} else if len(silent) > 0 {
		groups = append(groups, silent)
	}
	return groups
}
