package logline

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/bundlelint/bundlelint/internal/testcase"
)

func TestPrefixes(t *testing.T) {
	journal := func(raw []byte) Line { line, _ := Journal(raw); return line }
	parsers := map[string]func([]byte) Line{"journal": journal, "plain": Plain, "console": Console}
	for _, c := range testcase.Load[struct{ As, Raw, Want string }](t, "lines.yaml") {
		line, when := parsers[c.As]([]byte(c.Raw)), "undated"
		if line.Stamp.Clock != Undated {
			when = line.Stamp.Time.Format("2006-01-02T15:04:05.999")
		}
		if got := fmt.Sprintf("%s|%s|%s|%s", when, line.Host, line.Tag, line.Message); got != c.Want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.Raw, got, c.Want)
		}
	}
}

func TestIsFiller(t *testing.T) {
	for message, want := range map[string]bool{
		"": true, "goroutine 7 [select]:": true, "\t/src/a.go:12 +0x1d": true, "created by main.run": true,
		"main.(*T).run(0xc000, {0x1, 0x2})": true, "main.(*T).run(0xc000)": true, "main.main()": true,
		"\tat a.B.run(B.java:7) ~[b.jar:1]": true, "\t... 3 more": true, "    at run (/app/a.js:1:2)": true, "    ~~~^^^": true,
		"Caused by: a.BException: c": false, "  at least one (1) is required": false, "\tSuppressed: a.BException": false,
		"panic: boom": false, "  cause: no such host": false, "cannot start (exit 1)": false,
	} {
		if IsFiller([]byte(message)) != want {
			t.Errorf("%q: want %t", message, want)
		}
	}
}

func TestAnyTimeSurvivesItsFormats(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := time.Unix(rapid.Int64Range(1.3e9, 4e9).Draw(t, "seconds"), 0).UTC()
		zone := time.FixedZone("", 900*rapid.IntRange(-48, 56).Draw(t, "zone"))
		if got := Plain([]byte(want.In(zone).Format(time.RFC3339Nano) + " x")).Stamp.Time; !got.Equal(want) {
			t.Fatalf("got %s, want %s", got, want)
		}
		line, _ := Journal([]byte(want.Format(time.Stamp) + " host tag[1]: x"))
		later := time.Duration(rapid.IntRange(0, 360*24).Draw(t, "hours later")) * time.Hour
		if got := line.Stamp.Near(want.Add(later)); !got.Equal(want) {
			t.Fatalf("without a year: got %s, want %s", got, want)
		}
	})
}

func FuzzLine(f *testing.F) {
	for _, seed := range []string{
		"May 01 10:00:00.1 m0 a[1]: b", "Wed 2024-05-01 10:00:00 UTC m0 a: b", "2024-05-01T10:00:00+01:00 stdout P x",
		"[ 1.000000] a[1]: b", "-- Logs begin at Wed 2024-05-01 10:00:00 UTC. --", "E0501 10:00:00.5 a.b()", "1714557600.500000 a b: c",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		journal, _ := Journal(raw)
		for _, line := range []Line{journal, Plain(raw), Console(raw)} {
			if !bytes.HasSuffix(raw, line.Message) {
				t.Errorf("the message %q is not the end of the line", line.Message)
			}
			IsFiller(line.Message)
		}
		ParseMarker(raw)
	})
}
