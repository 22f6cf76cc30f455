package machine

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

type machineFields struct {
	Spec struct {
		ProviderID   string
		ProviderSpec struct{ Value map[string]json.RawMessage }
	}
	Status struct {
		Phase, ErrorReason, ErrorMessage string
		NodeRef                          struct{ Name string }
		Addresses                        []struct{ Type, Address string }
		ProviderStatus                   struct{ Conditions []bundle.Condition }
	}
}

type machine bundle.Typed[machineFields]

// machineCaptures are those that every match of a machine has.
const machineCaptures = "machine set node master "

func needMachines() []lint.Input { return []lint.Input{lint.NeedObjects(bundle.KindMachine)} }

// machinesWhere leaves out the installer's manifests.
func machinesWhere(b *bundle.Bundle, keep func(machine) bool) (machines []machine) {
	for _, typed := range bundle.All[machineFields](b, bundle.KindMachine) {
		if m := machine(typed); !m.Rendered && keep(m) {
			machines = append(machines, m)
		}
	}
	return machines
}

func (m machine) role() string { return m.Labels["machine.openshift.io/cluster-api-machine-role"] }

// set returns the name of its MachineSet, or "".
func (m machine) set() string {
	if i := slices.IndexFunc(m.Owners, func(o bundle.Owner) bool { return o.Kind == "MachineSet" }); i >= 0 {
		return m.Owners[i].Name
	}
	return m.Labels["machine.openshift.io/cluster-api-machineset"]
}

// match is for a state that has held since a time, which may be zero.
func (m machine) match(b *bundle.Bundle, since time.Time, said bundle.Evidence) finder.Match {
	master := m.role() == "master" || m.role() == "" && strings.Contains(m.Name, "-master-")
	return finder.Match{
		Signal: finder.Since(b, bundle.Origin{Object: m.Object, Namespace: m.Namespace}, since),
		Text:   said.Text, Evidence: []bundle.Evidence{said}, Standing: bundle.Lasting,
		Captures: finder.Captures{"machine": m.Name, "set": m.set(), "node": m.Fields.Status.NodeRef.Name, "master": strconv.FormatBool(master)},
	}
}

// warning returns its latest warning for one of the reasons.
func (m machine) warning(b *bundle.Bundle, reasons ...string) (bundle.Evidence, bool) {
	for _, e := range b.Warnings(m.Reference()) {
		if slices.Contains(reasons, e.Reason) {
			return e.Evidence(), true
		}
	}
	return bundle.Evidence{}, false
}

// reportBy makes one finding of the matches that agree in some captures.
func reportBy(report finder.Report, matches []finder.Match, captures ...string) {
	key := func(m finder.Match) (key string) {
		for _, name := range captures {
			key += m.Captures[name] + "\n"
		}
		return key
	}
	for _, group := range sift.Group(matches, key) {
		report(group...)
	}
}
