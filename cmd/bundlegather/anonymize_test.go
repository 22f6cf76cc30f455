package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bundlelint/bundlelint/internal/archive"
)

// unpacked DIR prints the names in a directory, and the paths and content of the files in its archives.
func unpacked(ts *testscript.TestScript, _ bool, args []string) {
	files, err := os.ReadDir(ts.MkAbs(args[0]))
	ts.Check(err)
	for _, file := range files {
		if fmt.Fprintln(ts.Stdout(), file.Name()); !strings.HasSuffix(file.Name(), ".tar.gz") {
			continue
		}
		_, err := archive.Walk(context.Background(), filepath.Join(ts.MkAbs(args[0]), file.Name()), archive.Options{}, func(e archive.Entry) error {
			fmt.Fprintln(ts.Stdout(), e.Path)
			_, err := io.Copy(ts.Stdout(), e.Body)
			return err
		})
		ts.Check(err)
	}
}
