package lint

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Input is something that a check needs.
type Input struct {
	// Name completes "the bundle has no ...".
	Name    string
	Present func(*bundle.Bundle) bool
}

// NeedObjects asks for objects of a kind, or an empty list of them.
func NeedObjects(kind bundle.Kind) Input {
	return Input{kind.Name + " objects", func(b *bundle.Bundle) bool { return b.Listed(kind) }}
}

// NeedLog asks for a log that is not empty and that satisfies test.
func NeedLog(name string, test func(*bundle.Log) bool) Input {
	return Input{name, func(b *bundle.Bundle) bool {
		return slices.ContainsFunc(b.Logs, func(log *bundle.Log) bool { return log.Lines > 0 && test(log) })
	}}
}

// NeedAnyLog asks for any log that is not empty.
func NeedAnyLog() Input {
	return NeedLog("logs", func(*bundle.Log) bool { return true })
}

// NeedJournal asks for the journal of one of the units.
func NeedJournal(units ...string) Input {
	return NeedLog(strings.Join(units, " or ")+" journal", func(log *bundle.Log) bool { return slices.Contains(units, log.Unit) })
}

// NeedHost asks for a host that satisfies test.
func NeedHost(name string, test func(*bundle.Host) bool) Input {
	return Input{name, func(b *bundle.Bundle) bool { return slices.ContainsFunc(b.Hosts, test) }}
}

// missing returns why a check cannot run, or "".
func missing(check *Check, b *bundle.Bundle) string {
	if len(check.Needs) == 0 || slices.ContainsFunc(check.Needs, func(need Input) bool { return need.Present(b) }) {
		return ""
	}
	var names []string
	for _, need := range distinct(check.Needs, func(need Input) string { return need.Name }) {
		names = append(names, need.Name)
	}
	if last := len(names) - 1; last > 0 {
		return phrase.Lacks + strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return phrase.Lacks + names[0]
}

// hasSignals reports whether any of a check's patterns matched. The check then
// runs without what it needs, since an error counts wherever it turns up.
func hasSignals(check *Check, b *bundle.Bundle) bool {
	return slices.ContainsFunc(check.Patterns, func(p *bundle.Pattern) bool { return len(b.Signals(p)) > 0 })
}

// tooThin says why a check that found nothing has shown nothing, or "": all that it had was tables without the objects' status.
func tooThin(check *Check, b *bundle.Bundle) (reason string) {
	thin := b.WithoutStatus()
	if len(thin) == 0 {
		return ""
	}
	for _, need := range check.Needs {
		i := slices.IndexFunc(thin, func(kind bundle.Kind) bool { return NeedObjects(kind).Name == need.Name })
		if i >= 0 {
			reason = "a table does not show the status of " + need.Name
		} else if need.Present(b) {
			return ""
		}
	}
	return reason
}
