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
	"slices"
	"unsafe"
)

// A literal is indexed by as many consecutive grams as the stride of its size,
// so wherever it stands, one of them starts at a position that is looked at.
const (
	longGram, longStride   = 8, 4
	shortGram, shortStride = 4, 2

	// The thousands of literals of all checks set about one bit in a hundred.
	longBits, shortBits, chainBits = 18, 13, 11
)

// Match is one occurrence of the literal with that index.
type Match struct {
	Literal, Start int
}

// Index is a set of literals. It is safe for concurrent use.
type Index struct {
	literals [][]byte
	// long and short are the filters, with a bit or a byte for each slot. Few literals are short, and a byte is quicker to ask.
	long  [1 << longBits / 64]uint64
	short [1 << shortBits]uint8
	// chains holds the first anchor of the grams with one slot. Anchor 0 ends a chain.
	chains  [1 << chainBits]int32
	anchors []anchor
	// tiny are the literals too short for a gram and its stride.
	tiny []int
}

// anchor says that a gram stands at offset in a literal.
type anchor struct {
	gram                  uint64
	literal, offset, next int32
	long                  bool
}

// New indexes the literals, none of which may be empty.
func New(literals []string) *Index {
	x := &Index{literals: make([][]byte, len(literals)), anchors: make([]anchor, 1, 1+longStride*len(literals))}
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
			shared += x.count(gramAt(offset))
		}
		if leastShared < 0 || shared < leastShared {
			best, leastShared = start, shared
		}
	}
	for offset := best; offset < best+stride; offset++ {
		gram := gramAt(offset)
		if n := slot(gram, longBits); size == longGram {
			x.long[n/64] |= 1 << (n % 64)
		} else {
			x.short[shortSlot(gram)] = 1
		}
		chain := &x.chains[slot(gram, chainBits)]
		x.anchors, *chain = append(x.anchors, anchor{gram, int32(i), int32(offset), *chain, size == longGram}), int32(len(x.anchors))
	}
}

func (x *Index) count(gram uint64) (n int) {
	for i := x.chains[slot(gram, chainBits)]; i != 0; i = x.anchors[i].next {
		if x.anchors[i].gram == gram {
			n++
		}
	}
	return n
}

// load reads up to eight bytes; missing ones are zero.
func load(b []byte) uint64 {
	var word [8]byte
	copy(word[:], b)
	return binary.LittleEndian.Uint64(word[:])
}

const scatter = 0x9E3779B97F4A7C15

func slot(gram uint64, bits uint) uint64 { return gram * scatter >> (64 - bits) }

// shortSlot takes the low half of slot's product, which depends on a word's first four bytes alone.
func shortSlot(word uint64) uint32 { return uint32(word*scatter) >> (32 - shortBits) }

// next returns the first position from at on where a gram may stand, or one from which no whole word is left.
// It is a function of its own so that the loop keeps all in registers.
//
//go:noinline
func (x *Index) next(line []byte, from int) int {
	long, short, at := &x.long, &x.short, uint(from)
	for line = line[:len(line):len(line)]; at+longGram <= uint(len(line)) && at < at+longGram; at += longStride {
		word := binary.LittleEndian.Uint64(line[at : at+longGram])
		if n := slot(word, longBits); long[n/64]&(1<<(n%64)) != 0 || short[shortSlot(word)]|short[shortSlot(word>>(8*shortStride))] != 0 {
			break
		}
	}
	return int(at)
}

// Find appends all occurrences in line to matches, overlapping ones included.
func (x *Index) Find(matches []Match, line []byte) []Match {
	const shortMask = 1<<(8*shortGram) - 1
	for at := x.next(line, 0); at+shortGram <= len(line); at = x.next(line, at+longStride) {
		var word uint64
		if last := len(line) - longGram; last >= 0 { // the last word of the line, shifted, stands in for one past its end
			word = binary.LittleEndian.Uint64(line[min(at, last):]) >> (8 * uint(max(0, at-last)))
		} else {
			word = load(line[at:])
		}
		if n := slot(word, longBits); x.long[n/64]>>(n%64)&1 != 0 {
			matches = x.verify(matches, line, at, word, true)
		}
		for offset := 0; offset < longStride; offset += shortStride {
			if gram := word >> (8 * offset) & shortMask; x.short[shortSlot(gram)] != 0 {
				matches = x.verify(matches, line, at+offset, gram, false)
			}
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
	found := len(matches)
	for i := x.chains[slot(gram, chainBits)]; i != 0; i = x.anchors[i].next {
		a := &x.anchors[i]
		if start := at - int(a.offset); a.gram == gram && a.long == long && start >= 0 && bytes.HasPrefix(line[start:], x.literals[a.literal]) {
			matches = append(matches, Match{int(a.literal), start})
		}
	}
	slices.Reverse(matches[found:]) // a chain starts with the last literal
	return matches
}

// Bytes lets a string be searched without a copy, which Find and In do not need since they only read.
func Bytes(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

// In reports whether the line holds any literal.
func (x *Index) In(line []byte) bool {
	var found [8]Match
	return len(x.Find(found[:0], line)) > 0
}
