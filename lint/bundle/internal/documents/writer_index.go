package documents

import (
	"bytes"
	"iter"
	"slices"
)

// key returns a node's key as written in JSON, without the quotes.
func (w *writer) key(i int) []byte {
	n := &w.nodes[i]
	if n.keyEnd == n.key {
		return nil
	}
	return w.buf[n.key+1 : n.keyEnd-1]
}

// children yields the members or elements of an indexed node.
func (w *writer) children(parent int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := parent + 1; i < w.nodes[parent].next; i = w.nodes[i].next {
			if !w.nodes[i].erased && !yield(i) {
				return
			}
		}
	}
}

// absent stands for a member that does not exist. Looking into it finds nothing.
const absent = -1

func (w *writer) member(object int, key string) int {
	if object != absent {
		for i := range w.children(object) {
			if string(w.key(i)) == key {
				return i
			}
		}
	}
	return absent
}

// value returns the JSON text of a finished node, else nil.
func (w *writer) value(i int) []byte {
	if i == absent || w.nodes[i].end == 0 {
		return nil
	}
	return bytes.TrimLeft(w.buf[w.nodes[i].keyEnd:w.nodes[i].end], ":\n")
}

// eraseDuplicates keeps the last of equal keys, as Kubernetes does.
func (w *writer) eraseDuplicates(object int) {
	if !w.mayHaveDuplicates(object) {
		return
	}
	last := map[string]int{}
	for i := range w.children(object) {
		key := string(w.key(i))
		if earlier, ok := last[key]; ok {
			w.blank(earlier)
		}
		last[key] = i
	}
	w.eraseLeadingComma(object)
}

// mayHaveDuplicates clears nearly every object without allocating: each key sets one bit,
// and keys are compared only when their bit is taken.
func (w *writer) mayHaveDuplicates(object int) bool {
	const maxCompared = 64 // beyond this a map is cheaper
	var seen uint64
	count := 0
	for i := object + 1; i < len(w.nodes); i = w.nodes[i].next {
		if count++; count > maxCompared {
			return true
		}
		key := w.buf[w.nodes[i].key:w.nodes[i].keyEnd]
		bit := uint64(1) << ((uint(len(key))*7 + uint(key[1])*3 + uint(key[len(key)-2])) % 64)
		if seen&bit != 0 {
			for j := object + 1; j < i; j = w.nodes[j].next {
				if bytes.Equal(key, w.buf[w.nodes[j].key:w.nodes[j].keyEnd]) {
					return true
				}
			}
		}
		seen |= bit
	}
	return false
}

// erase removes a member, if it exists, and leaves its newlines.
func (w *writer) erase(object int, key string) {
	if i := w.member(object, key); i != absent {
		w.blank(i)
		w.eraseLeadingComma(object)
	}
}

func (w *writer) blank(i int) {
	n := &w.nodes[i]
	n.erased, w.erased = true, true
	text := w.buf[n.start:n.end]
	for {
		end := bytes.IndexByte(text, '\n')
		if end < 0 {
			clear(text)
			return
		}
		clear(text[:end])
		text = text[end+1:]
	}
}

func (w *writer) eraseLeadingComma(object int) {
	for i := range w.children(object) {
		if first := &w.buf[w.nodes[i].start]; *first == ',' {
			*first = erasedByte
		}
		return
	}
}

// extract appends a node's value without what was erased.
func (w *writer) extract(out []byte, i int) []byte {
	text := w.value(i)
	if !w.erased {
		return append(out, text...)
	}
	out = slices.Grow(out, len(text)-bytes.Count(text, []byte{erasedByte}))
	for {
		end := bytes.IndexByte(text, erasedByte)
		if end < 0 {
			return append(out, text...)
		}
		out = append(out, text[:end]...)
		for ; end < len(text) && text[end] <= '\n'; end++ {
			if text[end] == '\n' {
				out = append(out, '\n')
			}
		}
		text = text[end:]
	}
}
