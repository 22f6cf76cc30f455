package bundle_test

import (
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

func TestAnInstallersErrorStandsUntilARunGetsPastIt(t *testing.T) {
	lines := strings.NewReplacer("|", "DEBUG OpenShift Installer 4.17.1", "boom", "FATAL boom", "other", "FATAL failed to fetch Metadata: no",
		"files", "INFO Manifests created in: x", "create", "INFO Creating infrastructure resources...", "up", "INFO API v1.30.4 up",
		"handover", "INFO Bootstrap status: complete", "done", "INFO Install complete!", "noise", strings.Repeat("DEBUG deleted\n", 40),
		"gather", "INFO Pulling debug logs from the bootstrap machine")
	for runs, want := range map[string]struct{ failing, bootstrapping bool }{
		"boom | files":                  {false, false},
		"boom other":                    {false, false},
		"create boom | other":           {true, true},
		"create boom | noise":           {true, true},
		"create boom | create":          {false, true},
		"create boom | up":              {false, true},
		"up boom | up":                  {true, true},
		"up boom | handover":            {false, false},
		"handover boom | handover":      {true, false},
		"up | gather boom":              {true, true},
		"done | gather boom":            {false, false},
		"done | files | create up boom": {true, true},
	} {
		boom := &bundle.Pattern{Literals: []string{"boom"}}
		b := open(t, "-- .openshift_install.log --\n"+lines.Replace(strings.ReplaceAll(runs, " ", "\n"))+"\n", boom)
		if failing := len(b.Failing(boom)) > 0; failing != want.failing || b.Change.Bootstrapping != want.bootstrapping {
			t.Errorf("%s: failing %t, bootstrapping %t; want %+v", runs, failing, b.Change.Bootstrapping, want)
		}
	}
}
