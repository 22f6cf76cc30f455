package bundle

import (
	"bytes"
	"iter"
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
	from := 0
	for start, end := range certificatesIn(text) {
		buffers.plain = append(buffers.plain, text[from:start]...)
		result.certificates = append(result.certificates, placedText{len(buffers.plain), unique.Make(string(text[start:end]))})
		from, result.size = end, result.size+end-start
	}
	if len(result.certificates) > 0 {
		buffers.plain = append(buffers.plain, text[from:]...)
		text = buffers.plain
	}
	//nolint:staticcheck // What is packed never leaves the process, so a newer format is no reason for another module.
	buffers.compressed = s2.Encode(buffers.compressed[:cap(buffers.compressed)], text)
	result.rest, result.size = bytes.Clone(buffers.compressed), result.size+len(buffers.compressed)
	return result
}

// certificatesIn yields the start and end of each, as PEM or, as a Secret holds it, encoded once more.
func certificatesIn(text []byte) iter.Seq2[int, int] {
	const plain, plainEnd, encoded = "BEGIN CERTIFICATE", "END CERTIFICATE", "LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0t"
	next := func(from int, marker string) int {
		if i := bytes.Index(text[from:], []byte(marker)); i >= 0 {
			return from + i
		}
		return len(text)
	}
	return func(yield func(int, int) bool) {
		for atPlain, atEncoded := next(0, plain), next(0, encoded); atPlain != atEncoded; {
			start, end := atPlain, 0
			if atPlain < atEncoded {
				end = next(start, plainEnd)
			} else {
				for start, end = atEncoded, atEncoded; end < len(text) && text[end] >= '+' && text[end] != '\\'; {
					end++
				}
			}
			if !yield(start, end) {
				return
			}
			if atPlain < end {
				atPlain = next(end, plain)
			}
			if atEncoded < end {
				atEncoded = next(end, encoded)
			}
		}
	}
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

// compactEarly packs what came first, once the bundle has turned out to be large.
func (p *packer) compactEarly(objects objectIndex) {
	if p.seenJSON.Load() > 2*plainJSON {
		p.compact(objects.sorted())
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

// shareBlock lets two equal copies use the larger block of the two. A must-gather has
// each pod in a list and in a file of its own, where it packs a third as well.
func shareBlock(a, b *Object) {
	x, y := a.stored, b.stored
	if x == nil || y == nil || x.block == nil || y.block == nil || x.digest != y.digest {
		return
	}
	if x.block.size < y.block.size {
		x = y
	}
	a.stored, b.stored = x, x
}
