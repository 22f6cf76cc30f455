package browse

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/excerpt"
	"github.com/bundlelint/bundlelint/internal/logline"
	"github.com/bundlelint/bundlelint/internal/phrase"
)

const (
	// mostKinds bounds memory where no two lines are alike.
	mostKinds  = 50_000
	shownFiles = 3
	longestKey = 600
)

// lineKinds folds lines that differ only in their times, numbers, addresses and ids.
type lineKinds struct {
	byKey map[string]*lineKind
	// keys holds those of the latest messages, by their text without digits, since working one out is slow.
	keys map[string]string
	// unfolded counts the lines that came when there was no room for another kind.
	unfolded int
	// latest is the last time that had a year, near which those without are placed.
	latest time.Time
}

type lineKind struct {
	key   string
	count int
	files map[string]*fileShare
	// dated and yearless each hold the first and the last time of that sort.
	dated, yearless [2]time.Time
}

// fileShare is a file's lines of one kind.
type fileShare struct {
	path         string
	count, first int
}

func (k *lineKinds) add(path string, line excerpt.Line) {
	prefix := prefixAt([]byte(line.Text), 0)
	key := k.keyOf(prefix.Message)
	kind := k.byKey[key]
	switch {
	case kind == nil && len(k.byKey) == mostKinds:
		k.unfolded++
		return
	case kind == nil:
		if kind = (&lineKind{key: key, files: map[string]*fileShare{}}); k.byKey == nil {
			k.byKey = map[string]*lineKind{}
		}
		k.byKey[key] = kind
	}
	if kind.files[path] == nil {
		kind.files[path] = &fileShare{path: path, first: line.Number}
	}
	kind.count++
	kind.files[path].count++
	switch at := prefix.Stamp.Time; prefix.Stamp.Clock {
	case logline.Dated:
		widen(&kind.dated, at)
		if at.After(k.latest) {
			k.latest = at
		}
	case logline.Yearless:
		widen(&kind.yearless, at)
	}
}

func (k *lineKinds) keyOf(message []byte) string {
	const remembered = 4096
	bare := string(slices.DeleteFunc(slices.Clone(message), func(c byte) bool { return '0' <= c && c <= '9' }))
	key, known := k.keys[bare]
	if !known {
		if k.keys == nil || len(k.keys) == remembered {
			k.keys = map[string]string{}
		}
		key = errtext.Shorten(errtext.Fingerprint(errtext.Text(string(message))), longestKey)
		k.keys[bare] = key
	}
	return key
}

func widen(period *[2]time.Time, at time.Time) {
	if period[0].IsZero() || at.Before(period[0]) {
		period[0] = at
	}
	if at.After(period[1]) {
		period[1] = at
	}
}

// print puts the commonest kind first.
func (k *lineKinds) print(out io.Writer, paint Paint, s *sources) {
	end := k.latest
	if s != nil {
		end = s.Now.Time
	}
	kinds := slices.SortedFunc(maps.Values(k.byKey), func(a, b *lineKind) int { return cmp.Or(b.count-a.count, cmp.Compare(a.key, b.key)) })
	for _, kind := range kinds {
		fmt.Fprintf(out, "%s  %s\n", paint.with(colorMatch, fmt.Sprintf("%7d", kind.count)), kind.key)
		if when := kind.when(end); when != "" {
			fmt.Fprintf(out, "%9s%s\n", "", paint.with(colorFaint, when))
		}
		files := slices.SortedFunc(maps.Values(kind.files), func(a, b *fileShare) int { return cmp.Or(b.count-a.count, cmp.Compare(a.path, b.path)) })
		for _, f := range files[:min(len(files), shownFiles)] {
			fmt.Fprintf(out, "%9s%s (%d)\n", "", paint.with(colorPath, f.path+":"+strconv.Itoa(f.first)), f.count)
		}
		if len(files) > shownFiles {
			fmt.Fprintf(out, "%9sand %s\n", "", phrase.Count(len(files)-shownFiles, "more file"))
		}
	}
	if k.unfolded > 0 {
		fmt.Fprintf(out, "%7d  lines of other kinds, after the first %d\n", k.unfolded, mostKinds)
	}
}

func (k *lineKind) when(end time.Time) string {
	period, layout := k.dated, time.RFC3339
	if end.IsZero() {
		period, layout = k.yearless, time.Stamp
	} else if !k.yearless[0].IsZero() {
		for _, at := range k.yearless {
			widen(&period, timeOf(logline.Stamp{Time: at, Clock: logline.Yearless}, end))
		}
	}
	if period[0].IsZero() {
		return ""
	}
	return "first " + period[0].UTC().Format(layout) + ", last " + period[1].UTC().Format(layout)
}
