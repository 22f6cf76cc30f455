package errtext

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

type example struct {
	Name, Text, Then, Want string
	Times                  int
	Keeps                  []string
}

func examples(t *testing.T, name string) (all []example) {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name + ".yaml")
	if err := cmp.Or(err, yaml.UnmarshalStrict(data, &all)); err != nil || len(all) == 0 {
		t.Fatalf("no examples of %s: %v", name, err)
	}
	return all
}

func TestExamples(t *testing.T) {
	levels := map[Level]string{Noise: "Noise", Plain: "Plain", Mention: "Mention", Suspect: "Suspect", Error: "Error", Fatal: "Fatal"}
	for name, read := range map[string]func(string) string{
		"clues": Clue,
		"lines": func(text string) string { return levels[Parse(text).Level] + " " + Parse(text).Text },
		"last": func(log string) string {
			last, found := Last(strings.Split(log, "\n"))
			if found != (last.Text != "") {
				t.Errorf("found is %t for %q", found, last.Text)
			}
			return last.Text
		},
		"requests": func(text string) string {
			e, _ := request(text)
			return fmt.Sprintf("%s %s %d", e.Fault, e.Host, e.Port)
		},
	} {
		for _, e := range examples(t, name) {
			if got := read(e.Text + strings.Repeat("\n"+e.Then, e.Times)); got != e.Want {
				t.Errorf("%s: %s: got %q, want %q", name, cmp.Or(e.Name, e.Text), got, e.Want)
			}
		}
	}
}

func TestFingerprint(t *testing.T) {
	for _, test := range []struct {
		a, b string
		same bool
	}{
		{"dial 10.0.0.1:443 after 1m3.5s", "dial 10.0.10.21:443 after 20ms", true},
		{"pod web-7d9c8b6f5d-x2x4z_shop is gone", "pod web-5f6b7c8d9-bcdfg_shop is gone", true},
		{"uid 0a1b2c3d-1111-2222-3333-444455556666", "uid ffffeeee-aaaa-bbbb-cccc-ddddeeeeffff", true},
		{`secret "a" not found`, `secret "b" not found`, false},
	} {
		if a, b := Fingerprint(test.a), Fingerprint(test.b); (a == b) != test.same {
			t.Errorf("%q and %q: same is not %t", a, b, test.same)
		}
	}
}

func FuzzMessages(f *testing.F) {
	for _, seed := range []string{`E0102 03:04:05.000000       1 main.go:10] "a" err="b"`, `{"msg":1}`, "level= msg=", "ERROR\t{", "ADegraded: a: b\n+ c"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := Clue(text); strings.Contains(got, "\n") {
			t.Errorf("Clue returned several lines: %q", got)
		}
		if s, ok := Last(strings.Split(text, "\n")); ok && (s.Text == "" || s.Last > strings.Count(text, "\n")) {
			t.Errorf("the last error %v is not from the text", s)
		}
		if got := Quote(text + strings.Repeat(" "+text, 9)); len(got) > 2*quoteLength {
			t.Errorf("the quote is %d bytes long", len(got))
		}
		if got := Fingerprint(text); strings.ContainsAny(got, "0123456789") {
			t.Errorf("the fingerprint %q holds a number", got)
		}
	})
}

func TestShorteningKeepsTheThingAtFault(t *testing.T) {
	for _, e := range examples(t, "shortened") {
		got := Clue(e.Text)
		for _, want := range e.Keeps {
			if !strings.Contains(got, want) || len(got) > 3*quoteLength/2 || strings.HasSuffix(got, "]") || strings.Contains(got, "canary") {
				t.Errorf("want %q, in a short text without a secret or stray bracket: %s", want, got)
			}
		}
	}
}

func TestReadTellsOwnErrorsFromLacks(t *testing.T) {
	for message, want := range map[string]string{
		`invalid value "5" for flag -timeout: parse error`:                         "own [] 0",
		"ADegraded: 1 of 2 replicas\nBDegraded: error: key a: is invalid: b":       "own [] 0",
		"cannot decode the lease: etcdserver: request timed out":                   fmt.Sprint("other ", []Lack{Store}, " 0"),
		"cannot parse the answer: dial tcp 192.0.2.1:443: i/o timeout":             "other [] 1",
		"0/3 nodes are available: 3 had taint node.kubernetes.io/unreachable":      fmt.Sprint("other ", []Lack{Placement, LiveNode}, " 0"),
		`cannot wait for db: timeout: password authentication failed for user "a"`: "own [] 0",
		"the flux capacitor is misaligned":                                         "other [] 0",
	} {
		r := Read(message)
		if got := fmt.Sprint(map[bool]string{true: "own ", false: "other "}[r.Own], r.Lacks, " ", len(r.Requests)); got != want {
			t.Errorf("%s: got %s, want %s", message, got, want)
		}
	}
}
