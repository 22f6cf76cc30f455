package sift

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func expressions(depth int) *rapid.Generator[string] {
	atoms := rapid.SampledFrom([]string{"a", "b", "K", "s", " ", ".", `\n`, `\d`, `\w`, `\S`, `[^a]`, `[a-k]`, "é", `^`, `$`, `\b`, `\B`, `\A`, `\z`, `(?:)`})
	if depth == 0 {
		return atoms
	}
	return rapid.Custom(func(t *rapid.T) string {
		form := rapid.SampledFrom([]string{"X", "XY", "XY", "(X|Y)", "(?:X)*", "(?:X)+?", "(?:X)?Y", "(?:X){2,3}", "(?i:X)Y", "(?m:XY)", "(?s:X)"}).Draw(t, "form")
		part := expressions(depth - 1)
		return strings.NewReplacer("X", part.Draw(t, "x"), "Y", part.Draw(t, "y")).Replace(form)
	})
}

func TestAutomatonAgreesWithRegexp(t *testing.T) {
	var decided int
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			expression := expressions(3).Draw(t, "expression")
			want, a := regexp.MustCompile(expression), newAutomaton(expression)
			for _, text := range rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune("aaAbbkKs1 \n_.é\u212a")), 0, 6, -1), 20, 20).Draw(t, "texts") {
				matched, known := a.matches(text)
				if known && matched != want.MatchString(text) {
					t.Fatalf("%q on %q: %v", expression, text, matched)
				}
				if known {
					decided++
				}
			}
		}
	})
	if decided < 10000 {
		t.Errorf("only %d texts were decided", decided)
	}
}

func TestRegexpIsRightBeyondItsStates(t *testing.T) {
	const expression = `a[ab]{14}c`
	got, want := Lazy(expression)(), regexp.MustCompile(expression)
	for n := range 1 << 12 {
		var text strings.Builder
		for bit := range 16 {
			text.WriteByte("ab"[n*40503>>bit&1])
		}
		if line := text.String() + "c"; got.FindString(line) != want.FindString(line) || got.MatchString(line) != want.MatchString(line) {
			t.Fatalf("they differ on %q", line)
		}
	}
	if states := len(got.automaton().states); states != mostStates {
		t.Errorf("%d states, want the bound of %d", states, mostStates)
	}
}

func BenchmarkRegexp(b *testing.B) {
	const expression = `(?i)fail|error|refused|timed? ?out|bad address|unreachable|no such host|can.?t|cannot|could not|unable|waiting for`
	const line = `I0311 09:57:30.000000       1 reflector.go:808] informers/factory.go:160: Watch close - *v1.ConfigMap total 7 items received`
	for name, matches := range map[string]func(string) bool{"sift": Lazy(expression)().MatchString, "regexp": regexp.MustCompile(expression).MatchString} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				matches(line)
			}
		})
	}
}
