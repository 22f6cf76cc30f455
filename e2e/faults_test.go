//go:build e2e

package e2e

import (
	"os"
	"syscall"
	"testing"

	"github.com/bundlelint/bundlelint/internal/layout"
)

// midRun is past discovery and the first lists, and well short of all that the lab has.
const midRun = 120_000

func TestFaults(t *testing.T) { runScripts(t, "faults") }

func TestHosts(t *testing.T) { runScripts(t, "hosts") }

func TestProbes(t *testing.T) { runScripts(t, "probes") }

func TestScope(t *testing.T) { runScripts(t, "scope") }

func TestAPIDiesMidRun(t *testing.T) {
	quietPods(t)
	wire := newTripwire(t, midRun)
	_, wait := startGather(t, withSSH(wire.flags()...)...)
	wire.wait(t)
	fault(t, "api")
	wire.snap()

	b := wait(3)
	if b.manifest.API.Status != layout.StatusFailed {
		t.Errorf("api: %+v", b.manifest.API)
	}
	b.want("cluster-scoped-resources/core/nodes/master-0.yaml", layout.SourceAPI)
	for _, path := range []string{etcdLog, masterLog, masterJournal} {
		b.wantStatus(path, layout.StatusOK)
	}
}

func TestInterrupted(t *testing.T) {
	for name, signal := range map[string]os.Signal{"interrupt": os.Interrupt, "terminated": syscall.SIGTERM} {
		t.Run(name, func(t *testing.T) {
			wire := newTripwire(t, midRun)
			process, wait := startGather(t, withSSH(wire.flags()...)...)
			wire.wait(t)
			if err := process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			b := wait(3)
			b.want("cluster-scoped-resources/core/nodes/master-0.yaml", layout.SourceAPI)
			wantText(t, "interrupted", b.manifest.Interrupted, name)
			if r := b.lint(); r.status == 0 {
				t.Errorf("an interrupted bundle passes as clean: %s", r.outcome)
			}
		})
	}
}
