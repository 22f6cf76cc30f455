package redact

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func FuzzText(f *testing.F) {
	for _, s := range fragments() {
		f.Add(s, uint8(3))
	}
	f.Fuzz(func(t *testing.T, in string, chunk uint8) { checkedText(t, in, int(chunk)+1) })
}

func FuzzLongLine(f *testing.F) {
	for _, s := range fragments() {
		f.Add(s, "x", uint8(200))
	}
	f.Fuzz(func(t *testing.T, head, filler string, chunk uint8) {
		in := head + strings.Repeat(filler, 2*smallWindow/(len(filler)+1)+1) + head
		if stream(in, smallWindow, int(chunk)+1) != stream(in, smallWindow, len(in)) {
			t.Error("the output depends on the chunks")
		}
	})
}

func FuzzJSON(f *testing.F) {
	for _, c := range secretObjects {
		f.Add([]byte(toJSON(parseObject(strings.ReplaceAll(c, "§", "fake1")))))
	}
	f.Fuzz(func(t *testing.T, in []byte) {
		if out := JSON(in); json.Valid(in) && !json.Valid(out) {
			t.Errorf("%q no longer parses: %q", in, out)
		} else if again := JSON(out); json.Valid(in) && !bytes.Equal(again, out) {
			t.Errorf("in    %s\nonce  %s\ntwice %s", in, out, again)
		}
	})
}

func FuzzPrintable(f *testing.F) {
	f.Add("\x1b[31ma\x1b]0;b\a\u202e\xff\r\n")
	f.Fuzz(func(t *testing.T, in string) {
		out := Printable(in)
		unsafe := func(r rune) bool { return r != '\n' && unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
		if !utf8.ValidString(out) || strings.ContainsFunc(out, unsafe) || Printable(out) != out || strings.Count(out, "\n") != strings.Count(in, "\n") {
			t.Errorf("Printable(%q) = %q", in, out)
		}
	})
}
