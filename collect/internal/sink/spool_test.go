package sink

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

// logText compresses about as well as a busy log.
func logText(size int) []byte {
	random := rand.New(rand.NewPCG(1, 0))
	var text []byte
	for len(text) < size {
		text = fmt.Appendf(text, "I0501 10:00:00.%06d 1 sync.go:80] synced %016x in %d ms\n", random.IntN(1e6), random.Uint64(), random.IntN(99))
	}
	return text
}

func TestSpoolKeepsTheNewestLines(t *testing.T) {
	room, err := newSpace(t.TempDir(), 0)
	if err != nil {
		t.Fatal(err)
	}
	all := logText(6 * chunkSize)
	for _, limit := range []int{1000, chunkSize - 1, chunkSize, chunkSize + 999, 4 * chunkSize, len(all)} {
		for _, size := range []int{0, 999, chunkSize, len(all)} {
			s := &spool{space: room, isLog: true, limit: int64(limit)}
			_, _ = s.Write(all[:size/3])
			_, _ = s.Write(all[size/3 : size])
			want := all[:size]
			if size > limit {
				_, want, _ = bytes.Cut(want[size-limit-1:], []byte("\n"))
			}
			var got bytes.Buffer
			if err := s.keepNewest(s.limit, logSizeLimit()); err != nil || s.drainText(&got) != nil || !bytes.Equal(got.Bytes(), want) {
				t.Errorf("the last %d of %d bytes: got %d, want %d: %v", limit, size, got.Len(), len(want), err)
			}
			if s.discard(); room.spooled.Load() != 0 || (s.cut != nil) != (size > limit) {
				t.Errorf("the last %d of %d bytes: %d are still counted, cut by %v", limit, size, room.spooled.Load(), s.cut)
			}
		}
	}
}

func TestJoinedSpoolsAreOneGzipStream(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var whole spool
		var want []byte
		for _, text := range rapid.SliceOfN(rapid.SliceOf(rapid.Byte()), 0, 4).Draw(t, "texts") {
			part := spoolOf(string(text))
			part.seal(rapid.IntRange(0, len(text)).Draw(t, "sealed"))
			whole.append(part)
			want = append(want, text...)
		}
		var file bytes.Buffer
		packed, err := whole.gzipped()
		if err != nil || packed.drainText(&file) != nil {
			t.Fatal(err)
		}
		z, err := gzip.NewReader(&file)
		if err != nil {
			t.Fatal(err)
		}
		z.Multistream(false)
		if got, err := io.ReadAll(z); err != nil || !bytes.Equal(got, want) || file.Len() > 0 {
			t.Fatalf("got %q, want %q: %v", got, want, err)
		}
	})
}
