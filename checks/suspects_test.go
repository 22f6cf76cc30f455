package checks_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"sigs.k8s.io/yaml"

	"github.com/bundlelint/bundlelint/checks"
	"github.com/bundlelint/bundlelint/internal/archive/archivetest"
	"github.com/bundlelint/bundlelint/internal/testcase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// novelFault is a way to break a healthy cluster that no check knows. Its parts call the recipes of
// testdata/suspects/recipes.yaml, as "NAME | ARGUMENT | ...".
type novelFault struct {
	Name            string
	Cause, Symptoms []string
	// Want is in the summary of the suspect that is the cause.
	Want string
}

// orchard is a healthy must-gather, with the recipes by which to plant in it.
type orchard struct {
	*mustGather
	Recipes map[string]string
	// Always is planted with each fault: the hosts' files, and changes that have nothing to do with any.
	Always []string
}

// PLANTED=all also plants the symptoms alone in a newer must-gather, which has managedFields and a busy history.
func TestSuspectsOfNovelFaults(t *testing.T) {
	build, ok := debug.ReadBuildInfo()
	if testing.Short() || ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("lints a real must-gather many times, which is too slow for -short and -race")
	}
	o, all := newOrchard(t, "mg-4.8-aws"), checks.All()
	faults := testcase.Load[novelFault](t, "suspects/faults.yaml")
	firstIsTheCause := func(t *testing.T, f novelFault) bool {
		root := o.firstRoot(t, all, slices.Concat(f.Cause, f.Symptoms))
		return len(root.Suspects) > 0 && strings.Contains(root.Suspects[0].Summary, string(o.expand([]byte(f.Want))))
	}
	rate(t, "cause first", faults, 0.8, firstIsTheCause)
	rate(t, "cause first, later faults", testcase.Load[novelFault](t, "suspects/later-faults.yaml"), 0.8, firstIsTheCause)
	silent := func(t *testing.T, f novelFault) bool { return len(o.firstRoot(t, all, f.Symptoms).Suspects) == 0 }
	rate(t, "none for symptoms alone", faults, 0.9, silent)
	if os.Getenv("PLANTED") == "all" {
		o = newOrchard(t, "mg-4.18-gcp")
		// A test suite was changing that cluster's authentication, so some symptoms do follow a real change.
		rate(t, "none for symptoms alone, 4.18", faults, 0.8, silent)
	}
}

func rate(t *testing.T, name string, faults []novelFault, least float64, holds func(*testing.T, novelFault) bool) {
	t.Run(name, func(t *testing.T) {
		var tried int
		var missed []string
		for _, f := range faults {
			t.Run(f.Name, func(t *testing.T) {
				tried, missed = tried+1, append(missed, f.Name)
				if holds(t, f) {
					missed = missed[:len(missed)-1]
				}
			})
		}
		t.Logf("%s: %d of %d; missed: %q", name, tried-len(missed), tried, missed)
		if float64(tried-len(missed)) < least*float64(tried) {
			t.Errorf("want at least %.0f%%", 100*least)
		}
	})
}

func newOrchard(t *testing.T, cluster string) *orchard {
	o := &orchard{}
	text, err := os.ReadFile("testdata/suspects/recipes.yaml")
	if err == nil {
		err = yaml.UnmarshalStrict(text, o)
	}
	if err != nil {
		t.Fatal(err)
	}
	o.mustGather = readHealthy(t, cluster,
		bundle.Kind{Name: "ConfigMap"}, bundle.Kind{Name: "Secret"}, bundle.Kind{Group: "apps", Name: "ReplicaSet"},
		bundle.Kind{Group: "config.openshift.io", Name: "OAuth"}, bundle.Kind{Group: "config.openshift.io", Name: "Proxy"},
		bundle.Kind{Group: "config.openshift.io", Name: "APIServer"}, bundle.Kind{Group: "config.openshift.io", Name: "Scheduler"},
		bundle.Kind{Group: "config.openshift.io", Name: "Image"}, bundle.Kind{Group: "operator.openshift.io", Name: "DNS"},
		bundle.Kind{Group: "operator.openshift.io", Name: "IngressController"}, bundle.Kind{Group: "imageregistry.operator.openshift.io", Name: "Config"})
	return o
}

// firstRoot fails the test if the symptoms raise no finding, since there would be no suspects for want of one.
func (o *orchard) firstRoot(t *testing.T, all []*lint.Check, calls []string) *lint.Finding {
	broken := o.clone()
	for _, call := range slices.Concat(o.Always, calls) {
		for _, step := range txtar.Parse(o.expand([]byte(o.recipe(t, call)))).Files {
			broken.apply(t, step)
		}
	}
	report, err := lint.RunReader(t.Context(), "planted.tar", bytes.NewReader(archivetest.Tar(t, broken.files)), lint.Options{Checks: all})
	if err != nil || len(report.Roots()) == 0 {
		t.Fatalf("no root: %v", err)
	}
	root := report.Roots()[0]
	t.Logf("%s: %s", root.Check, root.Summary)
	for _, s := range root.Suspects {
		t.Log("  suspect: " + s.Summary)
	}
	return root
}

// recipe fills in $1 to $9, and $owned with the managedFields entry for the last argument.
func (o *orchard) recipe(t *testing.T, call string) string {
	args := strings.Split(call, " | ")
	text, known := o.Recipes[args[0]]
	if !known {
		t.Fatalf("no recipe for %q", call)
	}
	if strings.Contains(text, "$owned") {
		var body any
		if err := yaml.Unmarshal([]byte(args[len(args)-1]), &body); err != nil {
			t.Fatal(err)
		}
		owned, _ := json.Marshal(fieldsOf(body))
		text = strings.ReplaceAll(text, "$owned", string(owned))
	}
	for i, arg := range args {
		text = strings.ReplaceAll(text, fmt.Sprint("$", i), arg)
	}
	return text
}

func fieldsOf(value any) map[string]any {
	owned := map[string]any{}
	members, _ := value.(map[string]any)
	for key, member := range members {
		owned["f:"+key] = fieldsOf(member)
	}
	return owned
}
