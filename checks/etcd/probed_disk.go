package etcd

import (
	"github.com/bundlelint/bundlelint/internal/probe"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// probedSlowDisk returns etcd's own measure of a host's disk, if that is three times what it may be.
// It counts from etcd's start, so a good figure does not speak for the last minutes.
func probedSlowDisk(host *bundle.Host) (evidence []bundle.Evidence) {
	const tooSlow, enough = 0.03, 1000
	if host == nil {
		return nil
	}
	for _, l := range host.Probes.Latencies {
		if l.Operation == probe.WALSync && l.Count >= enough && l.P99AboveSeconds >= tooSlow {
			evidence = append(evidence, bundle.Evidence{Path: l.File, Line: l.Line, Text: l.String()})
		}
	}
	return evidence
}
