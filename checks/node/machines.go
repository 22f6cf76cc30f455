package node

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/checks/internal/lastword"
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
		if status.Phase == "Running" {
			continue
		}
		message := status.ErrorMessage
		for _, c := range status.ProviderStatus.Conditions {
			if c.Status == "False" || strings.HasSuffix(c.Reason, "Failed") {
				message = cmp.Or(message, c.Message)
			}
		}
		if message != "" {
			return machine.Cite(message), true
		}
		// One that is Provisioned has its instance, whatever went wrong before.
		if status.Phase != "Provisioned" {
			stuck = append(stuck, machine.Name)
		}
	}
	for _, e := range b.Events() {
		if e.Reason == "FailedCreate" && slices.Contains(stuck, e.About.Name) {
			return e.Evidence(), true
		}
	}
	if !b.Listed(bundle.KindMachine) {
		stuck = []string{"worker"}
	}
	for _, log := range b.Logs {
		if log.Container != "machine-controller" || log.Previous {
			continue
		}
		about := slices.DeleteFunc(slices.Clone(log.Tail), func(line bundle.Evidence) bool { return !sift.ContainsAny(line.Text, stuck...) })
		if word, found := lastword.Among(about); found {
			return word.Evidence, true
		}
	}
	return bundle.Evidence{}, false
}
