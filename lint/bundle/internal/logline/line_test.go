package logline

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func show(l Line) string {
	when := "undated"
	if l.Stamp.Clock != Undated {
		when = l.Stamp.Time.Format("2006-01-02T15:04:05.999")
	}
	return fmt.Sprintf("%s|%s|%s|%s", when, l.Host, l.Tag, l.Message)
}

func TestJournal(t *testing.T) {
	for raw, want := range map[string]string{
		"May 01 10:00:00 m0 kubenswrapper[22]: a: b":              "2000-05-01T10:00:00|m0|kubenswrapper|a: b",
		"Feb 29 10:00:00.250000 m0 kernel: text":                  "2000-02-29T10:00:00.25|m0|kernel|text",
		"May  1 10:00:00 m0 crio[1]:":                             "2000-05-01T10:00:00|m0|crio|",
		"Wed 2024-05-01 10:00:00 UTC m0 kubelet.service[2]: text": "2024-05-01T10:00:00|m0|kubelet.service|text",
		"2024-05-01T12:00:00+0200 m0 crio[1]: text":               "2024-05-01T10:00:00|m0|crio|text",
		"1714557600.500000 m0 crio[1]: text":                      "2024-05-01T10:00:00.5|m0|crio|text",
		"[   12.500000] m0 crio[1]: text":                         "1970-01-01T00:00:12.5|m0|crio|text",
		"      a continuation":                                    "undated|||      a continuation",
		"anF 01 10:00:00 m0 crio[1]: text":                        "undated|||anF 01 10:00:00 m0 crio[1]: text",
	} {
		if line, _ := Journal([]byte(raw)); show(line) != want {
			t.Errorf("%s:\ngot  %s\nwant %s", raw, show(line), want)
		}
	}
}

func TestPlain(t *testing.T) {
	for raw, want := range map[string]string{
		"2024-05-01T10:00:00.123456789Z E0101 01:01:01.0 x": "2024-05-01T10:00:00.123|||E0101 01:01:01.0 x",
		"2024-05-01T10:00:00-05:00 stderr F text":           "2024-05-01T15:00:00|||text",
		"2024-05-01T10:00:00Z stdout F":                     "2024-05-01T10:00:00|||",
		"2024/05/01 10:00:00 text":                          "2024-05-01T10:00:00|||text",
		"E0501 10:00:00.5 1 a.go:1] x":                      "2000-05-01T10:00:00.5|||E0501 10:00:00.5 1 a.go:1] x",
		`time="2024-05-01T12:00:00+02:00" msg=x`:            `2024-05-01T10:00:00|||time="2024-05-01T12:00:00+02:00" msg=x`,
		`{"level":"warn","ts":"2024-05-01T10:00:00Z"}`:      `2024-05-01T10:00:00|||{"level":"warn","ts":"2024-05-01T10:00:00Z"}`,
		"2024-13-01T10:00:00Z text":                         "undated|||2024-13-01T10:00:00Z text",
	} {
		if got := show(Plain([]byte(raw))); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", raw, got, want)
		}
	}
}

func TestConsole(t *testing.T) {
	for raw, want := range map[string]string{
		"[   10.500000] ignition[754]: GET x": "1970-01-01T00:00:10.5||ignition|GET x",
		"[   10.500000] eth0: link up":        "1970-01-01T00:00:10.5|||eth0: link up",
		"[  OK  ] Started x":                  "undated|||[  OK  ] Started x",
	} {
		if got := show(Console([]byte(raw))); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", raw, got, want)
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
