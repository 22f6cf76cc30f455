package documents

import (
	"bytes"
	"encoding/json"
	"strings"
	"sync"
)

// textReader finds the JSON values and YAML documents in a file, and passes over the text between them.
type textReader struct {
	*splitter
	cursor
	amidText  bool    // something other than YAML came since the last document marker
	firstText int     // line of the first such text
	inMargin  bool    // the cursor is in a copy made by readWithoutMargin
	doubtful  []block // may be prose or log lines; read only if the file holds nothing else
}

func (s *splitter) readText(text []byte) {
	r := textReader{splitter: s, cursor: cursor{text: text, line: s.above + 1}}
	for !r.atEnd() && s.limit == nil {
		r.step()
	}
	if s.found || s.damage != nil {
		return
	}
	for i := 0; i < len(r.doubtful) && s.limit == nil; i++ {
		s.readBlock(&r.doubtful[i])
	}
	if !s.found && s.damage == nil && r.firstText != 0 && !json.Valid(text) {
		s.fail(errorAt(r.firstText, "expected objects in YAML or JSON"))
	}
}

// step reads whatever starts at the cursor.
func (r *textReader) step() {
	start := r.cursor
	r.skipBlanks()
	if startsJSON(r.text[r.pos:]) {
		r.cursor, r.amidText = r.readJSON(r.cursor), true
		return
	}
	if rest, ok := bytes.CutPrefix(r.text[r.pos:], []byte(byteOrderMark)); ok {
		r.cursor = cursor{text: rest, line: r.line}
		return
	}
	_, startsLine := r.indentBefore()
	if !startsLine && r.peek() != '{' && r.peek() != '[' && r.peek() != '#' {
		// Text that follows a value on its line may be followed by another value.
		if i := bytes.IndexAny(r.text[r.pos:], "{\n"); i >= 0 && startsJSON(r.text[r.pos+i:]) {
			r.pos += i
			return
		}
	}
	line := r.restOfLine()
	switch {
	case isEmptyOrComment(line):
		r.cursor = r.nextLine()
	case startsLine && isMarker(line):
		r.pos, r.amidText = r.pos+len("---"), false
	case bytes.HasPrefix(line, []byte("==== START logs for ")):
		r.skipDumpedLog()
	case (line[0] == '{' || line[0] == '[') && flowStart.Match(r.text[r.pos:min(r.pos+512, len(r.text))]):
		r.readFlow()
	case startsLine && startsBlock(line) && !r.atLabel():
		r.cursor = start
		r.readYAML()
	case bytes.HasPrefix(line, []byte("%YAML")):
		r.cursor = r.nextLine()
	default:
		if r.amidText = true; r.firstText == 0 {
			r.firstText = r.line
		}
		r.cursor = r.nextLine()
	}
}

func startsBlock(line []byte) bool {
	key, value, ok := splitKey(line)
	return ok && !isMessage(key, value) || isDash(line) || hasIndicator(line, "?")
}

// atLabel recognises a line such as "Output:" above an indented paste, which YAML would make its value.
func (r *textReader) atLabel() bool {
	if key, value, _ := splitKey(r.restOfLine()); !isCapitalised(key) || len(value) > 0 {
		return false
	}
	c := r.nextLine()
	for !c.atEnd() && isEmptyOrComment(c.restOfLine()) {
		c = c.nextLine()
	}
	c.skipBlanks()
	key, _, _ := splitKey(c.restOfLine())
	return isIdentifying(key) || isMarker(c.restOfLine()) || startsJSON(c.text[c.pos:])
}

// skipDumpedLog passes over a container's log in `kubectl cluster-info dump`: it may hold any JSON.
func (r *textReader) skipDumpedLog() {
	rest := r.text[r.pos:]
	end := bytes.Index(rest, []byte("==== END logs for "))
	if end < 0 {
		end = len(rest)
	}
	r.pos, r.line = r.pos+end, r.line+countLines(rest[:end])
	r.cursor, r.amidText = r.nextLine(), true
}

// readFlow reads a YAML document in flow style.
func (r *textReader) readFlow() {
	text := r.text[r.pos:]
	b := block{piece: piece{text: text[:flowLength(text)], line: r.line}}
	r.pos, r.line = r.pos+len(b.text), r.line+countLines(b.text)
	if _, startsLine := r.indentBefore(); !startsLine {
		r.cursor = r.nextLine()
	}
	r.offer(&b)
}

// flowLength measures up to the bracket that closes the first one, else to the end of the document.
func flowLength(text []byte) int {
	depth, quote, last := 0, byte(0), byte(0)
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case c == '\n' && isMarker(text[i+1:]):
			return i + 1
		case quote == '"' && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			// Elsewhere a quote is part of a plain scalar. Two in a row are an escaped one.
			if strings.IndexByte("[{,:?", last) >= 0 || last == c && text[i-1] == c {
				quote = c
			}
		case c == '#' && text[i-1] <= ' ':
			i = lineEnd(text, i) - 1
			continue
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			if depth--; depth == 0 {
				return i + 1
			}
		}
		if c > ' ' {
			last = c
		}
	}
	return len(text)
}

var spareBlocks = sync.Pool{New: func() any { return new(block) }}

func (r *textReader) readYAML() {
	content := r.cursor
	content.skipBlanks()
	if margin := r.text[r.pos:content.pos]; bytes.IndexByte(margin, '\t') >= 0 {
		r.readWithoutMargin(margin)
		return
	}
	b := spareBlocks.Get().(*block)
	*b, r.cursor = scanBlock(r.cursor, *b)
	r.offer(b)
	clear(b.entries) // they point into the text
	b.text = nil
	spareBlocks.Put(b)
}

// readWithoutMargin reads a paste that is indented with tabs, which YAML forbids.
func (r *textReader) readWithoutMargin(margin []byte) {
	var text []byte
	first := r.line
	for ; !r.atEnd(); r.cursor = r.nextLine() {
		line, ok := bytes.CutPrefix(r.text[r.pos:r.nextLine().pos], margin)
		if !ok && !isEmptyOrComment(r.restOfLine()) {
			break
		}
		text = append(text, line...)
	}
	outer := r.cursor
	if r.inMargin {
		r.fail(errorAt(first, "invalid YAML: indented with a tab"))
	} else {
		r.cursor, r.inMargin = cursor{text: text, line: first}, true
		for !r.atEnd() && r.limit == nil {
			r.step()
		}
		r.inMargin = false
	}
	r.cursor = outer
}

// offer reads a block now, unless nothing marks it as an object and it stands amid other text.
func (r *textReader) offer(b *block) {
	next := r.cursor
	next.skipBlanks()
	standsAlone := !r.amidText && (next.atEnd() || isMarker(next.restOfLine()))
	if standsAlone || b.isIdentified() {
		r.readBlock(b)
		return
	}
	r.doubtful, r.amidText = append(r.doubtful, *b), true
	*b = block{} // its room is taken
}
