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

func TestALeftOverInstallersLogShowsNoInstall(t *testing.T) {
	for joined, want := range map[string]bundle.ChangeKind{"2024-05-01": bundle.Install, "2024-03-01": ""} {
		b := open(t, `-- .openshift_install.log --
INFO API v1.30.4 up
-- node.yaml --
apiVersion: v1
kind: Node
metadata: {name: elm, creationTimestamp: "`+joined+`T09:00:00Z"}
status: {conditions: [{type: Ready, status: "True", lastHeartbeatTime: "2024-05-01T09:10:00Z"}]}
`)
		if b.Change.Kind != want {
			t.Errorf("with a node of %s, the change is %q; want %q", joined, b.Change.Kind, want)
		}
	}
}
