package excerpt

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func read(r *Reader, text io.Reader, numbers ...int) (lines []Line, err error) {
	choose := Numbered(slices.Max(numbers), func(n int) bool { return slices.Contains(numbers, n) })
	err = r.Read(text, choose, func(l Line) error { lines = append(lines, l); return nil })
	return lines, err
}

func TestLinesAreTheSameWhereverABlockEnds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var all []string
	for i := range 3000 {
		length := random.IntN(400)
		if i%1100 == 7 {
			length = 2 * blockSize
		}
		all = append(all, fmt.Sprint("line ", i+1, strings.Repeat(" .", length/2)))
	}
	text := strings.Join(all, "\n")
	var r Reader
	for round := range 12 {
		r.Before, r.After, r.Form = random.IntN(1<<round), random.IntN(1<<round), []Form{WithSecrets, WithSecrets, RedactedLog}[round%3]
		numbers := []int{1 + random.IntN(20), 1 + random.IntN(len(all)), 1 + random.IntN(len(all)), len(all) - round%2}
		var want []Line
		for i, line := range all {
			if slices.ContainsFunc(numbers, func(n int) bool { return i+1 >= n-r.Before && i+1 <= n+r.After }) {
				want = append(want, Line{i + 1, line, slices.Contains(numbers, i+1)})
			}
		}
		if got, err := read(&r, strings.NewReader(text), numbers...); err != nil || !slices.Equal(got, want) {
			t.Fatalf("lines %v with %d before and %d after: got %d lines, want %d; %v", numbers, r.Before, r.After, len(got), len(want), err)
		}
	}
}

func TestASecretIsKnownByLinesThatAreNotShown(t *testing.T) {
	const secret = "WnE4MXZLdzBwTHg3N1J0MldxODF2S3cwcEx4NzdSdDJacTgxdkt3MHBMeDc3UnQy"
	filler := strings.Repeat("# nothing to see here\n", blockSize/22-1)
	for name, text := range map[string]string{
		"kind after the data": "apiVersion: v1\ndata:\n  blob: " + secret + "\n  other: YQ==\nkind: Secret\n",
		"body of a key":       "-----BEGIN RSA PRIVATE KEY-----\n" + strings.Repeat(secret+"\n", 3) + "-----END RSA PRIVATE KEY-----\n",
	} {
		for form, shown := range map[Form]bool{Redacted: false, RedactedLog: false, WithSecrets: true} {
			got, err := read(&Reader{Form: form}, strings.NewReader(filler+text), blockSize/22+2)
			if err != nil || len(got) != 1 || strings.Contains(got[0].Text, secret) != shown {
				t.Errorf("%s in form %d: %v, %v", name, form, got, err)
			}
		}
	}
}

func TestWhatCameBeforeAFailureIsShownWithoutEscapes(t *testing.T) {
	text := io.MultiReader(strings.NewReader("a\n\x1b[2Jb\x1b]0;title\x07\x07\nc"), iotest.ErrReader(io.ErrUnexpectedEOF))
	got, err := read(&Reader{After: 5, Form: WithSecrets}, text, 2)
	if want := []Line{{2, "b\uFFFD", true}, {3, "c", false}}; !slices.Equal(got, want) || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v, %v", got, err)
	}
}
