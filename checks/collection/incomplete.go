package collection

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// mostReasons bounds the findings about a manifest, which lists the rest.
const mostReasons = 5

func incomplete() *lint.Check {
	return &lint.Check{
		ID:    "bundle/incomplete",
		Title: "The collection missed something",
		Doc: "Says what the bundle lacks and why: pieces that the collector's manifest lists as failed, cut or skipped, an archive that is cut short, " +
			"object lists that are empty files, nodes whose container logs are all empty, and an installer's bundle without any master. " +
			"Pieces that came by a fallback route, and those that a host does not have, are passed over.",
		Layer:   lint.LayerOperator,
		General: true,
		Run: func(p *lint.Pass) error {
			findings := damage(p.Bundle)
			if p.Collection != nil {
				findings = append(findings, fromManifest(p.Collection)...)
			} else {
				findings = slices.Concat(findings, emptyLists(p.Bundle), emptyLogs(p.Bundle), missingMasters(p.Bundle))
			}
			for _, f := range findings {
				f.Severity = lint.Info
				p.Report(f)
			}
			return nil
		},
	}
}

func overSSH() []lint.Step {
	return []lint.Step{{Text: "Collect again with a key that the hosts accept.", Command: "bundlegather --key KEY_FILE --master ADDRESS"}}
}

func again() []lint.Step {
	return []lint.Step{{Text: "Remove that obstacle and collect again.", Command: "bundlegather"}}
}

func damage(b *bundle.Bundle) []lint.Finding {
	var findings []lint.Finding
	for _, fault := range b.Damage {
		findings = append(findings, lint.Finding{
			Summary:  fmt.Sprintf("%s is cut short or corrupt, and was read only as far as it goes: %s", fault.Path, errtext.Quote(fault.Error)),
			Evidence: []bundle.Evidence{{Path: fault.Path, Text: fault.Error}},
			Steps:    []lint.Step{{Text: "Copy the archive again, and compare its checksum with the original's.", Command: lint.Shell("sha256sum %s", fault.Path)}},
		})
	}
	return findings
}

func fromManifest(c *bundle.Collection) []lint.Finding {
	var findings []lint.Finding
	if c.Interrupted != "" {
		findings = append(findings, lint.Finding{
			Summary:  "the collection ended early: " + errtext.Quote(c.Interrupted),
			Evidence: []bundle.Evidence{{Path: c.Path, Text: c.Interrupted}},
			Steps:    []lint.Step{{Text: "Collect again with more time, or with fewer hours of logs.", Command: "bundlegather --timeout 1h --since 6h"}},
		})
	}
	if c.APIError.Text != "" {
		findings = append(findings, lint.Finding{
			Summary:  "the collector could not use the API server directly: " + errtext.Clue(c.APIError.Text),
			Evidence: []bundle.Evidence{c.APIError},
			Steps:    []lint.Step{{Text: "Collect again once the API answers.", Command: "oc get --raw /readyz"}},
		})
	}
	missed := slices.DeleteFunc(slices.Clone(c.Pieces), func(p bundle.Piece) bool { return outcome(p) == "" })
	groups := sift.Group(missed, func(p bundle.Piece) string {
		return p.Status + p.Source + errtext.Fingerprint(lastLayer(p.Reason.Text))
	})
	slices.SortStableFunc(groups, func(a, b []bundle.Piece) int { return len(b) - len(a) })
	for _, group := range groups[:min(len(groups), mostReasons)] {
		findings = append(findings, missedFinding(group))
	}
	if rest := slices.Concat(groups[min(len(groups), mostReasons):]...); len(rest) > 0 {
		findings = append(findings, lint.Finding{
			Summary:  fmt.Sprintf("the manifest gives other reasons for %s not fetched in full", phrase.Count(len(rest), "more piece")),
			Evidence: []bundle.Evidence{rest[0].Reason}, Steps: again(),
		})
	}
	return findings
}

// outcome returns "" for a piece that leaves no gap.
func outcome(p bundle.Piece) string {
	switch p.Status {
	case "failed":
		return "could not fetch"
	case "truncated":
		return "got only a part of"
	case "skipped":
		return "skipped"
	}
	return ""
}

// lastLayer leaves out the wrappings that name the piece.
func lastLayer(reason string) string {
	return reason[strings.LastIndex(reason, ": ")+1:]
}

func missedFinding(pieces []bundle.Piece) lint.Finding {
	first := pieces[0]
	f := lint.Finding{Evidence: []bundle.Evidence{first.Reason}, Steps: again()}
	var hosts []string
	for _, piece := range pieces {
		if piece.Host != "" {
			hosts, f.Subjects = append(hosts, piece.Host), append(f.Subjects, lint.Host(piece.Host))
		}
	}
	what := first.Path
	if len(pieces) > 1 {
		what += " and " + phrase.Count(len(pieces)-1, "other piece")
	}
	if len(hosts) > 0 {
		what += " from " + phrase.List(hosts)
	}
	if first.Source == "ssh" && first.Status != "truncated" {
		f.Steps = overSSH()
	}
	f.Summary = strings.TrimSuffix(fmt.Sprintf("the collector %s %s: %s", outcome(first), what, errtext.Quote(first.Reason.Text)), ": ")
	return f
}

func emptyLists(b *bundle.Bundle) []lint.Finding {
	if len(b.EmptyLists) == 0 {
		return nil
	}
	f := lint.Finding{
		Summary: fmt.Sprintf("nothing was written to %s of objects, as happens when the API does not answer", phrase.Count(len(b.EmptyLists), "file")),
		Steps:   overSSH(),
	}
	for _, path := range b.EmptyLists {
		f.Evidence = append(f.Evidence, bundle.Evidence{Path: path, Text: "the file is empty"})
	}
	return []lint.Finding{f}
}

// emptyLogs passes over single empty logs, since many containers print nothing.
func emptyLogs(b *bundle.Bundle) []lint.Finding {
	logs := slices.DeleteFunc(slices.Clone(b.Logs), func(log *bundle.Log) bool {
		pod := b.Pod(log.Namespace, log.Pod)
		mayBeEmpty := log.Previous || log.Filtered
		notStarted := pod != nil && pod.Status.Phase == corev1.PodPending
		return log.Medium != bundle.InContainerLog || mayBeEmpty || notStarted
	})
	groups := sift.Group(logs, func(log *bundle.Log) *bundle.Host { return log.Host })
	f := lint.Finding{Steps: overSSH()}
	var hosts []*bundle.Host
	for _, group := range groups {
		const tooManyToBeQuiet = 3
		if slices.ContainsFunc(group, func(log *bundle.Log) bool { return log.Lines > 0 }) || len(group) < tooManyToBeQuiet && len(groups) > 1 {
			continue
		}
		f.Evidence = append(f.Evidence, bundle.Evidence{Path: group[0].Path, Text: "the file is empty"})
		if host := group[0].Host; host != nil {
			hosts, f.Subjects = append(hosts, host), append(f.Subjects, lint.Host(host.Name))
		}
	}
	if len(f.Evidence) == 0 {
		return nil
	}
	where := ""
	if len(hosts) > 0 {
		where = " from " + phrase.Hosts(hosts)
	}
	f.Summary = "the container logs" + where + " are empty, as happens when the API server cannot reach a kubelet"
	return []lint.Finding{f}
}

func missingMasters(b *bundle.Bundle) []lint.Finding {
	reached := func(role bundle.Role) bool {
		return slices.ContainsFunc(b.Logs, func(log *bundle.Log) bool {
			return log.Medium == bundle.InJournal && log.Host != nil && log.Host.Role == role
		})
	}
	expectsMasters := b.Kind == "log-bundle" && !b.Cluster.SingleNode
	if !expectsMasters || !reached(bundle.Bootstrap) || reached(bundle.Master) {
		return nil
	}
	return []lint.Finding{{
		Summary: "the bundle has no journal of any master: they had not booted that far, were not named, or refused the SSH key",
		Steps:   overSSH(),
	}}
}
