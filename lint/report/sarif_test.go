package report_test

import (
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/bundlelint/bundlelint/lint/report"
	"github.com/bundlelint/bundlelint/lint/report/internal/reporttest"
)

// oasisSchema is read from go-sarif's source, since the library validates only what it has written itself.
func oasisSchema() string {
	dir := must(exec.Command("go", "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath()).Output())
	return strings.Split(string(must(os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "schema.go")))), "`")[1]
}

func TestSARIFFitsTheOASISSchema(t *testing.T) {
	schema, single := compileSchema(oasisSchema()), write(t, demo(t), report.Options{Format: "sarif"})
	for _, log := range []string{single, mixedBatch(t, "sarif")} {
		if err := validate(schema, log); err != nil {
			t.Error(err)
		}
	}
	if validate(schema, strings.Replace(single, `"level": "error"`, `"level": "info"`, 1)) == nil {
		t.Error("the schema takes an unknown level")
	}
}

func TestSARIFRuns(t *testing.T) {
	var log sarif.Report
	if err := json.Unmarshal([]byte(mixedBatch(t, "sarif")), &log); err != nil {
		t.Fatal(err)
	}
	runs := log.Runs
	if len(runs) != 4 {
		t.Fatalf("%d runs, want one for each of 4 bundles", len(runs))
	}
	root := runs[0].Results[0]
	rule := runs[0].Tool.Driver.Rules[root.RuleIndex]
	if *root.RuleID != "network/host-port-conflict" || *rule.ID != *root.RuleID || *rule.ShortDescription.Text == "" || root.Level != "error" {
		t.Errorf("the first result is %s of %s, with the rule %s", root.Level, *root.RuleID, *rule.ID)
	}
	if failed := runs[2]; *failed.Invocations[0].ExecutionSuccessful || failed.Results != nil {
		t.Error("a bundle that could not be linted passes for one without results")
	}
	if clean := runs[3]; !*clean.Invocations[0].ExecutionSuccessful || clean.Results == nil || len(clean.Results) > 0 {
		t.Error("a clean bundle needs an empty list of results")
	}
	hostile := runs[1].Results
	if last := hostile[len(hostile)-1]; *last.RuleID != "test/silenced" || len(last.Suppressions) != 1 {
		t.Errorf("the last result, of %s, is not the suppressed one", *last.RuleID)
	}
	mustHold(t, *hostile[0].Message.Text, `\[c\](https://example.test/)`, "{{0}}")
	for i, place := range []*sarif.Location{hostile[0].Locations[0], hostile[0].RelatedLocations[0]} {
		want := []string{"javascript:" + reporttest.Markup, "example.test/a b"}[i]
		if uri := must(url.Parse(*place.PhysicalLocation.ArtifactLocation.URI)); uri.Scheme != "" || uri.Host != "" || uri.Path != want {
			t.Errorf("%q is not the relative path %q", uri, want)
		}
	}
}
