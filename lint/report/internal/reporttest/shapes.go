package reporttest

import (
	"archive/tar"
	"bytes"
	_ "embed"
	"errors"
	"strings"
	"testing"
	"text/template"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/bundlelint/bundlelint/lint"
)

//go:embed shapes.tmpl
var shapes string

// Shape lints a large broken cluster of shapes.tmpl, in which the fault comes n times.
func Shape(t testing.TB, name string, n int, opts lint.Options) *lint.Report {
	t.Helper()
	report, err := lint.RunReader(t.Context(), name+".tar", bytes.NewReader(ShapeArchive(t, name, n)), opts)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// ShapeArchive returns the bundle that Shape lints.
func ShapeArchive(t testing.TB, name string, n int) []byte {
	t.Helper()
	funcs := template.FuncMap{"word": word, "list": func(items ...string) []string { return items }, "mod": func(a, b int) int { return a % b }}
	var text, packed bytes.Buffer
	err := template.Must(template.New("").Funcs(funcs).Parse(shapes)).ExecuteTemplate(&text, name, n)
	files := txtar.Parse(text.Bytes()).Files
	files = append(files, txtar.File{Name: "timestamp", Data: []byte(now().String() + "\n")})
	w := tar.NewWriter(&packed)
	for _, file := range files {
		err = errors.Join(err, w.WriteHeader(&tar.Header{Name: file.Name, Size: int64(len(file.Data)), Mode: 0o600}))
		_, failure := w.Write(file.Data)
		err = errors.Join(err, failure)
	}
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

// word spells a number without digits, since errors that differ only in digits are one finding already.
func word(n int) string {
	const consonants, vowels = "klmnprstvz", "aeiou"
	var text strings.Builder
	for n += 50; n > 0; n /= 50 {
		text.WriteString(string(consonants[n%10]) + string(vowels[n/10%5]))
	}
	return text.String()
}
