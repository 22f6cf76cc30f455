package documents

import (
	"bytes"
	"iter"

	"github.com/go-json-experiment/json/jsontext"
)

// A Member is a key of a JSON object, as written but without its quotes, and the text of its value.
type Member struct {
	Key, Value []byte
	// At is the key's offset in the object.
	At int
}

// Members yields those of an object in valid JSON, and nothing for any other value. As it checks nothing,
// it passes over a value in a tenth of a decoder's time.
func Members(object []byte) iter.Seq[Member] {
	return func(yield func(Member) bool) {
		at := skipWhitespace(object, 0)
		for separator := byte('{'); at < len(object) && object[at] == separator; separator = ',' {
			key := skipWhitespace(object, at+1)
			keyEnd := valueEnd(object, key)
			value := skipWhitespace(object, skipWhitespace(object, keyEnd)+1)
			if keyEnd < key+len(`""`) || value >= len(object) {
				return
			}
			end := valueEnd(object, value)
			if !yield(Member{object[key+1 : keyEnd-1], object[value:end], key}) {
				return
			}
			at = skipWhitespace(object, end)
		}
	}
}

// Is compares with a key of ASCII letters as LikeStandardJSON does: in any case, and without "_" and "-".
// Some tools save the field names of Go or Python.
func (m *Member) Is(key string) bool {
	matched := 0
	for _, c := range m.Key {
		switch {
		case matched < len(key) && c|0x20 == key[matched]|0x20:
			matched++
		case c != '_' && c != '-':
			return false
		}
	}
	return matched == len(key)
}

// Get returns the value of an object's member, or nil.
func Get(object []byte, key string) []byte {
	for m := range Members(object) {
		if m.Is(key) {
			return m.Value
		}
	}
	return nil
}

// Text returns what a string holds, and nil for any other value. It may lie in the value.
func Text(value []byte) []byte {
	switch {
	case len(value) < len(`""`) || value[0] != '"':
		return nil
	case bytes.IndexByte(value, '\\') < 0:
		return value[1 : len(value)-1]
	}
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(value)), value) // it replaces what is invalid
	return text
}

func skipWhitespace(text []byte, at int) int {
	for at < len(text) && text[at] <= ' ' {
		at++
	}
	return at
}

func valueEnd(text []byte, at int) int {
	for depth := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			if at = closingQuote(text, at); depth == 0 {
				return min(at+1, len(text))
			}
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth <= 0 {
				return at + 1 + depth
			}
		case ',', '\n', ' ':
			if depth == 0 {
				return at
			}
		}
	}
	return len(text)
}

func closingQuote(text []byte, opening int) int {
	for at := opening + 1; ; at++ {
		n := bytes.IndexByte(text[at:], '"')
		if n < 0 {
			return len(text)
		}
		at += n
		backslashes := 0
		for text[at-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return at
		}
	}
}
