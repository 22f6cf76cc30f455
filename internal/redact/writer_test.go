package redact

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const smallWindow = 8 << 10

func TestSecretAtAnyPlaceInALongLine(t *testing.T) {
	key := strings.ReplaceAll(keyPEM, "\n", `\n`)
	for _, secret := range []string{`{"password":"fake 1"}`, " http://u:fake1@a.example ", " " + key, " data:," + urlEncoded(`{"auth":"fake1"}`) + " "} {
		for _, filler := range []string{"x", "some words, "} {
			pad := strings.Repeat(filler, 2*smallWindow)
			for at := smallWindow/2 - 300; at < smallWindow+50; at += 13 {
				in := pad[:at] + secret + pad[:smallWindow] + "\r\nnext"
				if got, want := stream(in, smallWindow, 1000), Text(in); got != want || got == in {
					t.Fatalf("%s at %d: got %q", secret, at, strings.ReplaceAll(got, filler, ""))
				}
			}
		}
	}
}

func TestWriterHoldsNoMoreThanItsWindow(t *testing.T) {
	var out bytes.Buffer
	w := newWriter(&out, smallWindow)
	in := bytes.Repeat([]byte("no newline \x00\xff"), 20*smallWindow)
	must(w.Write(in))
	if held := len(in) - out.Len(); held > smallWindow || cap(w.pending) > 2*smallWindow {
		t.Errorf("holds %d bytes in a buffer of %d", held, cap(w.pending))
	}
	if err := w.Close(); err != nil || !bytes.Equal(out.Bytes(), in) {
		t.Errorf("the text changed, or %v", err)
	}
}

func TestWriterReportsErrors(t *testing.T) {
	full := errors.New("disk full")
	reader, failing := io.Pipe()
	reader.CloseWithError(full)
	for _, in := range []string{"line\n", "no newline"} {
		w := NewWriter(failing)
		if _, err := io.WriteString(w, in); errors.Is(err, full) != strings.HasSuffix(in, "\n") {
			t.Errorf("Write(%q) = %v", in, err)
		}
		if err := w.Close(); !errors.Is(err, full) {
			t.Errorf("Close after %q = %v", in, err)
		}
	}
	w := NewWriter(io.Discard)
	if err := errors.Join(w.Close(), w.Close()); err != nil {
		t.Error(err)
	}
	if _, err := io.WriteString(w, "late"); !errors.Is(err, os.ErrClosed) {
		t.Errorf("Write after Close = %v", err)
	}
}

// fragments are pieces of text that the package reacts to.
func fragments() []string {
	all := slices.Concat(harmlessTexts, []string{
		"\n", "\n", "\r\n", " ", "  ", `"`, `\"`, `\n`, "'", "=", ": ", "|", "password", "token", "fake1", "\ndata:\n  a: b\n", "\nkind: Secret\n",
		"-----BEGIN PRIVATE KEY-----", "-----END PRIVATE KEY-----", strings.Repeat("Fake0", 13), strings.Repeat("x", 3000),
	})
	for _, place := range slices.Sorted(maps.Keys(secretTexts)) {
		text := strings.NewReplacer("§", canary(place), "¶", "Fake0").Replace(secretTexts[place])
		all = append(all, text, "data:,"+urlEncoded(text))
	}
	return all
}

var mixedText = rapid.Map(rapid.SliceOfN(rapid.SampledFrom(fragments()), 0, 60), func(parts []string) string { return strings.Join(parts, "") })

func TestChunkingChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		in := mixedText.Draw(t, "text")
		in += strings.Repeat(strings.ReplaceAll(in, "\n", " "), rapid.IntRange(0, 8).Draw(t, "long line"))
		sizes := rapid.SliceOfN(rapid.IntRange(1, 5000), 1, 5).Draw(t, "sizes")
		got, want := stream(in, smallWindow, sizes...), stream(in, smallWindow, len(in))
		if got != want || strings.Count(got, "\n") != strings.Count(in, "\n") {
			t.Fatalf("chunked %q\nwhole %q", got, want)
		}
	})
}

func TestTextIsIdempotent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkedText(t, mixedText.Draw(t, "text"), batch) })
}

func BenchmarkWriter(b *testing.B) {
	var log bytes.Buffer
	lines := strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/klog.txt")))), "\n")
	for i := 0; log.Len() < 8<<20; i++ {
		fmt.Fprintf(&log, "2026-01-02T03:04:05.%09dZ I0102 03:04:05.%06d       1 %s\n", i, i, lines[i%len(lines)])
	}
	for name, wrap := range map[string]func(io.Writer) io.Writer{
		"copy":   func(w io.Writer) io.Writer { return w },
		"redact": func(w io.Writer) io.Writer { return NewWriter(w) },
	} {
		b.Run(name, func(b *testing.B) {
			var out bytes.Buffer
			b.SetBytes(int64(log.Len()))
			b.ReportAllocs()
			for b.Loop() {
				out.Reset()
				must(io.Copy(wrap(&out), bytes.NewReader(log.Bytes())))
			}
		})
	}
}
