package bundle_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/internal/archive/archivetest"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

func TestHalfAFileGivesNoHalfFacts(t *testing.T) {
	const nodes = "apiVersion: v1\nkind: Node\nmetadata: {name: whole}\n---\napiVersion: v1\nkind: Node\nmetadata: {name: half}\nCUT"
	for path, text := range map[string]string{
		"nodes.yaml": nodes,
		"cluster-scoped-resources/core/nodes.yaml": nodes,
		"bootstrap/network/resolv.conf":            "search example.com\nCUT",
	} {
		packed := archivetest.Tar(t, []archivetest.File{
			{Path: "first.yaml", Data: []byte("apiVersion: v1\nkind: Node\nmetadata: {name: whole}\n")}, {Path: path, Data: []byte(text)},
		})
		kept, _, _ := strings.Cut(string(packed), "CUT")
		b := readText(t, kept)
		if len(b.Damage) != 1 || len(b.Hosts) != 1 || b.Hosts[0].Name != "whole" {
			t.Errorf("%s: got damage %v and %d hosts", path, b.Damage, len(b.Hosts))
		}
	}
}

func TestLimitsAreNamed(t *testing.T) {
	const node = "apiVersion: v1\nkind: Node\nmetadata: {name: n}\n"
	limits := bundle.Limits{ObjectFileSize: 1000, YAMLDepth: 10, YAMLAliases: 100, Filler: 1 << 16}
	for _, c := range []struct{ limit, path, text string }{
		{"object-file-size", "loose.yaml", node + strings.Repeat("# padding\n", 100)},
		{"object-file-size", "cluster-scoped-resources/core/nodes.yaml", node + strings.Repeat("# padding\n", 100)},
		{"yaml-depth", "loose.yaml", node + "spec: " + strings.Repeat("[", 20) + strings.Repeat("]", 20)},
		{"yaml-aliases", "loose.yaml", node + "a: &a [1,2,3,4,5,6]\nb: &b [*a,*a,*a,*a,*a]\nc: [*b,*b,*b,*b,*b]\n"},
		{"filler", "a.log", strings.Repeat("\x00", 1<<18)},
		{"filler", "a.log", strings.Repeat("y\n", 1<<17)},
		{"", "a.log", strings.Repeat("2024-05-01T10:00:00Z the same line again\n", 1<<13)},
	} {
		packed := archivetest.Compress(t, "gz", archivetest.Tar(t, []archivetest.File{{Path: c.path, Data: []byte(c.text)}}))
		_, err := bundle.Read(t.Context(), "input", bytes.NewReader(packed), bundle.Options{Limits: limits})
		over, ok := errors.AsType[*bundle.LimitError](err)
		named := ok && over.Limit == c.limit && (c.limit == "filler" || strings.Contains(err.Error(), c.path))
		if !named && (err != nil || c.limit != "") {
			t.Errorf("%s: got %v, want the limit %q", c.path, err, c.limit)
		}
	}
}

func TestALargeFileThatIsNoLogIsGivenUpOnAndSaidSo(t *testing.T) {
	p := boom()
	b := readText(t, "boom\n"+strings.Repeat(strings.Repeat("0.25,", 800)+"\n", 4300)+"boom\n", p)
	if signals := b.Signals(p); len(signals) != 1 || signals[0].Count != 1 || len(b.Unreadable) != 1 {
		t.Errorf("got %q and %v", sightings(b, p), b.Unreadable)
	}
}

func TestInputWithNothingKnownIsRefused(t *testing.T) {
	for _, files := range []string{
		"-- notes.txt --\nBuy milk.\n", "-- a.log --\nhello\n", "-- a.json --\n{\"a\": 1}\n", "-- timestamp --\n2024-05-01 13:00:00.5 +0200 CEST m=+0.1\n",
		"-- manifest.json --\n{\"name\": \"a web app\"}\n", "-- compose.yaml --\nservices: {}\n",
	} {
		if _, err := bundle.Open(t.Context(), unpack(t, files), bundle.Options{}); !errors.Is(err, bundle.ErrUnrecognised) {
			t.Errorf("%q gave %v", files, err)
		}
	}
}
