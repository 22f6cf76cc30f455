package literals

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/coregx/ahocorasick"
	"pgregory.net/rapid"
)

type failer interface{ Fatalf(string, ...any) }

func agreesWithPlainSearch(t failer, literals []string, line string) {
	var want []Match
	for i, literal := range literals {
		for start := range len(line) {
			if strings.HasPrefix(line[start:], literal) {
				want = append(want, Match{i, start})
			}
		}
	}
	got := New(literals).Find(nil, []byte(line))
	slices.SortFunc(got, func(a, b Match) int { return cmp.Or(a.Literal-b.Literal, a.Start-b.Start) })
	if !slices.Equal(got, want) {
		t.Fatalf("%q in %q: got %v, want %v", literals, line, got, want)
	}
}

func TestFindsWhatAPlainSearchFinds(t *testing.T) {
	// Few letters make literals overlap, and NUL is what the last word is padded with.
	text := func(least, most int) *rapid.Generator[string] {
		return rapid.StringOfN(rapid.RuneFrom([]rune("ab\x00")), least, most, -1)
	}
	rapid.Check(t, func(t *rapid.T) {
		literals := rapid.SliceOfN(rapid.OneOf(text(1, 12), text(10, 24)), 1, 8).Draw(t, "literals")
		parts := rapid.SliceOfN(rapid.OneOf(text(0, 5), rapid.SampledFrom(literals)), 0, 8).Draw(t, "parts")
		agreesWithPlainSearch(t, literals, strings.Join(parts, ""))
	})
}

func TestFindsEveryLengthAtEveryPosition(t *testing.T) {
	for length := 1; length <= 20; length++ {
		for before := range 9 {
			for after := range 9 {
				literal := "abcdefghijklmnopqrst"[:length]
				agreesWithPlainSearch(t, []string{literal}, strings.Repeat(".", before)+literal+strings.Repeat(".", after))
			}
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("no such host", "x509: ", "lookup a: no such host x509: ")
	f.Fuzz(func(t *testing.T, a, b, line string) {
		if a != "" && b != "" {
			agreesWithPlainSearch(t, []string{a, b}, line)
		}
	})
}

func benchmarkLiterals() []string {
	var literals []string
	for i := range 500 {
		words := strings.Fields("failed volume secret timeout refused lease route unable denied missing")
		literals = append(literals, fmt.Sprintf("%s to %s the %s", words[i%10], words[i/10%10], words[i/100]))
	}
	return append(literals, "x509: ", "panic: ", ": EOF")
}

func BenchmarkBuild(b *testing.B) {
	literals := benchmarkLiterals()
	b.Run("index", func(b *testing.B) {
		for b.Loop() {
			New(literals)
		}
	})
	b.Run("aho-corasick", func(b *testing.B) {
		for b.Loop() {
			_, _ = ahocorasick.NewBuilder().AddStrings(literals).Build()
		}
	})
}

func BenchmarkFind(b *testing.B) {
	line := []byte(`I0501 10:00:00.123456 1 reflector.go:42] Watch close - *v1.Secret total 7 items received, retrying the lease of "example" after a timeout`)
	automaton, err := ahocorasick.NewBuilder().AddStrings(benchmarkLiterals()).Build()
	if err != nil {
		b.Fatal(err)
	}
	index := New(benchmarkLiterals())
	b.Run("index", func(b *testing.B) {
		b.SetBytes(int64(len(line)))
		for b.Loop() {
			index.Find(nil, line)
		}
	})
	b.Run("aho-corasick", func(b *testing.B) {
		b.SetBytes(int64(len(line)))
		for b.Loop() {
			automaton.FindAllOverlapping(line)
		}
	})
}
