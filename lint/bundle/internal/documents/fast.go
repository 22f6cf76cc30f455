package documents

import (
	"encoding/binary"
	"unicode/utf8"
)

// fastReader converts, in one pass, the block-style YAML that oc, kubectl and PyYAML emit.
// Its methods return false on anything else, valid or not, and the library then decides.
// Where they return true, the output is the same as the library's, byte for byte.
type fastReader struct {
	cursor
	out    *writer
	indent int // column of the cursor, which between values rests on the next content

	// headerOnly passes over, by indentation, all that does not identify the object.
	headerOnly bool
}

// endOfText is the indentation at the end, which closes every collection.
const endOfText = -1

// convertFast writes a piece of YAML to w if it keeps to the subset.
func convertFast(w *writer, p piece) bool {
	r := fastReader{out: w}
	return isOrdinaryText(p.text) && r.read(p)
}

// peekHeader identifies the object in a document or list item without reading the rest of it.
func peekHeader(w *writer, p piece) (h header, ok bool) {
	r := fastReader{out: w, headerOnly: true}
	if !r.read(p) {
		return h, false
	}
	object := 0
	if w.nodes[0].bracket == '[' {
		object = 1
	}
	w.readHeader(object, &h)
	return h, true
}

func (r *fastReader) read(p piece) bool {
	r.cursor = cursor{text: p.text, line: p.line}
	r.out.reset(p.line)
	r.findContent()
	r.out.advance(r.line)
	if r.indent == endOfText || !r.atDash() && !r.atKey() {
		return false
	}
	return r.node(endOfText) && r.indent == endOfText
}

// isOrdinaryText is false for characters that YAML forbids or treats as line breaks.
func isOrdinaryText(text []byte) bool {
	for i := 0; i < len(text); {
		if i+8 <= len(text) {
			// For ASCII these sums cannot carry, and they set a byte's high bit if it is
			// at least a space, other than a newline, and DEL.
			word := binary.LittleEndian.Uint64(text[i:])
			printable, notNewline, del := word+lowBits*0x60, word^(lowBits*'\n')+lowBits*0x7f, word+lowBits
			if (word|del|notNewline&^printable)&highBits == 0 {
				i += 8
				continue
			}
		}
		c, size := utf8.DecodeRune(text[i:])
		switch c {
		case '\r', '\u0085', '\u2028', '\u2029', '\ufeff', '\ufffe', '\uffff':
			return false
		}
		if isControl(c) {
			return false
		}
		i += size
	}
	return true
}

// findContent moves from the start of a line past blank lines, comments and indentation.
func (r *fastReader) findContent() {
	for {
		i := skipSpaces(r.text, r.pos)
		if i < len(r.text) && r.text[i] == '#' {
			i = lineEnd(r.text, i)
		}
		if i == len(r.text) {
			r.pos, r.indent = i, endOfText
			return
		}
		if r.text[i] != '\n' {
			r.pos, r.indent = i, i-r.pos
			return
		}
		r.pos = i + 1
		r.line++
	}
}

// finishLine moves to the next content if only spaces and a comment are left on this line.
// Otherwise it moves past the spaces.
func (r *fastReader) finishLine() bool {
	if rest := r.text[r.pos:]; len(rest) > 1 && rest[0] == ' ' && rest[1] > '#' { // a value follows its key
		r.pos++
		return false
	}
	start := r.pos
	for r.peek() == ' ' {
		r.pos++
	}
	if r.peek() == '#' && r.pos > start {
		r.pos = lineEnd(r.text, r.pos)
	}
	if !r.atEnd() {
		if r.text[r.pos] != '\n' {
			return false
		}
		r.pos++
		r.line++
	}
	r.findContent()
	return true
}

// endsToken reports whether a space or the end of a line is at i.
func (r *fastReader) endsToken(i int) bool {
	return i >= len(r.text) || r.text[i] == ' ' || r.text[i] == '\n'
}

func (r *fastReader) atDash() bool { return r.peek() == '-' && r.endsToken(r.pos+1) }

// atKey looks ahead for the colon of a key.
func (r *fastReader) atKey() bool {
	if c := r.peek(); c == '"' || c == '\'' {
		ahead, length := *r, len(r.out.buf)
		ok := ahead.quoted(r.indent) && ahead.line == r.line && ahead.peek() == ':'
		r.out.buf = r.out.buf[:length]
		return ok
	}
	_, stop, _ := r.scanPlain()
	return r.startsPlain() && stop < len(r.text) && r.text[stop] == ':'
}

// node reads what starts on a line of its own or after a dash, inside a collection indented by parent.
func (r *fastReader) node(parent int) bool {
	switch {
	case r.atDash():
		return r.sequence()
	case r.atKey():
		return r.mapping()
	}
	return r.scalar(parent)
}

func (r *fastReader) sequence() bool {
	w, indent := r.out, r.indent
	if w.push('[') != nil {
		return false
	}
	for r.indent == indent && r.atDash() {
		dash, line := r.pos, r.line
		r.pos++
		if !r.finishLine() {
			r.indent += r.pos - dash
		}
		if r.indent <= indent {
			w.begin(line)
			w.null()
			continue
		}
		w.begin(r.line)
		if !r.node(indent) {
			return false
		}
	}
	w.pop()
	return r.indent <= indent
}

func (r *fastReader) mapping() bool {
	w, indent := r.out, r.indent
	if w.push('{') != nil {
		return false
	}
	for r.indent == indent {
		w.begin(r.line)
		if !r.wordKey() && !r.key() {
			return false
		}
		if r.headerOnly {
			if !r.headerValue(indent) {
				return false
			}
		} else if !r.value(indent) {
			return false
		}
	}
	w.pop()
	return r.indent < indent
}

// inWordKey marks the bytes of nearly all keys, which need no escapes and end nothing.
var inWordKey = func() (marks [256]bool) {
	for _, c := range []byte("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789./-_") {
		marks[c] = true
	}
	return marks
}()

// wordKey is the short way of key, for one that starts with a small letter and cannot be a boolean or null.
func (r *fastReader) wordKey() bool {
	text := r.text[r.pos:min(r.pos+128, len(r.text))]
	n := 0
	for n < len(text) && inWordKey[text[n]] {
		n++
	}
	if n < len("name") || n+1 >= len(text) || text[0]-'a' > 'z'-'a' || text[n] != ':' || text[n+1] != ' ' && text[n+1] != '\n' {
		return false
	}
	if word := text[:n]; string(word) == "null" || string(word) == "true" || string(word) == "false" {
		return false
	}
	w := r.out
	w.buf = append(append(append(w.buf, '"'), text[:n]...), '"', ':')
	w.nodes[len(w.nodes)-1].keyEnd, r.pos = len(w.buf)-1, r.pos+n+1
	return true
}

func (r *fastReader) key() bool {
	const maxKeyLength = 1000 // the library looks no further than 1024 for the colon
	start, line := r.pos, r.line
	if c := r.peek(); c == '"' || c == '\'' {
		if !r.quoted(r.indent) || r.line != line {
			return false
		}
		r.out.endKey()
	} else {
		end, stop, verbatim := r.scanPlain()
		key := r.text[start:end]
		if !r.startsPlain() || string(key) == "<<" {
			return false
		}
		r.out.plainKey(key, verbatim)
		r.pos = stop
	}
	if r.peek() != ':' || !r.endsToken(r.pos+1) || r.pos-start > maxKeyLength {
		return false
	}
	r.pos++
	return true
}

// value reads what follows the colon of a key.
func (r *fastReader) value(indent int) bool {
	onLaterLine := r.finishLine()
	switch {
	case r.out.atManagedFields():
		return r.skipValue(indent, onLaterLine)
	case !onLaterLine:
		return r.scalar(indent)
	case r.continuesValue(indent):
		return r.node(indent)
	}
	r.out.null()
	return true
}

// continuesValue reports whether the content at the cursor belongs to the last key of a mapping.
func (r *fastReader) continuesValue(indent int) bool {
	return r.indent > indent || r.indent == indent && r.atDash()
}

// skipValue writes null for a value and passes over it by indentation.
func (r *fastReader) skipValue(indent int, onLaterLine bool) bool {
	for !onLaterLine || r.continuesValue(indent) {
		r.cursor, onLaterLine = r.nextLine(), true
		r.findContent()
	}
	r.out.null()
	// Only reading it can tell whether a value that runs to the end is cut short.
	return r.indent != endOfText || r.headerOnly
}

// headerValue reads a value if it identifies the object, and ends the text once all of those are read.
func (r *fastReader) headerValue(indent int) bool {
	w := r.out
	switch string(w.key(len(w.nodes) - 1)) {
	case "apiVersion", "kind", "name", "namespace":
		return r.value(indent)
	case "metadata":
		object, ok := w.open[len(w.open)-1].node, r.value(indent)
		w.nodes[object].next = len(w.nodes)
		if w.member(object, "apiVersion") != absent && w.member(object, "kind") != absent {
			r.pos, r.indent = len(r.text), endOfText
		}
		return ok
	}
	return r.skipValue(indent, r.finishLine())
}
