package archive_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/internal/archive/archivetest"
)

func wantLimit(t *testing.T, err error, limit string, maximum int64) {
	t.Helper()
	if got, ok := errors.AsType[*archive.LimitError](err); !ok || got.Limit != limit || got.Max != maximum || got.Path == "" {
		t.Errorf("got error %v, want the %s limit of %d", err, limit, maximum)
	}
}

// drain walks data and returns how many bytes its entries gave.
func drain(tb testing.TB, data []byte, limits archive.Limits) (total int64, err error) {
	_, err = archive.WalkReader(tb.Context(), "input", bytes.NewReader(data), archive.Options{Limits: limits}, func(e archive.Entry) error {
		n, _ := io.Copy(io.Discard, e.Body)
		total += n
		return nil
	})
	return total, err
}

func TestSizeAndEntryLimitsHoldInEveryPacking(t *testing.T) {
	var files []file
	for i := range 10 {
		files = append(files, file{Path: fmt.Sprint(i), Data: logText(1, 5000)})
	}
	for _, packing := range archivetest.Packings() {
		t.Run(packing.Name, func(t *testing.T) {
			path := packing.Write(t, files)
			_, _, err := walkPath(t, path, archive.Options{Limits: archive.Limits{ExpandedBytes: 40_000}})
			wantLimit(t, err, "expanded-size", 40_000)
			_, _, err = walkPath(t, path, archive.Options{Limits: archive.Limits{Entries: 9}})
			wantLimit(t, err, "entries", 9)
			for _, limits := range []archive.Limits{
				{ExpandedBytes: 80_000, Entries: 21, Depth: 2},
				{ExpandedBytes: math.MaxInt64, Ratio: math.MaxInt64, Entries: math.MaxInt64, Depth: math.MaxInt},
			} {
				got, result, err := walkPath(t, path, archive.Options{Limits: limits})
				wantSound(t, contentsOf(packing.Prefix, files), got, result, err)
			}
		})
	}
}

func TestDepthLimit(t *testing.T) {
	depth := archive.DefaultLimits().Depth
	for _, name := range []string{"tar", "tar.gz", "zip", "7z"} {
		data := archivetest.Compress(t, "gz", []byte("a gzipped log is no level"))
		for range depth {
			data = packingNamed(t, name).Pack(t, []file{{Path: "a", Data: data}})
		}
		got, result, err := walkBytes(t, data, archive.Options{})
		wantSound(t, contents{strings.Repeat("a!", depth-1) + "a": "a gzipped log is no level"}, got, result, err)
		_, err = drain(t, packingNamed(t, name).Pack(t, []file{{Path: "a", Data: data}}), archive.Limits{})
		wantLimit(t, err, "depth", int64(depth))
	}
	data := []byte("text")
	for range 2 * depth {
		data = archivetest.Compress(t, "gz", data)
	}
	_, err := drain(t, data, archive.Limits{})
	wantLimit(t, err, "depth", int64(depth))
}

// bomb returns compressed streams, one after another, that expand to 8 GiB.
func bomb(tb testing.TB, compression string) []byte {
	if compression == "xz" || compression == "bz2" {
		return bytes.Repeat(fixture(tb, "zeros."+compression), 256)
	}
	return bytes.Repeat(archivetest.Compress(tb, compression, make([]byte, 4<<20)), 2048)
}

func TestBombsAreRefusedEarly(t *testing.T) {
	honest := make([]byte, 16<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(honest)
	modest := archivetest.Compress(t, "zst", slices.Concat(honest[:4000], make([]byte, 1<<20))) // 250:1, but it repeats
	zstd := file{Path: "bomb", Data: bomb(t, "zst")}
	for name, data := range map[string][]byte{
		"alone":              zstd.Data,
		"in a zip":           archivetest.Zip(t, []file{zstd}),
		"behind honest data": archivetest.Tar(t, []file{{Path: "honest", Data: honest}, zstd}),
		"in layers":          archivetest.Compress(t, "gz", archivetest.Tar(t, slices.Repeat([]file{{Path: "a", Data: modest}}, 2000))),
		"sparse":             fixture(t, "sparse.tar.gz"),
	} {
		t.Run(name, func(t *testing.T) {
			total, err := drain(t, data, archive.Limits{})
			wantLimit(t, err, "ratio", archive.DefaultLimits().Ratio)
			if total > 1<<30 {
				t.Errorf("%d bytes came before the refusal", total)
			}
		})
	}
}

func TestHighRatiosPassInSmallAmountsOrWhenAllowed(t *testing.T) {
	piece := archivetest.Compress(t, "zst", make([]byte, 4<<20))
	for pieces, limits := range map[int]archive.Limits{16: {}, 80: {Ratio: 1e6}} {
		if total, err := drain(t, bytes.Repeat(piece, pieces), limits); err != nil || total != int64(pieces)<<22 {
			t.Errorf("%d pieces: got %d bytes, error %v", pieces, total, err)
		}
	}
}

// The outer archive is read far ahead of the inner one, which must not make that look like a bomb.
func TestAWellCompressedLogInsideAnotherArchiveIsNoBomb(t *testing.T) {
	const pieces = 400
	piece := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(piece[:8000])
	log := bytes.Repeat(archivetest.Compress(t, "zst", piece), pieces)
	if total, err := drain(t, storedZip(t, []file{{Path: "log.zst", Data: log}}), archive.Limits{}); err != nil || total != pieces<<20 {
		t.Errorf("got %d bytes, error %v", total, err)
	}
}

// sevenZipWithIndex returns a 7z that has nothing but an index, with true checksums.
func sevenZipWithIndex(index []byte) []byte {
	start := binary.LittleEndian.AppendUint64(make([]byte, 8), uint64(len(index)))
	start = binary.LittleEndian.AppendUint32(start, crc32.ChecksumIEEE(index))
	return slices.Concat(binary.LittleEndian.AppendUint32([]byte("7z\xbc\xaf\x27\x1c\x00\x04"), crc32.ChecksumIEEE(start)), start, index)
}

func TestAnIndexCannotClaimUnboundedMemory(t *testing.T) {
	_, err := drain(t, sevenZipWithIndex([]byte("\x01\x05\xf0\xff\xff\xff\x7f\x00\x00")), archive.Limits{})
	wantLimit(t, err, "entries", archive.DefaultLimits().Entries)

	const dictionaryOf4GiB = "\x01\x04\x07\x0b\x01\x00\x01\x21\x21\x01\x28\x0c\x01\x00\x00\x00"
	if _, err := drain(t, sevenZipWithIndex([]byte(dictionaryOf4GiB)), archive.Limits{}); err == nil || !strings.Contains(err.Error(), "memory") {
		t.Errorf("got error %v for a huge dictionary", err)
	}

	got, _, err := walkBytes(t, storedZip(t, slices.Repeat([]file{{Path: "a"}}, 6000)), archive.Options{Limits: archive.Limits{Entries: 10}})
	wantLimit(t, err, "entries", 10)
	if len(got) > 0 {
		t.Error("the zip's index was loaded in full")
	}
}

func BenchmarkRefuseBomb(b *testing.B) {
	for _, compression := range []string{"gz", "xz", "zst", "bz2"} {
		b.Run(compression, func(b *testing.B) {
			data := bomb(b, compression)
			for b.Loop() {
				if _, err := drain(b, data, archive.Limits{}); err == nil {
					b.Fatal("not refused")
				}
			}
		})
	}
}

func TestALimitNamesItsOwnFileAmongOthersThatAreBeingRead(t *testing.T) {
	files := []file{{Path: "0-zeros", Data: archivetest.Compress(t, "gz", make([]byte, 8<<20))}}
	for i := range 300 {
		files = append(files, file{Path: fmt.Sprint(i + 1), Data: []byte("text")})
	}
	opts := archive.Options{Cores: 4, Limits: archive.Limits{Filler: 7 << 20}}
	_, err := archive.Walk(t.Context(), packingNamed(t, "zip").Write(t, files), opts, func(e archive.Entry) error {
		_, err := io.Copy(io.Discard, e.Body)
		return err
	})
	if over, ok := errors.AsType[*archive.LimitError](err); !ok || over.Path != "0-zeros" {
		t.Errorf("got error %v, want the filler limit at 0-zeros", err)
	}
}

func TestSmallBombsAddUpOnAnyNumberOfCores(t *testing.T) {
	const ratio = 100
	small := archivetest.Compress(t, "zst", bytes.Repeat([]byte("the same line of a log, over and over\n"), 4<<20))
	// Enough plain text to bring the ratio of the whole below the limit.
	files := []file{{Path: "a.log", Data: make([]byte, 8<<20)}, {Path: "b.log.zst", Data: small}, {Path: "c.log.zst", Data: small}}
	input := packingNamed(t, "directory").Write(t, files)
	for _, cores := range []int{1, 4} {
		_, err := archive.Walk(t.Context(), input, archive.Options{Cores: cores, Limits: archive.Limits{Ratio: ratio}}, func(e archive.Entry) error {
			_, err := io.Copy(io.Discard, e.Body)
			return err
		})
		if over, ok := errors.AsType[*archive.LimitError](err); !ok || over.Limit != "ratio" || strings.HasSuffix(over.Path, ".log") {
			t.Errorf("%d cores: got error %v, want the ratio limit for the whole input", cores, err)
		}
	}
}
