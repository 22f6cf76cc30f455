package sink

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/bundlelint/bundlelint/internal/layout"
)

// untar reads with the standard library, and demands every directory before its contents.
func untar(t testing.TB, data []byte) map[string][]byte {
	t.Helper()
	z, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = io.ReadAll(z)
	}
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{"./": {}}
	for r := tar.NewReader(bytes.NewReader(data)); ; {
		h, err := r.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		if err != nil || files[h.Name] != nil || files[path.Dir(path.Clean(h.Name))+"/"] == nil {
			t.Fatalf("at %+v: %v", h, err)
		}
		files[h.Name], _ = io.ReadAll(r)
	}
}

// readBack returns a bundle's files, having checked that its manifest is true.
func readBack(t testing.TB, file string) (map[string][]byte, layout.Manifest) {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	files := untar(t, data)
	var m layout.Manifest
	if err := json.Unmarshal(files["b/"+layout.ManifestFile], &m); err != nil {
		t.Fatal(err)
	}
	for _, item := range m.Items {
		if _, present := files["b/"+item.Path]; present != (item.Status == layout.StatusOK || item.Status == layout.StatusTruncated) {
			t.Fatalf("present: %v, but %+v", present, item)
		}
	}
	return files, m
}

type smallDisk struct {
	io.WriterAt
	size int64
}

func (d smallDisk) WriteAt(p []byte, at int64) (int, error) {
	n, err := d.WriterAt.WriteAt(p[:max(0, min(int64(len(p)), d.size-at))], at)
	if n < len(p) {
		err = syscall.ENOSPC
	}
	return n, err
}

func TestDiskThatFillsAtAnyPointLeavesABundleThatOpens(t *testing.T) {
	log := logText(chunkSize + 9999)
	write := func(size int64) (file string, err error) {
		file = filepath.Join(t.TempDir(), "b.tar.gz")
		s := open(t, Options{File: file, Root: "b"})
		dest := s.dest.(*tarball)
		dest.disk = smallDisk{dest.disk, size}
		for i := range 3 {
			content := &spool{space: s.space, isLog: true}
			_, _ = content.Write(log)
			s.put(layout.Item{Path: fmt.Sprintf("%d/object.yaml", i)}, log[:2000])
			s.store(layout.Item{Path: fmt.Sprintf("%d/logs/a.log", i), Status: layout.StatusOK}, content)
		}
		return file, s.Close(&layout.Manifest{})
	}
	file, _ := write(1 << 30)
	whole, err := os.Stat(file)
	if err != nil {
		t.Fatal(err)
	}
	sizes := []int64{whole.Size(), whole.Size() - 9, whole.Size() - 200}
	for size := int64(4 << 10); size < whole.Size(); size += whole.Size() / 13 {
		sizes = append(sizes, size)
	}
	for _, size := range sizes {
		file, err := write(size + 4) // times do not always compress alike
		if err != nil {
			t.Fatalf("%d bytes: %v", size, err)
		}
		files, m := readBack(t, file)
		if len(m.Items) != 6 || files["b/0/object.yaml"] == nil || m.Complete && size < whole.Size()-100 {
			t.Errorf("%d bytes: %+v", size, m)
		}
		for _, item := range m.Items {
			if item.Lost() != strings.Contains(item.Reason, "no space left on device") {
				t.Errorf("%d bytes: %+v", size, item)
			}
		}
	}
	if file, err := write(100); !errors.Is(err, syscall.ENOSPC) || len(must(os.ReadDir(filepath.Dir(file)))) > 0 {
		t.Errorf("with room for nothing, want that error and no file: %v", err)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestLittleFreeSpaceCostsALogItsOldestLines(t *testing.T) {
	file := filepath.Join(t.TempDir(), "b.tar.gz")
	s := open(t, Options{File: file, Root: "b"})
	s.space.limit = SmallestBundle
	log := logText(3 * chunkSize)
	s.Text("a.log", "", "api", writes(string(log), nil))
	finish(t, s)
	files, m := readBack(t, file)
	if got := files["b/a.log"]; !m.Items[0].Lost() || len(got) < smallestTail || !bytes.HasSuffix(log, append([]byte("\n"), got...)) {
		t.Errorf("%d bytes, %+v", len(got), m.Items)
	}
}

func TestArchiveInsideTheBundleIsRedacted(t *testing.T) {
	dir := t.TempDir()
	s := open(t, Options{Dir: dir})
	a := s.Archive("inner.tar.gz")
	if err := errors.Join(
		a.Text("logs/a.log", "ssh", strings.NewReader("kept password=hunter2hunter2\n")),
		a.Document("config/s.json", "ssh", []byte(`{"kind": "Secret", "type": "kept", "data": {"x": "hunter2hunter2"}}`)),
	); err != nil {
		t.Fatal(err)
	}
	a.Close("ssh", a.Document("../out", "ssh", nil))
	m := finish(t, s)
	files := untar(t, must(os.ReadFile(filepath.Join(dir, "inner.tar.gz"))))
	for _, name := range []string{"logs/a.log", "config/s.json"} {
		if !bytes.Contains(files[name], []byte("kept")) || bytes.Contains(files[name], []byte("hunter2")) {
			t.Errorf("%s: %q", name, files[name])
		}
	}
	if !strings.Contains(m.Items[0].Reason, errUnsafeName.Error()) {
		t.Errorf("%+v", m.Items)
	}
}
