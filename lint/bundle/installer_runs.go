package bundle

import (
	"slices"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/layout"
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
	// Creating the infrastructure began at the line creating. Its last stage began at stage and, unless that is 0, failed at gaveUp.
	creating, stage, gaveUp int
	agentBased              bool
}

var apiVersionUp = sift.Finder(`API (v\S+) up|(Bootstrap Kube API Initialized)`)

func (r *installerRuns) read(line int, text string) {
	says := func(words ...string) bool { return sift.ContainsAny(text, words...) }
	r.readStage(line, says)
	r.agentBased = r.agentBased || says("Waiting for cluster install to initialize", "Cluster validation: ", "Generated ISO at ", "An agent configuration was detected")
	switch {
	case says("OpenShift Installer "):
		r.runStart, r.needless = line, 0
	case says("Install complete!", "Cluster is installed"):
		r.advance(stepComplete, line)
	case says("safe to remove the bootstrap resources", "Destroying the bootstrap resources", "Bootstrap status: complete"),
		says("cluster bootstrap is complete", "Bootstrap configMap status is complete"):
		r.advance(stepBootstrapped, line)
	case says(" API ", "API v") && apiVersionUp(text) != "":
		r.advance(stepAPIUp, r.runStart)
	case says("Creating infrastructure resources"):
		r.reached, r.settled = stepStarted, max(r.settled, r.runStart)
	case says("failed to create cluster"):
		r.reached = max(r.reached, stepStarted)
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

// readStage follows the creation of the infrastructure, whose errors are logged below the level of one, and long before the installer gives up.
func (r *installerRuns) readStage(line int, says func(...string) bool) {
	switch {
	case says("Creating infrastructure resources"):
		r.creating, r.stage, r.gaveUp = line, line, 0
	case says("Network infrastructure is ready", "Control-plane machines are ready", "Apply complete!", " for the Kubernetes API at "):
		r.stage, r.gaveUp = line, 0
	case says("failed to create cluster", "infrastructure was not ready within", "failed to provision control-plane machines"):
		r.stage, r.gaveUp = max(r.stage, r.runStart), line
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
	runs, line := &s.file.runs, signal.Last.Line
	switch {
	case runs.superseded(line), a.installed():
		return History, true
	case s.log.Writer == Healthy:
		return History, false
	case errtext.Parse(signal.Last.Text).Level >= errtext.Error, runs.stage < line && line <= runs.gaveUp, signal.pattern.Endures:
		signal.stands = true
		return Failing, true
	}
	return History, runs.creating > 0 && runs.creating < line && line < runs.stage
}

func (a *assembly) agentBased() bool {
	return a.Kind == string(layout.AgentGather) || slices.ContainsFunc(a.streams, func(s placedStream) bool { return s.file.runs.agentBased })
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
