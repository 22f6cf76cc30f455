package rules

import (
	"cmp"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// unitRule matches the units that systemd lists as failed.
type unitRule struct {
	Names  some[string] `yaml:"names"`
	common `yaml:",inline"`
}

func (u *unitRule) validate(field string) ([]string, *mistake) {
	if len(u.Names) == 0 {
		return nil, wrong(field+"names", "missing")
	}
	return nil, validateGlobs(field+"names", u.Names)
}

func (u *unitRule) declare(check *lint.Check) {
	check.Needs = append(check.Needs, lint.NeedHost("list of failed units", func(h *bundle.Host) bool { return h.FailedUnits != nil }))
}

func (u *unitRule) find(p *lint.Pass, keep func(*match) bool) ([]*match, error) {
	var matches []*match
	for _, host := range p.Hosts {
		for _, unit := range cmp.Or(host.FailedUnits, &bundle.Units{}).List {
			if !fits(u.Names, unit.Name) {
				continue
			}
			m := matchOf(p.Bundle, &bundle.Signal{Origin: bundle.Origin{Medium: bundle.InJournal, Host: host, Unit: unit.Name}, Count: 1})
			m.Last, m.standing = unit.Evidence, bundle.Lasting
			if last, found := p.LastError(m.Origin); found {
				m.text, m.First, m.Last, m.proof = last.Text, last.Evidence, last.Evidence, []bundle.Evidence{unit.Evidence}
			}
			if u.Lasting != nil {
				m.standing = p.JudgeState(host, m.Last.Time, u.patience())
			}
			matches = append(matches, m)
		}
	}
	return sift.Where(matches, keep), nil
}
