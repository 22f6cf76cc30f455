package capture_test

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/bundlelint/bundlelint/internal/testcase"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/capture"
)

type part struct {
	capture.Part
	text string
}

func split(r io.Reader) (parts []part) {
	s := capture.NewSplitter(r)
	defer s.Close()
	for p, more := s.Next(); more; p, more = s.Next() {
		text, _ := io.ReadAll(s) // the tests' readers do not fail
		parts = append(parts, part{p, string(text)})
	}
	return parts
}

func TestCommandLines(t *testing.T) {
	outputs := map[string]capture.Output{
		"printed": capture.Printed, "objects": capture.Objects, "journal": capture.Journal, "log": capture.ContainerLog,
		"installer": capture.InstallerLog, "interfaces": capture.Interfaces, "in-pod": capture.InPod,
	}
	type commandCase struct {
		Line, Prints string
		// Want is nil for a line that is no prompt.
		Want *capture.Command
	}
	for _, c := range testcase.Load[commandCase](t, "commands.yaml") {
		parts := split(strings.NewReader(c.Line + "\noutput\n"))
		if c.Want == nil {
			if len(parts) > 1 {
				t.Errorf("%q is taken for a prompt", c.Line)
			}
			continue
		}
		c.Want.Output = outputs[c.Prints]
		last := parts[len(parts)-1]
		diff := cmp.Diff(*c.Want, last.Command, cmpopts.IgnoreUnexported(capture.Command{}), cmpopts.IgnoreFields(capture.Command{}, "Typed", "Client"))
		if diff != "" || last.text != "output\n" {
			t.Errorf("%q has the output %q\n%s", c.Line, last.text, diff)
		}
	}
}

func TestEachOutputKeepsItsLines(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		var text strings.Builder
		want := []part{{}}
		for range rapid.IntRange(0, 5).Draw(r, "commands") {
			text.WriteString(rapid.SampledFrom([]string{"$ ls\n", "```\n", "\x1b[1;32mpat@desk\x1b[0m:~$ oc get co\n", "[core@m0 ~]$\n"}).Draw(r, "prompt"))
			output := rapid.StringMatching(`([a-z ]{0,20}\n){0,4}`).Draw(r, "output")
			want = append(want, part{capture.Part{Above: strings.Count(text.String(), "\n")}, output})
			text.WriteString(output)
		}
		got := split(iotest.HalfReader(strings.NewReader(text.String())))
		if !cmp.Equal(got, want, cmp.Comparer(func(a, b part) bool { return a.Above == b.Above && a.text == b.text })) {
			r.Fatalf("got %+v from %q", got, text.String())
		}
	})
}

// Nothing may add or lose a line, or evidence would cite the wrong one.
func FuzzCapture(f *testing.F) {
	const entry = "May 01 10:00:00 m0 crio[1]: the runtime could not start the container in time"
	f.Add("$ oc -n a get pods \\\n  -o wide | grep x\nNAME READY\n```\n")
	f.Add("> " + entry + "\n>\n> " + entry + "\n")
	f.Add("12:" + entry + "\nand so on\n13:" + entry + "\n")
	f.Add("[core@m0 ~]$ ssh -i k core@m1 'oc debug node/x -- journalctl -u a'\n")
	f.Fuzz(func(t *testing.T, text string) {
		lines := strings.Count(text, "\n")
		for _, p := range split(strings.NewReader(text)) {
			if rest := strings.SplitAfterN(text, "\n", p.Above+1); p.text != "" && !strings.HasPrefix(rest[len(rest)-1], p.text) {
				t.Fatalf("%q is not below line %d", p.text, p.Above)
			}
		}
		mended, _ := capture.Mend([]byte(text), strings.NewReader(text))
		for _, edited := range []io.Reader{mended, capture.WithoutMargin([]byte(text), strings.NewReader(text))} {
			if edited == nil {
				continue
			}
			if got, err := io.ReadAll(edited); err != nil || bytes.Count(got, []byte("\n")) != lines {
				t.Fatalf("got %q, %v", got, err)
			}
		}
	})
}
