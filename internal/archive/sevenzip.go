package archive

import (
	"cmp"
	"errors"
	"io"

	"github.com/bodgit/sevenzip"
)

func (w *walker) walkSevenZip(s source) error {
	archive, err := w.openSevenZip(s)
	if err != nil {
		return err
	}
	w.openWindow()
	defer w.closeWindow()
	outcome := tally{walker: w}
	broken := map[int]error{} // Files share a compressed stream, and none can be reached past a fault in it.
	for _, file := range archive.File {
		if !w.countEntry() {
			break
		}
		size := max(-1, int64(file.UncompressedSize))
		member, wanted := source{}, false
		if file.Mode().IsRegular() {
			member, wanted = w.admit(s, file.Name, size)
		}
		var err error
		if size != 0 {
			err = broken[file.Stream]
		}
		if err == nil {
			err = w.walkSevenZipEntry(member, file, wanted)
		}
		if err != nil && !errors.Is(err, errChecksum) {
			broken[file.Stream] = err
		}
		switch {
		case wanted && size != 0:
			outcome.note(member.path, err)
		case err != nil && !isUnsupported(err):
			outcome.damage = cmp.Or(outcome.damage, inEntry(err, file.Name))
		}
	}
	return outcome.verdict()
}

func (w *walker) openSevenZip(s source) (archive *sevenzip.Reader, err error) {
	defer recoverAsError(&err)
	demands, err := skimSevenZip(s)
	switch {
	case err != nil:
		return nil, err
	case demands.entries > uint64(w.meter.limits.Entries-w.entries.Load()):
		w.meter.refuse(limitEntries, w.meter.limits.Entries)
		return nil, w.meter.stopped()
	case demands.window > uint64(w.maxWindow()):
		return nil, errWindow
	}
	if archive, err = sevenzip.NewReader(packedFile{at: s.at, meter: w.meter}, s.size); err != nil {
		return nil, errSevenZipIndex
	}
	return archive, nil
}

// walkSevenZipEntry also reads a file that is not wanted: the library would decode it anyway to reach the next, but unmetered.
func (w *walker) walkSevenZipEntry(member source, file *sevenzip.File, wanted bool) error {
	content, err := openSevenZipEntry(file)
	if err != nil {
		return err
	}
	defer content.Close()
	// The library checks neither size nor checksum.
	checked := &checksummed{r: sevenZipBody{content}, verify: func(size int64, crc uint32) error {
		switch {
		case uint64(size) != file.UncompressedSize:
			return io.ErrUnexpectedEOF
		case file.CRC32 != 0 && crc != file.CRC32:
			return errChecksum
		}
		return nil
	}}
	if wanted {
		return w.walkChecked(member, checked)
	}
	_, err = io.Copy(io.Discard, expansion{r: checked, meter: w.meter})
	return err
}

func openSevenZipEntry(file *sevenzip.File) (content io.ReadCloser, err error) {
	defer recoverAsError(&err)
	content, err = file.Open()
	return content, sevenZipError(err)
}

type sevenZipBody struct{ r io.Reader }

func (b sevenZipBody) Read(p []byte) (int, error) {
	n, err := b.r.Read(p)
	return n, sevenZipError(err)
}

func sevenZipError(err error) error {
	if readErr, ok := errors.AsType[*sevenzip.ReadError](err); ok && readErr.Encrypted {
		return errEncrypted
	}
	return err
}
