package bundle

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/spool"
)

// Close frees the temporary file of a bundle that was read with Options.Keep. Any other bundle needs no closing.
func (b *Bundle) Close() {
	if b.spool != nil {
		b.spool.Close()
	}
}

// Kinds returns the kinds that were read and of which the bundle holds objects or an empty list, sorted by group and name.
func (b *Bundle) Kinds() []Kind {
	kinds := slices.AppendSeq(slices.Collect(maps.Keys(b.objects)), maps.Keys(b.listed))
	kinds = append(kinds, KindEvent)
	kinds = slices.DeleteFunc(kinds, func(k Kind) bool { return k.Name == "" || b.spool == nil && !b.wanted[k] || !b.Listed(k) })
	slices.SortFunc(kinds, func(a, b Kind) int { return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Name, b.Name)) })
	return slices.Compact(kinds)
}

// Text reads the log, which is empty unless the bundle was read with Options.Keep.
// A journal is one text for all the hosts and units in it.
func (l *Log) Text() io.Reader {
	if l.text == nil {
		return strings.NewReader("")
	}
	return l.text.Reader()
}

// SharesText reports whether two logs have the same Text. A terminal capture can hold several texts under one path.
func (l *Log) SharesText(other *Log) bool { return l.text == other.text }

// loadKeeping is load with a spool, which the Bundle then owns.
func (l *loader) loadKeeping(ctx context.Context, name string, opts Options, walk walkFunc) (b *Bundle, err error) {
	if l.spool, err = spool.New(); err != nil {
		return nil, err
	}
	l.keepEventJSON = true
	b, err = l.load(ctx, name, opts, walk)
	if err = cmp.Or(l.spool.Flush(), err); err != nil {
		l.spool.Close()
		return nil, err
	}
	b.spool = l.spool
	return b, nil
}

// keepsAny reports whether objects of the kind are read although no one named it.
func (l *loader) keepsAny(kind Kind) bool {
	return l.spool != nil && kind.Name != "" && kind != kindStatus
}

// keepsBytes reports whether a file is a log as a tool saved it, whose line ends and odd bytes are the container's own.
func (l *loader) keepsBytes(f file) bool {
	return l.spool != nil && f.meaning.Content == layout.ContainerLog
}

// spill moves an object's JSON to the spool, unless the facts are made of it.
func (l *loader) spill(o *Object) *Object {
	if l.spool != nil && o.json != nil && (o.event != nil || !slices.Contains(standardKinds(), o.Kind)) {
		o.stored, o.json = &storedJSON{text: l.spool.Put(o.json), digest: digestOf(o)}, nil
	}
	return o
}
