package bundle_test

import (
	"io"
	"slices"
	"testing"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

func TestKeep(t *testing.T) {
	const (
		log    = "2024-05-01T10:00:00Z one\r\n\n\tat a.frame(File)\n"
		gadget = "apiVersion: example.com/v1\nkind: Gadget\nmetadata: {name: g, resourceVersion: "
	)
	dir := unpack(t, current+log+"-- new.yaml --\n"+gadget+"'2'}\nsize: 2\n-- old.yaml --\n"+gadget+"'1'}\nsize: 1\n")
	kind := bundle.Kind{Group: "example.com", Name: "Gadget"}
	for keep, want := range map[bool]string{true: log, false: ""} {
		b, err := bundle.Open(t.Context(), dir, bundle.Options{Keep: keep})
		if err != nil {
			t.Fatal(err)
		}
		defer b.Close()
		if text, err := io.ReadAll(b.Logs[0].Text()); err != nil || string(text) != want {
			t.Errorf("Keep %v: the log is %q, %v", keep, text, err)
		}
		if slices.Contains(b.Kinds(), kind) != keep {
			t.Fatalf("Keep %v: the kinds are %v", keep, b.Kinds())
		}
		if keep && bundle.All[struct{ Size int }](b, kind)[0].Fields.Size != 2 {
			t.Error("the older copy won")
		}
	}
}
