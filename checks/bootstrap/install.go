package bootstrap

import (
	"slices"
	"strconv"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// bootstrapPatience is how long cluster-bootstrap itself waits for the masters.
const bootstrapPatience = 20 * time.Minute

// The milestones of the bootstrap host.
const (
	hostUp = iota
	releasePulled
	manifestsRendered
	apiUp
	mastersUp
	complete
)

var (
	bootstrapMilestones = ladder{
		hostUp:        {name: "booted"},
		releasePulled: {name: "release image pulled"},
		manifestsRendered: {"manifests rendered", []string{
			"Starting cluster-bootstrap", "Starting temporary bootstrap control plane", "Waiting for etcd cluster", "Still waiting for the Kubernetes API",
			"failed to fetch discovery", "Unable to connect to the server",
		}},
		apiUp: {"temporary API up", []string{
			"API is up", `Created "`, `Skipped "`, "Pod Status:", "error while checking pod status", "no matches for kind", `": failed to create `,
		}},
		mastersUp: {"control plane up on the masters", []string{
			"All self-hosted control plane components successfully started", "Waiting for CEO to finish", "Sending bootstrap-success event", "CVO overrides",
		}},
		complete: {"bootstrap complete", []string{"bootkube.service complete"}},
	}
	bootstrapStep = bootstrapMilestones.pattern(bundle.InJournal)
	serviceExit   = &bundle.Pattern{In: []bundle.Medium{bundle.InJournal}, Literals: exitWords()}
)

func exitWords() (words []string) {
	for _, service := range services {
		words = append(words, service+".service: Main process exited", service+".service: main process exited")
	}
	return words
}

// ladder lists milestones in order, each with the words that show it was reached.
type ladder []struct {
	name  string
	words []string
}

// pattern gives each signal the number of its milestone as key.
func (l ladder) pattern(in ...bundle.Medium) *bundle.Pattern {
	p := &bundle.Pattern{In: in, Key: func(text string) (string, bool) {
		for i, step := range slices.Backward(l) {
			if sift.ContainsAny(text, step.words...) {
				return strconv.Itoa(i), true
			}
		}
		return "", false
	}}
	for _, step := range l {
		p.Literals = append(p.Literals, step.words...)
	}
	return p
}

func milestoneOf(s *bundle.Signal) int {
	milestone, _ := strconv.Atoi(s.Key)
	return milestone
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
	if !in.stop.failed() || in.reached >= manifestsRendered {
		return false
	}
	return in.stop.failures > 0 || in.stop.cause != "" || in.stop.neverRan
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

func readInstall(b *bundle.Bundle) install {
	var in install
	var runs []run
	for _, service := range services {
		if r := readRun(b, service); r.seen() {
			runs = append(runs, r)
			in.known, in.reached = true, max(in.reached, r.milestone())
		}
	}
	for _, s := range b.Signals(bootstrapStep) {
		if s.Unit == bootkube {
			in.reached = max(in.reached, milestoneOf(s))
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
		passed := last.service == bootkube && r.service != bootkube
		if r.succeeded() || passed && len(r.records) == 0 {
			continue
		}
		if s := r.stop(b); s != nil && (!passed || s.failures > 0) {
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
	// A record that is the last thing in the bundle may be of any age.
	overdue := !end.Time.Before(b.Now.Time) || b.Lasted(end.Time, 5*time.Minute)
	return &stop{service: missing, neverRan: true, overdue: overdue, evidence: []bundle.Evidence{end}}
}
