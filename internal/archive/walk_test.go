package archive_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/internal/archive/archivetest"
)

type file = archivetest.File

// contents gathers what a walk delivers.
type contents map[string]string

func (c contents) visit(e archive.Entry) error {
	data, err := io.ReadAll(e.Body)
	if _, seen := c[e.Path]; seen {
		return fmt.Errorf("%s was visited twice", e.Path)
	}
	if err == nil && e.Size >= 0 && e.Size != int64(len(data)) {
		return fmt.Errorf("%s has size %d, but %d bytes", e.Path, e.Size, len(data))
	}
	c[e.Path] = string(data)
	return nil
}

func contentsOf(prefix string, files []file) contents {
	c := contents{}
	for _, f := range files {
		c[prefix+f.Path] = string(f.Data)
	}
	return c
}

func walkBytes(tb testing.TB, data []byte, opts archive.Options) (contents, archive.Result, error) {
	got := contents{}
	result, err := archive.WalkReader(tb.Context(), "input", bytes.NewReader(data), opts, got.visit)
	return got, result, err
}

func walkPath(tb testing.TB, path string, opts archive.Options) (contents, archive.Result, error) {
	got := contents{}
	var mu sync.Mutex
	result, err := archive.Walk(tb.Context(), path, opts, func(e archive.Entry) error {
		mu.Lock()
		defer mu.Unlock()
		return got.visit(e)
	})
	return got, result, err
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func wantSound(tb testing.TB, want, got contents, result archive.Result, err error) {
	tb.Helper()
	if err != nil || len(result.Damage)+len(result.Unreadable) > 0 {
		tb.Fatalf("got %+v, error %v; want no fault", result, err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		tb.Fatalf("entries differ (-want +got):\n%.2000s", diff)
	}
}

// logText compresses about as well as a real log.
func logText(seed uint64, size int) []byte {
	random := rand.New(rand.NewPCG(seed, 0))
	var text []byte
	for len(text) < size {
		text = fmt.Appendf(text, "I0501 10:00:00.%06d controller.go:%d] synced the pod\n", random.IntN(1e6), random.IntN(900))
	}
	return text[:size]
}

func TestEveryPackingGivesTheSameEntries(t *testing.T) {
	plain := []file{
		{Path: "mg/version", Data: []byte("4.18\n")},
		{Path: "mg/empty"},
		{Path: "mg/namespaces/größe/current.log", Data: logText(1, 600<<10)},
		{Path: "mg/named.tar.gz", Data: []byte("BZh is only how this text starts\n")},
	}
	inner := []file{{Path: "etc/resolv.conf", Data: []byte("nameserver 192.0.2.1\n")}}
	files := append([]file{
		{Path: "mg/sysinfo.tgz", Data: archivetest.Compress(t, "gz", archivetest.Tar(t, inner))},
		{Path: "mg/more", Data: archivetest.SevenZip(t, inner)},
	}, plain...)
	expanded := append([]file{
		{Path: "mg/sysinfo.tgz!etc/resolv.conf", Data: inner[0].Data},
		{Path: "mg/more!etc/resolv.conf", Data: inner[0].Data},
	}, plain...)
	for _, compression := range []string{"gz", "xz", "zst", "bz2"} {
		log := file{Path: "mg/journal-" + compression, Data: logText(2, 2000)}
		expanded = append(expanded, log)
		files = append(files, file{Path: log.Path, Data: archivetest.Compress(t, compression, log.Data)})
	}
	for _, packing := range archivetest.Packings() {
		t.Run(packing.Name, func(t *testing.T) {
			want := contentsOf(packing.Prefix, expanded)
			got, result, err := walkPath(t, packing.Write(t, files), archive.Options{})
			wantSound(t, want, got, result, err)
			if result.Packing != packing.Reported {
				t.Errorf("packing is %q, want %q", result.Packing, packing.Reported)
			}
			got, result, err = walkPath(t, packing.Write(t, files), archive.Options{Cores: 4})
			wantSound(t, want, got, result, err)
			if packing.Pack != nil {
				got, result, err = walkBytes(t, packing.Pack(t, files), archive.Options{})
				wantSound(t, want, got, result, err)
			}
		})
	}
}

func packingNamed(tb testing.TB, name string) archivetest.Packing {
	tb.Helper()
	all := archivetest.Packings()
	return all[slices.IndexFunc(all, func(p archivetest.Packing) bool { return p.Name == name })]
}

func TestRandomBundlesSurviveEveryPacking(t *testing.T) {
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 1))
		var files []file
		for i := range 1 + random.IntN(12) {
			path := strings.Repeat("a folder/", random.IntN(20)) + fmt.Sprint("file", i)
			files = append(files, file{Path: path, Data: logText(seed, max(0, 512*random.IntN(4)+random.IntN(3)-1))})
		}
		for _, packing := range archivetest.Packings() {
			got, result, err := walkPath(t, packing.Write(t, files), archive.Options{})
			wantSound(t, contentsOf(packing.Prefix, files), got, result, err)
		}
	}
}

func TestSkippedAndHalfReadEntriesLeaveTheRestWhole(t *testing.T) {
	files := []file{
		{Path: "a-skipped.tgz", Data: []byte("\x1f\x8b\x08 would be damage, were it opened")},
		{Path: "b-half-read", Data: archivetest.Compress(t, "gz", logText(1, 1<<20))},
		{Path: "c", Data: []byte("whole")},
	}
	for _, packing := range archivetest.Packings() {
		t.Run(packing.Name, func(t *testing.T) {
			var done, total int64
			opts := archive.Options{
				Skip: func(path string) bool { return path == packing.Prefix+"a-skipped.tgz" },
				Progress: func(d, all int64) {
					if d < done || d > all {
						t.Errorf("progress went from %d to %d of %d", done, d, all)
					}
					done, total = d, all
				},
			}
			got := contents{}
			result, err := archive.Walk(t.Context(), packing.Write(t, files), opts, func(e archive.Entry) error {
				e.Body = io.LimitReader(e.Body, 400<<10)
				return got.visit(e)
			})
			want := contentsOf(packing.Prefix, []file{{Path: "b-half-read", Data: logText(1, 400<<10)}, files[2]})
			wantSound(t, want, got, result, err)
			if done == 0 || done != total {
				t.Errorf("progress ended at %d of %d", done, total)
			}
		})
	}
}

func TestAnErrorFromVisitEndsTheWalk(t *testing.T) {
	stop := errors.New("stop")
	for _, packing := range archivetest.Packings() {
		calls := 0
		path := packing.Write(t, []file{{Path: "a", Data: []byte("a")}, {Path: "b"}})
		result, err := archive.Walk(t.Context(), path, archive.Options{}, func(archive.Entry) error { calls++; return stop })
		if !errors.Is(err, stop) || calls != 1 || len(result.Damage) > 0 {
			t.Errorf("%s: %d calls, %+v, error %v", packing.Name, calls, result, err)
		}
	}
}

func TestCancellingEndsAWalkOfASilentPipe(t *testing.T) {
	r, w := io.Pipe()
	defer w.Close()
	ctx, cancel := context.WithCancel(t.Context())
	start := archivetest.Compress(t, "gz", logText(1, 1<<20))
	go func() {
		_, _ = w.Write(start[:len(start)/2])
		cancel()
	}()
	if _, err := archive.WalkReader(ctx, "-", r, archive.Options{}, contents{}.visit); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestNamesAreCleaned(t *testing.T) {
	var files []file
	for _, name := range []string{"./a", "/b", "../../c", `C:\d\e`, "f//g/../h", "__MACOSX/i", "j/._k", "j/.DS_Store", ".hidden", ".."} {
		files = append(files, file{Path: name})
	}
	for _, name := range []string{"tar", "zip", "7z"} {
		got, result, err := walkBytes(t, packingNamed(t, name).Pack(t, files), archive.Options{})
		wantSound(t, contents{"a": "", "b": "", "c": "", "d/e": "", "f/h": "", ".hidden": ""}, got, result, err)
	}
}

func TestOnlyRegularEntriesAreVisited(t *testing.T) {
	var tarball, zipped bytes.Buffer
	tw := tar.NewWriter(&tarball)
	for _, kind := range []byte{tar.TypeReg, tar.TypeDir, tar.TypeLink, tar.TypeSymlink, tar.TypeFifo, tar.TypeChar} {
		must(t, tw.WriteHeader(&tar.Header{Name: string(kind), Typeflag: kind, Linkname: "0"}))
	}
	must(t, tw.Close())
	zw := zip.NewWriter(&zipped)
	for name, mode := range map[string]fs.FileMode{"0": 0o644, "dir/": fs.ModeDir, `windows\`: 0, "link": fs.ModeSymlink} {
		header := &zip.FileHeader{Name: name}
		header.SetMode(mode)
		entry, err := zw.CreateHeader(header)
		must(t, err)
		if mode == fs.ModeSymlink {
			fmt.Fprint(entry, "0")
		}
	}
	must(t, zw.Close())
	for _, data := range [][]byte{tarball.Bytes(), zipped.Bytes()} {
		got, result, err := walkBytes(t, data, archive.Options{})
		wantSound(t, contents{"0": ""}, got, result, err)
	}
}

func TestStreamsInUnusualButSoundShapes(t *testing.T) {
	a, b := file{Path: "a", Data: logText(1, 700)}, file{Path: "b", Data: logText(2, 700)}
	both := archivetest.Tar(t, []file{a, b})
	gz := func(data []byte) []byte { return archivetest.Compress(t, "gz", data) }
	for name, data := range map[string][]byte{
		"padded gzip":         slices.Concat(gz(both), make([]byte, 9000)),
		"gzip in members":     slices.Concat(gz(both[:600]), gz(nil), gz(both[600:])),
		"gzipped twice":       gz(gz(both)),
		"gzipped zip":         gz(archivetest.Zip(t, []file{a, b})),
		"two tars joined":     slices.Concat(archivetest.Tar(t, []file{a}), archivetest.Tar(t, []file{b})),
		"pzstd's first frame": slices.Concat([]byte("\x50\x2a\x4d\x18\x00\x00\x00\x00"), archivetest.Compress(t, "zst", both)),
	} {
		t.Run(name, func(t *testing.T) {
			got, result, err := walkBytes(t, data, archive.Options{})
			wantSound(t, contentsOf("", []file{a, b}), got, result, err)
		})
	}
}

func TestASingleFileIsItsOwnEntry(t *testing.T) {
	text := logText(1, 3000)
	for packing, data := range map[string][]byte{"file": text, "file.gz": archivetest.Compress(t, "gz", text)} {
		path := filepath.Join(t.TempDir(), "journal.log")
		must(t, os.WriteFile(path, data, 0o600))
		got, result, err := walkPath(t, path, archive.Options{})
		wantSound(t, contents{"journal.log": string(text)}, got, result, err)
		if result.Packing != packing {
			t.Errorf("packing is %q, want %q", result.Packing, packing)
		}
	}
}

func TestNoTemporaryFileIsLeft(t *testing.T) {
	zipped := archivetest.Zip(t, []file{{Path: "a", Data: []byte("a")}})
	tmp := t.TempDir()
	t.Setenv("TMPDIR", tmp)
	got, result, err := walkBytes(t, zipped, archive.Options{})
	wantSound(t, contents{"a": "a"}, got, result, err)
	must(t, os.Remove(tmp)) // fails unless it is empty

	if _, _, err := walkBytes(t, zipped, archive.Options{}); runtime.GOOS != "windows" && !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("without a temporary directory, a zip gives error %v", err)
	}
	got, result, err = walkBytes(t, archivetest.Tar(t, []file{{Path: "a"}}), archive.Options{})
	wantSound(t, contents{"a": ""}, got, result, err)
}
