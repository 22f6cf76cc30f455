package network

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const ovsUnit = "ovs-configuration"

var (
	hostMedia = []bundle.Medium{bundle.InJournal, bundle.InSerialLog, bundle.InOtherLog}

	ovsExited = &bundle.Pattern{
		Literals: []string{"+ e=", "+ exit ", "configure-ovs exited with error", "ovs-configuration.service: ", "Failed to start Configures OVS"},
		Regexp: `^\++ (?:e=|exit )[1-9]\d*$|^[^+]*(?P<named>configure-ovs exited with error|` +
			`ovs-configuration.service: (?:Failed with result|Main process exited)|Failed to start Configures OVS)`,
		In: hostMedia,
	}
	// A new run, in this boot or a later one, takes the place of the last.
	ovsRanAgain = &bundle.Pattern{
		Literals: []string{"+ e=0", "+ exit 0", "Configures OVS", "ovs-configuration.service: "},
		Regexp: `^\++ (?:e=|exit )0$|(?P<named>(?:Starting|Started|Finished) .*Configures OVS|` +
			`ovs-configuration.service: (?:Succeeded|Deactivated successfully))`,
		In: hostMedia,
	}
	ovsComplaint = &bundle.Pattern{Literals: []string{"Error: ", "ERROR: ", "ovs-vsctl: "}, Key: complaintKey, In: hostMedia}
	bridgeAbsent = &bundle.Pattern{
		Literals: []string{"failed to get default gateway interface", "error looking up gw interface"},
		Regexp:   `(?P<what>failed to get default gateway interface|error looking up gw interface.*not found)`,
	}
)

// complaintKey leaves out trace lines, the exit notice, and the errors of probes that every good run makes.
func complaintKey(text string) (string, bool) {
	first, _, _ := strings.Cut(text, " ")
	isError := first == "Error:" || first == "ERROR:" || first == "ovs-vsctl:"
	return "", isError && !sift.ContainsAny(text, "no such connection profile", "cannot delete unknown", "exited with error")
}

func ovsConfigurationFailed() *lint.Check {
	return &lint.Check{
		ID:    "network/ovs-configuration-failed",
		Title: "A node could not build its br-ex bridge",
		Doc: "Reports a last run of configure-ovs.sh that ended in failure, with its last error, and ovnkube not finding the bridge. " +
			"It passes over shell traces, the errors of probes in a good run, and runs that a later one replaced.",
		Layer: lint.LayerRouting,
		Needs: []lint.Input{
			lint.NeedJournal(ovsUnit, "configure-ovs.sh"), needPluginLogs(),
			lint.NeedHost("list of failed units", func(h *bundle.Host) bool { return h.FailedUnits != nil }),
		},
		Patterns: []*bundle.Pattern{ovsExited, ovsRanAgain, ovsComplaint, bridgeAbsent},
		Run:      runOVSConfiguration,
	}
}

func fromOVSScript(s *bundle.Signal) bool {
	return s.Unit == ovsUnit || strings.HasPrefix(s.Unit, "configure-ovs") || s.Capture("named") != ""
}

// ofLastRun returns the script's signals on a host that no later run in the same file has replaced.
func ofLastRun(b *bundle.Bundle, host *bundle.Host, pattern *bundle.Pattern) []*bundle.Signal {
	ofScript := func(s *bundle.Signal) bool { return s.Host == host && fromOVSScript(s) && !s.Log.Previous }
	reruns := sift.Where(b.Signals(ovsRanAgain), ofScript)
	return sift.Where(b.Signals(pattern), func(s *bundle.Signal) bool {
		return ofScript(s) && !slices.ContainsFunc(reruns, func(again *bundle.Signal) bool {
			return again.Last.Path == s.Last.Path && again.Last.Line > s.Last.Line
		})
	})
}

// ovsRun is a host's last run of the script, which failed.
type ovsRun struct {
	host *bundle.Host
	// exit is empty where the log only breaks off at an error.
	exit      []bundle.Evidence
	complaint bundle.Evidence
}

// ovsFault is a kind of failed run. The last takes the rest.
type ovsFault struct {
	variant string
	words   []string
	fix     lint.Step
}

var ovsFaults = []ovsFault{
	{"no-gateway", []string{"default gateway"}, lint.Step{
		Text: "Give the uplink a default route, by DHCP or in its NetworkManager profile, and reboot.", Command: "ip route show default"}},
	{"link-down", []string{"Cannot bring up connection", "activation failed"}, lint.Step{
		Text:    "See why NetworkManager could not activate it, such as no carrier or no DHCP lease for br-ex. Mend that, and reboot.",
		Command: "sudo journalctl -b -u NetworkManager -p warning"}},
	{"stale-profile", []string{"failed to modify connection", "already exists"}, lint.Step{
		Text:    "Move stale br-ex and ovs-* profiles out of /etc/NetworkManager/system-connections, and reboot.",
		Command: "sudo nmcli -f NAME,TYPE,DEVICE,FILENAME connection"}},
	{"other", []string{""}, lint.Step{Text: "See what the script had to work with.", Command: "sudo nmcli device && ip route"}},
}

func (r ovsRun) fault() int {
	return slices.IndexFunc(ovsFaults, func(f ovsFault) bool { return sift.ContainsAny(r.complaint.Text, f.words...) })
}

func runOVSConfiguration(pass *lint.Pass) error {
	var runs []ovsRun
	for _, host := range pass.Hosts {
		if run, failed := lastOVSRun(pass.Bundle, host); failed {
			runs = append(runs, run)
		}
	}
	absent := pass.Ongoing(bridgeAbsent, refusal)
	for _, group := range sift.Group(runs, ovsRun.fault) {
		f := ovsFinding(group)
		absent = slices.DeleteFunc(absent, func(s *bundle.Signal) bool {
			follows := s.Host == nil || slices.ContainsFunc(group, func(run ovsRun) bool { return run.host == s.Host })
			if follows {
				addAbsentBridge(&f, s)
			}
			return follows
		})
		pass.Report(f)
	}
	if len(absent) > 0 {
		f := lint.Finding{Variant: "no-bridge", Confidence: lint.Likely, Steps: ovsSteps(absent[0].Host, ovsFaults[len(ovsFaults)-1].fix)}
		f.Summary = lint.Who(absent...) + " finds no br-ex bridge with a default route, which ovs-configuration should have built: " +
			errtext.Quote(absent[0].Capture("what"))
		for _, s := range absent {
			addAbsentBridge(&f, s)
		}
		pass.Report(f)
	}
	return nil
}

func addAbsentBridge(f *lint.Finding, s *bundle.Signal) {
	f.Severity = lint.Error
	f.Explains(s)
	breakPodNetwork(f, s.Host)
}

// lastOVSRun does not ask how long ago the unit failed, since it runs once at boot.
func lastOVSRun(b *bundle.Bundle, host *bundle.Host) (run ovsRun, failed bool) {
	run.host = host
	for _, s := range ofLastRun(b, host, ovsExited) {
		if gotOver := s.Log.Writer == bundle.Healthy || s.Log.Writer == bundle.Gone; !gotOver || s.State != bundle.History {
			run.exit = append(run.exit, s.Last)
		}
	}
	for _, unit := range cmp.Or(host.FailedUnits, &bundle.Units{}).List {
		if unit.Name == ovsUnit {
			run.exit = append(run.exit, unit.Evidence)
		}
	}
	if complaints := ofLastRun(b, host, ovsComplaint); len(complaints) > 0 {
		s := complaints[0]
		run.complaint, failed = s.Last, s.State == bundle.Failing && s.LinesAfter <= 2
	}
	return run, failed || len(run.exit) > 0
}

func ovsFinding(runs []ovsRun) lint.Finding {
	fault := ovsFaults[runs[0].fault()]
	f := lint.Finding{Variant: fault.variant, Severity: lint.Warning, Confidence: lint.Likely, Steps: ovsSteps(runs[0].host, fault.fix)}
	var hosts []*bundle.Host
	for _, run := range runs {
		host, unit := lint.Host(run.host.Name), lint.Unit(run.host.Name, ovsUnit)
		hosts, f.Subjects, f.Evidence = append(hosts, run.host), append(f.Subjects, host, unit), append(append(f.Evidence, run.complaint), run.exit...)
		f.Periods = append(f.Periods, lint.Period{Subject: host, From: run.complaint.Time, To: run.complaint.Time})
		if len(run.exit) > 0 {
			f.Confidence = lint.Confirmed
		}
		if f.Stops(unit); !isReady(run.host) {
			f.Severity = lint.Error
			f.Stops(host)
			breakPodNetwork(&f, run.host)
		}
	}
	f.Summary = "ovs-configuration could not build the br-ex bridge on " + phrase.Hosts(hosts)
	if reason := runs[0].complaint.Text; reason != "" {
		f.Summary += ": " + errtext.Quote(reason)
	}
	return f
}

func ovsSteps(host *bundle.Host, fix lint.Step) []lint.Step {
	return []lint.Step{
		{Text: "Read the script's errors; use the console if the node is off the network.",
			Command: lint.OnHost(host, "sudo journalctl -b -u ovs-configuration -g ^Error --case-sensitive=no")},
		{Text: fix.Text, Command: lint.OnHost(host, fix.Command)},
		{Text: "Confirm that br-ex has the node's address.", Command: lint.OnHost(host, "ip addr show br-ex")},
	}
}
