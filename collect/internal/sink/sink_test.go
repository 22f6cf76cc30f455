package sink

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/testcase"
)

func open(t *testing.T, opts Options) *Sink {
	t.Helper()
	s, err := Open(opts)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func finish(t *testing.T, s *Sink) layout.Manifest {
	t.Helper()
	var m layout.Manifest
	if err := s.Close(&m); err != nil {
		t.Fatal(err)
	}
	return m
}

func writes(text string, err error) func(io.Writer) error {
	return func(w io.Writer) error {
		_, _ = io.WriteString(w, text)
		return err
	}
}

func TestPieceTakesTheBestOfItsRoutes(t *testing.T) {
	errs := map[string]error{"down": errors.New("down"), "off": Skip(errors.New("off")), "gone": Absent(errors.New("gone"))}
	type routes struct {
		API, SSH struct{ Text, Error string }
		Want     layout.Item
		Content  string
	}
	testcase.Run(t, "routes.yaml", func(t *testing.T, tc routes) {
		dir := t.TempDir()
		s := open(t, Options{Dir: dir})
		s.Text("other", "", "api", writes("x", nil))
		p := s.Piece("log", "")
		_ = p.Fetch("api", writes(tc.API.Text, errs[tc.API.Error]))
		_ = p.Fetch("ssh", writes(tc.SSH.Text, errs[tc.SSH.Error]))
		p.Close()
		m := finish(t, s)
		tc.Want.Path = "log"
		content, _ := os.ReadFile(filepath.Join(dir, "log"))
		if m.Items[0] != tc.Want || string(content) != tc.Content || m.Complete == tc.Want.Lost() {
			t.Errorf("got %+v, %q, complete %v", m.Items[0], content, m.Complete)
		}
	})
}

func TestCapIsMarkedAndCutsNoSecretOpen(t *testing.T) {
	dir := t.TempDir()
	s := open(t, Options{Dir: dir, MaxLogSize: 1024})
	const keyLine = "MIIEowIBAAKCAQEAxXq8Zr7mT2kLw9VbN4cYh6JdP0sGf3uRe1oAi5tKlMnBvCzQ\n"
	text := strings.Repeat("old\n", 500) + "-----BEGIN RSA PRIVATE KEY-----\n" + strings.Repeat(keyLine, 25) + "-----END RSA PRIVATE KEY-----\nnewest\n"
	s.Text("a.log", "", "api", writes(text, nil))
	m := finish(t, s)
	got, _ := os.ReadFile(filepath.Join(dir, "a.log"))
	if len(got) > 1024 || !bytes.HasSuffix(got, []byte("newest\n")) || bytes.Contains(got, []byte(keyLine)) {
		t.Errorf("got %q", got)
	}
	if item := m.Items[0]; item.Status != layout.StatusTruncated || !item.Capped || !m.Complete {
		t.Errorf("a cap is marked, and is no fault: %+v", m)
	}
}

func TestMaxSizeBoundsTheFile(t *testing.T) {
	const limit = 256 << 10
	file := filepath.Join(t.TempDir(), "b.tar.gz")
	s := open(t, Options{File: file, Root: "b", MaxSize: limit})
	for i := range 30 {
		var noise strings.Builder
		for range 1000 {
			noise.WriteString(strings.ToLower(rand.Text()[:20]) + " x\n")
		}
		s.Text(fmt.Sprintf("%02d.log", i), "", "api", writes(noise.String(), nil))
	}
	m := finish(t, s)
	if info, _ := os.Stat(file); info.Size() > limit || info.Size() < limit/2 {
		t.Errorf("%d bytes for a limit of %d", info.Size(), limit)
	}
	if first, last := m.Items[0], m.Items[29]; first.Status != layout.StatusOK || !strings.Contains(last.Reason, "--max-size") {
		t.Errorf("first %+v, last %+v", first, last)
	}
}

func TestTarballAppearsOnlyWhenWhole(t *testing.T) {
	file := filepath.Join(t.TempDir(), "b.tar.gz")
	s := open(t, Options{File: file, Root: "top"})
	s.Text("a/x.gz", "", "api", writes("text\n", nil))
	s.Text("../escape", "", "api", writes("x", nil))
	if _, err := os.Stat(file); err == nil {
		t.Error("the file exists before it is whole")
	}
	if m := finish(t, s); m.Complete {
		t.Error("complete despite a refused name")
	}
	data, _ := os.ReadFile(file)
	z, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for r := tar.NewReader(z); ; {
		h, err := r.Next()
		if err != nil {
			break
		}
		names = append(names, h.Name)
	}
	if diff := cmp.Diff([]string{"top/", "top/version", "top/a/", "top/a/x.gz", "top/timestamp", "top/manifest.json"}, names); diff != "" {
		t.Error(diff)
	}
	if _, err := Open(Options{File: file}); err == nil || !strings.Contains(err.Error(), "not overwritten") {
		t.Errorf("second Open: %v", err)
	}
}

func TestFileThatAppearsMeanwhileIsKept(t *testing.T) {
	file := filepath.Join(t.TempDir(), "b.tar.gz")
	s := open(t, Options{File: file, Root: "b"})
	s.Text("a", "", "api", writes("x", nil))
	if err := os.WriteFile(file, []byte("theirs"), 0o600); err != nil {
		t.Fatal(err)
	}
	err := s.Close(&layout.Manifest{})
	if data, _ := os.ReadFile(file); string(data) != "theirs" || err == nil || !strings.Contains(err.Error(), file+".partial") {
		t.Errorf("file %q, error %v", data, err)
	}
}

func TestEmptyBundleLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	for _, opts := range []Options{{File: filepath.Join(dir, "b.tar.gz")}, {Dir: filepath.Join(dir, "tree")}} {
		err := open(t, opts).Close(&layout.Manifest{})
		if left, _ := os.ReadDir(dir); !errors.Is(err, ErrEmpty) || len(left) > 0 {
			t.Errorf("%v, left %v", err, left)
		}
	}
}

func TestListParsesBackToItsObjects(t *testing.T) {
	dir := t.TempDir()
	s := open(t, Options{Dir: dir})
	list := s.List("l.yaml", "api", "v1", "Thing")
	var want []any
	for _, text := range []string{"plain", "a\n\n  b\n", "  lead\nx", "trail\n\n\n", strings.Repeat("long words ", 30), "yes", "1e3", "", "a\u2028b\n", "---\n...\n"} {
		obj := map[string]any{"kind": "Thing", "n": int64(1) << 60, "z": text}
		encoded, err := Encode(obj)
		if err != nil {
			t.Fatal(err)
		}
		list.Add(encoded)
		want = append(want, obj)
	}
	list.Close(nil)
	finish(t, s)
	data, _ := os.ReadFile(filepath.Join(dir, "l.yaml"))
	var got map[string]any
	if err := yaml.Unmarshal(data, &got); err != nil {
		t.Fatalf("%v:\n%s", err, data)
	}
	if diff := cmp.Diff(want, got["items"]); diff != "" || got["kind"] != "ThingList" {
		t.Errorf("%s\n%s", diff, data)
	}
}

func TestDocumentsAreRedactedByStructure(t *testing.T) {
	const secret = "aHVudGVyMi1odW50ZXIy"
	for name, tc := range map[string]struct{ in, keeps string }{
		"yaml stream": {"kind: ConfigMap\ndata: {a: kept}\n---\nkind: Secret\ndata: {x: " + secret + "}\n", "kept"},
		"json":        {`{"kind": "Secret", "type": "kept", "data": {"x": "` + secret + `"}}`, "kept"},
		"malformed":   {"kind: Secret\ndata: {x: " + secret + "\n\t[", ""},
		"binary":      {"\x00" + secret, ""},
	} {
		got, err := redactDocument([]byte(tc.in))
		if bytes.Contains(got, []byte(secret)) || !bytes.Contains(got, []byte(tc.keeps)) || (err != nil) != (tc.keeps == "") {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}
