// Package ongoing picks, from a bundle's failed requests, those that still
// matter, and makes findings of them.
package ongoing

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Failure is a failed request that has not recovered.
type Failure struct {
	Signal
	// Sustained is false where the bundle is too sparse to show that it lasted, or its objects say that all is well.
	Sustained bool
}

// Failures are ordered by how telling they are.
type Failures []Failure

// Find returns the failures that keep accepts and that have lasted for
// patience, or whose age cannot be told.
func Find(b *bundle.Bundle, patience time.Duration, keep func(Signal) bool) Failures {
	var found Failures
	candidates := Seen(b, bundle.Lingering, keep)
	if len(candidates) == 0 {
		return nil
	}
	byLog := map[*bundle.Log][]*bundle.Signal{}
	for _, s := range b.Signals(bundle.FailedRequests) {
		byLog[s.Log] = append(byLog[s.Log], s)
	}
	for _, s := range candidates {
		counts, sustained := Weigh(b, s.Signal, patience)
		if counts && (s.Log == nil || !Recovered(s) && !gotFurther(s, byLog[s.Log])) {
			found = append(found, Failure{s, sustained})
		}
	}
	slices.SortStableFunc(found, func(a, b Failure) int { return cmp.Or(b.weight()-a.weight(), b.Count-a.Count) })
	return found
}

func (f Failure) weight() int {
	weight := 0
	if f.Sustained {
		weight++
	}
	if !f.Outside() {
		weight += 2
	}
	return weight
}

// Outside reports whether the request came from the installer's or the collector's machine.
func (f Failure) Outside() bool {
	return f.Medium == bundle.InInstallerLog || f.Medium == bundle.InCollection
}

// gotFurther reports whether later requests to the same server failed only at a later step.
func gotFurther(s Signal, sameLog []*bundle.Signal) bool {
	return s.Err.Host != "" && slices.ContainsFunc(sameLog, func(other *bundle.Signal) bool {
		later := read(other)
		vague := later.Err.Layer == neterr.HTTP && later.Err.Fault == neterr.Timeout
		return later.Err.Host == s.Err.Host && later.Err.Layer > s.Err.Layer && later.First.Line > s.Last.Line && !vague
	})
}

// Recovered reports whether a signal's own log, or the service that waits for it, shows success after it.
func Recovered(s Signal) bool {
	if s.Log == nil {
		return false
	}
	// A host that has a kubelet got its config.
	if s.Unit == "ignition" && (s.LinesAfter >= lastLines || s.Host != nil && slices.ContainsFunc(s.Host.Logs, func(log *bundle.Log) bool {
		return log.Unit == "kubelet" && log.Medium == bundle.InJournal && log.Lines > 0
	})) {
		return true
	}
	if s.Unit == "release-image" && s.Host != nil && slices.ContainsFunc(s.Host.Logs, func(log *bundle.Log) bool {
		return log.Unit == "bootkube" && log.Lines > lastLines && log.End.After(s.Last.Time)
	}) {
		return true
	}
	return slices.ContainsFunc(s.Log.Tail, func(line bundle.Evidence) bool { return line.Line > s.Last.Line && showsSuccess(line.Text, s.Err) })
}

func showsSuccess(line string, e neterr.Error) bool {
	switch {
	case sift.ContainsAny(line, "GET result: OK", "Ignition finished successfully", "bootkube.service complete"):
		return true
	case !e.Registry:
		return sift.ContainsAny(line, "Successfully registered node") ||
			strings.Contains(line, " up") && sift.ContainsAny(line, `msg="API v`, "INFO API v")
	case sift.ContainsAny(line, "Pulled image", "Successfully pulled"):
		return strings.Contains(line, e.Image)
	}
	return sift.ContainsAny(line, "Writing manifest to image destination", "Started Download the ", "Finished Download the ", "Created new deployment") ||
		strings.HasPrefix(line, "Txn Rebase") && strings.HasSuffix(line, "successful")
}

// Split groups failures by a key, in the order of each group's first.
func (fs Failures) Split(key func(Failure) string) []Failures {
	var groups []Failures
	index := map[string]int{}
	for _, f := range fs {
		k := key(f)
		if _, known := index[k]; !known {
			index[k], groups = len(groups), append(groups, nil)
		}
		groups[index[k]] = append(groups[index[k]], f)
	}
	return groups
}

// OnHost reports whether a host's own service made the request, rather than a pod or a machine outside.
func OnHost(s Signal) bool {
	switch s.Medium {
	case bundle.InJournal, bundle.InSerialLog, bundle.InRecord, bundle.InOtherLog:
		return true
	}
	return s.Host != nil && s.Host.Role == bundle.Bootstrap && s.Medium != bundle.InCollection
}
