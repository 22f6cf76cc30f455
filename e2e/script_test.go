//go:build e2e

package e2e

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"cel.dev/cel-go/cel"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bundlelint/bundlelint/internal/layout"
)

// runScripts runs testdata/GROUP/*.txtar, one after another, since they share the lab. testdata/README.md lists the commands.
func runScripts(t *testing.T, group string) {
	files, _ := filepath.Glob(filepath.Join("testdata", group, "*.txtar"))
	if len(files) == 0 {
		t.Fatal("no scripts in", group)
	}
	checkout, _ := filepath.Abs("..")
	setup := func(env *testscript.Env) error { //nolint:unparam // testscript asks for this signature
		env.Vars = slices.Concat(env.Vars, os.Environ(), []string{
			"PATH=" + program("") + ":" + os.Getenv("PATH"), "CHECKOUT=" + checkout, "LAB=" + checkout + "/e2e/" + labScript, "RUN=" + labFile(""),
			"ETCD_LOG=" + etcdLog, "MASTER_LOG=" + masterLog, "WORKER_LOG=" + workerLog,
			"GOARCH=" + runtime.GOARCH, "MASTER=" + masterIP, "WORKER=" + workerIP,
		})
		return nil
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txtar"), func(t *testing.T) {
			s := &script{T: t}
			testscript.RunT(s, testscript.Params{Files: []string{file}, Setup: setup, Cmds: s.commands()})
		})
	}
}

// A script is one running file, and the bundle that it last collected.
type script struct {
	*testing.T
	bundle *bundle
	report report
}

func (*script) Parallel()                               {}
func (*script) Verbose() bool                           { return false }
func (s *script) Run(_ string, body func(testscript.T)) { body(s) }

func (s *script) commands() map[string]func(*testscript.TestScript, bool, []string) {
	type ts = *testscript.TestScript
	commands := map[string]func(ts, bool, []string){}
	for name, run := range map[string]func(ts, []string){
		"fault":      func(_ ts, a []string) { fault(s, a...) },
		"apply":      func(ts ts, a []string) { apply(s, ts.ReadFile(a[0])) },
		"plant":      func(ts ts, a []string) { plant(s, a[0], a[1], ts.ReadFile(a[2])) },
		"oneshot":    func(_ ts, a []string) { oneshot(s, a[0], a[1], a[2]) },
		"afterwards": func(_ ts, a []string) { s.Cleanup(func() { shell(s, a[0], a[1]) }) },
		"quiet-pods": func(ts, []string) { quietPods(s) },
		"container":  func(ts ts, a []string) { ts.Setenv("ID", podmanContainer(s.T, a[0], a[1])) },
		"viewer":     func(ts ts, _ []string) { ts.Setenv("KUBECONFIG", readOnlyUser(s)) },
		"token": func(ts ts, a []string) {
			ts.Setenv("KUBECONFIG", kubeconfigWithToken(s, strings.TrimSpace(ts.ReadFile(a[0]))))
		},
		"developer":  func(_ ts, a []string) { asDeveloper(s, a[0], a[1], a[2:]...) },
		"exits":      func(ts ts, a []string) { exits(ts, a[0], a[1], a[2:]...) },
		"gather":     s.gather,
		"gather-ssh": func(ts ts, a []string) { s.gather(ts, slices.Concat(a[:1], withSSH(a[1:]...))) },
		"open":       func(ts ts, a []string) { s.use(ts, readBundle(s, ts.MkAbs(a[0]))) },
		"has":        func(_ ts, a []string) { s.bundle.want(a[0], layout.Source(a[1]), a[2:]...) },
		"status":     func(_ ts, a []string) { s.bundle.wantStatus(a[0], layout.Status(a[1]), a[2:]...) },
		"finds":      func(_ ts, a []string) { s.report.want(s, a[0], a[1:]...) },
		"first":      s.first,
		"holds":      s.holds,
	} {
		commands[name] = func(ts ts, negated bool, args []string) {
			if negated {
				ts.Fatalf("%s cannot be negated", name)
			}
			run(ts, args)
		}
	}
	return commands
}

func exits(ts *testscript.TestScript, status, name string, args ...string) outcome {
	err := ts.Exec(name, args...)
	o := outcome{stdout: ts.ReadFile("stdout"), stderr: ts.ReadFile("stderr")}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		o.status, err = exit.ExitCode(), nil
	}
	if err != nil || strconv.Itoa(o.status) != status {
		ts.Fatalf("want exit status %s, got %d, error %v", status, o.status, err)
	}
	return o
}

func (s *script) gather(ts *testscript.TestScript, args []string) {
	file := filepath.Join(s.TempDir(), "b.tar.gz")
	s.use(ts, gathered(s, file, exits(ts, args[0], "bundlegather", append([]string{"--dest-file", file}, args[1:]...)...)))
}

func (s *script) use(ts *testscript.TestScript, b *bundle) {
	s.bundle, s.report = b, b.lint()
	ts.Setenv("BUNDLE", b.path)
}

func (s *script) first(ts *testscript.TestScript, args []string) {
	want := s.report.want(s, args[0], args[1:]...)
	if want.ID != "F1" || want.Severity != "error" || want.Confidence != "confirmed" {
		ts.Fatalf("not the first finding and a confirmed error:\n%s", s.report.stdout)
	}
}

func (s *script) holds(ts *testscript.TestScript, args []string) {
	documents := map[string]any{}
	ts.Check(json.Unmarshal([]byte(`{"report": `+s.report.stdout+`, "manifest": `+string(s.bundle.files[layout.ManifestFile])+`}`), &documents))
	env, err := cel.NewEnv(cel.Variable("report", cel.DynType), cel.Variable("manifest", cel.DynType), cel.CrossTypeNumericComparisons(true))
	ts.Check(err)
	parsed, issues := env.Compile(args[0])
	ts.Check(issues.Err())
	condition, err := env.Program(parsed)
	ts.Check(err)
	if result, _, err := condition.Eval(documents); err != nil || result.Value() != true {
		ts.Fatalf("does not hold (error %v)\napi: %+v\nhosts: %+v\n%s", err, s.bundle.manifest.API, s.bundle.manifest.Hosts, s.report.stdout)
	}
}
