package node

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

func unitFailed() *lint.Check {
	exits := &bundle.Pattern{
		Literals: []string{".service: Failed with result"},
		Regexp:   `(?P<unit>[\w@.-]+)\.service: Failed with result`,
		In:       []bundle.Medium{bundle.InJournal, bundle.InSerialLog, bundle.InOtherLog},
	}
	return &lint.Check{
		ID:    "node/unit-failed",
		Title: "A systemd unit has failed or keeps restarting",
		Doc: "A unit is in a host's list of failed units, or its journal ends in a failure or shows it failing again and again. " +
			"The finding quotes its last error. It is an error for a unit that a node or a bootstrap needs. " +
			"Any other is a warning, and only noted if its node is ready or its host is the bootstrap host.",
		Layer:   lint.LayerNode,
		General: true,
		Needs: []lint.Input{
			lint.NeedHost("list of failed units", func(h *bundle.Host) bool { return h.FailedUnits != nil }),
			lint.NeedLog("journals", func(log *bundle.Log) bool { return log.Medium == bundle.InJournal }),
		},
		Patterns: []*bundle.Pattern{exits},
		Run: func(p *lint.Pass) error {
			var failures []failure
			for _, host := range p.Hosts {
				failures = append(failures, failuresOn(p.Bundle, host, p.Signals(exits))...)
			}
			for _, group := range sift.Group(failures, failure.reason) {
				p.Report(failureFinding(group))
			}
			return nil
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

func (f failure) addNeeds(finding *lint.Finding) {
	finding.Fails(lint.Unit(f.host.Name, f.unit), f.last.Text)
	// bootkube waits for the host's pods, which run without it.
	if f.severity() == lint.Error && f.unit != "bootkube" {
		finding.Stops(lint.Host(f.host.Name))
	}
	if f.unit == "kubelet" && (f.last.Text == "" || sift.ContainsAny(f.last.Text, "crio", "runtime")) {
		finding.Awaits(lint.Unit(f.host.Name, "crio"))
	}
}

func failureFinding(group []failure) lint.Finding {
	first := group[0]
	f := lint.Finding{Severity: first.severity()}
	var hosts []*bundle.Host
	for _, failed := range group {
		hosts, f.Evidence = append(hosts, failed.host), append(f.Evidence, failed.last.Evidence, failed.evidence)
		f.Subjects = append(f.Subjects, lint.Host(failed.host.Name), lint.Unit(failed.host.Name, failed.unit))
		failed.addNeeds(&f)
		if s := failed.exits; s != nil {
			f.Periods = append(f.Periods, lint.Period{Subject: lint.Host(failed.host.Name), From: s.First.Time, To: s.Last.Time})
		}
	}
	times, why := "", lint.CauseUnknown+", since the bundle has no error from it"
	if first.exits != nil && first.exits.Count > 1 {
		times = fmt.Sprintf(" %d times", first.exits.Count)
	}
	if first.last.Text != "" {
		why = errtext.Clue(first.last.Text)
	}
	f.Summary = fmt.Sprintf("unit %s has failed%s on %s: %s", first.unit, times, phrase.Hosts(hosts), why)
	f.Steps = []lint.Step{
		{Text: "Read its journal.", Command: lint.OnHost(first.host, lint.Shell("sudo journalctl -b -u %s -n 100", first.unit))},
		{
			Text:    "Fix what it reports and start the unit again, then confirm that it stays up.",
			Command: lint.OnHost(first.host, lint.Shell("systemctl status %s", first.unit)),
		},
	}
	return f
}
