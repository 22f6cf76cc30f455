package report_test

import (
	"errors"
	"io"
	"strings"
	"testing"
	"unicode"

	"github.com/bundlelint/bundlelint/checks"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/report"
	"github.com/bundlelint/bundlelint/lint/report/internal/reporttest"
)

const demoBundle = "../../testdata/port-9443.tar.gz"

func demo(t *testing.T) *lint.Report {
	t.Helper()
	r, err := lint.Run(t.Context(), demoBundle, lint.Options{Checks: checks.All()})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func write(t *testing.T, r *lint.Report, opts report.Options) string {
	t.Helper()
	var out strings.Builder
	if err := report.Write(&out, r, opts); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// mixedBatch has four bundles: the demo, a hostile one, one that could not be linted and a clean one.
func mixedBatch(t *testing.T, format string) string {
	t.Helper()
	var out strings.Builder
	batch, err := report.NewBatch(&out, report.Options{Format: format, Checks: checks.All()})
	if err != nil {
		t.Fatal(err)
	}
	failure := errors.New(reporttest.Markup + "\x1b[2J password=" + reporttest.Secret)
	if err := errors.Join(batch.Add(demo(t)), batch.Add(reporttest.Hostile(t)), batch.AddFailure(reporttest.Markup+"\x1b[2J", failure),
		batch.Add(reporttest.Clean(t)), batch.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func mustHold(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%.3000s", part, text)
		}
	}
}

func eachFormat(t *testing.T, test func(t *testing.T, format string)) {
	for _, format := range report.Formats() {
		t.Run(format, func(t *testing.T) { test(t, format) })
	}
}

func TestNoFormatHoldsAnEscapeOrASecret(t *testing.T) {
	eachFormat(t, func(t *testing.T, format string) {
		out := write(t, reporttest.Hostile(t), report.Options{Format: format, Text: report.TextOptions{Verbose: true}}) + mixedBatch(t, format)
		if i := strings.IndexFunc(out, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }); i >= 0 {
			t.Errorf("a control character at %q", out[max(i-40, 0):i+1])
		}
		for _, banned := range []string{reporttest.Secret, "[2J", `\u001b`} {
			if strings.Contains(out, banned) {
				t.Errorf("the output holds %q", banned)
			}
		}
	})
}

func TestSameBundleGivesSameBytes(t *testing.T) {
	eachFormat(t, func(t *testing.T, format string) {
		first := mixedBatch(t, format)
		for range 2 {
			if mixedBatch(t, format) != first {
				t.Fatal("two runs differ")
			}
		}
	})
}

func TestEveryFormatShowsWhatQualifiesTheDiagnosis(t *testing.T) {
	eachFormat(t, func(t *testing.T, format string) {
		r := demo(t)
		r.Incomplete, r.Cautions = []string{"cut-short"}, []string{"mind-this"}
		r.Progress = []lint.HostProgress{{Host: "master-0", Reached: "got-here", Next: "not-here"}}
		r.NotChecked = []lint.NotChecked{{Check: "a/unchecked", Reason: "no-input"}}
		r.Silenced = []lint.Silenced{{Check: "a/silenced", Severity: lint.Error, Summary: "known", Subjects: []lint.Subject{lint.Cluster}, Reason: "why"}}
		mustHold(t, write(t, r, report.Options{Format: format}), "cut-short", "mind-this", "got-here", "not-here", "no-input", "a/silenced", "9443")
	})
}

// fullDisk takes a number of bytes, and then no more.
type fullDisk int

func (d *fullDisk) Write(p []byte) (int, error) {
	if *d -= fullDisk(len(p)); *d < 0 {
		return 0, io.ErrShortWrite
	}
	return len(p), nil
}

func TestAFailedWriteIsAnError(t *testing.T) {
	r := demo(t)
	eachFormat(t, func(t *testing.T, format string) {
		size := len(write(t, r, report.Options{Format: format}))
		for _, room := range []int{0, size / 2, size - 1} {
			if err := report.Write(new(fullDisk(room)), r, report.Options{Format: format}); !errors.Is(err, io.ErrShortWrite) {
				t.Errorf("with room for %d of %d bytes: %v", room, size, err)
			}
		}
	})
}
