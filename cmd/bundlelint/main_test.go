package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

const demoBundle = "../../testdata/port-9443.tar.gz"

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"bundlelint": main})
}

func TestScripts(t *testing.T) {
	demo, err := filepath.Abs(demoBundle)
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("DEMO", demo)
			// A program built with the race detector otherwise waits for a second as it exits.
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "refuses": refuses, "pack": pack, "cut": cut, "zeros": zeros, "gzip": gzipFile, "hostile": hostile, "empty": empty,
			"binary": binaryFile,
		},
	})
}

// exits STATUS ARG... runs bundlelint and demands the status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status, err := 0, ts.Exec("bundlelint", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

// refuses TEXT ARG... demands status 2, no report, and one line that holds the text.
func refuses(ts *testscript.TestScript, _ bool, args []string) {
	exits(ts, false, append([]string{"2"}, args[1:]...))
	said := ts.ReadFile("stderr")
	if ts.ReadFile("stdout") != "" || strings.Count(said, "\n") != 1 || !strings.HasPrefix(said, "bundlelint: ") || !strings.Contains(said, args[0]) {
		ts.Fatalf("want only one line, with %q", args[0])
	}
}

// pack ARCHIVE FILE... makes a tar.gz.
func pack(ts *testscript.TestScript, _ bool, args []string) { packWith(ts, args, ts.ReadFile) }

// hostile ARCHIVE makes a tar.gz with terminal escapes in a name and in a line.
func hostile(ts *testscript.TestScript, _ bool, args []string) {
	packWith(ts, []string{args[0], "\x1b[2Jlogs/a.log"}, func(string) string { return "it \x1b[31mfailed\x1b]0;title\x07\n" })
}

func packWith(ts *testscript.TestScript, args []string, content func(name string) string) {
	var packed bytes.Buffer
	archive := tar.NewWriter(&packed)
	for _, name := range args[1:] {
		data := content(name)
		ts.Check(archive.WriteHeader(&tar.Header{Name: name, Mode: 0o644, Size: int64(len(data))}))
		_, err := archive.Write([]byte(data))
		ts.Check(err)
	}
	ts.Check(archive.Close())
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), compress(ts, packed.Bytes()), 0o644))
}

func compress(ts *testscript.TestScript, data []byte) []byte {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	_, err := compressor.Write(data)
	ts.Check(errors.Join(err, compressor.Close()))
	return packed.Bytes()
}

// gzip FILE makes FILE.gz.
func gzipFile(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]+".gz"), compress(ts, []byte(ts.ReadFile(args[0]))), 0o644))
}

// binary FILE makes a file that is no text.
func binaryFile(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte("\x7fELF\x02\x01\x01\x03"), 0o644))
}

// empty DIR demands that nothing was left there.
func empty(ts *testscript.TestScript, _ bool, args []string) {
	if left, err := os.ReadDir(ts.MkAbs(args[0])); len(left) > 0 || err != nil {
		ts.Fatalf("%s holds %v: %v", args[0], left, err)
	}
}

// cut FROM TO copies a file without its last bytes.
func cut(ts *testscript.TestScript, _ bool, args []string) {
	data := ts.ReadFile(args[0])
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(data[:len(data)-12]), 0o644))
}

// zeros FILE makes a tar.gz that expands a thousandfold, to more than any ratio lets pass.
func zeros(ts *testscript.TestScript, _ bool, args []string) {
	const size, chunk = 320 << 20, 1 << 20
	var header bytes.Buffer
	ts.Check(tar.NewWriter(&header).WriteHeader(&tar.Header{Name: "core.png", Mode: 0o644, Size: size}))
	members := append(compress(ts, header.Bytes()), bytes.Repeat(compress(ts, make([]byte, chunk)), size/chunk+1)...)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), members, 0o644))
}
