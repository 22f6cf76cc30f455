package machine

import (
	"cmp"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func instanceMissing() finder.Finder {
	return finder.Finder{
		ID:       "machine/instance-missing",
		Needs:    needMachines(),
		Captures: machineCaptures + "alive",
		Find: func(p *lint.Pass, report finder.Report) {
			lost := machinesWhere(p.Bundle, func(m machine) bool { return m.Deleted.IsZero() && m.lostInstance() })
			reportBy(report, finder.Each(lost, func(m machine) finder.Match {
				exists := m.Condition("InstanceExists")
				match := m.match(p.Bundle, time.Time{}, m.Cite(cmp.Or(m.Fields.Status.ErrorMessage, exists.Message, exists.Reason)))
				// A controller that looks in the wrong place finds no instance either.
				if host := p.Host(m.Fields.Status.NodeRef.Name); host != nil && host.Node != nil && host.Node.Ready() {
					match.Captures["alive"] = "true"
				}
				return match
			}), "master", "alive")
		},
	}
}

func (m machine) lostInstance() bool {
	return strings.Contains(m.Fields.Status.ErrorMessage, "an't find created instance") || m.Condition("InstanceExists").Reason == "InstanceMissing"
}
