//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// lintCapture lints only what kubectl's get and describe print, of one namespace or with "-A" of all.
func lintCapture(t *testing.T, scope string) report {
	t.Helper()
	commands := []string{
		"get nodes -o wide", "get pv,sc", "describe nodes", "describe pv,sc",
		"get all -o wide --show-labels " + scope, "get endpoints,pvc,quota,limitrange,sa,cm,secret " + scope, "get events " + scope,
		"describe pods " + scope, "describe deploy,rs,sts,jobs,cronjobs,hpa " + scope, "describe svc,pvc,quota " + scope,
	}
	var waits []func() outcome
	for _, command := range commands {
		waits = append(waits, start(t, exec.Command("kubectl", strings.Fields(command)...)))
	}
	var text strings.Builder
	for i, wait := range waits {
		o := wait() // describe fails on a pod that is deleted meanwhile, and prints the others
		fmt.Fprintf(&text, "$ kubectl %s\n%s%s", commands[i], o.stderr, o.stdout)
	}
	file := filepath.Join(t.TempDir(), "terminal.txt")
	if err := os.WriteFile(file, []byte(text.String()+"$\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return lintBundle(t, file)
}

// compareWithCapture wants, in nine of ten ways, the same first cause about the same object from a capture as from a bundle.
func compareWithCapture(t *testing.T, ways []way) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "b.tar.gz")
	collected := start(t, exec.Command(program("bundlegather"), "--dest-file", file, "--all-namespaces", "--ssh", "never"))
	pasted := lintCapture(t, "-A").problems()
	collected()
	whole := lintBundle(t, file).problems()
	var broken int
	var differences []string
	for _, w := range ways {
		var want, got finding
		if i := slices.IndexFunc(whole, w.holds); i >= 0 {
			want = whole[i]
			broken++
		}
		if i := slices.IndexFunc(pasted, w.holds); i >= 0 {
			got = pasted[i]
		}
		sameObject := slices.ContainsFunc(got.Subjects, func(s string) bool { return slices.Contains(want.Subjects, s) })
		switch {
		case w.First == "" && got.Check != "":
			t.Errorf("the capture blames the healthy application: %+v", got)
		case want.Check != "" && (got.Check != want.Check || !sameObject):
			differences = append(differences, fmt.Sprintf("%s: the bundle gives %s, the capture %+v", w.Name, want.Check, got))
		}
	}
	t.Logf("the capture agrees with the bundle in %d of %d ways\n%s", broken-len(differences), broken, strings.Join(differences, "\n"))
	if broken < 25 || 10*len(differences) > broken {
		t.Error("want 25 ways or more, and agreement in 90%")
	}
}
