package bootstrap

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func stageFailed() finder.Finder {
	needInstaller := lint.NeedLog("installer log", func(log *bundle.Log) bool { return log.Medium == bundle.InInstallerLog })
	return finder.Finder{
		ID:       "bootstrap/stage-failed",
		Needs:    append(needServices(), needInstaller),
		Patterns: []*bundle.Pattern{bootstrapStep, serviceExit, installerError, stillWaiting, notStable, progressing, installComplete},
		Captures: "stop service story why exited early nodeless noMaster unstable bootstrapAddress masters",
		Find: func(p *lint.Pass, report finder.Report) {
			switch in := readInstall(p.Bundle); {
			case in.stop != nil:
				report(in.match(p.Bundle))
			case len(unstableOperators(p.Bundle)) > 0:
				report(unstableOperators(p.Bundle)...)
			case !p.AllWell():
				report(installerVerdict(p.Bundle)...)
			}
		},
	}
}

func (in install) match(b *bundle.Bundle) finder.Match {
	s, host := in.stop, bootstrapHost(b)
	kind, standing := in.judgeStop()
	unit := lint.Unit(host.Name, s.service)
	captures := finder.Captures{
		"stop": kind, "service": s.service, "story": s.story(), "why": errtext.Clue(s.cause),
		"exited": strconv.FormatBool(s.failures > 0), "early": strconv.FormatBool(in.stoppedEarly()), "nodeless": strconv.FormatBool(len(b.Nodes()) == 0),
		"noMaster":         strconv.FormatBool(b.Listed(bundle.KindNode) && !slices.ContainsFunc(b.Nodes(), (*bundle.Node).Master)),
		"bootstrapAddress": addresses(b, bundle.Bootstrap), "masters": addresses(b, bundle.Master),
	}
	return finder.Match{
		Host: host, Part: unit, Text: s.cause, Standing: standing, Captures: captures,
		Subjects: []lint.Subject{lint.Host(host.Name), unit}, Evidence: s.evidence,
	}
}

// addresses returns the values for the command that collects the hosts' logs.
func addresses(b *bundle.Bundle, role bundle.Role) string {
	var all []string
	for _, host := range b.Hosts {
		if host.Role == role && len(host.Addresses) > 0 {
			all = append(all, host.Addresses[0].String())
		}
	}
	return strings.Join(all, ",")
}

func (in install) judgeStop() (kind string, standing bundle.Standing) {
	s := in.stop
	timedOut := s.cause == "" || sift.ContainsAny(s.cause, "error while checking pod status", "timed out waiting for the condition")
	switch {
	case !s.failed():
		return "young", bundle.Recent
	case s.blocked:
		return "blocked", bundle.Unproven
	case s.neverRan:
		return "never-ran", bundle.Lasting
	case timedOut && in.reached == apiUp:
		return "waits-for-masters", bundle.Unproven
	case timedOut:
		return "timed-out", bundle.Unproven
	case s.failures == 0:
		return "service", bundle.Unproven
	}
	return "service", bundle.Lasting
}

func (s *stop) story() string {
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
	return text
}
