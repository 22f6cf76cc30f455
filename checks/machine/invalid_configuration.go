package machine

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// creationPatience lets the controller get over a provider's passing error.
const creationPatience = 10 * time.Minute

func invalidConfiguration() finder.Finder {
	return finder.Finder{
		ID:       "machine/invalid-configuration",
		Captures: machineCaptures + "differs peer",
		Review: func(p *lint.Pass, logged []finder.Match, report finder.Report) {
			var matches []finder.Match
			for _, m := range machinesWhere(p.Bundle, machine.uncreated) {
				if said, found := m.creationError(p.Bundle); found && !errtext.RefusesAccount(said.Text) {
					match := m.match(p.Bundle, m.Created, said)
					match.Captures["peer"], match.Captures["differs"] = m.nearestRunning(p.Bundle)
					matches = append(matches, match)
				}
			}
			if reportBy(report, matches, "set"); !p.Listed(bundle.KindMachine) {
				report(logged...)
			}
		},
	}
}

func (m machine) uncreated() bool {
	return m.Deleted.IsZero() && m.Fields.Status.NodeRef.Name == "" && !m.lostInstance() &&
		slices.Contains([]string{"", "Provisioning", "Failed"}, m.Fields.Status.Phase)
}

// creationError also looks for an error that the controller retries, which never reaches errorMessage.
func (m machine) creationError(b *bundle.Bundle) (bundle.Evidence, bool) {
	status := m.Fields.Status
	if status.ErrorMessage != "" {
		return m.Cite(status.ErrorMessage), true
	}
	if status.Phase != "Failed" && !b.JudgeState(nil, m.Created, creationPatience).Counts() {
		return bundle.Evidence{}, false
	}
	for _, c := range status.ProviderStatus.Conditions {
		if c.Message != "" && strings.HasSuffix(c.Reason, "Failed") {
			return m.Cite(c.Message), true
		}
	}
	return m.warning(b, "FailedCreate")
}

// nearestRunning returns the running machine of the same role whose providerSpec is most like this one's, and the fields in which they differ.
func (m machine) nearestRunning(b *bundle.Bundle) (name, fields string) {
	var fewest []string
	spec := m.Fields.Spec.ProviderSpec.Value
	for _, peer := range machinesWhere(b, func(peer machine) bool { return peer.Fields.Status.Phase == "Running" && peer.role() == m.role() }) {
		differing := slices.DeleteFunc(slices.Sorted(maps.Keys(spec)), func(field string) bool {
			return sameJSON(spec[field], peer.Fields.Spec.ProviderSpec.Value[field])
		})
		if name == "" || len(differing) < len(fewest) {
			name, fewest = peer.Name, differing
		}
	}
	return name, phrase.List(fewest)
}

func sameJSON(a, b json.RawMessage) bool {
	var x, y bytes.Buffer
	return json.Compact(&x, a) == nil && json.Compact(&y, b) == nil && bytes.Equal(x.Bytes(), y.Bytes())
}
