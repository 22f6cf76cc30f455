package bundle

import (
	"bytes"
	"hash/maphash"
	"io"
	"sync"

	"github.com/bundlelint/bundlelint/internal/spool"
)

// storedJSON is in the spool, for most kinds with Options.Keep, or else a part of a packed block, in a large bundle.
type storedJSON struct {
	text     *spool.Text
	block    *packed
	from, to int
	digest   uint64
}

// unpackedBlock is kept from one object to the next, since most are read in the order of their list.
type unpackedBlock struct {
	of   *packed
	text []byte
}

var unpacked = sync.Pool{New: func() any { return new(unpackedBlock) }}

// withJSON lends the object's JSON, which is cheaper than loading it.
func (o *Object) withJSON(use func([]byte)) {
	switch s := o.stored; {
	case s == nil:
		use(o.json)
	case s.text != nil:
		text, _ := io.ReadAll(s.text.Reader()) // what is cut short fails to decode
		use(text)
	default:
		last := unpacked.Get().(*unpackedBlock)
		defer unpacked.Put(last)
		if last.of != s.block {
			last.of, last.text = s.block, s.block.unpack(last.text)
		}
		use(last.text[s.from:s.to:s.to])
	}
}

// loaded returns the object with its JSON in memory.
func (o *Object) loaded() *Object {
	if o.stored == nil {
		return o
	}
	whole := *o
	o.withJSON(func(text []byte) { whole.stored, whole.json = nil, bytes.Clone(text) })
	return &whole
}

var digestSeed = maphash.MakeSeed()

// digestOf tells copies of an object apart without reading those that are stored.
func digestOf(o *Object) uint64 {
	if o.stored != nil {
		return o.stored.digest
	}
	return maphash.Bytes(digestSeed, o.json)
}
