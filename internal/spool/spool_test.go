package spool

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
)

func open(t *testing.T) *Spool {
	t.Helper()
	s, err := New()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func TestTextsWrittenAtOnceStayApart(t *testing.T) {
	s := open(t)
	var writers sync.WaitGroup
	for _, size := range []int{0, 1, blockSize - 1, blockSize, 5*blockSize + 7} {
		writers.Go(func() {
			want := bytes.Repeat([]byte(strconv.Itoa(size)+"\n"), size)[:size]
			streamed := s.NewText()
			_, _ = io.CopyBuffer(streamed, struct{ io.Reader }{bytes.NewReader(want)}, make([]byte, 1000))
			streamed.End()
			for _, text := range []*Text{streamed, s.Put(want)} {
				if got, err := io.ReadAll(text.Reader()); err != nil || !bytes.Equal(got, want) {
					t.Errorf("%d bytes came back as %d others: %v", size, len(got), err)
				}
			}
		})
	}
	writers.Wait()
}

func TestFileIsPrivateSmallAndNameless(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file keeps its name there")
	}
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	s := open(t)
	text := strings.Repeat("a line of a log\n", 100_000)
	s.Put([]byte(text))
	if err := s.Flush(); err != nil {
		t.Fatal(err)
	}
	if info, err := s.file.Stat(); err != nil || info.Mode().Perm() != 0o600 || info.Size() > int64(len(text)/10) {
		t.Errorf("want a compressed file of mode 0600, got %+v, %v", info, err)
	}
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("a kill would leave %v behind: %v", left, err)
	}
}

func TestFailuresNameTheCause(t *testing.T) {
	s := open(t)
	s.Close()
	text := s.Put([]byte("lost"))
	if _, err := io.ReadAll(text.Reader()); err == nil || s.Flush() == nil {
		t.Error("a failed write went unnoticed")
	}
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing"))
	if _, err := New(); runtime.GOOS != "windows" && (err == nil || !strings.Contains(err.Error(), "TMPDIR")) {
		t.Errorf("got %v", err)
	}
}
