package anonymize

import (
	"archive/tar"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
)

// publishUnpacked unpacks the tar that has been verified. The destination appears whole or not at all.
func (r *run) publishUnpacked(verified string) error {
	tree := filepath.Join(r.work, "tree")
	if err := unpack(verified, tree); err != nil {
		return fmt.Errorf("cannot write %s: %w", r.Dest, err)
	}
	return os.Rename(tree, r.Dest)
}

// unpack does not use archive.Walk, which would also open the files that are archives themselves.
func unpack(name, dir string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for entries := tar.NewReader(file); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil && header.Typeflag == tar.TypeReg {
			err = writeFile(root, header.Name, entries)
		}
		if err != nil {
			return err
		}
	}
}

func writeFile(root *os.Root, name string, body io.Reader) error {
	if err := root.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	file, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, body)
	return errors.Join(err, file.Close())
}
