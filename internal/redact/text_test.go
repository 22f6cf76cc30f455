package redact

import (
	"strconv"
	"strings"
	"testing"
)

var (
	secretTexts   = load[map[string]string]("secret-texts")
	harmlessTexts = load[[]string]("harmless-texts")
)

func TestTextRemovesSecretsInEveryEncoding(t *testing.T) {
	encodings := load[map[string]shape]("encodings")
	for place, template := range secretTexts {
		for name, encoding := range encodings {
			t.Run(place+"/"+name, func(t *testing.T) {
				secret := canary(place + name)
				if strings.Contains(template, "¶") { // a secret of letters and digits
					secret = strings.ReplaceAll(secret, "-", "")
				}
				in := encoding.of(strings.NewReplacer("§", secret, "¶", secret).Replace(template))
				out := checkedText(t, in, 7)
				assertRemoved(t, in, out, secret)
				if _, err := strconv.Unquote(out); in[0] == '"' && err != nil {
					t.Errorf("the quoting broke: %s", out)
				}
			})
		}
	}
}

func TestExactResults(t *testing.T) {
	for file, functions := range map[string][]func(string) string{
		"text":         {Text, func(s string) string { return stream(s, window, 1) }},
		"small-window": {func(s string) string { return stream(s, smallWindow, 999) }},
		"json":         {func(s string) string { return string(JSON([]byte(s))) }},
		"file":         {func(s string) string { return File("a", s, []byte("key")) }},
		"printable":    {Printable},
	} {
		for _, c := range load[[]struct{ In, Want string }](file) {
			for _, f := range functions {
				if got := f(expand(c.In)); got != expand(c.Want) {
					t.Errorf("%s: %q\n got %.999q\nwant %q", file, c.In, got, c.Want)
				}
			}
		}
	}
}

func TestTextKeepsEvidence(t *testing.T) {
	journal := load[map[string]shape]("key-shapes")["journal"]
	for _, s := range harmlessTexts {
		s = expand(s)
		for _, s := range []string{s, journal.of(s), strconv.Quote(s)} {
			if got := Text(s); got != s {
				t.Errorf("changed\n%s\nto\n%s", s, got)
			}
		}
	}
}

func TestWhatCannotBeCheckedIsRemoved(t *testing.T) {
	deep := "password: fake1"
	for range maxDepth + 2 {
		deep = deflate(deep)
	}
	if out := revealed(Text(b64(deep))); strings.Contains(out, "fake1") || !strings.Contains(out, marker) {
		t.Errorf("deep nesting gave %q", out)
	}
	used := maxInflated - 10
	if out := (nesting{inflated: &used}).content(deflate(strings.Repeat("a", 100))); out != deflate(marker) {
		t.Errorf("a stream over the limit gave %q", revealed(out))
	}
}
