package anonymize

import (
	"io"
	"net/url"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bundlelint/bundlelint/checks"
	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/internal/pseudonym"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const shared = "../../../../shared"

func sharedBundles(t *testing.T, pattern string) []string {
	t.Helper()
	bundles, _ := filepath.Glob(filepath.Join(shared, pattern))
	if build, _ := debug.ReadBuildInfo(); len(bundles) == 0 || slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("needs ../shared, and is too slow for the race detector")
	}
	return bundles
}

func anonymized(t *testing.T, input string) Options {
	t.Helper()
	dir := t.TempDir()
	opts := Options{Input: input, Dest: filepath.Join(dir, "out.tar.gz"), Map: filepath.Join(dir, "map.json")}
	if _, err := Run(t.Context(), opts); err != nil {
		t.Fatal(err)
	}
	return opts
}

// eachFile gives the path and the content of each file as one text.
func eachFile(t *testing.T, path string, visit func(text string)) {
	t.Helper()
	_, err := archive.Walk(t.Context(), path, archive.Options{}, func(e archive.Entry) error {
		content, err := io.ReadAll(e.Body)
		visit(e.Path + "\n" + string(content))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

var allChecks = sync.OnceValue(checks.All)

type diagnosis struct {
	Verdict  lint.Verdict
	Findings []finding
}

type finding struct {
	Check, Variant     string
	Severity           lint.Severity
	Subjects, CausedBy []string
	Lines              []int
}

// diagnose returns what must be the same for a bundle and its copy, whose subjects rename turns back.
func diagnose(t *testing.T, path string, rename func(string) string) diagnosis {
	t.Helper()
	report, err := lint.Run(t.Context(), path, lint.Options{Checks: allChecks()})
	if err != nil {
		return diagnosis{Verdict: "unreadable"}
	}
	d := diagnosis{Verdict: report.Verdict}
	for _, f := range report.Findings {
		short := finding{Check: f.Check, Variant: f.Variant, Severity: f.Severity, CausedBy: f.CausedBy}
		for _, subject := range f.Subjects {
			short.Subjects = append(short.Subjects, rename(string(subject)))
		}
		for _, e := range f.Evidence {
			short.Lines = append(short.Lines, e.Line)
		}
		slices.Sort(short.Subjects)
		slices.Sort(short.Lines)
		d.Findings = append(d.Findings, short)
	}
	return d
}

// anonymizedAlike demands that the copy has the diagnosis of the input.
func anonymizedAlike(t *testing.T, input string) Options {
	t.Helper()
	opts := anonymized(t, input)
	names, err := pseudonym.Load(opts.Map)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(diagnose(t, input, strings.Clone), diagnose(t, opts.Dest, names.Restorer().Replace)); diff != "" {
		t.Errorf("the diagnosis changed:\n%s", diff)
	}
	return opts
}

// identifiers returns the domain, node names and node addresses of a bundle, as the linter reads them.
func identifiers(t *testing.T, path string) (names []string) {
	t.Helper()
	b, err := bundle.Open(t.Context(), path, bundle.Options{})
	if err != nil {
		return nil
	}
	names = append(names, b.Cluster.Domain)
	for _, host := range b.Hosts {
		if host.Node == nil {
			names = append(names, host.Name)
			continue
		}
		names = append(names, host.Name, strings.Split(host.Name, ".")[0])
		for _, address := range host.Node.Status.Addresses {
			names = append(names, address.Address, strings.ReplaceAll(address.Address, ".", "-"))
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		return slices.Contains([]string{"", "***HIDDEN***", bundle.UnknownHost, "bootstrap", "fedora", "localhost", "localhost.localdomain"}, name)
	})
}

// holdsWord lets master-1 be part of rendered-master-1a2b.
func holdsWord(text, word string) bool {
	for _, rest, found := strings.Cut(text, word); found; _, rest, found = strings.Cut(rest, word) {
		if rest == "" || !strings.ContainsAny(rest[:1], "0123456789abcdef") {
			return true
		}
	}
	return false
}

func TestSharedBundlesKeepTheirDiagnosisAndLoseTheirNames(t *testing.T) {
	for _, input := range sharedBundles(t, "*/*/bundle*") {
		t.Run(filepath.Base(filepath.Dir(input)), func(t *testing.T) {
			t.Parallel()
			opts := anonymizedAlike(t, input)
			originals := identifiers(t, input)
			eachFile(t, opts.Dest, func(text string) {
				for _, original := range originals {
					if path, _, _ := strings.Cut(text, "\n"); holdsWord(text, original) {
						t.Errorf("%s holds %s", path, original)
					}
				}
			})
		})
	}
}

func TestSharedCanaries(t *testing.T) {
	input := sharedBundles(t, "canaries/bundle")[0]
	marks := func(path, prefix string) (found []string) {
		eachFile(t, path, func(text string) {
			for word := range strings.FieldsSeq(text) {
				if plain, err := url.PathUnescape(word); err == nil {
					word = plain
				}
				found = append(found, regexp.MustCompile(prefix+`\d{3}`).FindAllString(word, -1)...)
			}
		})
		return found
	}
	output := anonymized(t, input).Dest
	if planted, leaked := marks(input, "canary"), marks(output, "canary"); len(planted) == 0 || len(leaked) > 0 {
		t.Errorf("of %d secrets, %v leaked", len(planted), leaked)
	}
	if diff := cmp.Diff(marks(input, "keepme"), marks(output, "keepme")); diff != "" {
		t.Errorf("harmless values were lost:\n%s", diff)
	}
}
