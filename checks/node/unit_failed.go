package node

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func unitFailed() finder.Finder {
	exits := &bundle.Pattern{
		Literals: []string{".service: Failed with result"},
		Regexp:   `(?P<unit>[\w@.-]+)\.service: Failed with result`,
		In:       []bundle.Medium{bundle.InJournal, bundle.InSerialLog, bundle.InOtherLog},
	}
	return finder.Finder{
		ID: "node/unit-failed",
		Needs: []lint.Input{
			lint.NeedHost("list of failed units", func(h *bundle.Host) bool { return h.FailedUnits != nil }),
			lint.NeedLog("journals", func(log *bundle.Log) bool { return log.Medium == bundle.InJournal }),
		},
		Patterns: []*bundle.Pattern{exits},
		Captures: "node severity failed",
		Find: func(p *lint.Pass, report finder.Report) {
			var failures []failure
			for _, host := range p.Hosts {
				failures = append(failures, failuresOn(p.Bundle, host, p.Signals(exits))...)
			}
			for _, group := range sift.Group(failures, failure.reason) {
				report(finder.Each(group, failure.match)...)
			}
		},
	}
}

// failure is a unit that is down on one host.
type failure struct {
	host     *bundle.Host
	unit     string
	evidence bundle.Evidence
	// exits is nil when no journal shows the failure.
	exits *bundle.Signal
	last  bundle.ErrorText
}

func failuresOn(b *bundle.Bundle, host *bundle.Host, exits []*bundle.Signal) []failure {
	var failures []failure
	for _, unit := range cmp.Or(host.FailedUnits, &bundle.Units{}).List {
		failures = append(failures, failure{host: host, unit: unit.Name, evidence: unit.Evidence})
	}
	for _, s := range sift.Where(exits, func(s *bundle.Signal) bool { return s.Host == host }) {
		unit := s.Capture("unit")
		if i := slices.IndexFunc(failures, func(f failure) bool { return f.unit == unit }); i >= 0 {
			failures[i].exits = s
		} else if s.Unit == unit && staysDown(b, s) {
			failures = append(failures, failure{host: host, unit: unit, evidence: s.Last, exits: s})
		}
	}
	for i := range failures {
		failures[i].last, _ = b.LastError(bundle.Origin{Host: host, Unit: failures[i].unit})
	}
	return failures
}

// staysDown reports whether a failure is the last that is known of a unit, or one of a series that goes on.
func staysDown(b *bundle.Bundle, s *bundle.Signal) bool {
	const series = 3
	ended := s.State == bundle.Failing && s.Log.Writer == bundle.Unhealthy
	if s.Count < series {
		// In a whole journal, a unit's next start is logged under no unit, so only the host's own list could confirm it.
		uncontested := ended && s.Host.FailedUnits == nil
		return uncontested && essential(s.Unit) && !endedByReboot(s)
	}
	span, known := s.Span()
	// A run that has outlasted the usual one by far has got past the fault.
	dueAgain := known && s.Log.Now.Sub(s.Last.Time) <= 2*span/series
	return ended || dueAgain && b.Judge(s, bundle.Persistence{For: readyPatience}).Counts()
}

// endedByReboot is true for the first boot's units, which reboot the host and are killed as it goes down.
func endedByReboot(s *bundle.Signal) bool {
	return strings.Contains(s.Last.Text, "'signal'") && strings.HasPrefix(s.Log.Unit, "machine-config-daemon")
}

// essential reports whether a node or a bootstrap cannot do without the unit.
func essential(unit string) bool {
	inFamily := func(prefix string) bool { return strings.HasPrefix(unit, prefix) }
	return slices.ContainsFunc([]string{"machine-config-daemon", "ignition-", "coreos-installer"}, inFamily) || slices.Contains([]string{
		"kubelet", "crio", "crio-wipe", "kubelet-dependencies", "on-prem-resolv-prepender", "containerd", "docker",
		"NetworkManager", "openvswitch", "ovs-vswitchd", "ovsdb-server", "ovs-configuration",
		"nodeip-configuration", "kubelet-auto-node-size", "rpm-ostreed", "ostree-finalize-staged", "pivot", hostnameUnit,
		"bootkube", "release-image", "release-image-pivot", "node-image-pull", "crio-configure", "install-to-disk", "ironic",
	}, unit)
}

func (f failure) severity() lint.Severity {
	ready := isReady(f.host)
	switch {
	// A node's object goes on saying Ready for a while after these have died.
	case f.unit == "kubelet", f.unit == "crio", essential(f.unit) && !ready:
		return lint.Error
	case ready, f.host.Role == bundle.Bootstrap:
		return lint.Info
	}
	return lint.Warning
}

// reason is equal for failures that are one fault.
func (f failure) reason() string {
	return fmt.Sprint(f.unit, " ", f.severity(), " ", errtext.Fingerprint(f.last.Text))
}

func (f failure) match() finder.Match {
	m := finder.Match{
		Signal: finder.Times(bundle.Origin{Host: f.host, Unit: f.unit}, f.exits), Text: f.last.Text,
		Standing: bundle.Lasting, Severity: f.severity(), Evidence: []bundle.Evidence{f.last.Evidence, f.evidence},
		Captures: finder.Captures{"node": f.host.Name, "severity": string(f.severity()), "failed": "failed"},
	}
	if m.Signal.Count > 1 {
		m.Captures["failed"] = fmt.Sprintf("failed %d times", m.Signal.Count)
	}
	return m
}
