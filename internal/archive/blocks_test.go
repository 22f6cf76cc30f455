package archive

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	fastgzip "github.com/klauspost/compress/gzip"
)

func inBlocks(t *testing.T, plain []byte) []byte {
	t.Helper()
	var packed bytes.Buffer
	if err := Compress("a.gz", &packed, bytes.NewReader(plain)); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

func numberedLines(size int) (text []byte) {
	for i := 0; len(text) < size; i++ {
		text = fmt.Appendf(text, "line %d of a log that goes on and on\n", i*7919)
	}
	return text[:size]
}

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func inflateOurs(packed []byte) ([]byte, error) {
	return io.ReadAll(&gzipMembers{source: bufio.NewReader(bytes.NewReader(packed)), decoder: new(fastgzip.Reader)})
}

// inflateOneMember reads as the plainest of readers does.
func inflateOneMember(packed []byte) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	r.Multistream(false)
	return io.ReadAll(r)
}

func TestBlocksAreOneOrdinaryGzipMember(t *testing.T) {
	for name, plain := range map[string][]byte{
		"empty":                    {},
		"short":                    []byte("a"),
		"whole blocks":             numberedLines(2 * gzipBlockSize),
		"more than are in flight":  numberedLines(4*gzipBlockSize + 5),
		"a seam in a stored block": slices.Concat(numberedLines(gzipBlockSize), noise(100<<10), []byte(blockSeam), noise(gzipBlockSize), numberedLines(99)),
	} {
		packed := inBlocks(t, plain)
		for reader, inflate := range map[string]func([]byte) ([]byte, error){"ours": inflateOurs, "the standard library": inflateOneMember} {
			if got, err := inflate(packed); err != nil || !bytes.Equal(got, plain) {
				t.Errorf("%s, read by %s: %d of %d bytes, %v", name, reader, len(got), len(plain), err)
			}
		}
	}
}

func TestBlocksInflateByThemselves(t *testing.T) {
	plain := numberedLines(3 * gzipBlockSize)
	members := &gzipMembers{source: bufio.NewReader(bytes.NewReader(inBlocks(t, plain))), decoder: new(fastgzip.Reader)}
	if _, err := io.ReadFull(members, make([]byte, len(plain))); err != nil {
		t.Fatal(err)
	}
	if blocks, ok := members.member.(*blockReader); !ok || blocks.serial != nil {
		t.Error("one core read it")
	}
}

func TestBlocksThatAreNotAsPromised(t *testing.T) {
	plain := numberedLines(2*gzipBlockSize + 100)
	var dependent bytes.Buffer
	w, _ := gzip.NewWriterLevel(&dependent, 2)
	w.Extra = []byte(blocksField)
	for part := range slices.Chunk(plain, 300<<10) {
		_, _ = w.Write(part)
		_, _ = w.Flush(), w.Flush()
	}
	if err := w.Close(); err != nil || !bytes.Contains(dependent.Bytes(), []byte(blockSeam)) {
		t.Fatalf("no seam was written: %v", err)
	}
	if got, err := inflateOurs(dependent.Bytes()); err != nil || !bytes.Equal(got, plain) {
		t.Errorf("blocks that refer back: %d of %d bytes, %v", len(got), len(plain), err)
	}
	packed := inBlocks(t, plain)
	if got, err := inflateOurs(slices.Concat(packed, []byte{0, 0}, packed)); err != nil || !bytes.Equal(got, slices.Concat(plain, plain)) {
		t.Errorf("two members: %d of %d bytes, %v", len(got), 2*len(plain), err)
	}
}

func TestDamagedBlocksGiveWhatComesBefore(t *testing.T) {
	plain := numberedLines(2*gzipBlockSize + 100)
	packed := inBlocks(t, plain)
	seam := bytes.Index(packed, []byte(blockSeam))
	for _, at := range []int{seam + 2, seam + len(blockSeam), len(packed) * 3 / 4, len(packed) - 6, len(packed) - 1} {
		flipped := slices.Clone(packed)
		flipped[at] ^= 0x55
		for name, damaged := range map[string][]byte{"cut": packed[:at], "changed": flipped} {
			if got, err := inflateOurs(damaged); err == nil || !bytes.HasPrefix(got, plain[:gzipBlockSize]) {
				t.Errorf("%s at %d of %d: %d bytes, %v", name, at, len(packed), len(got), err)
			}
		}
	}
}
