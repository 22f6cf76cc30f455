package hook

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/internal/testcase"

	"github.com/bundlelint/bundlelint/internal/layout"
)

func appendTo(t *testing.T, file, text string) {
	t.Helper()
	f, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	if _, err := f.WriteString(text); err != nil {
		t.Fatal(err)
	}
}

func TestCommandLine(t *testing.T) {
	type command struct {
		Line, Dir string
		Waits     bool
	}
	testcase.Run(t, "commands.yaml", func(t *testing.T, want command) {
		if got := Before(strings.Fields(want.Line), ""); got.dir != want.Dir || got.waits != want.Waits {
			t.Errorf("got %q, %v", got.dir, got.waits)
		}
	})
	if got := Before(strings.Fields("./install.sh --dir theirs"), "ours"); got.dir != "ours" {
		t.Errorf("the hook's own --dir lost to %q", got.dir)
	}
}

func TestAfter(t *testing.T) {
	type run struct {
		End
		Verb, OldLog, Log, Preserve, Want string
		Empty                             bool
	}
	testcase.Run(t, "endings.yaml", func(t *testing.T, c run) {
		dir := t.TempDir()
		t.Setenv("OPENSHIFT_INSTALL_PRESERVE_BOOTSTRAP", c.Preserve)
		appendTo(t, filepath.Join(dir, layout.InstallerLogFile), c.OldLog)
		install := Before(append(strings.Fields("openshift-install "+cmp.Or(c.Verb, "create cluster")), "--dir", dir), "")
		appendTo(t, filepath.Join(dir, layout.InstallerLogFile), c.Log)
		if !c.Empty {
			appendTo(t, filepath.Join(dir, "metadata.json"), "{}")
		}
		got := "all hosts"
		switch failure, err := install.After(c.End); {
		case err != nil:
			got = "a reason"
		case failure == nil:
			got = "silence"
		case failure.BootstrapGone:
			got = "no bootstrap"
		}
		if got != c.Want {
			t.Errorf("got %s, want %s", got, c.Want)
		}
	})
}

func TestOnlyThisRunsLogBundleIsTaken(t *testing.T) {
	dir := t.TempDir()
	appendTo(t, filepath.Join(dir, "log-bundle-20990101000000.tar.gz"), "from an earlier install")
	install := Before([]string{"openshift-install", "create", "cluster"}, dir)
	if failure, _ := install.After(End{Status: 5}); failure.LogBundle != "" {
		t.Errorf("took %s", failure.LogBundle)
	}
	fresh := filepath.Join(dir, "log-bundle-20240501100000.tar.gz")
	appendTo(t, fresh, "from this one")
	if failure, _ := install.After(End{Status: 5}); failure.LogBundle != fresh {
		t.Errorf("took %q, want %s", failure.LogBundle, fresh)
	}
}
