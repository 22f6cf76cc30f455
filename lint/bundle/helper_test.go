package bundle_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	current = "-- namespaces/openshift-dns/pods/p/c/c/logs/current.log --\n"
	barePod = `{"metadata":{"name":"p","namespace":"n"},"spec":{"containers":[{"name":"c"}]},"status":{"phase":"Running"}}`
)

// open reads a bundle given as txtar, in which every file must be readable.
func open(t *testing.T, files string, patterns ...*bundle.Pattern) *bundle.Bundle {
	t.Helper()
	b, err := bundle.Open(t.Context(), unpack(t, files), bundle.Options{Patterns: patterns})
	if err != nil {
		t.Fatal(err)
	}
	if len(b.Unreadable) > 0 {
		t.Fatalf("unreadable: %v", b.Unreadable)
	}
	return b
}

func unpack(t *testing.T, files string) string {
	t.Helper()
	dir := t.TempDir()
	// journalctl's markers look like txtar's, so fixtures write them with "~~".
	archive := txtar.Parse([]byte(files))
	for i := range archive.Files {
		archive.Files[i].Data = bytes.ReplaceAll(archive.Files[i].Data, []byte("~~"), []byte("--"))
	}
	if err := txtar.Write(archive, dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

// each writes one line a minute, from one minute past ten to another; %s is the time in the given layout.
func each(layout string, from, to int, format string) string {
	var lines strings.Builder
	for minute := from; minute <= to; minute++ {
		fmt.Fprintf(&lines, format+"\n", time.Date(2024, 5, 1, 10, minute, 0, 0, time.UTC).Format(layout))
	}
	return lines.String()
}

func journal(from, to int, rest string) string { return each(time.Stamp, from, to, "%s "+rest) }

func podLog(from, to int, text string) string { return each(time.RFC3339, from, to, "%s "+text) }

func boom() *bundle.Pattern { return &bundle.Pattern{Literals: []string{"boom"}} }

// sightings says for each signal who wrote it, how often, and where it last stands.
func sightings(b *bundle.Bundle, p *bundle.Pattern) []string {
	var seen []string
	for _, s := range b.Signals(p) {
		var who []string
		if s.Host != nil {
			who = append(who, s.Host.Name)
		}
		who = slices.DeleteFunc(append(who, s.Unit, s.Namespace, s.Pod, s.Container), func(name string) bool { return name == "" })
		if s.Previous {
			who = append(who, "previous")
		}
		seen = append(seen, fmt.Sprintf("%s x%d %s:%d", strings.Join(who, "/"), s.Count, s.Last.Path, s.Last.Line))
	}
	slices.Sort(seen)
	return seen
}
