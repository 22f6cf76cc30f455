package bundle

import (
	"bytes"
	"io"
	"sync"

	"github.com/bundlelint/bundlelint/internal/spool"
)

// storedJSON is in the spool, for most kinds with Options.Keep, or else packed, in a large bundle.
type storedJSON struct {
	text *spool.Text
	packed
}

// read may use the buffer.
func (s *storedJSON) read(buffer []byte) []byte {
	if s.text == nil {
		return s.unpack(buffer)
	}
	text, _ := io.ReadAll(s.text.Reader()) // what is cut short fails to decode
	return text
}

// loaded returns the object with its JSON in memory.
func (o *Object) loaded() *Object {
	if o.stored == nil {
		return o
	}
	whole := *o
	whole.stored, whole.json = nil, o.stored.read(nil)
	return &whole
}

var unpacked = sync.Pool{New: func() any { return new([]byte) }}

// withJSON lends the object's JSON, which is cheaper than loading it.
func (o *Object) withJSON(use func([]byte)) {
	if o.stored == nil {
		use(o.json)
		return
	}
	buffer := unpacked.Get().(*[]byte)
	defer unpacked.Put(buffer)
	*buffer = o.stored.read(*buffer)
	use(*buffer)
}

func sameJSON(a, b *Object) (same bool) {
	a.withJSON(func(ofA []byte) { b.withJSON(func(ofB []byte) { same = bytes.Equal(ofA, ofB) }) })
	return same
}
