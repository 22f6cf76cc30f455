package lint_test

import (
	"archive/tar"
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/bundlelint/bundlelint/checks"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

type files []txtar.File

// samples returns the checks' fixtures, and the cases beside the repository if they are there.
func samples(t *testing.T) map[string]files {
	all := map[string]files{}
	fixtures, _ := filepath.Glob("../checks/*/testdata/*/*.txtar")
	for _, path := range fixtures {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[strings.TrimPrefix(path, "../checks/")] = files(archive.Files).replaced(strings.NewReplacer("~~ ", "-- ", " ~~", " --").Replace)
	}
	cases, _ := filepath.Glob("../../shared/*cases/*/bundle")
	for _, dir := range cases {
		_ = filepath.WalkDir(dir, func(path string, _ os.DirEntry, _ error) error {
			if data, err := os.ReadFile(path); err == nil {
				all[dir] = append(all[dir], txtar.File{Name: filepath.ToSlash(path[len(dir)+1:]), Data: data})
			}
			return nil
		})
	}
	return all
}

func (fs files) replaced(replace func(string) string) files {
	var changed files
	for _, f := range fs {
		changed = append(changed, txtar.File{Name: replace(f.Name), Data: []byte(replace(string(f.Data)))})
	}
	return changed
}

func (fs files) hold(parts ...string) bool {
	return slices.ContainsFunc(fs, func(f txtar.File) bool { return sift.ContainsAny(string(f.Data), parts...) })
}

func (fs files) packed() *bytes.Buffer {
	var packed bytes.Buffer
	w := tar.NewWriter(&packed)
	for _, f := range fs {
		_ = w.WriteHeader(&tar.Header{Name: f.Name, Size: int64(len(f.Data))}) // a buffer takes all
		_, _ = w.Write(f.Data)
	}
	_ = w.Close()
	return &packed
}

// diagnosis returns the first cause and every problem with the checks that explain it, in terms that hold no name.
func (fs files) diagnosis(t *testing.T, with []*lint.Check) string {
	report, err := lint.RunReader(t.Context(), "sample.tar", fs.packed(), lint.Options{Checks: with})
	if err != nil {
		return err.Error()
	}
	var lines []string
	for _, f := range sift.Where(report.Findings, func(f lint.Finding) bool { return f.Severity != lint.Info }) {
		var causes []string
		for _, cause := range sift.Where(report.Findings, func(c lint.Finding) bool { return slices.Contains(f.CausedBy, c.ID) }) {
			causes = append(causes, cause.Check)
		}
		slices.Sort(causes)
		lines = append(lines, fmt.Sprint(f.Severity, " ", f.Check, " ", f.Variant, " from ", causes))
	}
	slices.Sort(lines[min(1, len(lines)):])
	return strings.Join(lines, "\n")
}

// renamed gives hosts names that start with each other's and sort the other way round, and renames users' namespaces and generated pods.
func (fs files) renamed(t *testing.T) files {
	b, err := bundle.Read(t.Context(), "sample.tar", fs.packed(), bundle.Options{})
	if err != nil || fs.hold("request: ", `"request"`) { // a signing request holds its node's name in base64
		return fs
	}
	rename := func(from, to string) {
		whole := regexp.MustCompile(`(^|[^a-zA-Z0-9]|\\n)` + regexp.QuoteMeta(from) + `($|[^a-zA-Z0-9])`)
		for range 2 { // neighbours share the character between them
			fs = fs.replaced(func(text string) string { return whole.ReplaceAllString(text, "${1}"+to+"${2}") })
		}
	}
	for i, host := range b.Hosts {
		short, _, _ := strings.Cut(host.Name, ".")
		if stem := strings.TrimRight(short, "0123456789"); stem != short && strings.HasSuffix(stem, "-") && len(b.Hosts) < 12 {
			rename(short, stem+"q1"+strings.Repeat("0", len(b.Hosts)-i))
		}
	}
	for _, pod := range b.Pods() {
		if cut := strings.LastIndexByte(pod.Name, '-'); len(pod.Name)-cut == 6 && pod.Workload().Name != "" {
			rename(pod.Name, pod.Name[:cut+1]+pod.Name[cut+3:]+pod.Name[cut+1:cut+3])
		}
		if !bundle.IsPlatform(pod.Namespace) && len(pod.Namespace) > 3 && pod.Namespace != "default" {
			rename(pod.Namespace, "zz"+pod.Namespace)
		}
	}
	return fs
}

func (fs files) reordered(random *rand.Rand) files {
	fs = fs.replaced(func(text string) string {
		documents := strings.Split(text+"\n", "\n---\n")
		random.Shuffle(len(documents), func(i, j int) { documents[i], documents[j] = documents[j], documents[i] })
		return map[bool]string{true: strings.Join(documents, "\n---\n"), false: text}[strings.HasPrefix(text, "apiVersion")]
	})
	random.Shuffle(len(fs), func(i, j int) { fs[i], fs[j] = fs[j], fs[i] })
	return fs
}

var anyTime = regexp.MustCompile(`(?:\d{4}[-/]\d\d[-/]\d\d[T ]|[A-Z][a-z]{2} [ \d]\d |\b[IWEF]\d{4} )\d\d:\d\d:\d\d`)

func (fs files) shifted(by time.Duration) files {
	if fs.hold("BEGIN CERTIFICATE", "LS0tLS1CRUdJTi", "REALTIME_TIMESTAMP", `"ts":1`, `At": 1`, `At":1`) { // these times are not written out
		return fs
	}
	return fs.replaced(func(text string) string {
		return anyTime.ReplaceAllStringFunc(text, func(stamp string) string {
			for _, layout := range []string{"2006-01-02T15:04:05", time.DateTime, "2006/01/02 15:04:05", "Jan 02 15:04:05", time.Stamp, stamp[:1] + "0102 15:04:05"} {
				if at, err := time.Parse(layout, stamp); err == nil {
					return at.Add(by).Format(layout)
				}
			}
			return stamp
		})
	})
}

func (fs files) withHealthyWorkload() files {
	const pod = `apiVersion: v1
kind: Pod
metadata: {namespace: idle, name: quiet-0, ownerReferences: [{kind: StatefulSet, name: quiet}]}
status: {phase: Running, conditions: [{type: Ready, status: "True"}], containerStatuses: [{name: quiet, ready: true}]}
`
	i := slices.IndexFunc(fs, func(f txtar.File) bool { return files{f}.hold("kind: Pod\n", "kind: PodList") })
	if i < 0 { // a first pod would show that the API answered, which is evidence
		return fs
	}
	root, _, _ := strings.Cut(fs[i].Name, "namespaces/")
	return append(slices.Clone(fs), txtar.File{Name: strings.TrimSuffix(root, fs[i].Name) + "namespaces/idle/core/pods.yaml", Data: []byte(pod)})
}

func TestTheDiagnosisRestsOnNoNameWordingOrderOrDate(t *testing.T) {
	all := checks.All()
	var reworded []*lint.Check
	for _, check := range all {
		reworded = append(reworded, lint.Reworded(check, "timed out: etcdserver: worker-1 is not ready"))
	}
	build, _ := debug.ReadBuildInfo()
	slow := slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	for name, sample := range samples(t) {
		if slow && len(name)%10 != 0 {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(len(name)), uint64(len(sample))))
			want := sample.diagnosis(t, all)
			for change, got := range map[string]string{
				"rewording":          sample.diagnosis(t, reworded),
				"renaming":           sample.renamed(t).diagnosis(t, all),
				"reordering":         sample.reordered(random).diagnosis(t, all),
				"shifting all times": sample.shifted(time.Duration(random.IntN(6000))*time.Minute).diagnosis(t, all),
				"a healthy workload": sample.withHealthyWorkload().diagnosis(t, all),
			} {
				if got != want {
					t.Errorf("%s changes the diagnosis to\n%s\nfrom\n%s", change, got, want)
				}
			}
		})
	}
}
