// Package literals finds many fixed strings in a line at once.
//
// It looks only at every fourth position, and there asks a small filter whether
// any literal holds the bytes that follow. An Aho-Corasick automaton gives the
// same answers, but takes longer to build than a small bundle takes to lint,
// and searches several times slower; the benchmarks compare the two.
package literals

import (
	"bytes"
	"encoding/binary"
)

// A literal is indexed by as many consecutive grams as the stride of its size,
// so wherever it stands, one of them starts at a position that is looked at.
const (
	longGram, longStride   = 8, 4
	shortGram, shortStride = 4, 2

	// The thousands of literals of all checks set about one bit in a hundred.
	longBits, shortBits = 18, 15
)

// Match is one occurrence of the literal with that index.
type Match struct {
	Literal, Start int
}

// Index is a set of literals. It is safe for concurrent use.
type Index struct {
	literals [][]byte
	// long and short are the filters, with a bit for each slot.
	long    [1 << longBits / 64]uint64
	short   [1 << shortBits / 64]uint64
	anchors map[uint64][]anchor
	// tiny are the literals too short for a gram and its stride.
	tiny []int
}

// anchor says that a gram stands at offset in a literal.
type anchor struct {
	literal, offset int32
	long            bool
}

// New indexes the literals, none of which may be empty.
func New(literals []string) *Index {
	x := &Index{literals: make([][]byte, len(literals)), anchors: make(map[uint64][]anchor, longStride*len(literals))}
	for i, literal := range literals {
		switch x.literals[i] = []byte(literal); {
		case len(literal) >= longGram+longStride-1:
			x.add(i, longGram, longStride)
		case len(literal) >= shortGram+shortStride-1:
			x.add(i, shortGram, shortStride)
		default:
			x.tiny = append(x.tiny, i)
		}
	}
	return x
}

// add picks the grams that the fewest literals share, starting from the middle:
// error texts tend to begin and end alike, and so do the lines of any log.
func (x *Index) add(i, size, stride int) {
	literal := x.literals[i]
	gramAt := func(offset int) uint64 { return load(literal[offset : offset+size]) }
	windows := len(literal) - size - stride + 2
	best, leastShared := 0, -1
	for n := 0; n < windows && leastShared != 0; n++ {
		start, shared := (windows/2+n)%windows, 0
		for offset := start; offset < start+stride; offset++ {
			shared += len(x.anchors[gramAt(offset)])
		}
		if leastShared < 0 || shared < leastShared {
			best, leastShared = start, shared
		}
	}
	for offset := best; offset < best+stride; offset++ {
		gram := gramAt(offset)
		filter, n := x.long[:], slot(gram, longBits)
		if size == shortGram {
			filter, n = x.short[:], slot(gram, shortBits)
		}
		filter[n/64] |= 1 << (n % 64)
		x.anchors[gram] = append(x.anchors[gram], anchor{int32(i), int32(offset), size == longGram})
	}
}

// load reads up to eight bytes; missing ones are zero.
func load(b []byte) uint64 {
	var word [8]byte
	copy(word[:], b)
	return binary.LittleEndian.Uint64(word[:])
}

func slot(gram uint64, bits uint) uint64 { return gram * 0x9E3779B97F4A7C15 >> (64 - bits) }

func isSet(filter []uint64, n uint64) bool { return filter[n/64]&(1<<(n%64)) != 0 }

// Find appends all occurrences in line to matches, overlapping ones included.
func (x *Index) Find(matches []Match, line []byte) []Match {
	const shortMask = 1<<(8*shortGram) - 1
	for at := 0; at+shortGram <= len(line); at += longStride {
		var word uint64
		if rest := line[at:]; len(rest) >= 8 {
			word = binary.LittleEndian.Uint64(rest)
		} else {
			word = load(rest)
		}
		if isSet(x.long[:], slot(word, longBits)) {
			matches = x.verify(matches, line, at, word, true)
		}
		if gram := word & shortMask; isSet(x.short[:], slot(gram, shortBits)) {
			matches = x.verify(matches, line, at, gram, false)
		}
		if gram := word >> (8 * shortStride) & shortMask; isSet(x.short[:], slot(gram, shortBits)) {
			matches = x.verify(matches, line, at+shortStride, gram, false)
		}
	}
	for _, i := range x.tiny {
		for from := 0; ; from++ {
			found := bytes.Index(line[from:], x.literals[i])
			if found < 0 {
				break
			}
			from += found
			matches = append(matches, Match{i, from})
		}
	}
	return matches
}

func (x *Index) verify(matches []Match, line []byte, at int, gram uint64, long bool) []Match {
	for _, a := range x.anchors[gram] {
		if start := at - int(a.offset); a.long == long && start >= 0 && bytes.HasPrefix(line[start:], x.literals[a.literal]) {
			matches = append(matches, Match{int(a.literal), start})
		}
	}
	return matches
}
