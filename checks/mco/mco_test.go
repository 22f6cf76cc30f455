package mco_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/checks/internal/checktest"
	"github.com/bundlelint/bundlelint/checks/mco"
)

func TestFixtures(t *testing.T) {
	checktest.Run(t, mco.Checks())
	checktest.RequireVariants(t, mco.Checks())
}

func TestContentOfAChangedFileIsNeverQuoted(t *testing.T) {
	report, _ := checktest.Lint(t, "testdata/on-disk-mismatch/secret-in-diff.txtar", mco.Checks())
	text, err := json.Marshal(report)
	if err != nil || !strings.Contains(string(text), "/etc/app/key") || strings.Contains(string(text), "hunter2") {
		t.Errorf("want the file's name without its content, got %s (%v)", text, err)
	}
}
