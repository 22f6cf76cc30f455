// Package fleet spreads a list of bundles over many runs, and joins their results.
package fleet

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/lint"
)

// Shard is one of Count parts of a list, and the value of a flag. The zero value is the whole list.
type Shard struct{ Index, Count int }

func (s *Shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// Type names the value in a command's help.
func (*Shard) Type() string { return "INDEX/COUNT" }

// Set takes a value such as 0/4.
func (s *Shard) Set(text string) error {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.ParseUint(strings.TrimSpace(before), 10, 31)
	count, countErr := strconv.ParseUint(strings.TrimSpace(after), 10, 31)
	switch {
	case indexErr != nil || countErr != nil:
		return errors.New("expected INDEX/COUNT, such as 0/4 for the first of four")
	case count == 0:
		return errors.New("there must be at least 1 shard")
	case index >= count:
		return fmt.Errorf("shards count from 0, so the last is %d/%d", count-1, count)
	}
	s.Index, s.Count = int(index), int(count)
	return nil
}

// Pick is a bundle that a run lints: its place in the list, and what its report says of that.
type Pick struct {
	Position int
	Shard    lint.Shard
}

// Pick returns the list as every shard sees it, sorted and without repeats, and this shard's part of it.
// Dealing the list out in turn, unlike hashing, makes the parts even and lets any one result say what all the parts must hold.
func (s *Shard) Pick(paths []string) (list []string, picks []Pick) {
	if s.Count == 0 {
		for i := range paths {
			picks = append(picks, Pick{Position: i})
		}
		return paths, picks
	}
	key := func(path string) string { return filepath.ToSlash(filepath.Clean(path)) }
	list = slices.SortedFunc(slices.Values(paths), func(a, b string) int { return cmp.Or(strings.Compare(key(a), key(b)), strings.Compare(a, b)) })
	list = slices.CompactFunc(list, func(a, b string) bool { return key(a) == key(b) })
	digest := sha256.New()
	for _, path := range list {
		fmt.Fprint(digest, key(path), "\x00")
	}
	stamp := lint.Shard{Index: s.Index, Count: s.Count, List: hex.EncodeToString(digest.Sum(nil)[:8]), Bundles: len(list)}
	for stamp.Position = range list {
		if stamp.Position%s.Count == s.Index {
			picks = append(picks, Pick{stamp.Position, stamp})
		}
	}
	return list, picks
}
