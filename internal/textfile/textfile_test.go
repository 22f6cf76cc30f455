package textfile_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/bundlelint/bundlelint/internal/testcase"
	"github.com/bundlelint/bundlelint/internal/textfile"
)

const (
	logLine = "May 01 10:00:00 master-0 kubelet[2210]: I0501 synced the pod\n"
	export  = "__CURSOR=s=1\nMESSAGE\n\r\x00\x00\x00\x00\x00\x00\x00caf\xe9\r\n\x01\x02\x03\x04\x05\x06\x0e\n\n"
)

func wide(order binary.AppendByteOrder, text string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

// readEveryWay returns the normalized text, which must not depend on how reads divide it.
func readEveryWay(t *testing.T, input string) string {
	t.Helper()
	want := textfile.Normalize([]byte(input))
	for name, r := range map[string]io.Reader{
		"whole":          textfile.NewReader(strings.NewReader(input)),
		"slow source":    textfile.NewReader(iotest.OneByteReader(strings.NewReader(input))),
		"slow consumer":  iotest.OneByteReader(textfile.NewReader(strings.NewReader(input))),
		"EOF comes soon": textfile.NewReader(iotest.DataErrReader(strings.NewReader(input))),
	} {
		if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("%s: got %.200q, %v; Normalize gives %.200q", name, got, err, want)
		}
	}
	return string(want)
}

func TestNormalize(t *testing.T) {
	long := strings.Repeat("x", 20_000)
	for name, c := range map[string]struct{ input, want string }{
		"empty":                  {"", ""},
		"only a mark":            {"\xff\xfe", ""},
		"two marks":              {wide(binary.LittleEndian, "\ufeff\ufeffa\r\n"), "a\n"},
		"UTF-32":                 {"\xff\xfe\x00\x00a\x00\x00\x00\n\x00\x00\x00", "a\n"},
		"UTF-16 cut short":       {"\xff\xfea\x00b", "a\ufffd"},
		"mixed line ends":        {"a\nb\r\nc\r\r\nd", "a\nb\nc\nd"},
		"CRLF cut short":         {"a\r\nb\r", "a\nb"},
		"progress bar":           {"10%\r99%\ndone\n", "10%\r99%\ndone\n"},
		"CR only, then an LF":    {"a\r\rb\r\n", "a\n\nb\n"},
		"CR only, long line":     {long + "\rb\r", long + "\nb\n"},
		"CR CR LF, long line":    {long + "\r\r\nb", long + "\nb"},
		"Windows-1252":           {"caf\xe9\xa0\x93ok\x94\né\n", "café “ok”\né\n"},
		"NULs are no UTF-16":     {"\x00\x00\x00\x00\x00\x00\x00\x00ab\n", "\x00\x00\x00\x00\x00\x00\x00\x00ab\n"},
		"journal export":         {export, export},
		"converted export":       {"__CURSOR=s\r\nMESSAGE=a\r\n", "__CURSOR=s\nMESSAGE=a\n"},
		"mark in a later line":   {"a\n\ufeffb\n", "a\n\ufeffb\n"},
		"character cut at EOF":   {"a\n\xe2\x82", "a\nâ‚"},
		"single line, CR CR LF":  {"a\r\r\n", "a\n"},
		"blank first line, CRLF": {"\r\na\r\n", "\na\n"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := readEveryWay(t, c.input); got != c.want {
				t.Errorf("got %.200q, want %.200q", got, c.want)
			}
		})
	}
}

func TestEverySavingGivesTheSameText(t *testing.T) {
	words := []string{"kind: Node", "  - name: größe", "日本", "“a”", "🙂", "\n", "\n", "\n\n", "\x1b[0m", strings.Repeat("long ", 40)}
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 0))
		text := "apiVersion: v1\n"
		for range 1 << (seed + 2) {
			text += words[random.IntN(len(words))]
		}
		text += "end\n"
		for _, lineEnd := range []string{"\n", "\r\n", "\r\r\n", "\r"} {
			for _, mark := range []string{"", "\ufeff"} {
				saved := mark + strings.ReplaceAll(text, "\n", lineEnd)
				for i, input := range []string{saved, wide(binary.LittleEndian, saved), wide(binary.BigEndian, saved)} {
					if readEveryWay(t, input) != text || textfile.IsBinary([]byte(text)) {
						t.Fatalf("seed %d, line end %q, mark %q, encoding %d: misread", seed, lineEnd, mark, i)
					}
				}
			}
		}
	}
}

func TestReaderDeliversTextBeforeAnError(t *testing.T) {
	for _, text := range []string{logLine, strings.Repeat(logLine, 200)} {
		for _, input := range []string{text, wide(binary.LittleEndian, text)} {
			got, err := io.ReadAll(textfile.NewReader(io.MultiReader(strings.NewReader(input), iotest.ErrReader(io.ErrUnexpectedEOF))))
			if string(got) != text || !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Errorf("got %d of %d bytes and error %v", len(got), len(text), err)
			}
		}
	}
}

func TestPlainTextIsNotCopied(t *testing.T) {
	text := []byte("größe " + logLine)
	if &textfile.Normalize(text)[0] != &text[0] || &textfile.StripEscapes(text)[0] != &text[0] {
		t.Error("plain text was copied")
	}
}

func TestIsBinary(t *testing.T) {
	noise := make([]byte, 512)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	nuls := strings.Repeat("\x00", 400)
	for name, c := range map[string]struct {
		head string
		want bool
	}{
		"empty":              {"", false},
		"log with a hole":    {logLine + nuls + logLine, false},
		"log after a hole":   {nuls + nuls, false},
		"NUL on every line":  {strings.Repeat("a short line\x00\n", 30), false},
		"colours":            {strings.Repeat("\x1b[1mok\x1b[0m\n", 40), false},
		"Japanese":           {strings.Repeat("日本語", 50)[:400], false},
		"Windows-1252":       {strings.Repeat("gr\xf6\xdfere Datei\n", 30), false},
		"journal export":     {export, false},
		"ELF":                {"\x7fELF\x02\x01\x01" + nuls, true},
		"PNG":                {"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\x00\x00\x00\x01\x00\x08\x06", true},
		"SQLite":             {"SQLite format 3\x00\x10\x00\x01\x01" + nuls, true},
		"etcd":               {nuls[:16] + "\xed\xda\x0c\xed\x02" + nuls, true},
		"noise":              {string(noise), true},
		"noise with a mark":  {"\xff\xfe" + strings.Repeat("\x01\x00", 99), true},
		"one odd byte":       {logLine + "\x01\n" + logLine, false},
		"table of integers":  {strings.Repeat("\x05\x00\x00\x00", 100), true},
		"protobuf":           {strings.Repeat("\n\x04name\x12\x03abc\x18\x01", 30), true},
		"text that says ELF": {"ELF header is invalid\n", false},
	} {
		if got := textfile.IsBinary(textfile.Normalize([]byte(c.head))); got != c.want {
			t.Errorf("%s: got %t, want %t", name, got, c.want)
		}
	}
}

func TestStripEscapes(t *testing.T) {
	for _, c := range testcase.Load[struct{ Input, Want string }](t, "escapes.yaml") {
		if got := textfile.StripEscapes([]byte(c.Input)); string(got) != c.Want {
			t.Errorf("%q: got %q, want %q", c.Input, got, c.Want)
		}
	}
}

func FuzzReader(f *testing.F) {
	for _, seed := range []string{logLine, export, "a\r\r\nb\rc", "\xef\xbb\xbfa\xe9", wide(binary.BigEndian, "\ufeffa🙂\r\n"), "a\x00b\x00c\x00"} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, input string, pastHead bool) {
		if pastHead {
			input = strings.Repeat(logLine, 268) + input
		}
		textfile.IsBinary([]byte(input))
		got := readEveryWay(t, input)
		if strings.HasPrefix(input, "__") && got == input {
			return
		}
		if !utf8.ValidString(got) || strings.Contains(got, "\r\n") {
			t.Errorf("%q is not UTF-8 with LF line ends", got)
		}
		if pastHead && strings.Count(got, "\n") != strings.Count(input, "\n") {
			t.Errorf("the number of lines changed in %q", got)
		}
	})
}

func FuzzStripEscapes(f *testing.F) {
	f.Add("\x1b[1ma\x00\x1b]0;t\a\x1b(B")
	f.Fuzz(func(t *testing.T, line string) {
		input := []byte(line)
		got := textfile.StripEscapes(input)
		if string(input) != line || utf8.ValidString(line) && bytes.ContainsAny(got, "\x00\x1b") {
			t.Errorf("%q became %q", line, got)
		}
	})
}

func BenchmarkReader(b *testing.B) {
	plain := strings.Repeat(logLine, 1<<19)
	buffer := make([]byte, 64<<10)
	run := func(name, input string, wrap func(io.Reader) io.Reader) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(input)))
			for b.Loop() {
				r := wrap(strings.NewReader(input))
				for err := error(nil); err == nil; {
					_, err = r.Read(buffer)
				}
			}
		})
	}
	run("baseline-copy", plain, func(r io.Reader) io.Reader { return r })
	run("plain", plain, textfile.NewReader)
	run("CRLF", strings.ReplaceAll(plain, "\n", "\r\n"), textfile.NewReader)
	run("UTF-16", wide(binary.LittleEndian, plain), textfile.NewReader)
}
