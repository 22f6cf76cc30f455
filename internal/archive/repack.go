package archive

import (
	"archive/zip"
	"cmp"
	"io"
	"path"
	"strings"
	"time"

	"github.com/mholt/archiver/v4"
)

// A Packer writes an archive. Its methods are those of Writer.
type Packer interface {
	Add(name string, size int64, modTime time.Time, body io.Reader) error
	Close() error
}

// NewPacker returns a packer of the format that the name promises, and of tar.gz if it promises none that can be written.
func NewPacker(name string, w io.Writer) (Packer, error) {
	switch extension := strings.ToLower(path.Ext(name)); {
	case extension == ".zip":
		return zipPacker{zip.NewWriter(w)}, nil
	case extension != ".tar" && !IsCompressedName(name):
		return NewWriter(w), nil
	}
	out := &firstErrorWriter{w: w}
	compressor, err := compressorFor(name, out)
	if err != nil {
		return nil, err
	}
	return newWriter(out, compressor), nil
}

func compressionOf(name string) format {
	switch strings.ToLower(path.Ext(name)) {
	case ".gz", ".tgz":
		return formatGzip
	case ".xz", ".txz":
		return formatXz
	case ".zst", ".tzst":
		return formatZstd
	case ".bz2", ".tbz", ".tbz2":
		return formatBzip2
	}
	return formatFile
}

// IsCompressedName reports whether a name promises compression.
func IsCompressedName(name string) bool { return compressionOf(name) != formatFile }

// Compress copies r to w, compressed as the name promises.
func Compress(name string, w io.Writer, r io.Reader) error {
	out := &firstErrorWriter{w: w}
	compressor, err := compressorFor(name, out)
	if err != nil {
		return err
	}
	_, err = io.Copy(compressor, r)
	return cmp.Or(err, compressor.Close(), out.firstError())
}

func compressorFor(name string, out *firstErrorWriter) (io.WriteCloser, error) {
	switch compressionOf(name) {
	case formatGzip:
		return newGzip(out), nil
	case formatXz:
		return archiver.Xz{}.OpenWriter(out)
	case formatZstd:
		return archiver.Zstd{}.OpenWriter(out)
	case formatBzip2:
		return archiver.Bz2{}.OpenWriter(out)
	}
	return uncompressed{out}, nil
}

type uncompressed struct{ io.Writer }

func (uncompressed) Close() error { return nil }

type zipPacker struct{ *zip.Writer }

func (z zipPacker) Add(name string, _ int64, modTime time.Time, body io.Reader) error {
	w, err := z.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modTime})
	if err == nil {
		_, err = io.Copy(w, body)
	}
	return err
}
