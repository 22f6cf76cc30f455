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
}

type packBuffers struct{ joined, plain, compressed []byte }

// pack makes one text of its parts.
func (p *packer) pack(parts ...[]byte) (result packed) {
	buffers, reused := p.pool.Get().(*packBuffers)
	if !reused {
		buffers = &packBuffers{}
	}
	defer p.pool.Put(buffers)
	text := parts[0]
	if len(parts) > 1 {
		buffers.joined = buffers.joined[:0]
		for _, part := range parts {
			buffers.joined = append(buffers.joined, part...)
		}
		text = buffers.joined
	}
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
	//nolint:staticcheck // What is packed never leaves the process, so a newer format is no reason for another module.
	buffers.compressed = s2.Encode(buffers.compressed[:cap(buffers.compressed)], text)
	result.rest, result.size = bytes.Clone(buffers.compressed), result.size+len(buffers.compressed)
	return result
}

// unpack may use the buffer.
func (p packed) unpack(buffer []byte) []byte {
	rest, _ := s2.Decode(buffer[:cap(buffer)], p.rest) // it was encoded here
	if len(p.certificates) == 0 {
		return rest
	}
	text, from := make([]byte, 0, len(rest)+p.size), 0
	for _, c := range p.certificates {
		text, from = append(append(text, rest[from:c.at]...), c.text.Value()...), c.at
	}
	return append(text, rest[from:]...)
}

const (
	// plainJSON is how much of the objects' JSON is held as it is. Packing costs time that only a large bundle repays.
	plainJSON = 24 << 20
	// blockBytes is how much JSON is packed together. Neighbours in a list are much alike, but reading one unpacks them all.
	blockBytes = 64 << 10
)

// compact packs the JSON of a file's objects, once much has come.
func (p *packer) compact(objects []*Object) {
	for len(objects) > 0 {
		var parts [][]byte
		n, size := 0, 0
		for ; n < len(objects) && (size == 0 || size+len(objects[n].json) <= blockBytes); n++ {
			if objects[n].json != nil {
				parts, size = append(parts, objects[n].json), size+len(objects[n].json)
			}
		}
		if size > 0 && p.seenJSON.Add(int64(size)) > plainJSON {
			storeIn(new(p.pack(parts...)), objects[:n])
		}
		objects = objects[n:]
	}
}

func storeIn(block *packed, objects []*Object) {
	at := 0
	for _, o := range objects {
		if o.json == nil {
			continue
		}
		if o.Kind != KindPod && o.Kind != KindEvent {
			_ = decodeCommon(o) // now, to spare unpacking it; a failure comes again when the bundle is assembled
		}
		o.stored, o.json, at = &storedJSON{block: block, from: at, to: at + len(o.json), digest: digestOf(o)}, nil, at+len(o.json)
	}
}
