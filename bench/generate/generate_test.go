package main

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/bundlelint/bundlelint/checks"
	"github.com/bundlelint/bundlelint/lint"
)

func written(t *testing.T, pack string, write func(output, *rand.Rand) error) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "bundle")
	out, err := newOutput(pack, path)
	if err != nil {
		t.Fatal(err)
	}
	if err := write(out, rand.New(rand.NewPCG(1, 0))); err != nil {
		t.Fatal(err)
	}
	if err := out.close(); err != nil {
		t.Fatal(err)
	}
	return path
}

func smallCluster(out output, random *rand.Rand) error {
	return planCluster(fewestNodes+1, random).write(out)
}

func lintOn(t *testing.T, cores int, path string) *lint.Report {
	t.Helper()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	report, err := lint.Run(t.Context(), path, lint.Options{Checks: checks.All()})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestTheReportIsTheSameInEveryPackingAndOnAnyNumberOfCores(t *testing.T) {
	first := lintOn(t, 1, written(t, "gzip", smallCluster))
	if root := first.Findings[0]; root.Check != "node/not-ready" || len(root.CausedBy) > 0 || len(first.Unreadable) > 0 {
		t.Fatalf("the first finding is %s, and %v is unreadable", root.Check, first.Unreadable)
	}
	want, _ := json.Marshal(first)
	for _, pack := range []string{"gzip", "blocks", "zip", "tree"} {
		if got, _ := json.Marshal(lintOn(t, 8, written(t, pack, smallCluster))); !bytes.Equal(got, want) {
			t.Errorf("%s on 8 cores differs from gzip on one:\n%s\n%s", pack, got, want)
		}
	}
}

func TestAGrownBundleHasItsNamespacesAgain(t *testing.T) {
	like := written(t, "tree", smallCluster)
	grown := written(t, "tree", func(out output, random *rand.Rand) error { return grow(out, like, 12<<20, random) })
	namespaces := func(root string) int {
		entries, _ := os.ReadDir(filepath.Join(root, "must-gather", "namespaces"))
		return len(entries)
	}
	if before, after := namespaces(like), namespaces(grown); before == 0 || after != 2*before {
		t.Errorf("%d namespaces became %d, want twice as many", before, after)
	}
}
