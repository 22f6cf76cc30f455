// Package documents turns a file of Kubernetes objects, in YAML or JSON, into one JSON text per object.
//
// The JSON keeps the line structure of its source: every key and the start of every scalar stands on
// JSON line (source line - Document.Line + 1), so that evidence is cited by counting newlines.
// What a YAML alias brings in stands on the line of the alias.
package documents

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
)

// Limits that apply where Options leaves them zero.
const (
	DefaultMaxDepth          = 512
	DefaultMaxAliasExpansion = 16 << 20
)

// Document is one object. It lacks metadata.managedFields, the last-applied-configuration
// annotation and a Node's status.images; only their newlines remain. Options.KeepHistory keeps them.
type Document struct {
	// APIVersion and Kind come from the object, else from its typed list. Any of the four may be empty.
	APIVersion, Kind, Namespace, Name string
	// Version is the resourceVersion, or 0.
	Version uint64
	// Line is the 1-based line of the source on which the object starts.
	Line int
	// JSON is valid, has no indentation and no duplicate keys, escapes only what JSON
	// requires, and shares no memory with the input.
	JSON []byte
	// Unclosed means that nothing in the YAML marks the object's end, so that a cut in it may leave no trace.
	Unclosed bool
}

// Options selects objects and bounds the work.
type Options struct {
	// Want reports whether an object is needed; nil means all. The kind is empty when unknown.
	// It may be asked more than once about an object. Damage in an unwanted object can go unnoticed.
	Want func(apiVersion, kind, namespace, name string) bool
	// Buffer, if set, holds the JSON of all documents, and grows as needed.
	Buffer *[]byte
	// Expected means that most objects are wanted, so that a first look at each would be time lost.
	Expected bool
	// Above counts the lines of the file that stand above the data.
	Above int
	// MaxDepth bounds the nesting of mappings and sequences.
	MaxDepth int
	// MaxAliasExpansion bounds the bytes that YAML aliases add to one file.
	MaxAliasExpansion int64
	// KeepHistory keeps managedFields, the last applied configuration and the images that a Node has pulled.
	KeepHistory bool
}

// List is the item type of a typed list: Pod for a PodList.
type List struct{ APIVersion, Kind string }

// Result is what a file holds.
type Result struct {
	Documents []Document
	// Lists names each type for which a typed list was seen, even an empty one, once.
	Lists []List
	// Wrapped means that some list was seen, typed or not.
	Wrapped bool
	// Skipped counts the objects that Options.Want refused.
	Skipped int
}

// LimitError reports input that is past one of the limits in Options.
type LimitError struct {
	Limit string // "yaml-depth" or "yaml-aliases"
	Max   int64
}

const (
	limitDepth   = "yaml-depth"
	limitAliases = "yaml-aliases"
)

func (e *LimitError) Error() string {
	if e.Limit == limitAliases {
		return fmt.Sprintf("YAML aliases expand to more than %d bytes (limit %s)", e.Max, e.Limit)
	}
	return fmt.Sprintf("nested more than %d levels deep (limit %s)", e.Max, e.Limit)
}

// Split finds the objects in data, which is UTF-8 with LF line ends, and ignores the text around them.
//
// With an error, which names the line of the first damage, the result still holds the objects that
// are whole. A *LimitError ends the search. Text that holds no YAML or JSON collection is an error;
// an empty file is not. Split does not modify data and may be called concurrently.
func Split(data []byte, opts Options) (Result, error) {
	s, spare := newSplitter(opts), spareWriters.Get().(*writer)
	s.out.buf, s.out.nodes, s.out.open = spare.buf, spare.nodes, spare.open
	result, err := s.split(data)
	*spare = s.out
	spareWriters.Put(spare)
	return result, err
}

// spareWriters keep their buffers for the next file.
var spareWriters = sync.Pool{New: func() any { return new(writer) }}

// splitter is the state of one call to Split.
type splitter struct {
	want    func(apiVersion, kind, namespace, name string) bool
	buffer  *[]byte
	peeks   bool
	out     writer
	aliases aliasBudget
	result  Result
	above   int

	libraryOnly bool // the reference for tests and benchmarks

	found   bool // some object or list was seen, wanted or not
	damage  error
	damaged int
	limit   error
	// deadEnds counts the damaged JSON lists whose next item was looked for in vain.
	deadEnds int
}

func newSplitter(opts Options) *splitter {
	return &splitter{
		want:    opts.Want,
		buffer:  opts.Buffer,
		peeks:   opts.Want != nil && !opts.Expected,
		above:   opts.Above,
		out:     writer{maxDepth: cmp.Or(opts.MaxDepth, DefaultMaxDepth), keepHistory: opts.KeepHistory},
		aliases: aliasBudget{max: cmp.Or(opts.MaxAliasExpansion, DefaultMaxAliasExpansion)},
	}
}

func (s *splitter) split(data []byte) (Result, error) {
	s.readText(clean(data))
	seen := map[List]bool{}
	s.result.Lists = slices.DeleteFunc(s.result.Lists, func(list List) bool {
		repeated := seen[list]
		seen[list] = true
		return repeated
	})
	switch {
	case s.limit != nil:
		return s.result, s.limit
	case s.damaged > 1:
		return s.result, fmt.Errorf("%w (and %d more)", s.damage, s.damaged-1)
	default:
		return s.result, s.damage
	}
}

// fail records an error and lets the search go on, unless it is a limit.
func (s *splitter) fail(err error) {
	if isLimit(err) {
		s.limit = err
		return
	}
	if s.damaged++; s.damage == nil {
		s.damage = err
	}
}

func isLimit(err error) bool {
	_, ok := errors.AsType[*LimitError](err)
	return ok
}

func errorAt(line int, problem string) error {
	return fmt.Errorf("line %d: %s", line, problem)
}
