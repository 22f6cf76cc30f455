package bootstrap

import (
	"cmp"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// stepPatience is far more than any one step takes on a healthy host.
const stepPatience = 10 * time.Minute

var unregistered = &bundle.Pattern{In: []bundle.Medium{bundle.InJournal}, Literals: []string{
	"Unable to register node", "Attempting to register node", "Error getting node", `User "system:anonymous" cannot`, `User \"system:anonymous\" cannot`,
}}

func hostStalled() finder.Finder {
	return finder.Finder{
		ID:       "bootstrap/host-stalled",
		Needs:    append(needServices(), lint.NeedHost("hosts' logs", func(h *bundle.Host) bool { return len(h.Logs) > 0 })),
		Patterns: []*bundle.Pattern{bootstrapStep, serviceExit, fetch, nodeStep, unregistered},
		Captures: "step why outcome url bootstrap",
		Find:     findStalledHosts,
	}
}

func findStalledHosts(p *lint.Pass, report finder.Report) {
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
		report(finder.Each(same, func(j journey) finder.Match { return j.match(p.Bundle) })...)
	}
	gaveUp := in.stop.failed() || in.stop == nil && in.unfinished(p.Bundle)
	if len(stalled) == 0 && !gaveUp {
		return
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

var stepAfter = map[int]string{booted: "ignition", ignited: "os-image", osPulled: "reboot", kubeletStarted: "register"}

func (j journey) match(b *bundle.Bundle) finder.Match {
	unit := lint.Unit(j.host.Name, cmp.Or(j.waiting.Unit, "ignition"))
	text, evidence := j.lastWords()
	m := finder.Match{
		Host: j.host, Part: unit, Text: text, Standing: bundle.Unproven,
		Subjects: []lint.Subject{lint.Host(j.host.Name), unit}, Evidence: []bundle.Evidence{evidence},
		Captures: finder.Captures{"step": stepAfter[j.reached], "bootstrap": bootstrapHost(b).Name},
	}
	if text != "" {
		m.Standing, m.Captures["why"] = bundle.Lasting, errtext.Clue(text)
	}
	if j.reached == booted {
		m.Captures["outcome"], m.Captures["url"] = j.fetch.Key, askedFor(j.fetch)
	}
	return m
}
