package bundle

import (
	"bytes"
	"sync"
	"unique"

	"github.com/klauspost/compress/snappy"
)

// packed is a text in little room. Most of a cluster's ConfigMaps are the same certificates over and over,
// which do not compress, so all texts share one copy of each.
type packed struct {
	rest         []byte
	certificates []placedText
	// size counts shared text too, so that it does not depend on the other texts.
	size int
}

type placedText struct {
	// at is its offset in the rest.
	at   int
	text unique.Handle[string]
}

// packer keeps its buffers from one text to the next.
type packer struct{ pool sync.Pool }

type packBuffers struct{ plain, compressed []byte }

func (p *packer) pack(text []byte) (result packed) {
	buffers, reused := p.pool.Get().(*packBuffers)
	if !reused {
		buffers = &packBuffers{}
	}
	defer p.pool.Put(buffers)
	buffers.plain = buffers.plain[:0]
	for {
		start := bytes.Index(text, []byte("BEGIN CERTIFICATE"))
		if start < 0 {
			break
		}
		length := bytes.Index(text[start:], []byte("END CERTIFICATE"))
		if length < 0 {
			break
		}
		buffers.plain = append(buffers.plain, text[:start]...)
		result.certificates = append(result.certificates, placedText{len(buffers.plain), unique.Make(string(text[start : start+length]))})
		text, result.size = text[start+length:], result.size+length
	}
	if len(result.certificates) > 0 {
		buffers.plain = append(buffers.plain, text...)
		text = buffers.plain
	}
	buffers.compressed = snappy.Encode(buffers.compressed[:cap(buffers.compressed)], text)
	result.rest, result.size = bytes.Clone(buffers.compressed), result.size+len(buffers.compressed)
	return result
}

func (p packed) unpack() []byte {
	rest, _ := snappy.Decode(nil, p.rest) // it was encoded here
	text, from := make([]byte, 0, len(rest)+p.size), 0
	for _, c := range p.certificates {
		text, from = append(append(text, rest[from:c.at]...), c.text.Value()...), c.at
	}
	return append(text, rest[from:]...)
}
