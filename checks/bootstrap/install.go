package bootstrap

import (
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	completeWords = "bootkube.service complete"
	// bootstrapPatience is how long cluster-bootstrap itself waits for the masters.
	bootstrapPatience = 20 * time.Minute
)

// The milestones of the bootstrap host.
const (
	hostUp = iota
	releasePulled
	manifestsRendered
	apiUp
	mastersUp
	complete
)

func bootstrapMilestones() []string {
	return []string{"booted", "release image pulled", "manifests rendered", "temporary API up", "control plane up on the masters", "bootstrap complete"}
}

// installPatterns are those that several checks need in order to know where an install stands.
type installPatterns struct{ milestone, exited, fetch *bundle.Pattern }

func newInstallPatterns() installPatterns {
	reached := []struct {
		milestone int
		words     []string
	}{
		{complete, []string{completeWords}},
		{mastersUp, []string{"All self-hosted control plane components successfully started", "Waiting for CEO to finish", "Sending bootstrap-success event", "CVO overrides"}},
		{apiUp, []string{"API is up", `Created "`, `Skipped "`, "Pod Status:", "error while checking pod status", "no matches for kind", `": failed to create `}},
		{manifestsRendered, []string{
			"Starting cluster-bootstrap", "Starting temporary bootstrap control plane", "Waiting for etcd cluster", "Still waiting for the Kubernetes API",
			"failed to fetch discovery", "Unable to connect to the server",
		}},
	}
	milestone := &bundle.Pattern{In: []bundle.Medium{bundle.InJournal}, Key: func(text string) (string, bool) {
		for _, r := range reached {
			if sift.ContainsAny(text, r.words...) {
				return bootstrapMilestones()[r.milestone], true
			}
		}
		return "", false
	}}
	for _, r := range reached {
		milestone.Literals = append(milestone.Literals, r.words...)
	}
	exited := &bundle.Pattern{In: []bundle.Medium{bundle.InJournal}}
	for _, service := range services() {
		exited.Literals = append(exited.Literals, service+".service: Main process exited", service+".service: main process exited")
	}
	return installPatterns{milestone, exited, fetchPattern()}
}

func (p installPatterns) all() []*bundle.Pattern {
	return []*bundle.Pattern{p.milestone, p.exited, p.fetch}
}

// install is where the bootstrap host's services stand.
type install struct {
	// known is false when the bundle has no trace of them.
	known   bool
	reached int
	// stop is nil when nothing is known to be unfinished.
	stop *stop
}

// stop is the service that failed, still runs, or never ran.
type stop struct {
	service, stage string
	// failures counts the runs that ended badly.
	failures int
	neverRan bool
	// blocked means that systemd did not start it, since a unit that it needs had failed.
	blocked bool
	// overdue means that it has had the time that it needs, or that its age is unknown.
	overdue bool
	age     time.Duration
	// cause is empty when the service names none.
	cause    string
	evidence []bundle.Evidence
}

func (s *stop) failed() bool { return s != nil && (s.failures > 0 || s.overdue) }

// stoppedEarly reports whether the bootstrap host failed before it could serve the other hosts.
func (in install) stoppedEarly() bool {
	return in.stop.failed() && in.reached < manifestsRendered && (in.stop.failures > 0 || in.stop.cause != "" || in.stop.neverRan)
}

// installed reports whether the objects show a cluster that has been installed.
func installed(b *bundle.Bundle) bool {
	type fields struct {
		Status struct{ History []struct{ State string } }
	}
	return slices.ContainsFunc(bundle.All[fields](b, bundle.KindClusterVersion), func(v bundle.Typed[fields]) bool {
		return slices.ContainsFunc(v.Fields.Status.History, func(h struct{ State string }) bool { return h.State == "Completed" })
	})
}

func readInstall(b *bundle.Bundle, patterns installPatterns) install {
	var in install
	var runs []run
	for _, service := range services() {
		if r := readRun(b, service, patterns); r.seen() {
			runs = append(runs, r)
			in.known, in.reached = true, max(in.reached, r.milestone())
		}
	}
	for _, s := range b.Signals(patterns.milestone) {
		if s.Unit == bootkube {
			in.reached = max(in.reached, slices.Index(bootstrapMilestones(), s.Key))
		}
	}
	if installed(b) {
		in.reached = complete
	}
	if in.known && in.reached < complete {
		in.stop = findStop(b, runs)
	}
	return in
}

// findStop blames the first service that did not succeed. Once bootkube has run, those before it have.
func findStop(b *bundle.Bundle, runs []run) *stop {
	if i := slices.IndexFunc(runs, run.blocked); i >= 0 {
		if i > 0 {
			if s := findStop(b, runs[:i]); s != nil && s.failures > 0 {
				return s
			}
		}
		tail := runs[i].log.Tail
		return &stop{service: runs[i].service, blocked: true, overdue: true, evidence: tail[len(tail)-1:]}
	}
	last := runs[len(runs)-1]
	for _, r := range runs {
		if r.succeeded() || last.service == bootkube && r.service != bootkube && len(r.records) == 0 {
			continue
		}
		if s := r.stop(b); s != nil && (r.service == last.service || s.failures > 0 || last.service != bootkube) {
			return s
		}
	}
	// Only the records are complete enough to say that a service is missing.
	if len(last.records) == 0 || last.service == bootkube {
		return nil
	}
	missing := bootkube
	if last.service == "node-image-pull" {
		missing = "release-image"
	}
	end := last.records[len(last.records)-1].Evidence
	age, known := b.Age(end.Time)
	return &stop{service: missing, neverRan: true, overdue: !known || age == 0 || age >= 5*time.Minute, evidence: []bundle.Evidence{end}}
}
