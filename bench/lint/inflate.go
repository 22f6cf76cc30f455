//go:build linux

package main

import (
	"bufio"
	"io"
	"os"

	"github.com/klauspost/compress/gzip"
)

// inflate is the least that any reader of a tar.gz must do, with the library that bundlelint uses.
func inflate(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	plain, err := gzip.NewReader(bufio.NewReaderSize(file, 1<<20))
	if err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, plain)
	return err
}
