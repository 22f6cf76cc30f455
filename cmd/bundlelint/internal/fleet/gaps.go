package fleet

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
)

// shownShards bounds the stand-ins for one list, whose size is only the claim of a file.
const shownShards = 20

// noteEmptyFiles spares them only where all results are of shards, and some shards have no bundle:
// whether the others are whole is then known from the results themselves.
func (m *Merged) noteEmptyFiles() {
	if slices.ContainsFunc(m.results, func(r result) bool { return r.shard.Count > r.shard.Bundles }) &&
		!slices.ContainsFunc(m.results, func(r result) bool { return !r.inShard() }) {
		return
	}
	for _, file := range m.empty {
		m.lack(file, errors.New("it is empty: its run did not finish, or could not lint its only bundle"))
	}
}

// list is a list of bundles that was dealt out to shards.
type list struct {
	digest  string
	bundles int
}

// dealt is what came back of a list. Where it was dealt out in several ways, shards is the most.
type dealt struct {
	shards    int
	positions map[int]bool
}

func listOf(s lint.Shard) list { return list{s.List, s.Bundles} }

func (m *Merged) noteShard(r *lint.Report) {
	if r.Shard.Count == 0 {
		return
	}
	of := listOf(r.Shard)
	if m.lists[of] == nil {
		m.lists[of] = &dealt{positions: map[int]bool{}}
	}
	if m.lists[of].shards = max(m.lists[of].shards, r.Shard.Count); r.Bundle.Kind != kindMissing {
		m.lists[of].positions[r.Shard.Position] = true
	}
}

func (m *Merged) noteMissingShards() {
	for of, d := range m.lists {
		which := ""
		if len(m.lists) > 1 {
			which = fmt.Sprintf("; it is of the list %s of %s, one of %d lists among the results: give every shard the same paths",
				of.digest, phrase.Count(of.bundles, "bundle"), len(m.lists))
		}
		m.noteGaps(of, d, which)
	}
}

func (m *Merged) noteGaps(of list, d *dealt, which string) {
	got := map[int]int{}
	for position := range d.positions {
		got[position%d.shards]++
	}
	lacking := of.bundles - len(d.positions)
	for index, shown := 0, 0; lacking > 0; index++ {
		note := func(name string, cause error) {
			m.note(name, cause)
			m.gaps[len(m.gaps)-1].Shard = lint.Shard{Index: index, Count: d.shards, List: of.digest, Bundles: of.bundles, Position: index}
		}
		if shown == shownShards {
			bundles := phrase.Count(lacking, "bundle")
			note("more shards ("+bundles+")", fmt.Errorf("more shards, from %d/%d on, lack the results of %s%s", index, d.shards, bundles, which))
			return
		}
		dealtTo := (of.bundles-index-1)/d.shards + 1
		lacks, state := dealtTo-got[index], "missing"
		if lacks == 0 {
			continue
		}
		if got[index] > 0 {
			state = "unfinished"
		}
		note(fmt.Sprintf("shard %d/%d (%s)", index, d.shards, phrase.Count(lacks, "bundle")),
			fmt.Errorf("shard %d/%d is %s: no result for %d of its %s%s", index, d.shards, state, lacks, phrase.Count(dealtTo, "bundle"), which))
		lacking, shown = lacking-lacks, shown+1
	}
}
