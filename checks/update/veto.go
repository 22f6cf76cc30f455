package update

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// vetoCaptures are those that every match of a veto has.
const vetoCaptures = "vetoer why update target held"

// The words by which a veto is known to have a check of its own, or to stop patch updates too.
var (
	ackWords        = []string{"AdminAck"}
	skewWords       = []string{"KubeletMinorVersion"}
	maxVersionWords = []string{"IncompatibleOperatorsInstalled", "is incompatible with OpenShift", "ClusterServiceVersions blocking", "maxOpenShiftVersion"}
	overrideWords   = []string{"ClusterVersionOverrides", "cluster version overrides prevents"}
)

var (
	// printedVeto is for the output of `oc adm upgrade` and the cluster-version operator's log.
	printedVeto = &bundle.Pattern{
		Literals: []string{"be upgraded between minor", `Precondition "ClusterVersionUpgradeable"`, "cluster version overrides prevents"},
		Key:      func(text string) (string, bool) { return relayedVeto().FindString(text), true },
		In:       []bundle.Medium{bundle.InOtherLog, bundle.InContainerLog},
	}
	relayedVeto      = sift.Lazy(`Cluster operator ([a-z0-9-]+) (?:should not|cannot) be upgraded between minor(?: or major)? versions: (.*)`)
	failedCondition  = sift.Lazy(`Precondition "ClusterVersionUpgradeable" failed because of "(\w+)": (.*)`)
	requestedRelease = sift.Finder(`version="([^"]+)"`)
)

// veto is one reason for Upgradeable=False.
type veto struct {
	finder.Match
	// operator is empty where the cluster version itself objects.
	operator, reason string
	// refuses means that its own text shows a request to have been refused.
	refuses bool
}

func (v veto) says(words ...string) bool { return sift.ContainsAny(v.reason+" "+v.Text, words...) }

// vetoes prefers an operator's own word to the cluster version's account of it, and both to a log.
func (h *hop) vetoes() (all []veto) {
	for _, operator := range h.Objects(bundle.KindClusterOperator) {
		if c := operator.Condition("Upgradeable"); c.Status == "False" {
			all = append(all, veto{Match: h.stated(operator, c), operator: operator.Name, reason: c.Reason})
		}
	}
	if h.version != nil {
		return append(all, h.vetoesOfVersion()...)
	}
	if len(h.Objects(bundle.KindClusterOperator)) > 0 {
		return all
	}
	for _, s := range h.Failing(printedVeto) {
		v := veto{Match: finder.Match{Signal: s, Text: s.Last.Text, Standing: bundle.Lasting}}
		if said := failedCondition().FindStringSubmatch(v.Text); said != nil {
			v.reason, v.Text, v.refuses = said[1], said[2], true
		}
		if said := relayedVeto().FindStringSubmatch(v.Text); said != nil {
			v.operator, v.Text = said[1], said[2]
		}
		if !v.says("for multiple reasons", "Multiple cluster operators") {
			all = append(all, v)
		}
	}
	return all
}

// vetoesOfVersion reads Upgradeable only where the version does not list its reasons as conditions of their own.
func (h *hop) vetoesOfVersion() (all []veto) {
	conditions := sift.Where(h.version.Conditions, func(c bundle.Condition) bool { return c.Status == "False" && strings.HasPrefix(c.Type, "Upgradeable") })
	for _, c := range conditions {
		relayed := relayedVeto().FindAllStringSubmatch(c.Message, -1)
		switch {
		case c.Type == "Upgradeable" && len(conditions) > 1, c.Reason == "UpdateInProgress":
		case len(relayed) == 0:
			all = append(all, veto{Match: h.stated(h.version, c), reason: c.Type + " " + c.Reason})
		default:
			for _, said := range relayed {
				v := veto{Match: h.stated(h.version, c), operator: said[1]}
				if v.Text = said[2]; len(relayed) == 1 {
					v.reason = c.Reason
				}
				if own := h.Object(bundle.KindClusterOperator, "", v.operator); own == nil || own.Condition("Upgradeable").Type == "" {
					all = append(all, v)
				}
			}
		}
	}
	return all
}

// vetoesThatSay returns the weighed matches of the vetoes that have one of the words.
func (h *hop) vetoesThatSay(words ...string) (matches []finder.Match) {
	for _, v := range h.vetoes() {
		if v.says(words...) {
			matches = append(matches, h.weigh(v)...)
		}
	}
	return matches
}

// weigh makes a veto an error if it holds a requested update, or would hold the planned one.
// It returns nothing during an install or update, in which operators object until they are done.
func (h *hop) weigh(v veto) []finder.Match {
	refusal := h.refusal()
	requested := release(cmp.Or(h.Cluster.Requested, requestedRelease(refusal)))
	steps, known := release(h.Cluster.Version).stepsTo(requested)
	always := v.says(overrideWords...)
	refusedForVetoes := sift.ContainsAny(refusal, "ClusterVersionUpgradeable", "upgraded between minor")
	held := v.refuses || refusedForVetoes && (always || !known || steps > 0 || !sift.ContainsAny(refusal, overrideWords...))

	m := v.Match
	m.Captures = finder.Captures{
		"vetoer": "the cluster version", "operator": v.operator, "reason": v.reason, "why": v.Text, "held": strconv.FormatBool(held),
		"update": "the next minor update", "target": h.from.stream(1),
	}
	if v.operator != "" {
		m.Captures["vetoer"] = "operator " + v.operator
	}
	switch {
	case held:
		m.Severity, m.Captures["update"] = lint.Error, strings.TrimSuffix("the requested update to "+string(requested), " to ")
	case h.Plan != nil && (always || h.steps() > 0):
		m.Severity, m.Captures["update"] = lint.Error, strings.TrimSuffix("the update to "+string(h.to), " to ")
	case h.Plan == nil && h.Change.Kind != "":
		return nil
	case always:
		m.Captures["update"] = "every update"
	}
	return []finder.Match{m}
}

func vetoFinder(id string, find func(*hop, finder.Report)) finder.Finder {
	return finder.Finder{
		ID: id, Needs: needOperators(), Patterns: []*bundle.Pattern{printedVeto}, Captures: vetoCaptures,
		Find: func(p *lint.Pass, report finder.Report) { find(hopOf(p), report) },
	}
}

func notUpgradeable() finder.Finder {
	return vetoFinder("update/not-upgradeable", func(h *hop, report finder.Report) {
		if progressing := h.condition("Progressing"); h.Plan != nil && progressing.Status == "True" && h.refusal() == "" {
			m := h.stated(h.version, progressing)
			m.Severity, m.Captures = lint.Error, finder.Captures{"reason": "InProgress", "why": m.Text}
			report(m)
		}
		for _, v := range h.vetoes() {
			if !v.says(slices.Concat(ackWords, skewWords, maxVersionWords)...) {
				report(h.weigh(v)...)
			}
		}
	})
}
