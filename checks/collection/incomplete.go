// Package collection checks the bundle itself: what its collection missed, and why.
package collection

import (
	"embed"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
	"github.com/bundlelint/bundlelint/lint/rules"
)

// mostReasons bounds the findings about a manifest, which lists the rest.
const mostReasons = 5

//go:embed *.yaml
var ruleFiles embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return rules.MustParseFS(ruleFiles, finder.Finder{ID: "bundle/incomplete", Captures: "gap what why source", Find: findGaps}, narrowScope())
}

func findGaps(p *lint.Pass, report finder.Report) {
	for _, fault := range p.Damage {
		report(gap("damaged", fault.Path, bundle.Evidence{Path: fault.Path, Text: fault.Error}))
	}
	if p.Collection != nil {
		reportManifest(p.Collection, report)
		return
	}
	report(finder.Each(p.EmptyLists, func(path string) finder.Match {
		return gap("empty-lists", phrase.Count(len(p.EmptyLists), "file"), emptyFile(path))
	})...)
	report(emptyLogs(p.Bundle)...)
	if lacksMasters(p.Bundle) {
		report(gap("no-masters", "", bundle.Evidence{}))
	}
}

// gap returns a match of the variant, for what is missing.
func gap(variant, what string, why bundle.Evidence) finder.Match {
	return finder.Match{
		Standing: bundle.Lasting, Text: why.Text, Evidence: []bundle.Evidence{why},
		Captures: finder.Captures{"gap": variant, "what": what, "why": why.Text},
	}
}

func emptyFile(path string) bundle.Evidence {
	return bundle.Evidence{Path: path, Text: "the file is empty"}
}

func reportManifest(c *bundle.Collection, report finder.Report) {
	if c.Interrupted != "" {
		report(gap("interrupted", "", bundle.Evidence{Path: c.Path, Text: c.Interrupted}))
	}
	if c.APIError.Text != "" {
		report(gap("no-api", "", c.APIError))
	}
	missed := sift.Where(c.Pieces, func(p bundle.Piece) bool {
		return slices.Contains([]string{"failed", "truncated", "skipped"}, p.Status)
	})
	groups := sift.Group(missed, func(p bundle.Piece) string {
		return p.Status + p.Source + errtext.Fingerprint(lastLayer(p.Reason.Text))
	})
	slices.SortStableFunc(groups, func(a, b []bundle.Piece) int { return len(b) - len(a) })
	for _, group := range groups[:min(len(groups), mostReasons)] {
		report(missedPieces(group))
	}
	if rest := slices.Concat(groups[min(len(groups), mostReasons):]...); len(rest) > 0 {
		report(gap("other", phrase.Count(len(rest), "more piece"), rest[0].Reason))
	}
}

// lastLayer leaves out the wrappings that name the piece.
func lastLayer(reason string) string {
	return reason[strings.LastIndex(reason, ": ")+1:]
}

func missedPieces(pieces []bundle.Piece) finder.Match {
	m := gap(pieces[0].Status, pieces[0].Path, pieces[0].Reason)
	if m.Captures["source"] = pieces[0].Source; len(pieces) > 1 {
		m.Captures["what"] += " and " + phrase.Count(len(pieces)-1, "other piece")
	}
	var hosts []string
	for _, piece := range sift.Where(pieces, func(p bundle.Piece) bool { return p.Host != "" }) {
		hosts, m.Subjects = append(hosts, piece.Host), append(m.Subjects, lint.Host(piece.Host))
	}
	if len(hosts) > 0 {
		m.Captures["what"] += " from " + phrase.List(hosts)
	}
	return m
}

// emptyLogs passes over single empty logs, since many containers print nothing.
func emptyLogs(b *bundle.Bundle) (matches []finder.Match) {
	logs := slices.DeleteFunc(slices.Clone(b.Logs), func(log *bundle.Log) bool {
		pod := b.Pod(log.Namespace, log.Pod)
		mayBeEmpty := log.Previous || log.Filtered
		notStarted := pod != nil && pod.Status.Phase == corev1.PodPending
		return log.Medium != bundle.InContainerLog || mayBeEmpty || notStarted
	})
	groups := sift.Group(logs, func(log *bundle.Log) *bundle.Host { return log.Host })
	for _, group := range groups {
		const tooManyToBeQuiet = 3
		if slices.ContainsFunc(group, func(log *bundle.Log) bool { return log.Lines > 0 }) || len(group) < tooManyToBeQuiet && len(groups) > 1 {
			continue
		}
		m := gap("empty-logs", "", emptyFile(group[0].Path))
		m.Signal = &bundle.Signal{Origin: bundle.Origin{Host: group[0].Host}}
		matches = append(matches, m)
	}
	return matches
}

func lacksMasters(b *bundle.Bundle) bool {
	reached := func(role bundle.Role) bool {
		return slices.ContainsFunc(b.Logs, func(log *bundle.Log) bool {
			return log.Medium == bundle.InJournal && log.Host != nil && log.Host.Role == role
		})
	}
	expectsMasters := b.Kind == "log-bundle" && !b.Cluster.SingleNode
	return expectsMasters && reached(bundle.Bootstrap) && !reached(bundle.Master)
}
