package bootstrap

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	installerError = &bundle.Pattern{
		Literals: []string{"level=error", "level=fatal", "ERROR ", "FATAL "}, In: []bundle.Medium{bundle.InInstallerLog},
		Key: func(text string) (string, bool) {
			line := errtext.Parse(text)
			return errtext.Fingerprint(line.Text), line.Level >= errtext.Error
		},
	}
	// stillWaiting is what a wait keeps getting, which says more than the deadline that ends it.
	stillWaiting = &bundle.Pattern{
		Literals: []string{"Still waiting for the "}, In: []bundle.Medium{bundle.InInstallerLog},
		Regexp: `Still waiting for the (?P<what>Kubernetes API|cluster to initialize): `,
	}
)

// installPhase is a way in which the installer gives up.
type installPhase struct {
	name  string
	words []string
	// waitsFor is the capture of the wait that ends so, if one does.
	waitsFor []string
	// onHosts means that the error is with the hosts, so that the installer's words say nothing of what is lacking.
	onHosts bool
}

const operatorsPhase = "operators"

// installPhases come in the order in which they are blamed: a wait that follows a failure to create is in vain.
var installPhases = []installPhase{
	{name: "infrastructure", words: []string{
		"failed to create cluster", "failed to apply Terraform", "failed to apply using Terraform", "infrastructure was not ready",
		"failed to provision control-plane machines",
	}},
	{name: "bootstrap-host", onHosts: true, words: []string{"bootstrap machine failed to", "bootstrap machine did not execute", "bootkube service failed"}},
	{name: operatorsPhase, waitsFor: []string{"cluster to initialize"}, words: []string{
		"failed to initialize the cluster", "Cluster initialization failed",
	}},
	{name: "api", onHosts: true, waitsFor: []string{"Kubernetes API"}, words: []string{"waiting for Kubernetes API"}},
	{name: "bootstrap", onHosts: true, words: []string{"Bootstrap failed to complete", "wait for bootstrapping to complete"}},
	{name: "nothing-created", words: []string{"failed to fetch dependency of", "failed to load asset"}},
	{name: "other", words: []string{"level=fatal", "FATAL ", "failed to fetch "}},
}

// installerVerdict says how the installer gave up, unless a later run got past that.
func installerVerdict(b *bundle.Bundle) []finder.Match {
	errors := b.Failing(installerError)
	slices.SortStableFunc(errors, func(a, b *bundle.Signal) int { return a.Last.Line - b.Last.Line })
	for _, phase := range installPhases {
		verdicts := sift.Where(errors, func(s *bundle.Signal) bool { return sift.ContainsAny(s.Last.Text, phase.words...) })
		if len(verdicts) == 0 {
			continue
		}
		if phase.name == operatorsPhase && len(b.Objects(bundle.KindClusterOperator)) > 0 {
			return nil // they speak for themselves
		}
		verdict := verdicts[len(verdicts)-1]
		cause := phase.cause(b, errors, verdict)
		m := finder.Match{
			Signal: &bundle.Signal{Log: verdict.Log}, Standing: bundle.Unproven, Evidence: []bundle.Evidence{cause, verdict.Last},
			Captures: finder.Captures{"stop": phase.name, "why": errtext.Clue(cause.Text)},
		}
		if !phase.onHosts {
			m.Text = cause.Text + "\n" + verdict.Last.Text
		}
		return []finder.Match{m}
	}
	return nil
}

// cause prefers the provider's or an operator's own error, and then what the wait kept getting, to the installer's general words.
func (phase installPhase) cause(b *bundle.Bundle, errors []*bundle.Signal, verdict *bundle.Signal) bundle.Evidence {
	telling := func(words ...string) []*bundle.Signal {
		return sift.Where(errors, func(s *bundle.Signal) bool {
			return sift.ContainsAny(s.Last.Text, words...) && !strings.Contains(s.Last.Text, "Attempted to gather")
		})
	}
	waits := sift.Where(b.Signals(stillWaiting), func(s *bundle.Signal) bool {
		return s.State != bundle.History && slices.Contains(phase.waitsFor, s.Capture("what"))
	})
	// A verdict that names the operators says no less than the wait did.
	if strings.Contains(verdict.Last.Text, "Cluster operator") {
		waits = nil
	}
	causes := slices.Concat(telling("bootstrap machine failed", "bootstrap machine did not"), telling("Error: "), telling(" Degraded is True"),
		waits, telling("Bootstrap failed to complete: ", "failed to initialize the cluster: "))
	return append(causes, verdict)[0].Last
}
