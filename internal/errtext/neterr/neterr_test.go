package neterr

import (
	"cmp"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"
)

type example struct {
	Text string
	Want Error
}

func examples(t testing.TB) (all []example) {
	data, err := os.ReadFile("testdata/errors.yaml")
	if err := cmp.Or(err, yaml.UnmarshalStrict(data, &all)); err != nil || len(all) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	return all
}

func TestParse(t *testing.T) {
	for _, example := range examples(t) {
		got, ok := Parse(example.Text)
		if !ok && example.Want.Layer == 0 {
			continue
		}
		if !ok || got.Cause == "" || !strings.Contains(example.Text, got.Cause) {
			t.Errorf("%s\nhas the cause %q", example.Text, got.Cause)
		}
		if got.Cause = ""; !reflect.DeepEqual(got, example.Want) {
			t.Errorf("%s\n got %+v\nwant %+v", example.Text, got, example.Want)
		}
		if !slices.ContainsFunc(Literals(), func(l string) bool { return strings.Contains(example.Text, l) }) {
			t.Errorf("%s\nholds none of the pattern's literals", example.Text)
		}
	}
}

func TestRetriesFoldWhateverTheWrapping(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		host := rapid.StringMatching(`[a-z]{1,8}(\.[a-z]{1,8}){1,3}`).Draw(t, "host")
		port := rapid.IntRange(1, 65535).Draw(t, "port")
		ending := rapid.SampledFrom([]string{
			"dial tcp: lookup HOST on 10.0.0.2:53: read udp 10.0.0.7:NUMBER->10.0.0.2:53: i/o timeout",
			"read tcp 10.0.0.7:NUMBER->10.0.0.5:6443: read: connection reset by peer",
			"x509: certificate has expired or is not yet valid: current time NUMBER-01-01T00:00:00Z is after 2020-01-01T00:00:00Z",
			"EOF",
		}).Draw(t, "ending")
		try := func(host string) string {
			quote := rapid.SampledFrom([]string{``, `"`, `\"`, `\\\"`}).Draw(t, "quote")
			text := fmt.Sprintf("%s: Get %shttps://%s:%d/api/%s%s: %s", rapid.StringMatching(`[A-Z0-9 ]{0,30}`).Draw(t, "prefix"),
				quote, host, port, rapid.StringMatching(`[a-z/]{0,20}(\?x=[0-9]+)?`).Draw(t, "path"), quote, ending)
			text = strings.NewReplacer("HOST", host, "NUMBER", fmt.Sprint(rapid.IntRange(2021, 9999).Draw(t, "number"))).Replace(text)
			if e, _ := Parse(text); e.Host != host || e.Port != port {
				t.Fatalf("%s\nwas read as %+v", text, e)
			}
			k, _ := Key(text)
			return k
		}
		if first, second, other := try(host), try(host), try("x"+host); first != second || first == other {
			t.Fatalf("keys %q and %q must be equal, and differ from %q", first, second, other)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, example := range examples(f) {
		f.Add(example.Text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e, ok := Parse(text)
		if ok && (e.Layer == 0 || e.Fault == "" || e.Cause == "" || !strings.Contains(text, e.Cause)) {
			t.Errorf("%q was read as %+v", text, e)
		}
	})
}

func BenchmarkKey(b *testing.B) {
	const line = `reflector.go:127] Failed to watch *v1.Pod: Get "https://localhost:6443/api/v1/pods?limit=500": dial tcp [::1]:6443: connect: connection refused`
	b.SetBytes(int64(len(line)))
	for b.Loop() {
		Key(line)
	}
}
