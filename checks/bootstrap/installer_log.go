package bootstrap

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// installerPatterns read the log of openshift-install, to which every run appends.
type installerPatterns struct{ complaint, success *bundle.Pattern }

func newInstallerPatterns() installerPatterns {
	in := []bundle.Medium{bundle.InInstallerLog}
	return installerPatterns{
		complaint: &bundle.Pattern{Literals: []string{"level=error", "level=fatal", "ERROR ", "FATAL "}, In: in, Key: func(text string) (string, bool) {
			line := errtext.Parse(text)
			return errtext.Fingerprint(line.Text), line.Level >= errtext.Error
		}},
		success: &bundle.Pattern{
			Literals: []string{"Install complete!", "It is now safe to remove the bootstrap resources", "Destroying the bootstrap resources", "Bootstrap status: complete"}, In: in,
		},
	}
}

const gaveUpOnOperators = "the installer gave up waiting for the cluster's operators"

// installPhase is a way in which the installer gives up.
type installPhase struct {
	words   []string
	summary string
	next    lint.Step
}

func installPhases() []installPhase {
	gather := lint.Step{Text: "Collect the hosts' logs, which hold the cause.", Command: "bundlegather --dir INSTALL_DIR --bootstrap BOOTSTRAP --master MASTER"}
	return []installPhase{
		{[]string{"bootstrap machine failed to", "bootstrap machine did not execute", "bootkube service failed"}, "the installer found that the bootstrap host failed", gather},
		{
			[]string{"failed to initialize the cluster", "Cluster initialization failed"}, gaveUpOnOperators,
			lint.Step{Text: "Collect the cluster's state, which holds the cause.", Command: "bundlegather --kubeconfig INSTALL_DIR/auth/kubeconfig"},
		},
		{[]string{"waiting for Kubernetes API"}, "the installer never reached the bootstrap host's temporary API", gather},
		{[]string{"Bootstrap failed to complete", "wait for bootstrapping to complete"}, "the installer gave up waiting for the bootstrap to complete", gather},
		{
			[]string{"failed to create cluster", "failed to apply Terraform", "failed to apply using Terraform", "failed to fetch Cluster", "infrastructure was not ready"},
			"the installer could not create the infrastructure",
			lint.Step{Text: "Read the provider's own errors.", Command: "grep -E 'level=(error|fatal)' INSTALL_DIR/.openshift_install.log"},
		},
		{
			[]string{"level=fatal", "FATAL ", "failed to fetch ", "failed to load asset"}, "the installer stopped",
			lint.Step{Text: "Read its errors.", Command: "grep -E 'level=(error|fatal)' INSTALL_DIR/.openshift_install.log"},
		},
	}
}

// report says how the installer's last run ended, unless that was well.
func (patterns installerPatterns) report(p *lint.Pass) {
	signals := sift.Where(p.Signals(patterns.complaint), func(s *bundle.Signal) bool {
		return !slices.ContainsFunc(p.Signals(patterns.success), func(ok *bundle.Signal) bool { return ok.Log == s.Log && ok.Last.Line > s.Last.Line })
	})
	for _, phase := range installPhases() {
		i := slices.IndexFunc(signals, func(s *bundle.Signal) bool { return sift.ContainsAny(s.Last.Text, phase.words...) })
		if i < 0 {
			continue
		}
		if phase.summary == gaveUpOnOperators && len(p.Objects(bundle.KindClusterOperator)) > 0 {
			return // the operators speak for themselves
		}
		verdict := signals[i].Last
		cause := installerCause(signals, verdict)
		finding := lint.Finding{
			Confidence: lint.Likely, Summary: phase.summary + ": " + quote(cause.Text), Evidence: []bundle.Evidence{cause, verdict},
			Steps: []lint.Step{phase.next, {Text: "Repair the cause and install again, or wait once more if the hosts can still recover.", Command: "openshift-install wait-for install-complete"}},
		}
		switch {
		case phase.next.Command == installPhases()[0].next.Command:
			finding.Lacks = controlPlaneNeeds()
		case phase.summary == gaveUpOnOperators:
			finding.Lacks = controlPlaneNeeds()
			fallthrough
		default:
			finding.Lacks = append(finding.Lacks, lint.Need{Capability: lint.Provision})
			finding.Quotes(lint.Cluster, cause.Text)
			finding.Echoes(signals[i].Log)
		}
		p.Report(finding)
		return
	}
}

// installerCause prefers the provider's or an operator's own error to the installer's general advice.
func installerCause(signals []*bundle.Signal, verdict bundle.Evidence) bundle.Evidence {
	if strings.Contains(verdict.Text, "bootstrap machine") {
		return verdict
	}
	for _, words := range [][]string{{"Error: "}, {" Degraded is True"}, {"Bootstrap failed to complete: ", "failed to initialize the cluster: "}} {
		for _, s := range signals {
			if sift.ContainsAny(s.Last.Text, words...) && !strings.Contains(s.Last.Text, "Attempted to gather") {
				return s.Last
			}
		}
	}
	return verdict
}
