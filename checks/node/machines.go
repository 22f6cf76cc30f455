package node

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

type machineFields struct {
	Status struct {
		Phase, ErrorMessage string
		ProviderStatus      struct{ Conditions []bundle.Condition }
	}
}

// machineFailure returns why a Machine does not run. An error that the controller
// retries may never reach the Machine's status, so its events and the controller's log count too.
func machineFailure(b *bundle.Bundle) (bundle.Evidence, bool) {
	var stuck []string
	for _, machine := range bundle.All[machineFields](b, bundle.KindMachine) {
		status := machine.Fields.Status
		message := status.ErrorMessage
		for _, c := range status.ProviderStatus.Conditions {
			if c.Status == "False" || strings.HasSuffix(c.Reason, "Failed") {
				message = cmp.Or(message, c.Message)
			}
		}
		switch {
		case status.Phase == "Running":
		case message != "":
			return machine.Cite(message), true
		case status.Phase != "Provisioned": // that one has its instance, whatever went wrong before
			stuck = append(stuck, machine.Name)
		}
	}
	if failed := b.EventsWhere(func(e *bundle.Event) bool { return e.Reason == "FailedCreate" && slices.Contains(stuck, e.About.Name) }); len(failed) > 0 {
		return failed[0].Evidence(), true
	}
	aboutStuck := func(line bundle.Evidence) bool {
		if !b.Listed(bundle.KindMachine) {
			return strings.Contains(line.Text, string(bundle.Worker))
		}
		return slices.ContainsFunc(b.Topology().NamedIn(line.Text), func(r bundle.Reference) bool { return slices.Contains(stuck, r.Name) })
	}
	for _, log := range sift.Where(b.Logs, func(log *bundle.Log) bool { return log.Container == "machine-controller" && !log.Previous }) {
		if last, found := bundle.LastErrorIn(sift.Where(log.Tail, aboutStuck)); found {
			return last.Evidence, true
		}
	}
	return bundle.Evidence{}, false
}
