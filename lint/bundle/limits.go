package bundle

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/documents"
)

// Limits bound what hostile or mistaken input can cost. A zero field means its default.
type Limits struct {
	// ExpandedSize is the input's size in bytes once decompressed.
	ExpandedSize int64
	// Ratio is expanded bytes for each byte of input.
	Ratio   int64
	Entries int64
	// Filler is the number of decompressed bytes that only repeat a few bytes, such as zeros.
	Filler int64
	// Depth is the nesting of archives in archives.
	Depth int
	// ObjectFileSize is the size in bytes of one file that must be held in memory to be parsed.
	ObjectFileSize int64
	YAMLDepth      int
	// YAMLAliases is the number of bytes that aliases may add to one file.
	YAMLAliases int64
}

// DefaultLimits returns the limits that apply unless they are raised.
func DefaultLimits() Limits {
	packing := archive.DefaultLimits()
	return Limits{
		ExpandedSize: packing.ExpandedBytes, Ratio: packing.Ratio, Entries: packing.Entries, Depth: packing.Depth,
		Filler: packing.Filler, YAMLDepth: documents.DefaultMaxDepth, YAMLAliases: documents.DefaultMaxAliasExpansion,
		ObjectFileSize: 768 << 20, // so that refusing a file takes less than 1 GiB
	}
}

func (l Limits) withDefaults() Limits {
	d := DefaultLimits()
	return Limits{
		ExpandedSize: cmp.Or(l.ExpandedSize, d.ExpandedSize), Ratio: cmp.Or(l.Ratio, d.Ratio),
		Entries: cmp.Or(l.Entries, d.Entries), Depth: cmp.Or(l.Depth, d.Depth),
		Filler: cmp.Or(l.Filler, d.Filler), ObjectFileSize: cmp.Or(l.ObjectFileSize, d.ObjectFileSize),
		YAMLDepth: cmp.Or(l.YAMLDepth, d.YAMLDepth), YAMLAliases: cmp.Or(l.YAMLAliases, d.YAMLAliases),
	}
}

// LimitError reports input that is over one of the Limits.
type LimitError struct {
	// Limit is "expanded-size", "ratio", "filler", "entries", "depth", "object-file-size", "yaml-depth" or "yaml-aliases".
	Limit string
	Max   int64
	// Path is the entry at which the limit was passed.
	Path string
}

func (e *LimitError) Error() string {
	return fmt.Sprintf("over the %s limit of %d at %s", e.Limit, e.Max, e.Path)
}

func asLimitError(err error) error {
	if over, ok := errors.AsType[*archive.LimitError](err); ok {
		return &LimitError{over.Limit, over.Max, over.Path}
	}
	return err
}

func yamlLimitError(err error, path string) error {
	if over, ok := errors.AsType[*documents.LimitError](err); ok {
		return &LimitError{over.Limit, over.Max, path}
	}
	return nil
}
