package bundle

import (
	"bytes"
	"sync"
	"sync/atomic"
	"unique"

	"github.com/klauspost/compress/s2"
)

// packed is a text in little room. Most of a cluster's ConfigMaps are the same certificates over and over,
// which do not compress, so all texts share one copy of each.
type packed struct {
	rest         []byte
	certificates []placedText
	// like is a similar text against which the rest was compressed, or nil.
	like *s2.Dict
	// size counts shared text too, so that it does not depend on the other texts.
	size int
}

type placedText struct {
	// at is its offset in the rest.
	at   int
	text unique.Handle[string]
}

// packer keeps its buffers from one text to the next.
type packer struct {
	pool     sync.Pool
	seenJSON atomic.Int64
	// samples holds for each Kind a *s2.Dict of some object of it.
	samples sync.Map
}

type packBuffers struct{ plain, compressed []byte }

func (p *packer) pack(text []byte, like *s2.Dict) (result packed) {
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
	encode := s2.Encode //nolint:staticcheck // What is packed never leaves the process, so a newer format is no reason for another module.
	if result.like = like; like != nil {
		encode = like.Encode //nolint:staticcheck // As above.
	}
	buffers.compressed = encode(buffers.compressed[:cap(buffers.compressed)], text)
	result.rest, result.size = bytes.Clone(buffers.compressed), result.size+len(buffers.compressed)
	return result
}

// unpack may use the buffer.
func (p packed) unpack(buffer []byte) []byte {
	decode := s2.Decode
	if p.like != nil {
		decode = p.like.Decode
	}
	rest, _ := decode(buffer[:cap(buffer)], p.rest) // it was encoded here
	if len(p.certificates) == 0 {
		return rest
	}
	text, from := make([]byte, 0, len(rest)+p.size), 0
	for _, c := range p.certificates {
		text, from = append(append(text, rest[from:c.at]...), c.text.Value()...), c.at
	}
	return append(text, rest[from:]...)
}

// plainJSON is how much of the objects' JSON is held as it is. Packing costs time that only a large bundle repays.
const plainJSON = 24 << 20

// compact packs an object's JSON, once many have come.
func (p *packer) compact(o *Object) {
	const smallest = 512
	if len(o.json) < smallest || p.seenJSON.Add(int64(len(o.json))) <= plainJSON {
		return
	}
	sample, known := p.samples.Load(o.Kind)
	if !known {
		sample, _ = p.samples.LoadOrStore(o.Kind, s2.MakeDict(bytes.Clone(o.json), nil))
	}
	o.stored, o.json = &storedJSON{packed: p.pack(o.json, sample.(*s2.Dict))}, nil
}
