package inpod

import (
	"archive/tar"
	"cmp"
	"errors"
	"io"
	"path"
	"regexp"
	"strings"

	"github.com/bundlelint/bundlelint/collect/internal/hostshell"
	"github.com/bundlelint/bundlelint/collect/internal/podlog"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
)

var archiveName = regexp.MustCompile(`(?m)^\w[\w.-]*\.tar\.gz$`)

// storedArchives takes each tar.gz in a directory.
func (v *visit) storedArchives(shell Shell, f file) error {
	var listing hostshell.Output
	if shell.Run(listing.Capture("ls", f.ArchivesIn)); listing.Err != nil {
		return listing.Err
	}
	names := archiveName.FindAllString(string(listing.Data), -1)
	if len(names) == 0 {
		return sink.Absent(errors.New("the pod has stored no archive"))
	}
	for _, name := range names {
		shell.Run(hostshell.Command{Argv: []string{"cat", f.ArchivesIn + "/" + name}, Handle: func(r io.Reader) {
			archive := v.Sink.Archive(path.Join(f.Path, layout.EscapeName(name)))
			archive.Close(shell.Source, repack(archive, shell.Source, r))
		}})
	}
	return nil
}

// repack copies an archive file by file, since it cannot be redacted as it is.
func repack(to *sink.Archive, source layout.Source, from io.Reader) error {
	unzipped, err := podlog.Gunzip(from)
	if err != nil {
		return err
	}
	var first error
	for in := tar.NewReader(unzipped); ; {
		header, err := in.Next()
		if errors.Is(err, io.EOF) {
			return first
		}
		if err != nil {
			return err
		}
		if header.Typeflag != tar.TypeReg {
			continue
		}
		data, err := hostshell.ReadAll(in)
		if err == nil {
			err = to.Document(path.Clean(strings.TrimLeft(header.Name, "/")), source, data)
		}
		first = cmp.Or(first, err)
	}
}
