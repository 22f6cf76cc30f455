package machine

import (
	"cmp"
	"time"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const deletionPatience = 30 * time.Minute

func deletionStuck() finder.Finder {
	return finder.Finder{
		ID:       "machine/deletion-stuck",
		Needs:    needMachines(),
		Captures: machineCaptures + "held",
		Find: func(p *lint.Pass, report finder.Report) {
			stuck := machinesWhere(p.Bundle, func(m machine) bool {
				return !m.Deleted.IsZero() && p.JudgeState(nil, m.Deleted, deletionPatience).Counts()
			})
			reportBy(report, finder.Each(stuck, func(m machine) finder.Match {
				held, said := m.heldBy(p.Bundle)
				match := m.match(p.Bundle, m.Deleted, said)
				match.Captures["held"], match.Standing = held, p.JudgeState(nil, m.Deleted, deletionPatience)
				return match
			}), "held", "master")
		},
	}
}

// heldBy returns the step at which the deletion stands: the type of a condition, "provider", or "".
func (m machine) heldBy(b *bundle.Bundle) (string, bundle.Evidence) {
	for _, step := range []string{"Drainable", "Drained", "Terminable"} {
		if c := m.Condition(step); c.Status == "False" {
			return step, m.Cite(cmp.Or(c.Message, c.Reason))
		}
	}
	if said, found := m.warning(b, "FailedDelete"); found {
		return "provider", said
	}
	if said, found := m.warning(b, "DrainFailed", "DrainRequeued"); found && m.Condition("Drained").Status != "True" {
		return "Drained", said
	}
	return "", m.Cite("deletionTimestamp: "+m.Deleted.UTC().Format(time.RFC3339), "deletionTimestamp")
}
