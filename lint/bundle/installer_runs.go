package bundle

import (
	"slices"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
)

// installStep is how far an attempt to install has got, by the installer's log.
type installStep int

const (
	stepUnknown installStep = iota
	// stepPreparing: only files were made, or not even those.
	stepPreparing
	stepStarted
	stepAPIUp
	stepBootstrapped
	stepComplete
)

// installerRuns follows the log of openshift-install, to which every run appends.
type installerRuns struct {
	reached installStep
	// runStart is the first line of the last run, and the lines before settled were got past.
	runStart, settled int
	// needless is the first line of a last run that asks for the bootstrap host after its work is done.
	needless int
}

var apiVersionUp = sift.Finder(`API (v\S+) up|(Bootstrap Kube API Initialized)`)

func (r *installerRuns) read(line int, text string) {
	says := func(words ...string) bool { return sift.ContainsAny(text, words...) }
	switch {
	case says("OpenShift Installer "):
		r.runStart, r.needless = line, 0
	case says("Install complete!", "Cluster is installed"):
		r.advance(stepComplete, line)
	case says("safe to remove the bootstrap resources", "Destroying the bootstrap resources", "Bootstrap status: complete", "cluster bootstrap is complete"):
		r.advance(stepBootstrapped, line)
	case says(" API ", "API v") && apiVersionUp(text) != "":
		r.advance(stepAPIUp, r.runStart)
	case says("Creating infrastructure resources"):
		r.reached, r.settled = stepStarted, max(r.settled, r.runStart)
	case says(" created in: ", "Generated ISO at "), r.reached <= stepPreparing && says(`msg="failed to fetch `, "FATAL failed to fetch "):
		r.reached, r.settled = stepPreparing, max(r.settled, r.runStart)
	case says("Waiting up to ", "Waiting for cluster install", "Cluster is not ready for install", "Bootstrap failed to complete"):
		// A wait gets past nothing by starting.
		r.reached = max(r.reached, stepStarted)
	case r.reached >= stepBootstrapped && says("failed to initialize the cluster"):
		r.settled = max(r.settled, r.runStart)
	case r.reached >= stepBootstrapped && says("Pulling debug logs from the bootstrap machine", "host address"):
		r.needless = max(r.runStart, r.settled)
	}
	// A terminal shows no banner between runs.
	if says("level=fatal", "FATAL ") {
		r.runStart = line + 1
	}
}

// advance passes over a step that a second wait only repeats.
func (r *installerRuns) advance(step installStep, settled int) {
	if step > r.reached {
		r.reached, r.settled = step, max(r.settled, settled)
	}
}

func (r *installerRuns) superseded(line int) bool {
	return line < r.settled || r.needless > 0 && line >= r.needless
}

// stateInInstallerLog does not go by age: an error stands until a run gets past it, whatever else was run meanwhile.
func (a *assembly) stateInInstallerLog(s placedStream, signal *Signal) (state State, decided bool) {
	switch {
	case s.file.runs.superseded(signal.Last.Line), a.installed():
		return History, true
	case s.log.Writer != Healthy && errtext.Parse(signal.Last.Text).Level >= errtext.Error:
		return Failing, true
	}
	return History, false
}

// installerAt reports whether an installer's log ends at one of the steps.
func (a *assembly) installerAt(steps ...installStep) bool {
	return slices.ContainsFunc(a.streams, func(s placedStream) bool {
		return s.log.Medium == InInstallerLog && slices.Contains(steps, s.file.runs.reached)
	})
}

func (a *assembly) installerGaveUp() bool {
	return slices.ContainsFunc(a.streams, func(s placedStream) bool {
		if s.log.Medium != InInstallerLog {
			return false
		}
		ending := s.log.Tail[max(0, len(s.log.Tail)-lastWords):]
		last, found := LastErrorIn(sift.Where(ending, func(line Evidence) bool { return !s.file.runs.superseded(line.Line) }))
		return found && !last.Doubtful
	})
}
