package documents

import (
	"bytes"
	"slices"
)

// piece is a run of whole lines.
type piece struct {
	text []byte
	line int
}

// part is a key at the top of a block with all below it, or an item of a sequence.
type part struct {
	key, value []byte // the value as far as it stands on the key's line
	pos, line  int
}

// block is a YAML document in block style, cut into parts by indentation alone.
type block struct {
	piece
	entries []part
	items   []part // of the entry "items", or of the block itself if it has no entries
	list    int    // the entry that holds the items
	known   uint   // the knownKey bits of the entries
	cutKey  bool   // the file ends in the middle of a further key
}

func bodyKeys() []string { return []string{"kind", "metadata", "spec", "status", "data", "items"} }

func isBodyKey(key []byte) bool { return slices.Contains(bodyKeys(), string(key)) }

func isCutKey(line []byte) bool {
	return slices.ContainsFunc(bodyKeys(), func(key string) bool { return bytes.HasPrefix([]byte(key), line) })
}

// knownKey returns a bit for "apiVersion" and for each of bodyKeys, else zero.
func knownKey(key string) uint {
	if key == "apiVersion" {
		return 1
	}
	if i := slices.Index(bodyKeys(), key); i >= 0 {
		return 2 << i
	}
	return 0
}

func (b *block) has(known string) bool { return b.known&knownKey(known) != 0 }

// trimProse removes lines such as "Output:" or "Note: ..." from both ends of an object,
// whose own keys never start with a capital.
func (b *block) trimProse() {
	if !b.has("apiVersion") || !b.has("kind") {
		return
	}
	isProse := func(i int) bool {
		key, text := b.entries[i].key, bytes.TrimSpace(b.entry(i).text)
		return isCapitalised(key) && countLines(text) == 0
	}
	for last := len(b.entries) - 1; isProse(last); last-- {
		b.text, b.entries = b.text[:b.entries[last].pos], b.entries[:last]
	}
	first := 0
	for isProse(first) {
		first++
	}
	if first == 0 {
		return
	}
	start := b.entries[first]
	b.text, b.line, b.entries, b.list = b.text[start.pos:], start.line, b.entries[first:], b.list-first
	for _, parts := range [][]part{b.entries, b.items} {
		for i := range parts {
			parts[i].pos -= start.pos
		}
	}
}

func (b *block) entryEnd(i int) int {
	if i+1 < len(b.entries) {
		return b.entries[i+1].pos
	}
	return len(b.text)
}

func (b *block) entry(i int) piece {
	return piece{b.text[b.entries[i].pos:b.entryEnd(i)], b.entries[i].line}
}

func (b *block) item(i int) piece {
	end := b.entryEnd(b.list)
	if i+1 < len(b.items) {
		end = b.items[i+1].pos
	}
	return piece{b.text[b.items[i].pos:end], b.items[i].line}
}

func (b *block) isIdentified() bool {
	if len(b.entries) == 0 {
		return bytes.Contains(b.text, []byte("kind:")) || bytes.Contains(b.text, []byte("metadata:"))
	}
	return slices.ContainsFunc(b.entries, func(e part) bool { return isIdentifying(e.key) })
}

func (b *block) lastLine() int {
	return b.line + countLines(bytes.TrimSuffix(b.text, []byte("\n")))
}

func (b *block) endsInItems() bool { return len(b.items) > 0 && b.list >= len(b.entries)-1 }

// lostEnd looks for signs that the rest of the block is missing: YAML stays valid when it is cut
// almost anywhere. A missing final newline alone is no such sign, since pastes lack it too.
func (b *block) lostEnd() bool {
	if b.cutKey || !b.isIdentified() {
		return false
	}
	// Tools sort the keys, so the kind follows the items or the data.
	lostKind := b.has("apiVersion") && !b.has("kind") && !b.has("metadata")
	if bytes.HasSuffix(b.text, []byte("\n")) {
		return lostKind && (b.endsInItems() || bytes.HasSuffix(b.text, []byte("items:\n")))
	}
	last := bytes.TrimSpace(b.text[bytes.LastIndexByte(b.text, '\n')+1:])
	key, value, isKey := splitKey(bytes.TrimPrefix(last, []byte("- ")))
	// Tools write null, never nothing.
	lostValue := isKey && len(value) == 0 && !isCapitalised(key) && !bytes.Contains(key, []byte(" "))
	return lostKind || lostValue || string(last) == "-" || b.lostName()
}

// lostName reports whether an object ends inside metadata that a server wrote, before the name.
func (b *block) lostName() bool {
	last := len(b.entries) - 1
	if last < 0 || string(b.entries[last].key) != "metadata" || b.has("items") {
		return false
	}
	metadata := b.entry(last).text
	return bytes.Contains(metadata, []byte(" creationTimestamp: \"")) && !bytes.Contains(metadata, []byte("  name: "))
}
