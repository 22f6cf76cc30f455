//go:build e2e

package e2e

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/internal/layout"
)

// A bundle is one run of bundlegather, and what it wrote.
type bundle struct {
	outcome
	t        testing.TB
	path     string
	files    map[string][]byte
	manifest layout.Manifest
}

// gather collects a bundle, and checks all that must be true of any bundle.
func gather(t testing.TB, wantStatus int, args ...string) *bundle {
	t.Helper()
	_, wait := startGather(t, args...)
	return wait(wantStatus)
}

func startGather(t testing.TB, args ...string) (*os.Process, func(wantStatus int) *bundle) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "b.tar.gz")
	cmd := exec.Command(program("bundlegather"), append([]string{"--dest-file", file}, args...)...)
	wait := start(t, cmd)
	return cmd.Process, func(wantStatus int) *bundle {
		t.Helper()
		o := wait()
		if o.status != wantStatus {
			t.Fatalf("want exit status %d, got %s", wantStatus, o)
		}
		b := gathered(t, file, o)
		b.lint()
		return b
	}
}

func gathered(t testing.TB, file string, o outcome) *bundle {
	t.Helper()
	b := readBundle(t, file)
	b.outcome = o
	if b.manifest.Complete != (o.status == 0) {
		t.Errorf("complete is %v with %s", b.manifest.Complete, o)
	}
	if left, _ := os.ReadDir(filepath.Dir(file)); len(left) != 1 {
		t.Errorf("files beside the bundle: %v", left)
	}
	return b
}

// readBundle reads with the standard library, as strictly as omc does, and checks that the manifest is true.
func readBundle(t testing.TB, file string) *bundle {
	t.Helper()
	if info, err := os.Stat(file); err != nil || info.Mode().Perm() != 0o600 {
		t.Fatalf("want a bundle of mode 0600: %v, %v", info, err)
	}
	b := &bundle{t: t, path: file, files: map[string][]byte{}}
	dirs := map[string]bool{}
	entries := tar.NewReader(bytes.NewReader(gunzip(t, []byte(readFile(t, file)))))
	for {
		h, err := entries.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			t.Fatal(err)
		}
		name := strings.TrimSuffix(h.Name, "/")
		_, inside, _ := strings.Cut(name, "/")
		switch {
		case !filepath.IsLocal(name), len(dirs) > 0 && !dirs[path.Dir(name)]:
			t.Fatalf("%q does not follow its directory", h.Name)
		case h.Typeflag == tar.TypeDir:
			dirs[name] = true
		case h.Typeflag != tar.TypeReg || b.files[inside] != nil:
			t.Fatalf("%q is no plain file, or comes twice", h.Name)
		default:
			if b.files[inside], err = io.ReadAll(entries); err != nil {
				t.Fatal(err)
			}
		}
	}
	if err := json.Unmarshal(b.files["manifest.json"], &b.manifest); err != nil {
		t.Fatalf("manifest.json: %v", err)
	}
	b.checkManifest()
	return b
}

func gunzip(t testing.TB, data []byte) []byte {
	t.Helper()
	z, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		data, err = io.ReadAll(z)
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func (b *bundle) checkManifest() {
	b.t.Helper()
	listed := map[string]bool{"manifest.json": true, "version": true, "timestamp": true}
	for _, item := range b.manifest.Items {
		_, present := b.files[item.Path]
		claimed := item.Status == layout.StatusOK || item.Status == layout.StatusTruncated
		listed[item.Path] = true
		if present != claimed || item.Source == "" || item.Status != layout.StatusOK && item.Reason == "" || item.Lost() && b.manifest.Complete {
			b.t.Errorf("untrue manifest item (file present: %v): %+v", present, item)
		}
	}
	for name := range b.files {
		if !listed[name] {
			b.t.Errorf("%s is not in the manifest", name)
		}
	}
}

func (b *bundle) item(path string) layout.Item {
	b.t.Helper()
	i := slices.IndexFunc(b.manifest.Items, func(item layout.Item) bool { return item.Path == path })
	if i < 0 {
		b.t.Fatalf("the manifest has no %s\n%s", path, b.outcome)
	}
	return b.manifest.Items[i]
}

// want checks that a file came whole by a route, is not empty, and holds some text.
func (b *bundle) want(path string, source layout.Source, parts ...string) {
	b.t.Helper()
	if item := b.item(path); item.Source != source || item.Status != layout.StatusOK || len(b.files[path]) == 0 {
		b.t.Errorf("want ok from %s and not empty, got %d bytes and %+v", source, len(b.files[path]), item)
	}
	wantText(b.t, path, string(b.files[path]), parts...)
}

func (b *bundle) wantStatus(path string, status layout.Status, reason ...string) {
	b.t.Helper()
	item := b.item(path)
	if item.Status != status {
		b.t.Errorf("want %s, got %+v", status, item)
	}
	wantText(b.t, "the reason for "+path, item.Reason, reason...)
}

type finding struct {
	ID, Check, Severity, Confidence, Summary string
	Subjects, CausedBy                       []string
}

type report struct {
	outcome
	Verdict  string
	Findings []finding
}

func (b *bundle) lint() report {
	b.t.Helper()
	return lintBundle(b.t, b.path)
}

func lintBundle(t testing.TB, path string) report {
	t.Helper()
	r := report{outcome: execute(t, program("bundlelint"), "-o", "json", path)}
	if err := json.Unmarshal([]byte(r.stdout), &r); err != nil || r.status == 2 {
		t.Fatalf("bundlelint cannot read the bundle: %v, %s", err, r.outcome)
	}
	return r
}

func (r report) find(check string) (finding, bool) {
	i := slices.IndexFunc(r.Findings, func(f finding) bool { return f.Check == check })
	if i < 0 {
		return finding{}, false
	}
	return r.Findings[i], true
}

func (r report) want(t testing.TB, check string, summary ...string) finding {
	t.Helper()
	f, ok := r.find(check)
	if !ok {
		t.Fatalf("no finding of %s: %s", check, r.outcome)
	}
	wantText(t, check, f.Summary, summary...)
	return f
}
