package checks_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"

	"github.com/bundlelint/bundlelint/checks"
	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/internal/archive/archivetest"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const demo = "../testdata/port-9443.tar.gz"

func lintPath(t *testing.T, path string) *lint.Report {
	t.Helper()
	report, err := lint.Run(t.Context(), path, lint.Options{Checks: checks.All()})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func lintBytes(t *testing.T, data []byte) (*lint.Report, error) {
	return lint.RunReader(t.Context(), "bundle", bytes.NewReader(data), lint.Options{Checks: checks.All()})
}

func asJSON(t *testing.T, report *lint.Report) string {
	t.Helper()
	text, err := json.MarshalIndent(report, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func readFiles(t *testing.T, path string) (files []archivetest.File) {
	t.Helper()
	_, err := archive.Walk(t.Context(), path, archive.Options{}, func(e archive.Entry) error {
		data, err := io.ReadAll(e.Body)
		files = append(files, archivetest.File{Path: e.Path, Data: data})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func inCorpus(t *testing.T, name string) string {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join("..", "..", "shared", "corpus", name, "bundle*"))
	if len(paths) == 0 || testing.Short() {
		t.Skip("needs the corpus beside the repository")
	}
	return paths[0]
}

func TestCorpusBundlesAreRecognisedAndRead(t *testing.T) {
	for name, kind := range map[string]string{
		"bootstrap-4.12-quay-timeout": "log-bundle", "insights-sample": "insights",
		"mg-4.18-gcp": "must-gather", "mg-4.8-aws": "must-gather", "mg-4.8-vsphere": "must-gather",
		"sb-2021-imagepull": "support-bundle", "sb-crashloop-oom": "support-bundle",
		"upgrade-4.14-degraded": "files", "upgrade-4.16-drain": "files",
	} {
		t.Run(name, func(t *testing.T) {
			b, err := bundle.Open(t.Context(), inCorpus(t, name), bundle.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if b.Kind != kind || len(b.Hosts) == 0 || len(b.Damage)+len(b.Unreadable) > 0 {
				t.Errorf("got %s with %d hosts, damage %v and unreadable %v; want %s", b.Kind, len(b.Hosts), b.Damage, b.Unreadable, kind)
			}
		})
	}
}

func TestPackingAndOrderDoNotChangeTheReport(t *testing.T) {
	files := readFiles(t, demo)
	reference := lintPath(t, archivetest.Packings()[0].Write(t, files))
	if len(reference.Roots()) == 0 {
		t.Fatal("the bundle has no findings to compare")
	}
	want := asJSON(t, reference)
	for i, packing := range archivetest.Packings() {
		t.Run(packing.Name, func(t *testing.T) {
			shuffled := slices.Clone(files)
			rand.New(rand.NewPCG(1, uint64(i))).Shuffle(len(shuffled), func(a, b int) { shuffled[a], shuffled[b] = shuffled[b], shuffled[a] })
			got := asJSON(t, lintPath(t, packing.Write(t, shuffled)))
			if got = strings.ReplaceAll(got, packing.Prefix, ""); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestACutArchiveIsNeverClean(t *testing.T) {
	files := readFiles(t, demo)
	for _, packing := range archivetest.Packings() {
		if packing.Pack == nil || packing.Reported == "tar" { // a plain tar may lack its padding
			continue
		}
		packed := packing.Pack(t, files)
		for _, length := range []int{len(packed) / 3, len(packed) - 5} {
			if report, err := lintBytes(t, packed[:length]); err == nil && (report.Verdict == lint.Clean || len(report.Incomplete) == 0) {
				t.Errorf("%s cut to %d of %d bytes: %s, and not said to be incomplete", packing.Name, length, len(packed), report.Verdict)
			}
		}
	}
}

func TestInputWithNothingKnownIsRefused(t *testing.T) {
	for _, text := range []string{"Dear support,\nit is broken.\n", `{"name": "app", "items": [{"a": 1}]}`, "\x89PNG\r\n\x1a\n"} {
		if report, err := lintBytes(t, []byte(text)); !errors.Is(err, bundle.ErrUnrecognised) {
			t.Errorf("%q: got %+v, %v", text, report, err)
		}
	}
}

// savings are the ways in which text reaches us, with the number of lines that each puts above it.
func savings(text string) map[string]saved {
	each := func(from, to string) string { return strings.ReplaceAll(text, from, to) }
	windows, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(each("\n", "\r\n"))
	bigEndian, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(text)
	return map[string]saved{
		"CRLF":                     {each("\n", "\r\n"), 0},
		"CRLF twice":               {each("\n", "\r\r\n"), 0},
		"CR":                       {each("\n", "\r"), 0},
		"byte order mark":          {"\ufeff" + text, 0},
		"PowerShell":               {windows, 0},
		"UTF-16 BE without a mark": {bigEndian, 0},
		"Windows-1252":             {each("é", "\xe9"), 0},
		"no-break spaces":          {each(" ", "\u00a0"), 0},
		"no last newline":          {strings.TrimSuffix(text, "\n"), 0},
		"trailing spaces":          {each("\n", "  \n"), 0},
		"blank lines":              {"\n\n" + text + "\n\n", 2},
		"prompt":                   {"[core@bastion ~]$ oc get co -o yaml\n" + text + "[core@bastion ~]$ ", 1},
		"PowerShell prompt":        {"PS C:\\Users\\a> oc get co -o json\r\n" + each("\n", "\r\n"), 1},
		"warning":                  {"Warning: the server is slow\n" + text, 1},
		"Markdown fence":           {"```\n" + text + "```\n", 1},
		"colours":                  {"\x1b[1;31m" + each("\n", "\x1b[0m\n\x1b[32m"), 0},
		"NULs after":               {text + strings.Repeat("\x00", 4096), 0},
		"NULs before":              {strings.Repeat("\x00", 100_000) + text, 0},
		"long line above":          {"# " + strings.Repeat("x ", 20_000) + "\n" + text, 1},
	}
}

type saved struct {
	text       string
	linesAbove int
}

// diagnosis lists the findings for a text, and where it was seen to speak of a café.
func diagnosis(t *testing.T, s saved) (lines []string) {
	t.Helper()
	report, err := lintBytes(t, []byte(s.text))
	if err != nil || len(report.Unreadable) > 0 {
		t.Fatalf("got %+v, %v", report, err)
	}
	cite := func(e bundle.Evidence) string { return fmt.Sprint(e.Line-s.linesAbove, " ", strings.TrimSpace(e.Text)) }
	for _, f := range report.Findings {
		lines = append(lines, fmt.Sprint(f.Check, f.Severity, f.Summary))
		for _, e := range f.Evidence {
			lines = append(lines, cite(e))
		}
	}
	cafe := &bundle.Pattern{Literals: []string{"café"}}
	b, err := bundle.Read(t.Context(), "bundle", strings.NewReader(s.text), bundle.Options{Patterns: []*bundle.Pattern{cafe}})
	if err != nil || len(b.Signals(cafe)) == 0 {
		t.Fatalf("the text was misread: %v", err)
	}
	for _, signal := range b.Signals(cafe) {
		lines = append(lines, fmt.Sprint(signal.Medium, signal.Count, cite(signal.First), cite(signal.Last)))
	}
	return lines
}

func TestTextIsReadHoweverItWasSaved(t *testing.T) {
	texts, err := txtar.ParseFile("testdata/texts.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range texts.Files {
		want := diagnosis(t, saved{string(file.Data), 0})
		for how, s := range savings(string(file.Data)) {
			t.Run(file.Name+"/"+how, func(t *testing.T) {
				if got := diagnosis(t, s); !slices.Equal(got, want) {
					t.Errorf("got %.200q\nwant %q", got, want)
				}
			})
		}
	}
}
