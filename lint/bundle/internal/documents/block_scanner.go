package documents

import "bytes"

// blockScanner finds the end and the parts of a block.
type blockScanner struct {
	block
	cursor     cursor
	indent     int
	itemIndent int
	inItems    bool
	checked    int // stray lines before this offset are known to be inside the block
}

const unknownIndent = -1

// scanBlock reads the block that starts on the cursor's line and returns the place after it.
// It reuses the room of a spare block.
func scanBlock(start cursor, spare block) (block, cursor) {
	text := start.text[start.pos:]
	s := blockScanner{cursor: cursor{text: text, line: start.line}, indent: skipSpaces(text, 0), itemIndent: unknownIndent}
	s.inItems, s.entries, s.items = isDash(text[s.indent:]), spare.entries[:0], spare.items[:0]
	for c := &s.cursor; !c.atEnd(); c.line++ {
		content := skipSpaces(text, c.pos)
		end := lineEnd(text, content)
		depth := content - c.pos
		mayStartPart := depth <= s.indent || s.inItems && (depth <= s.itemIndent || s.itemIndent == unknownIndent)
		if mayStartPart && !isEmptyOrComment(text[content:end]) && !s.accept(text[content:end], depth) {
			break
		}
		c.pos = min(end+1, len(text))
	}
	s.piece = piece{text: text[:s.cursor.pos], line: start.line}
	s.trimProse()
	return s.block, cursor{start.text, start.pos + s.cursor.pos, s.cursor.line}
}

// accept reports whether a line that is indented little still belongs to the block.
func (s *blockScanner) accept(line []byte, depth int) bool {
	here := part{pos: s.cursor.pos, line: s.cursor.line}
	if s.inItems && s.itemIndent == unknownIndent && depth >= s.indent {
		if depth == s.indent && !startsBlock(line) && s.goesOnAfter(line) {
			s.items, s.itemIndent = append(s.items, here), depth // damage has taken the first dash
			return true
		}
		s.itemIndent, s.inItems = depth, isDash(line)
	}
	switch {
	case s.inItems && depth == s.itemIndent && isDash(line):
		s.items = append(s.items, here)
		return true
	case depth > s.indent:
		return true
	case isMarker(line), bytes.HasPrefix(line, []byte(byteOrderMark)):
		return false
	case depth < s.indent:
		return s.goesOnAfter(line)
	case len(s.entries) > 0 && isDash(line):
		return s.inItems || s.awaitsValue() || s.goesOnAfter(line)
	case hasIndicator(line, "?"), hasIndicator(line, ":"):
		return true
	}
	return s.acceptKey(line, here)
}

// acceptKey is accept for a line at the block's own indentation that should hold a key.
func (s *blockScanner) acceptKey(line []byte, here part) bool {
	var isKey bool
	here.key, here.value, isKey = splitKey(line)
	switch {
	case !isKey:
		return s.goesOnAfter(line)
	case s.inItems && len(here.value) > 0 && !isIdentifying(here.key) && s.itemsGoOn():
		return true
	case isMessage(here.key, here.value) && !s.goesOnAfter(line),
		len(s.entries) == 0 && len(s.items) > 0,
		s.startsNextObject(here.key):
		return false
	}
	s.known |= knownKey(string(here.key))
	s.inItems = false
	if string(here.key) == "items" {
		s.items, s.list = s.items[:0], len(s.entries)
		s.inItems, s.itemIndent = isEmptyOrComment(here.value), unknownIndent
	}
	s.entries = append(s.entries, here)
	return true
}

// itemsGoOn reports whether the next line is part of an item, so that this one is astray.
func (s *blockScanner) itemsGoOn() bool {
	c := s.cursor.nextLine()
	depth := c.skipBlanks()
	return depth > s.itemIndent || depth == s.itemIndent && isDash(c.restOfLine())
}

// awaitsValue reports whether the last key has at most an anchor or a tag on its line.
func (s *blockScanner) awaitsValue() bool {
	value := s.entries[len(s.entries)-1].value
	return isEmptyOrComment(value) || value[0] == '&' || value[0] == '!'
}

// startsNextObject recognises output that was appended to a file without "---". Read as duplicate
// keys, the second object would silently replace the first.
func (s *blockScanner) startsNextObject(key []byte) bool {
	if string(key) != "apiVersion" && string(key) != "kind" {
		return false
	}
	if !s.has(string(key)) || !s.has("metadata") && !s.has("items") {
		return false
	}
	for c := s.cursor.nextLine(); !c.atEnd(); c = c.nextLine() {
		if c.skipBlanks() != s.indent {
			continue
		}
		line := c.restOfLine()
		next, _, _ := splitKey(line)
		if string(next) == "metadata" || string(next) == "items" {
			return true
		}
		if isMarker(line) || bytes.Equal(next, key) {
			break
		}
	}
	return false
}

// goesOnAfter tells a stray line inside the block, which is damage, from text that follows the block.
func (s *blockScanner) goesOnAfter(stray []byte) bool {
	if s.cursor.pos < s.checked {
		return true
	}
	if bytes.HasSuffix(s.cursor.text, stray) && s.cursor.pos+s.indent+len(stray) == len(s.cursor.text) && isCutKey(stray) {
		s.cutKey = true
		return false
	}
	for c := s.cursor; !c.atEnd(); c = c.nextLine() {
		depth := c.skipBlanks()
		line := c.restOfLine()
		if len(line) == 0 || isMarker(line) || depth <= s.indent && (pasteBoundary.Match(line) || startsJSON(c.text[c.pos:])) {
			return false
		}
		if !startsBlock(line) || c.line == s.cursor.line && depth == s.indent {
			continue
		}
		key, _, _ := splitKey(line)
		goesOn := depth > s.indent && string(key) != "apiVersion" ||
			depth == s.indent && (isDash(line) && s.inItems || isBodyKey(key) && !s.has(string(key)))
		if goesOn {
			s.checked = c.pos - depth
		}
		return goesOn
	}
	return false
}
