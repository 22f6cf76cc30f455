package bundle

import (
	"bytes"
	"errors"
	"io"
	"slices"
)

// heldText gathers a file that must be parsed as a whole. It never allocates far ahead of what
// has arrived, and never copies to grow, so input over the limit costs no more than the limit.
type heldText struct {
	limit int64
	// claim is the size that the archive gives, or 0.
	claim  int64
	size   int64
	chunks [][]byte
}

var errOverLimit = errors.New("over the limit")

func (h *heldText) Write(p []byte) (int, error) {
	if h.size += int64(len(p)); h.size > h.limit {
		return 0, errOverLimit
	}
	if n := len(h.chunks); n == 0 || cap(h.chunks[n-1])-len(h.chunks[n-1]) < len(p) {
		h.grow(len(p))
	}
	last := &h.chunks[len(h.chunks)-1]
	*last = append(*last, p...)
	return len(p), nil
}

func (h *heldText) grow(need int) {
	const largestChunk = 8 << 20
	if h.size <= h.claim && h.claim <= min(h.limit, 16*h.size+handOverSize) {
		whole := make([]byte, 0, h.claim)
		for _, chunk := range h.chunks {
			whole = append(whole, chunk...)
		}
		h.chunks = [][]byte{whole}
		return
	}
	h.chunks = append(h.chunks, make([]byte, 0, max(need, int(min(h.size, largestChunk)))))
}

// take returns the text and starts anew.
func (h *heldText) take() []byte {
	chunks := h.chunks
	*h = heldText{limit: h.limit}
	if len(chunks) == 1 {
		return chunks[0]
	}
	return bytes.Join(chunks, nil)
}

// peek returns the start of a file, which stays to be read.
func (f *file) peek(size int) []byte {
	if held, inMemory := f.body.(*bytes.Buffer); inMemory {
		return slices.Clip(held.Bytes()[:min(size, held.Len())])
	}
	if f.size >= 0 { // re-encoding can lengthen a text, but not threefold
		size = int(min(int64(size), 3*min(f.size, int64(size))+1))
	}
	head := make([]byte, size)
	n, _ := io.ReadFull(f.body, head) // the body gives its error again
	f.body = io.MultiReader(bytes.NewReader(head[:n]), f.body)
	return head[:n]
}

// peekUpTo is peek for a size that few files reach.
func (f *file) peekUpTo(size int) []byte {
	head, _ := io.ReadAll(io.LimitReader(f.body, int64(size))) // the body gives its error again
	f.body = io.MultiReader(bytes.NewReader(head), f.body)
	return head
}

// peekText returns enough of a file's start to tell its form: without the NULs that
// rotation leaves there, and with only the start of a line of prose that would fill it.
func (f *file) peekText() []byte {
	const longLine, farthest = sniffBytes / 4, 1 << 20
	head := f.peek(sniffBytes)
	if len(head) < sniffBytes || head[0] != 0 && bytes.Count(head, []byte("\n")) > 1 {
		return head
	}
	var text []byte
	for line := range bytes.Lines(bytes.TrimLeft(f.peek(farthest), "\x00")) {
		if len(line) > sniffBytes && line[0] != '{' && line[0] != '[' {
			line = append(line[:longLine:longLine], '\n')
		}
		if text = append(text, line...); len(text) >= sniffBytes {
			return text[:sniffBytes]
		}
	}
	if len(text) == 0 {
		return head
	}
	return text
}
