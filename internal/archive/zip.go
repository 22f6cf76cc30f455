package archive

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"
)

const (
	zipLocalMagic      = "PK\x03\x04"
	zipIndexMagic      = "PK\x01\x02"
	zipDescriptorMagic = "PK\x07\x08"

	zipLocalSize = 30 // of the header before an entry, without its name

	zipFlagEncrypted  = 1 << 0
	zipFlagDescriptor = 1 << 3

	zipMethodBzip2 = 12
	zipMethodZstd  = 93
	zipMethodXz    = 95
)

func (w *walker) walkZip(s source) error {
	index := &zipIndexGuard{at: s.at, walker: w, active: true}
	defer index.release()
	archive, err := zip.NewReader(index, s.size)
	index.active = false
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) || !indexHasFirstEntry(s, archive) {
		return w.salvageZip(s)
	}
	type entryOutcome struct {
		path    string // empty if it was not opened
		err     error
		renamed bool
	}
	outcomes := make([]entryOutcome, len(archive.File))
	w.each(len(archive.File), func(w *walker, i int) {
		file := archive.File[i]
		if !w.countEntry() {
			return
		}
		if outcomes[i].renamed = !zipNamesAgree(s.at, file); !isZipFile(file) {
			return
		}
		if member, ok := w.admit(s, file.Name, max(-1, int64(file.UncompressedSize64))); ok {
			outcomes[i].path, outcomes[i].err = member.path, w.walkZipEntry(member, file)
		}
	})
	outcome := tally{walker: w}
	for i, entry := range outcomes {
		if entry.renamed {
			outcome.damage = cmp.Or(outcome.damage, inEntry(zip.ErrFormat, archive.File[i].Name))
		}
		if entry.path != "" {
			outcome.note(entry.path, entry.err)
		}
	}
	return outcome.verdict()
}

// indexHasFirstEntry is false for a zip cut soon after another zip stored in it, whose index then passes for its own.
func indexHasFirstEntry(s source, archive *zip.Reader) bool {
	r := io.NewSectionReader(s.at, 0, s.size)
	var magic [len(zipLocalMagic)]byte
	if _, err := r.ReadAt(magic[:], 0); err != nil || string(magic[:]) != zipLocalMagic {
		return true // It is empty, or starts with the mark of a split archive.
	}
	if _, err := readZipLocalHeader(r); err != nil {
		return false
	}
	firstData, _ := r.Seek(0, io.SeekCurrent)
	return slices.ContainsFunc(archive.File, func(file *zip.File) bool {
		offset, err := file.DataOffset()
		return err == nil && offset == firstData
	})
}

// isZipFile trusts content over attributes, which some tools fill with nonsense.
func isZipFile(file *zip.File) bool {
	if file.UncompressedSize64 > 0 {
		return file.Mode().Type() != fs.ModeSymlink
	}
	return file.Mode().IsRegular() && !isZipDirectory(file.Name)
}

func isZipDirectory(name string) bool {
	return strings.HasSuffix(name, "/") || strings.HasSuffix(name, `\`)
}

func (w *walker) walkZipEntry(member source, file *zip.File) error {
	raw, err := file.OpenRaw()
	if err != nil {
		return noEOF(err)
	}
	packed := w.buffered(&tracker{r: &packedStream{r: raw, meter: w.meter}})
	defer w.release(packed)
	content, done, err := w.unzip(&file.FileHeader, packed)
	if err != nil {
		return err
	}
	defer done()
	return w.walkChecked(member, &checksummed{r: content, verify: func(size int64, crc uint32) error {
		if uint64(size) != file.UncompressedSize64 || crc != file.CRC32 {
			return errChecksum
		}
		return nil
	}})
}

// unzip decodes one entry. The zip package's own decoders would not bound their windows.
func (w *walker) unzip(header *zip.FileHeader, packed *bufio.Reader) (io.Reader, func(), error) {
	if header.Flags&zipFlagEncrypted != 0 {
		return nil, nil, errEncrypted
	}
	switch header.Method {
	case zip.Store:
		return packed, func() {}, nil
	case zip.Deflate:
		decoder, ok := w.inflaters.Get().(inflater)
		if !ok {
			decoder = flate.NewReader(nil).(inflater)
		}
		return decoder, func() { w.inflaters.Put(decoder) }, decoder.Reset(packed, nil)
	case zipMethodBzip2:
		return w.decompress(formatBzip2, packed)
	case zipMethodZstd:
		return w.decompress(formatZstd, packed)
	case zipMethodXz:
		return w.decompress(formatXz, packed)
	}
	return nil, nil, unsupportedError(fmt.Sprintf("zip compression method %d is not supported: unpack it with 7-Zip first", header.Method))
}

type inflater interface {
	io.Reader
	flate.Resetter
}

// zipNamesAgree looks for the index's name in the entry's own header, as no checksum covers either.
func zipNamesAgree(at io.ReaderAt, file *zip.File) bool {
	end, err := file.DataOffset()
	if err != nil {
		return false
	}
	// Between the name and the data lie extra fields, nearly always short.
	for _, extra := range [...]int{128, 1 << 16} {
		window := make([]byte, min(end, int64(zipLocalSize+len(file.Name)+extra)))
		if _, err := at.ReadAt(window, end-int64(len(window))); err != nil {
			return false
		}
		if start := bytes.LastIndex(window, []byte(zipLocalMagic)); start >= 0 {
			if local, err := readZipLocalHeader(bytes.NewReader(window[start:])); err == nil {
				return cleanPath(local.Name) == cleanPath(file.Name)
			}
		}
	}
	return false
}

// zipIndexGuard applies the entry limit while the zip package loads a whole index into memory, to all that are open together.
type zipIndexGuard struct {
	at io.ReaderAt
	*walker
	active         bool
	entries, bytes int64
}

func (g *zipIndexGuard) ReadAt(p []byte, offset int64) (int, error) {
	n, err := g.at.ReadAt(p, offset)
	if !g.active {
		return n, err
	}
	const (
		slack         = 4096 // entries seen twice, in the search for the index
		bytesPerEntry = 256
	)
	entries := int64(bytes.Count(p[:n], []byte(zipIndexMagic)))
	g.entries, g.bytes = g.entries+entries, g.bytes+int64(n)
	allEntries, allBytes := g.indexed.entries.Add(entries), g.indexed.bytes.Add(int64(n))
	// Long names cost memory as more entries would, but only the default limit is about memory.
	limit := g.meter.limits.Entries
	if allEntries-slack*int64(max(1, g.opts.Cores)) > limit || allBytes/bytesPerEntry > max(limit, DefaultLimits().Entries) {
		g.meter.refuse(limitEntries, limit)
		return 0, g.meter.stopped()
	}
	return n, err
}

func (g *zipIndexGuard) release() {
	g.indexed.entries.Add(-g.entries)
	g.indexed.bytes.Add(-g.bytes)
}
