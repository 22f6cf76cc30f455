package prober

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/testcase"
)

// planned returns the tool and the variables of each command, and runs none.
func planned(role layout.Role, c Cluster, settings string) (lines string) {
	p := plan{cluster: c.valid(), role: role, site: parseSite(settings)}
	p.findEndpoints()
	_, _, _, _, _ = p.names(), p.reach(), p.mtu(), p.addresses(), p.certificates()
	for _, command := range p.batch.commands {
		lines += command.Argv[2] + " " + strings.Join(command.Argv[4:], " ") + "\n"
	}
	return lines
}

func TestProbesAimOnlyAtWhatTheClusterNames(t *testing.T) {
	type host struct {
		Role           layout.Role
		Cluster        Cluster
		Settings, Want string
	}
	testcase.Run(t, "plans.yaml", func(t *testing.T, h host) {
		if diff := cmp.Diff(h.Want, planned(h.Role, h.Cluster, h.Settings)); diff != "" {
			t.Error(diff)
		}
	})
}

func TestDocsListEveryCommand(t *testing.T) {
	docs, err := os.ReadFile("../../../docs/collecting.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, field := range reflect.ValueOf(commands()).Fields() {
		if script := field.Interface().(command).Script; !strings.Contains(string(docs), "\n"+strings.TrimSpace(script)+"\n") {
			t.Errorf("docs/collecting.md lacks:\n%s", script)
		}
	}
}
