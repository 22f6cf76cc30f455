package bundle_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

func TestOverlappingLiteralsAllMatch(t *testing.T) {
	patterns := []*bundle.Pattern{{Literals: []string{"no such host"}}, {Literals: []string{"such"}}, {Literals: []string{"host found"}}}
	b := open(t, current+"no such host found\n", patterns...)
	for _, pattern := range patterns {
		if len(b.Signals(pattern)) != 1 {
			t.Errorf("%q did not match", pattern.Literals)
		}
	}
}

func TestAFloodOfCapturesKeepsTheErrorThatRepeats(t *testing.T) {
	var log strings.Builder
	log.WriteString(strings.Repeat("item real\n", 5))
	for i := range 500 {
		fmt.Fprintf(&log, "item n%d\n", i)
	}
	pattern := &bundle.Pattern{Literals: []string{"item"}, Regexp: `item (?P<name>\w+)`}
	signals := open(t, current+log.String(), pattern).Signals(pattern)
	has := func(name string) bool {
		return slices.ContainsFunc(signals, func(s *bundle.Signal) bool { return s.Capture("name") == name })
	}
	if len(signals) > 32 || !has("real") || !has("n499") {
		t.Errorf("%d signals; the repeated one: %t; the last: %t", len(signals), has("real"), has("n499"))
	}
}

func TestOddLinesStillMatch(t *testing.T) {
	for name, c := range map[string]struct {
		log  string
		line int
	}{
		"after a huge line":   {strings.Repeat("x ", 400_000) + "\nbig boom\n", 2},
		"inside a huge line":  {"a\n" + strings.Repeat("x ", 400_000) + "big boom" + strings.Repeat(" x", 9000) + "\n", 2},
		"colours":             {"big \x1b[1;31mboom\x1b[0m\n", 1},
		"NUL bytes":           {"a\n\x00\x00big boom\n", 2},
		"CRLF":                {"a\r\nbig boom\r\n", 2},
		"a runtime's pieces":  {"2024-05-01T10:00:00Z stderr P big bo\n2024-05-01T10:00:00Z stderr F om\n", 2},
		"a piece without end": {"2024-05-01T10:00:00Z stderr P big boom\n", 1},
	} {
		pattern := &bundle.Pattern{Literals: []string{"big boom"}}
		signals := open(t, current+c.log, pattern).Signals(pattern)
		if len(signals) != 1 || signals[0].Last.Line != c.line || !strings.Contains(signals[0].Last.Text, "big boom") || len(signals[0].Last.Text) > 8<<10 {
			t.Errorf("%s: got %d signals", name, len(signals))
		}
	}
}

func TestTheBodyOfAPrivateKeyIsNotKept(t *testing.T) {
	body := strings.Repeat("FAKEKEY0", 8)
	log := "-----BEGIN RSA PRIVATE KEY-----\n" + body + "\n+ \t" + body + "\nFAKEKEY=\n-----END RSA PRIVATE KEY-----\nboom\n"
	tail := fmt.Sprint(open(t, current+log).Logs[0].Tail)
	if strings.Contains(tail, "FAKEKEY") || !strings.Contains(tail, "boom") {
		t.Error(tail)
	}
}

func TestABrokenPatternCostsOnlyItsOwnCheck(t *testing.T) {
	broken := &bundle.Pattern{Literals: []string{"boom"}, Key: func(string) (string, bool) { panic("oops") }}
	sound := &bundle.Pattern{Literals: []string{"boom"}}
	b := open(t, current+"boom\n", broken, sound)
	if len(b.Signals(sound)) != 1 {
		t.Error("the sound pattern did not match")
	}
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, "oops") {
			t.Errorf("got %s", cause)
		}
	}()
	b.Signals(broken)
}

func TestADumpAsOneStream(t *testing.T) {
	for format, list := range map[string]string{
		"json": "{\"kind\":\"PodList\",\"apiVersion\":\"v1\",\n\"items\":[\n\n\n{\"metadata\":{\"name\":\"p\",\"namespace\":\"%s\"}}]}\n",
		"yaml": "---\napiVersion: v1\nkind: PodList\nitems:\n- metadata: {name: p, namespace: %s}\n",
	} {
		var stream strings.Builder
		for _, namespace := range []string{"a", "b"} {
			fmt.Fprintf(&stream, list, namespace)
			fmt.Fprintf(&stream, "==== START logs for container c of pod %[1]s/p ====\n%s==== END logs for container c of pod %[1]s/p ====\n",
				namespace, strings.Repeat("{\"metadata\": boom\n", 100))
		}
		p := boom()
		// The logs are larger than the limit on what is held in memory.
		opts := bundle.Options{Patterns: []*bundle.Pattern{p}, Limits: bundle.Limits{ObjectFileSize: 500}}
		b, err := bundle.Read(t.Context(), "dump", strings.NewReader(stream.String()), opts)
		if err != nil || len(b.Unreadable) > 0 || len(b.Pods()) != 2 {
			t.Fatalf("%s: %v, %+v", format, err, b)
		}
		want := []string{"a/p/c x100 dump:106", "b/p/c x100 dump:213"}
		if got, line := sightings(b, p), b.Pod("b", "p").Cite("").Line; b.Kind != "cluster-info-dump" || !slices.Equal(got, want) || line != 112 {
			t.Errorf("%s: got %s with %q and the second pod on line %d", format, b.Kind, got, line)
		}
	}
}
