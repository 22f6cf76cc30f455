package update

import (
	"strconv"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

type poolFields struct {
	Spec struct {
		Paused        bool
		Configuration struct{ Name string }
	}
	Status struct {
		MachineCount  int
		Configuration struct{ Name string }
	}
}

func poolPaused() finder.Finder {
	return finder.Finder{ID: "update/pool-paused", Captures: "pool nodes required held pending", Review: findPausedPools}
}

func findPausedPools(p *lint.Pass, complaints []finder.Match, report finder.Report) {
	complaintsOf := map[string][]finder.Match{}
	for _, m := range complaints {
		m.Severity, m.Captures["required"], m.Captures["held"] = lint.Error, "true", "true"
		complaintsOf[m.Captures["pool"]] = append(complaintsOf[m.Captures["pool"]], m)
	}
	for _, pool := range bundle.All[poolFields](p.Bundle, bundle.KindPool) {
		if !pool.Shows("spec.paused") {
			continue
		}
		if matches := pauseOf(p, pool); len(matches) > 0 {
			report(append(complaintsOf[pool.Name], matches...)...)
		}
		delete(complaintsOf, pool.Name)
	}
	for _, m := range complaints {
		report(complaintsOf[m.Captures["pool"]]...)
		delete(complaintsOf, m.Captures["pool"])
	}
}

func pauseOf(p *lint.Pass, pool bundle.Typed[poolFields]) []finder.Match {
	spec, status := pool.Fields.Spec, pool.Fields.Status
	pending := spec.Configuration.Name != status.Configuration.Name
	if !spec.Paused || status.MachineCount == 0 || !pending && p.Plan == nil {
		return nil
	}
	_, required := pool.Labels["operator.machineconfiguration.openshift.io/required-for-upgrade"]
	required = required || pool.Name == "master"
	held := required && pending && p.Change.Kind == bundle.Update
	m := about(pool.Object, pool.Cite("paused: true", "spec", "paused"), finder.Captures{
		"pool": pool.Name, "nodes": phrase.Count(status.MachineCount, "node"), "required": strconv.FormatBool(required), "held": strconv.FormatBool(held),
	})
	if pending {
		m.Captures["pending"] = ", and " + spec.Configuration.Name + " is waiting"
	}
	switch {
	case held, required && p.Plan != nil:
		m.Severity = lint.Error
	case p.Plan != nil:
		m.Severity = lint.Warning
	}
	return []finder.Match{m}
}
