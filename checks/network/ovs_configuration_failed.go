package network

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/ongoing"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const ovsUnit = "ovs-configuration"

var (
	hostMedia = []bundle.Medium{bundle.InJournal, bundle.InSerialLog, bundle.InOtherLog}

	ovsExited = &bundle.Pattern{
		Literals: []string{"+ e=", "+ exit ", "configure-ovs exited with error", "ovs-configuration.service: ", "Failed to start Configures OVS"},
		Regexp:   `^\++ (?:e=|exit )[1-9]\d*$|^[^+]*(?P<named>configure-ovs exited with error|ovs-configuration.service: (?:Failed with result|Main process exited)|Failed to start Configures OVS)`,
		In:       hostMedia,
	}
	// A new run, in this boot or a later one, takes the place of the last.
	ovsRanAgain = &bundle.Pattern{
		Literals: []string{"+ e=0", "+ exit 0", "Configures OVS", "ovs-configuration.service: "},
		Regexp:   `^\++ (?:e=|exit )0$|(?P<named>(?:Starting|Started|Finished) .*Configures OVS|ovs-configuration.service: (?:Succeeded|Deactivated successfully))`,
		In:       hostMedia,
	}
	ovsComplaint = &bundle.Pattern{Literals: []string{"Error: ", "ERROR: ", "ovs-vsctl: "}, Key: complaintKey, In: hostMedia}
	bridgeAbsent = &bundle.Pattern{
		Literals: []string{"failed to get default gateway interface", "error looking up gw interface"},
		Regexp:   `(?P<what>failed to get default gateway interface|error looking up gw interface.*not found)`,
	}
)

// complaintKey leaves out trace lines, the exit notice, and the errors of probes that every good run makes.
func complaintKey(text string) (string, bool) {
	begins := func(prefix string) bool { return strings.HasPrefix(text, prefix) }
	holds := func(part string) bool { return strings.Contains(text, part) }
	return "", slices.ContainsFunc([]string{"Error: ", "ERROR: ", "ovs-vsctl: "}, begins) &&
		!slices.ContainsFunc([]string{"no such connection profile", "cannot delete unknown", "exited with error"}, holds)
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

// ofLastRun returns the script's signals that no later run in the same file has replaced.
func ofLastRun(b *bundle.Bundle, pattern *bundle.Pattern) []*bundle.Signal {
	return slices.DeleteFunc(slices.Clone(b.Signals(pattern)), func(s *bundle.Signal) bool {
		return !fromOVSScript(s) || s.Log.Previous || slices.ContainsFunc(b.Signals(ovsRanAgain), func(again *bundle.Signal) bool {
			return fromOVSScript(again) && again.Host == s.Host && again.Last.Path == s.Last.Path && again.Last.Line > s.Last.Line
		})
	})
}

func runOVSConfiguration(pass *lint.Pass) error {
	f := lint.Finding{Severity: lint.Warning, Confidence: lint.Likely}
	var hosts []*bundle.Host
	var reason string
	exits, complaints := ofLastRun(pass.Bundle, ovsExited), ofLastRun(pass.Bundle, ovsComplaint)
	for _, host := range pass.Hosts {
		proof := ovsFailure(host, exits)
		i := slices.IndexFunc(complaints, func(s *bundle.Signal) bool { return s.Host == host })
		if len(proof) == 0 && (i < 0 || complaints[i].State != bundle.Failing || complaints[i].LinesAfter > 2) {
			continue
		}
		if i >= 0 {
			f.Observe(complaints[i])
			reason = cmp.Or(reason, complaints[i].Last.Text)
		}
		if len(proof) > 0 {
			f.Confidence = lint.Confirmed
		}
		if host.Node == nil || !host.Node.Ready() {
			f.Severity = lint.Error
		}
		if f.Stops(lint.Unit(host.Name, ovsUnit)); !isReady(host) {
			f.Stops(lint.Host(host.Name))
			breakPodNetwork(&f, host)
		}
		hosts, f.Evidence = append(hosts, host), append(f.Evidence, proof...)
		f.Subjects = append(f.Subjects, lint.Host(host.Name), lint.Unit(host.Name, ovsUnit))
	}
	f.Summary = fmt.Sprintf("ovs-configuration could not build the br-ex bridge on %s", phrase.Hosts(hosts))
	if reason != "" {
		f.Summary += ": " + errtext.Quote(reason)
	}
	for _, s := range ongoing.Signals(pass.Bundle, bridgeAbsent, 5*time.Minute) {
		if len(hosts) == 0 {
			f.Summary = fmt.Sprintf("%s finds no br-ex bridge with a default route, which ovs-configuration should have built: %s", ongoing.Source(s), errtext.Quote(s.Capture("what")))
		}
		f.Explains(s)
		breakPodNetwork(&f, s.Host)
		hosts, f.Severity = append(hosts, s.Host), lint.Error
	}
	if len(hosts) == 0 {
		return nil
	}
	f.Steps = []lint.Step{
		{Text: "Read the script's errors; use the console if the node is off the network.", Command: lint.OnHost(hosts[0], "sudo journalctl -b -u ovs-configuration -g ^Error --case-sensitive=no")},
		{Text: "Move stale br-ex and ovs-* profiles out of /etc/NetworkManager/system-connections, make sure that the uplink gets a default route, and reboot.",
			Command: lint.OnHost(hosts[0], "sudo nmcli -f NAME,TYPE,DEVICE,FILENAME connection")},
		{Text: "Confirm that br-ex has the node's address.", Command: lint.OnHost(hosts[0], "ip addr show br-ex")},
	}
	pass.Report(f)
	return nil
}

// ovsFailure returns what shows that the unit failed on a host. It runs once at boot, so its failure does not age.
func ovsFailure(host *bundle.Host, exits []*bundle.Signal) []bundle.Evidence {
	var proof []bundle.Evidence
	for _, s := range exits {
		if s.Host == host && (s.State != bundle.History || s.Log.Writer == bundle.Unhealthy || s.Log.Writer == bundle.HealthUnknown) {
			proof = append(proof, s.Last)
		}
	}
	if host.FailedUnits != nil {
		for _, unit := range host.FailedUnits.List {
			if unit.Name == ovsUnit {
				proof = append(proof, unit.Evidence)
			}
		}
	}
	return proof
}
