package bootstrap

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// stepPatience is far more than any one step takes on a healthy host.
const stepPatience = 10 * time.Minute

var unregistered = &bundle.Pattern{In: []bundle.Medium{bundle.InJournal}, Literals: []string{
	"Unable to register node", "Attempting to register node", "Error getting node", `User "system:anonymous" cannot`, `User \"system:anonymous\" cannot`,
}}

func hostStalled() *lint.Check {
	return &lint.Check{
		ID:    "bootstrap/host-stalled",
		Title: "A master stopped on its way into the cluster",
		Doc: "Follows each host of an unfinished install through Ignition, the OS image, the reboot, the kubelet, its CSR and Ready, " +
			"and reports the masters that have not registered, with their last words. The report lists how far every host got. " +
			"A step that began minutes ago is passed over unless the bootstrap has given up.",
		Layer:    lint.LayerBootstrap,
		General:  true,
		Needs:    append(needServices(), lint.NeedHost("hosts' logs", func(h *bundle.Host) bool { return len(h.Logs) > 0 })),
		Patterns: []*bundle.Pattern{bootstrapStep, serviceExit, fetch, nodeStep, unregistered},
		Run:      runHostStalled,
	}
}

func runHostStalled(p *lint.Pass) error {
	in := readInstall(p.Bundle)
	var journeys []journey
	for _, host := range p.Hosts {
		j := readJourney(p.Bundle, host)
		// Of the hosts that are no masters, only those that wait are of interest, and a bootstrap host only until its services run.
		waits := host.Node == nil && j.waiting != nil
		if host.Role == bundle.Bootstrap {
			waits = waits && !in.known && j.fetch != nil
		}
		if host.Role == bundle.Master || waits {
			journeys = append(journeys, j)
		}
	}
	if !slices.ContainsFunc(journeys, func(j journey) bool { return j.reached != unseen }) {
		p.NotChecked("the bundle has no logs of the masters")
	}
	stalled := sift.Where(journeys, func(j journey) bool { return j.stalled(p.Bundle, in) })
	for _, same := range sift.Group(stalled, func(j journey) int { return j.reached }) {
		p.Report(stalledFinding(p.Bundle, same))
	}
	gaveUp := in.stop.failed() || in.stop == nil && in.unfinished(p.Bundle)
	if len(stalled) == 0 && !gaveUp {
		return nil
	}
	if in.known {
		progress := lint.HostProgress{Host: bootstrapHost(p.Bundle).Name, Role: bundle.Bootstrap, Reached: bootstrapMilestones[in.reached].name}
		if in.stop != nil {
			progress.Next = bootstrapMilestones[in.reached+1].name
		}
		p.Progress(progress)
	}
	for _, j := range journeys {
		p.Progress(j.progress(slices.Contains(stalled, j)))
	}
	return nil
}

// unfinished knows that the installer gathers only when it has given up.
func (in install) unfinished(b *bundle.Bundle) bool {
	return in.stop != nil || in.reached < complete && b.Kind == "log-bundle"
}

func (j journey) stalled(b *bundle.Bundle, in install) bool {
	log := j.waiting
	switch {
	case log == nil, j.fetch != nil && awaitsControlPlane(j.fetch):
		return false
	case j.reached == kubeletStarted:
		// In a cluster that has run, a kubelet without a Node only means that the API was down.
		trying := slices.ContainsFunc(b.Signals(unregistered), func(s *bundle.Signal) bool { return s.Host == j.host && s.State != bundle.History })
		noneJoined := b.Listed(bundle.KindNode) && len(b.Nodes()) == 0
		if !in.unfinished(b) || !trying && !noneJoined {
			return false
		}
	case j.reached != booted && log.Writer != bundle.Unhealthy:
		if hasRun := in.reached == complete || b.Kind == "must-gather"; hasRun && !in.unfinished(b) {
			return false
		}
	}
	if j.fetch != nil && retried(b, j.fetch, stepPatience/2) {
		return true
	}
	overdue := log.Start.IsZero() || log.Now.Sub(log.Start) >= stepPatience
	return overdue || in.stop.failed() || log.Writer == bundle.Unhealthy
}

// lastWords returns the error of the step that the host is in, which may be empty, and its evidence.
func (j journey) lastWords() (string, bundle.Evidence) {
	if j.reached == booted {
		return j.fetch.Last.Text, j.fetch.Last
	}
	if last, found := unusualError(j.waiting.Tail); found {
		return last.Text, last.Evidence
	}
	return "", j.waiting.Tail[len(j.waiting.Tail)-1]
}

func stalledFinding(b *bundle.Bundle, journeys []journey) lint.Finding {
	var f lint.Finding
	var hosts []*bundle.Host
	var cause string
	for _, j := range journeys {
		host, unit := lint.Host(j.host.Name), lint.Unit(j.host.Name, cmp.Or(j.waiting.Unit, "ignition"))
		text, evidence := j.lastWords()
		hosts, cause = append(hosts, j.host), cmp.Or(cause, text)
		f.Subjects, f.Evidence, f.Lacks = append(f.Subjects, host, unit), append(f.Evidence, evidence), append(f.Lacks, j.needs()...)
		f.Fails(unit, text)
		f.Stops(host)
		f.Awaits(host, lint.Host(bootstrapHost(b).Name))
	}
	variant, where, verify := journeys[0].step()
	f.Variant, f.Summary = variant, fmt.Sprintf("%s never joined and stopped %s", phrase.Hosts(hosts), where)
	if cause != "" {
		f.Summary += ": " + errtext.Clue(cause)
	} else {
		f.Summary, f.Confidence = f.Summary+", with no error; "+lint.CauseUnknown, lint.Likely
	}
	fix := "Repair what holds that step up: the host keeps trying."
	if j := journeys[0]; j.reached == booted && final(j.fetch) {
		fix = "Repair what it names, and install the host again: Ignition does not try twice."
	}
	f.Steps = []lint.Step{verify, {Text: fix}, {Text: "Confirm that the host joins.", Command: "oc get csr,nodes"}}
	return f
}

func (j journey) step() (variant, where string, verify lint.Step) {
	firstBoot := lint.Step{
		Text: "See where the first boot stands.", Command: lint.OnHost(j.host, "rpm-ostree status; sudo journalctl -u machine-config-daemon-firstboot -n 50"),
	}
	switch {
	case j.reached == booted && j.fetch.Key == aborted:
		return "ignition", "in Ignition", lint.Step{
			Text: "In the emergency shell on its console, read what Ignition could not do.", Command: "journalctl -t ignition -n 50",
		}
	case j.reached == booted:
		return "no-config", "in Ignition, without a config", lint.Step{
			Text:    "From another machine on the host's network, see whether the config is served.",
			Command: lint.Shell("curl -kI --max-time 10 %s", cmp.Or(askedFor(j.fetch), "CONFIG_URL")),
		}
	case j.reached == kubeletStarted:
		return "unregistered", "after starting the kubelet, before its node was registered", lint.Step{
			Text: "See whether the kubelet reaches the API and has its certificate.", Command: lint.OnHost(j.host, "sudo journalctl -b -u kubelet -n 50"),
		}
	case j.reached == osPulled:
		return "no-reboot", "before the reboot into the new OS image", firstBoot
	}
	return "os-image", "while pulling the OS image", firstBoot
}
