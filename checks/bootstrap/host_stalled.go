package bootstrap

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/lastword"
	"github.com/bundlelint/bundlelint/checks/internal/signs"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// stepPatience is far more than any one step takes on a healthy host.
const stepPatience = 10 * time.Minute

type stallPatterns struct {
	installPatterns
	milestones, unregistered *bundle.Pattern
}

func hostStalled(patterns installPatterns) *lint.Check {
	c := stallPatterns{patterns, journeyPattern(), &bundle.Pattern{
		Literals: []string{"Unable to register node", "Attempting to register node", "Error getting node", `User "system:anonymous" cannot`, `User \"system:anonymous\" cannot`},
		In:       []bundle.Medium{bundle.InJournal},
	}}
	return &lint.Check{
		ID:    "bootstrap/host-stalled",
		Title: "A master stopped on its way into the cluster",
		Doc: "Follows each host of an unfinished install through Ignition, the OS image, the reboot, the kubelet, its CSR and Ready, and reports the masters that have not " +
			"registered, with their last words. The report lists how far every host got. A step that began minutes ago is passed over unless the bootstrap has given up.",
		Layer:    lint.LayerBootstrap,
		General:  true,
		Needs:    append(needServices(), lint.NeedHost("hosts' logs", func(h *bundle.Host) bool { return len(h.Logs) > 0 })),
		Patterns: append(patterns.all(), c.milestones, c.unregistered),
		Run:      c.run,
	}
}

func (c stallPatterns) run(p *lint.Pass) error {
	in := readInstall(p.Bundle, c.installPatterns)
	// The installer gathers only when it has given up.
	installing := in.stop != nil || in.reached < complete && p.Kind == "log-bundle"
	var journeys, stalled []journey
	for _, host := range p.Hosts {
		j := readJourney(p.Bundle, host, c.milestones, c.fetch)
		if host.Role == bundle.Bootstrap && (in.known || j.fetch == nil) || host.Role != bundle.Master && (host.Node != nil || j.waiting == nil) {
			continue
		}
		if journeys = append(journeys, j); c.stalled(p, j, in, installing) {
			stalled = append(stalled, j)
		}
	}
	if !slices.ContainsFunc(journeys, func(j journey) bool { return j.reached != unseen }) {
		p.NotChecked("the bundle has no logs of the masters")
	}
	for milestone := range registered {
		reportStalled(p, slices.DeleteFunc(slices.Clone(stalled), func(j journey) bool { return j.reached != milestone }))
	}
	if len(stalled) == 0 && !in.stop.failed() && (!installing || in.stop != nil) {
		return nil
	}
	if in.known {
		progress := lint.HostProgress{Host: bootstrapHost(p.Bundle).Name, Role: bundle.Bootstrap, Reached: bootstrapMilestones()[in.reached]}
		if in.stop != nil {
			progress.Next = bootstrapMilestones()[in.reached+1]
		}
		p.Progress(progress)
	}
	for _, j := range journeys {
		p.Progress(j.progress(slices.Contains(stalled, j)))
	}
	return nil
}

func (c stallPatterns) stalled(p *lint.Pass, j journey, in install, installing bool) bool {
	switch {
	case j.waiting == nil, j.fetch != nil && awaitsControlPlane(j.fetch):
		return false
	case j.reached == kubeletStarted:
		// In a cluster that has run, a kubelet without a Node only means that the API was down.
		trying := slices.ContainsFunc(p.Signals(c.unregistered), func(s *bundle.Signal) bool { return s.Host == j.host && signs.Current(s) })
		if !installing || !trying && (!p.Listed(bundle.KindNode) || len(p.Nodes()) > 0) {
			return false
		}
	case j.reached != booted && !installing && j.waiting.Writer != bundle.Unhealthy && (in.reached == complete || p.Kind == "must-gather"):
		return false
	}
	log := j.waiting
	return in.stop.failed() || log.Writer == bundle.Unhealthy || log.Start.IsZero() || log.Now.Sub(log.Start) >= stepPatience ||
		j.fetch != nil && (final(j.fetch) || signs.Repeats(j.fetch, stepPatience/2))
}

func reportStalled(p *lint.Pass, journeys []journey) {
	if len(journeys) == 0 {
		return
	}
	var finding lint.Finding
	var hosts []*bundle.Host
	var cause string
	for _, j := range journeys {
		hosts, finding.Subjects = append(hosts, j.host), append(finding.Subjects, lint.Host(j.host.Name), lint.Unit(j.host.Name, cmp.Or(j.waiting.Unit, "ignition")))
		text := ""
		word, found := lastword.Among(slices.DeleteFunc(slices.Clone(j.waiting.Tail), routine))
		switch {
		case j.reached == booted:
			text, finding.Evidence = j.fetch.Last.Text, append(finding.Evidence, j.fetch.Last)
		case found && word.Level >= errtext.Suspect:
			text, finding.Evidence = word.Text, append(finding.Evidence, word.Evidence)
		default:
			finding.Evidence = append(finding.Evidence, j.waiting.Tail[len(j.waiting.Tail)-1])
		}
		cause = cmp.Or(cause, text)
		host := lint.Host(j.host.Name)
		finding.Fails(lint.Unit(j.host.Name, cmp.Or(j.waiting.Unit, "ignition")), text)
		finding.Stops(host)
		finding.Awaits(host, lint.Host(bootstrapHost(p.Bundle).Name))
		finding.Lacks = append(finding.Lacks, j.needs()...)
	}
	j := journeys[0]
	step, verify := stalledStep(j)
	finding.Summary = fmt.Sprintf("%s never joined and stopped %s", phrase.Hosts(hosts), step)
	if cause != "" {
		finding.Summary += ": " + quote(cause)
	} else {
		finding.Summary, finding.Confidence = finding.Summary+", with no error; the cause is not established", lint.Likely
	}
	finding.Steps = []lint.Step{verify, {Text: "Repair what holds that step up. After a failure of Ignition, install the host again; other steps are retried."}, {Text: "Confirm that it registers.", Command: "oc get csr,nodes"}}
	p.Report(finding)
}

func stalledStep(j journey) (string, lint.Step) {
	switch j.reached {
	case booted:
		if j.fetch.Key == aborted {
			return "in Ignition", lint.Step{Text: "In the emergency shell on its console, read what Ignition could not do.", Command: "journalctl -t ignition -n 50"}
		}
		return "in Ignition, without a config", lint.Step{
			Text:    "From a machine on the same network, see whether the config is served.",
			Command: lint.Shell("curl -kI --max-time 10 %s", cmp.Or(askedFor(j.fetch), "CONFIG_URL")),
		}
	case kubeletStarted:
		return "after starting the kubelet, before its node was registered", lint.Step{
			Text:    "See whether the kubelet reaches the API and has its certificate.",
			Command: lint.OnHost(j.host, "sudo journalctl -b -u kubelet -n 50"),
		}
	}
	step := "while pulling the OS image"
	if j.reached == osPulled {
		step = "before the reboot into the new OS image"
	}
	return step, lint.Step{Text: "See where the first boot stands.", Command: lint.OnHost(j.host, "rpm-ostree status; sudo journalctl -u machine-config-daemon-firstboot -n 50")}
}
