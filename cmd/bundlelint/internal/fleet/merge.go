package fleet

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	fastjson "github.com/go-json-experiment/json"

	"github.com/bundlelint/bundlelint/internal/spool"
	"github.com/bundlelint/bundlelint/lint"
)

// Merged is the results of many runs. They wait in a temporary file, since they come in any order.
type Merged struct {
	// PassedOver are the files in folders that were not read, for their names.
	PassedOver []string

	spool   *spool.Spool
	results []result
	// gaps stand in for files and shards.
	gaps  []*lint.Report
	empty []string
	// lists are those that were dealt out to shards.
	lists map[list]*dealt
}

// result is what stays in memory of one report.
type result struct {
	// path is the bundle's, and file the report's.
	path, file string
	shard      lint.Shard
	// digest and text leave out the bundle's name, path and shard, which depend on the run.
	digest string
	text   *spool.Text
	weight int
	// bundle tells it from another that had the same place, as in unrelated runs over one path. It is empty for a failure.
	bundle string
}

// Merge reads all inputs. A fault in one is no error: a report of kind "missing" stands in for what it lacks.
func Merge(ctx context.Context, in Inputs) (*Merged, error) {
	held, err := spool.New()
	if err != nil {
		return nil, err
	}
	m := &Merged{spool: held, lists: map[list]*dealt{}}
	for _, path := range in.Paths {
		m.readPath(ctx, path, in)
	}
	if err := errors.Join(ctx.Err(), held.Flush()); err != nil {
		held.Close()
		return nil, err
	}
	m.noteEmptyFiles()
	m.noteMissingShards()
	m.dropRepeats()
	return m, nil
}

// Close removes the temporary file.
func (m *Merged) Close() { m.spool.Close() }

func (m *Merged) note(name string, cause error) { m.gaps = append(m.gaps, missing(name, cause)) }

func (m *Merged) keep(file string, r *lint.Report) error {
	m.noteShard(r)
	if r.Bundle.Kind == kindMissing { // from an earlier merge; whether a shard still is will be found anew
		if r.Shard.Count == 0 {
			m.note(r.Bundle.Name, Failure(r))
		}
		return nil
	}
	kept := result{path: clean("Name", cmp.Or(r.Bundle.Path, r.Bundle.Name)), file: clean("Name", file), shard: r.Shard, weight: weightOf(r)}
	if r.Bundle.Kind == kindUnreadable {
		r.Unreadable[0].Path = ""
	}
	r.Bundle.Name, r.Bundle.Path, r.Shard = "", "", lint.Shard{}
	text, err := fastjson.Marshal(r, fastjson.FormatNilSliceAsNull(true), fastjson.Deterministic(true))
	if err != nil {
		return err
	}
	digest := sha256.Sum256(text)
	kept.digest, kept.text = string(digest[:]), m.spool.Put(text)
	if kept.bundle = kept.digest; isStandIn(r) {
		kept.bundle = ""
	} else if !r.Bundle.CollectedAt.IsZero() {
		kept.bundle = r.Bundle.CollectedAt.UTC().String()
	}
	m.results = append(m.results, kept)
	return nil
}

// weightOf decides between two runs of a shard that differ: any result beats a failure, and then the graver one wins.
func weightOf(r *lint.Report) int {
	switch {
	case isStandIn(r):
		return 0
	case slices.ContainsFunc(r.Findings, func(f lint.Finding) bool { return f.Severity == lint.Error }):
		return 4
	case len(r.Incomplete) > 0:
		return 3
	case r.Verdict == lint.Problems:
		return 2
	}
	return 1
}

// dropRepeats keeps one result for each bundle in a place of a list of shards, and otherwise one of those that are the same in
// path and content. It leaves them in an order that does not depend on that of the inputs.
func (m *Merged) dropRepeats() {
	byPlace := func(a, b result) int {
		return cmp.Or(strings.Compare(a.shard.List, b.shard.List), a.shard.Bundles-b.shard.Bundles, a.shard.Position-b.shard.Position)
	}
	slices.SortFunc(m.results, func(a, b result) int {
		return cmp.Or(byPlace(a, b), strings.Compare(b.bundle, a.bundle), b.weight-a.weight, strings.Compare(a.digest, b.digest), strings.Compare(a.file, b.file))
	})
	m.results = slices.CompactFunc(m.results, func(a, b result) bool {
		return a.inShard() && byPlace(a, b) == 0 && a.path == b.path && (a.bundle == b.bundle || a.bundle == "" || b.bundle == "")
	})
	slices.SortStableFunc(m.results, func(a, b result) int {
		// Of equal results, one that has a place in a list comes first, and so stays.
		return cmp.Or(strings.Compare(a.path, b.path), strings.Compare(a.digest, b.digest), min(b.shard.Count, 1)-min(a.shard.Count, 1))
	})
	// Two paths of one list can read the same once they are redacted.
	m.results = slices.CompactFunc(m.results, func(a, b result) bool {
		return a.path == b.path && a.digest == b.digest && !a.isBeside(b)
	})
	byText := func(a, b *lint.Report) int {
		return cmp.Or(strings.Compare(a.Bundle.Name, b.Bundle.Name), strings.Compare(a.Incomplete[0], b.Incomplete[0]))
	}
	slices.SortFunc(m.gaps, byText)
	m.gaps = slices.CompactFunc(m.gaps, func(a, b *lint.Report) bool { return byText(a, b) == 0 })
}

func (r result) inShard() bool { return r.shard.Count > 0 }

// isBeside reports whether two results have different places in one list.
func (r result) isBeside(other result) bool {
	return r.inShard() && r.shard.List == other.shard.List && r.shard.Position != other.shard.Position
}

// Each passes on the reports in the order of their bundles' paths, named by namesOf, and then the stand-ins for what is missing.
func (m *Merged) Each(ctx context.Context, namesOf func(paths []string) []string, use func(*lint.Report) error) error {
	paths, ambiguous := make([]string, len(m.results)), map[string]bool{}
	for i, kept := range m.results {
		// Runs in different folders, or on different days, can give different bundles the same path.
		if paths[i] = kept.path; i > 0 && paths[i-1] == kept.path && !kept.isBeside(m.results[i-1]) {
			ambiguous[kept.path] = true
		}
	}
	for i, name := range namesOf(paths) {
		kept, r := m.results[i], new(lint.Report)
		if err := cmp.Or(ctx.Err(), fastjson.UnmarshalRead(kept.text.Reader(), r)); err != nil {
			return err
		}
		if d := m.lists[listOf(kept.shard)]; d != nil && len(d.positions) < kept.shard.Bundles {
			r.Shard = kept.shard // so that the output can be merged with the rest
		}
		if ambiguous[kept.path] {
			name += " (in " + kept.file + ")"
		}
		if r.Bundle.Name = name; name != kept.path || filepath.Base(name) != name {
			r.Bundle.Path = kept.path
		}
		if r.Bundle.Kind == kindUnreadable {
			r.Unreadable[0].Path = name
		}
		if err := use(r); err != nil {
			return err
		}
	}
	for _, gap := range m.gaps {
		if err := use(gap); err != nil {
			return err
		}
	}
	return nil
}
