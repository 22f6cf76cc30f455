package bundle

import (
	"bytes"
	"io"
	"sync"
)

// loaded returns the object with its JSON in memory.
func (o *Object) loaded() *Object {
	if o.text == nil && o.packed == nil {
		return o
	}
	whole := *o
	if whole.text, whole.packed = nil, nil; o.packed != nil {
		whole.json = o.packed.unpack(nil)
	} else {
		whole.json, _ = io.ReadAll(o.text.Reader()) // what is cut short fails to decode
	}
	return &whole
}

var unpacked = sync.Pool{New: func() any { return new([]byte) }}

// withJSON lends the object's JSON, which is cheaper than loading it.
func (o *Object) withJSON(use func([]byte)) {
	if o.packed == nil {
		use(o.loaded().json)
		return
	}
	buffer := unpacked.Get().(*[]byte)
	defer unpacked.Put(buffer)
	*buffer = o.packed.unpack(*buffer)
	use(*buffer)
}

func sameJSON(a, b *Object) (same bool) {
	a.withJSON(func(ofA []byte) { b.withJSON(func(ofB []byte) { same = bytes.Equal(ofA, ofB) }) })
	return same
}
