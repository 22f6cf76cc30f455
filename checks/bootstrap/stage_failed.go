package bootstrap

import (
	"fmt"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

func stageFailed() *lint.Check {
	needInstaller := lint.NeedLog("installer log", func(log *bundle.Log) bool { return log.Medium == bundle.InInstallerLog })
	return &lint.Check{
		ID:    "bootstrap/stage-failed",
		Title: "A service or stage of the bootstrap failed, never ended or never ran",
		Doc: "Reads the bootstrap host's service records and journals, or else the installer's own log, " +
			"and quotes the last error that a healthy bootstrap does not print. What a later run of the installer got past is passed over. " +
			"A bootstrap that has run for less than twenty minutes without a failure is only noted. " +
			"A host with no trace of these services is no fault.",
		Layer:    lint.LayerBootstrap,
		General:  true,
		Needs:    append(needServices(), needInstaller),
		Patterns: []*bundle.Pattern{bootstrapStep, serviceExit, installerError, stillWaiting},
		Run: func(p *lint.Pass) error {
			switch in := readInstall(p.Bundle); {
			case in.stop != nil:
				p.Report(stopFinding(p.Bundle, in))
			case !p.AllWell():
				reportInstaller(p)
			}
			return nil
		},
	}
}

func stopFinding(b *bundle.Bundle, in install) lint.Finding {
	s, host := in.stop, bootstrapHost(b)
	finding := lint.Finding{
		Variant: "service", Summary: s.summary(), Evidence: s.evidence,
		Subjects: []lint.Subject{lint.Host(host.Name), lint.Unit(host.Name, s.service)},
		Steps: []lint.Step{
			{Text: "Read the last lines on the bootstrap host.", Command: lint.OnHost(host, lint.Shell("sudo journalctl -b -n 50 -u %s", s.service))},
			{Text: "Repair what it names. The service restarts by itself."}, waitForBootstrap,
		},
	}
	timedOut := s.cause == "" || sift.ContainsAny(s.cause, "error while checking pod status", "timed out waiting for the condition")
	switch {
	case !s.failed():
		finding.Course, finding.Summary = lint.TooRecent, finding.Summary+", which is not long yet"
		finding.Steps = []lint.Step{waitForBootstrap}
	case s.blocked:
		finding.Variant, finding.Confidence = "blocked", lint.Likely
		finding.Steps[1] = lint.Step{Text: "Find the unit that failed, and repair what its journal names.", Command: lint.OnHost(host, "systemctl --failed")}
	case s.neverRan:
		finding.Variant = "never-ran"
		finding.Steps[1] = lint.Step{Text: "See what it waits for.", Command: lint.OnHost(host, "systemctl list-jobs; systemctl --failed")}
	case timedOut && in.reached == apiUp:
		finding.Variant = "waits-for-masters"
		finding.Summary += "; it waits for the masters to start the control plane"
		if b.Listed(bundle.KindNode) && !slices.ContainsFunc(b.Nodes(), (*bundle.Node).Master) {
			finding.Summary += ", and none has registered"
		}
		finding.Confidence, finding.Steps[1] = lint.Likely, gatherHosts
	case timedOut:
		finding.Summary += "; " + lint.CauseUnknown
		finding.Confidence, finding.Steps[1] = lint.Likely, gatherHosts
	case s.failures == 0:
		finding.Confidence = lint.Likely
	}
	in.stateNeeds(b, &finding)
	return finding
}

// stateNeeds lets a stop that names no fault of its own be explained by whatever holds up the masters.
func (in install) stateNeeds(b *bundle.Bundle, f *lint.Finding) {
	host := bootstrapHost(b).Name
	f.Fails(lint.Unit(host, in.stop.service), in.stop.cause)
	f.Awaits(lint.Host(host))
	if in.stop.failures > 0 {
		f.Stops(lint.Cluster)
	}
	if len(b.Nodes()) == 0 {
		f.Breaks = append(f.Breaks, lint.Need{Capability: lint.Schedule})
	}
	switch {
	case in.stoppedEarly():
		f.Stops(lint.Host(host), lint.API, lint.Ignition)
	case f.Confidence == lint.Likely:
		f.Lacks = append(f.Lacks, controlPlaneNeeds()...)
	}
}

func (s *stop) summary() string {
	text := s.service + ".service"
	if s.service == "release-image" || s.service == "node-image-pull" {
		text += ", which downloads the release image,"
	}
	switch {
	case s.neverRan:
		return "the bootstrap host never ran " + s.service + ".service"
	case s.blocked:
		return text + " could not start, since a unit that it needs has failed"
	case s.failures > 1:
		text += fmt.Sprintf(" failed %d times", s.failures)
	case s.failures == 1:
		text += " failed"
	case s.age >= time.Minute:
		text += " has not finished after " + phrase.Duration(s.age)
	default:
		text += " has not finished"
	}
	if s.stage != "" {
		text += " at stage " + s.stage
	}
	if s.cause != "" {
		text += ": " + errtext.Clue(s.cause)
	}
	return text
}
