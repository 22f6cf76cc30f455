package documents

import (
	"errors"
	"slices"
)

// maxRetriedList bounds the lists that are parsed again in one piece on the mere chance that
// indentation misled the cutting. The library's tree takes many times the size of the text.
const maxRetriedList = 1 << 20

// readBlock collects the objects in a YAML document.
func (s *splitter) readBlock(b *block) {
	before := len(s.result.Documents)
	isList := len(b.items) > 0 && s.readList(b)
	switch {
	case b.cutKey:
		s.fail(errorAt(b.lastLine()+1, "the YAML is cut short"))
	case b.lostEnd():
		s.fail(errorAt(b.lastLine(), "the YAML is cut short"))
	case !isList:
		if err := s.readPiece(b.piece, List{}); err != nil {
			s.fail(err)
		}
	}
	if after := len(s.result.Documents); after > before && (!isList || b.endsInItems()) {
		s.result.Documents[after-1].Unclosed = !b.lostEnd()
	}
}

func (s *splitter) readPiece(p piece, list List) error {
	if s.peeks && !s.libraryOnly {
		// Without a name it may be a list, which only the rest can tell.
		if h, ok := peekHeader(&s.out, p); ok && !h.isList(true) {
			if h.inherit(list); s.skips(h) {
				return nil
			}
		}
	}
	if err := s.convert(p); err != nil {
		return err
	}
	s.collect(0, list)
	return nil
}

// convert writes a piece of YAML to s.out.
func (s *splitter) convert(p piece) error {
	s.out.reserve(len(p.text))
	if !s.libraryOnly && convertFast(&s.out, p) {
		return nil
	}
	return s.convertWithLibrary(p.text, p.line)
}

// readList reads a list item by item, so that an odd or damaged item costs only itself.
// It returns false, having added nothing, if the block is not a list.
func (s *splitter) readList(b *block) bool {
	before, aliasesBefore := s.result, s.aliases
	h, errs := s.readListHeader(b)
	if !h.isList(true) {
		s.aliases = aliasesBefore
		return false
	}
	list, whole, count := s.enterList(h), b.piece, len(b.items)
	if b.endsInItems() && b.lostEnd() {
		count--
		whole.text = b.text[:b.items[count].pos]
	}
	if !s.peeks { // most will be kept
		s.result.Documents = slices.Grow(s.result.Documents, count)
	}
	for i := range count {
		if err := s.readPiece(b.item(i), list); err != nil {
			if errs = append(errs, err); isLimit(err) {
				break
			}
		}
	}
	if mayParseAsWhole(whole, errs) {
		s.aliases = aliasesBefore
		if err := s.convertWithLibrary(whole.text, whole.line); err == nil {
			s.result, errs = before, nil
			s.collect(0, List{})
		} else if isLimit(err) {
			errs = append(errs, err)
		}
	}
	for _, err := range errs {
		s.fail(err)
	}
	return true
}

// mayParseAsWhole reports whether the errors may come from cutting the list up: an alias can
// refer to another item, and a quoted scalar can go on at any indentation.
func mayParseAsWhole(list piece, errs []error) bool {
	if len(errs) == 0 || slices.ContainsFunc(errs, isLimit) {
		return false
	}
	return len(list.text) <= maxRetriedList ||
		slices.ContainsFunc(errs, func(err error) bool { return errors.Is(err, errUnknownAnchor) })
}

// readListHeader reads the entries around the items, each by itself.
func (s *splitter) readListHeader(b *block) (h header, errs []error) {
	for i := len(b.entries) - 1; i >= 0; i-- { // backwards, since the last of equal keys counts
		if i == b.list {
			continue
		}
		if err := s.convert(b.entry(i)); err != nil {
			errs = append(errs, err)
			continue
		}
		s.out.readHeader(0, &h)
	}
	slices.Reverse(errs)
	return h, errs
}
