package main

import (
	"archive/tar"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/klauspost/pgzip"

	"github.com/bundlelint/bundlelint/internal/archive"
)

// output takes the files of a bundle.
type output struct {
	add   func(name string, content []byte) error
	close func() error
}

func newOutput(pack, path string) (output, error) {
	switch pack {
	case "tree":
		return treeAt(path), nil
	case "gzip", "blocks", "zip":
	default:
		return output{}, fmt.Errorf("-pack: %q is none of gzip, blocks, zip and tree", pack)
	}
	file, err := os.Create(path)
	if err != nil {
		return output{}, err
	}
	var packer archive.Packer
	if pack == "gzip" {
		stream := pgzip.NewWriter(file)
		packer = plainTarball{tar.NewWriter(stream), stream}
	} else if packer, err = archive.NewPacker("."+pack, file); err != nil {
		return output{}, errors.Join(err, file.Close())
	}
	return output{
		add: func(name string, content []byte) error {
			return packer.Add(name, int64(len(content)), collected, bytes.NewReader(content))
		},
		close: func() error { return errors.Join(packer.Close(), file.Close()) },
	}, nil
}

func treeAt(root string) output {
	return output{
		add: func(name string, content []byte) error {
			path := filepath.Join(root, name)
			return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o644))
		},
		close: func() error { return nil },
	}
}

// plainTarball is one gzip member at the default level, which only one core can inflate.
type plainTarball struct {
	tar    *tar.Writer
	stream io.Closer
}

func (p plainTarball) Add(name string, size int64, modTime time.Time, body io.Reader) error {
	if err := p.tar.WriteHeader(&tar.Header{Name: name, Size: size, Mode: 0o644, ModTime: modTime, Format: tar.FormatGNU}); err != nil {
		return err
	}
	_, err := io.Copy(p.tar, body)
	return err
}

func (p plainTarball) Close() error { return errors.Join(p.tar.Close(), p.stream.Close()) }
