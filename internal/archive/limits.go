package archive

import (
	"cmp"
	"fmt"
)

// Limits bound the work that an input can cause. A zero field stands for its default.
type Limits struct {
	// ExpandedBytes bounds the bytes read after decompression.
	ExpandedBytes int64
	// Ratio bounds the expanded bytes per byte of input. Any stretch of the input may exceed it by 256 MiB.
	Ratio int64
	// Filler bounds the expanded bytes that only repeat a few bytes; all but zeros count 32 times.
	// Weak compression keeps such a bomb within Ratio.
	Filler int64
	// Entries bounds the files, directories and links in all archives together.
	Entries int64
	// Depth bounds the archives within one another, the outermost included.
	Depth int
}

// DefaultLimits returns limits well above the largest real bundles.
func DefaultLimits() Limits {
	return Limits{
		ExpandedBytes: 256 << 30, // eight times the largest must-gathers
		Ratio:         500,       // gzip packs one repeated log line to about 300:1, and one repeated byte to 1000:1
		Filler:        512 << 20, // logs hold zeros only where a crash or a rotation left a hole
		Entries:       1_000_000, // a must-gather of a small cluster has some 10,000 files
		Depth:         8,         // a zip of a tarball of a must-gather with its sysinfo.tgz is 3
	}
}

// LimitsOf takes the linter's bundle.Limits, which this package lies too low to name, by its fields.
func LimitsOf(l struct {
	ExpandedSize, Ratio, Entries, Filler int64
	Depth                                int
	ObjectFileSize                       int64
	YAMLDepth                            int
	YAMLAliases                          int64
},
) Limits {
	return Limits{ExpandedBytes: l.ExpandedSize, Ratio: l.Ratio, Filler: l.Filler, Entries: l.Entries, Depth: l.Depth}
}

func (l Limits) withDefaults() Limits {
	d := DefaultLimits()
	return Limits{
		ExpandedBytes: cmp.Or(l.ExpandedBytes, d.ExpandedBytes),
		Ratio:         cmp.Or(l.Ratio, d.Ratio),
		Filler:        cmp.Or(l.Filler, d.Filler),
		Entries:       cmp.Or(l.Entries, d.Entries),
		Depth:         cmp.Or(l.Depth, d.Depth),
	}
}

// The values of LimitError.Limit.
const (
	limitExpandedSize = "expanded-size"
	limitRatio        = "ratio"
	limitFiller       = "filler"
	limitEntries      = "entries"
	limitDepth        = "depth"
)

// A LimitError says which limit an input passed, and at or near which entry.
type LimitError struct {
	Limit string // "expanded-size", "ratio", "filler", "entries" or "depth"
	Max   int64
	Path  string
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("over the %s limit of %d at %q", e.Limit, e.Max, e.Path)
}
