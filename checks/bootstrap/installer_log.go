package bootstrap

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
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
		Literals: []string{"Still waiting for the ", " is Progressing=True"}, In: []bundle.Medium{bundle.InInstallerLog},
		Regexp: `Still waiting for the (?P<what>Kubernetes API|cluster to initialize): |Cluster Operator \S+ is Progressing=True`,
	}

	gatherHosts = lint.Step{
		Text: "Collect the logs of the bootstrap host and the masters.", Command: "bundlegather --dir INSTALL_DIR --bootstrap BOOTSTRAP --master MASTER",
	}
	readErrors = lint.Step{Text: "Read the errors and the warnings before them.", Command: "grep -E 'level=(warning|error|fatal)' INSTALL_DIR/.openshift_install.log"}
)

// installPhase is a way in which the installer gives up.
type installPhase struct {
	variant, summary string
	words            []string
	// waitsFor is the capture of the wait that ends so, if one does.
	waitsFor []string
	// lacks is nil where the installer itself has the error, and only a reader of its log can explain it.
	lacks []lint.Need
	steps []lint.Step
}

const operatorsPhase = "operators"

// installPhases come in the order in which they are blamed: a wait that follows a failure to create is in vain.
func installPhases() []installPhase {
	waitAgain := []lint.Step{gatherHosts, {Text: "Repair what they name: the hosts keep trying."}, waitForBootstrap}
	return []installPhase{{
		variant: "infrastructure", summary: "the installer could not create the infrastructure",
		words: []string{"failed to create cluster", "failed to apply Terraform", "failed to apply using Terraform", "infrastructure was not ready"},
		steps: []lint.Step{readErrors, {
			Text: "Repair the cause, remove what was created, and install again in an empty directory.", Command: "openshift-install destroy cluster --dir INSTALL_DIR",
			Risk: "Deletes every resource of the cluster that the directory describes.",
		}},
	}, {
		variant: "bootstrap-host", summary: "the installer found that the bootstrap host failed", lacks: controlPlaneNeeds(), steps: waitAgain,
		words: []string{"bootstrap machine failed to", "bootstrap machine did not execute", "bootkube service failed"},
	}, {
		variant: operatorsPhase, summary: "the installer gave up waiting for the cluster's operators", waitsFor: []string{"cluster to initialize", ""},
		words: []string{"failed to initialize the cluster", "Cluster initialization failed", "cluster operators were not stable"},
		steps: []lint.Step{
			{Text: "Collect the cluster's state, which holds the cause.", Command: "bundlegather --kubeconfig INSTALL_DIR/auth/kubeconfig"},
			{Text: "Repair it and wait once more: the operators keep trying.", Command: "openshift-install wait-for install-complete"},
		},
	}, {
		variant: "api", summary: "the installer never reached the bootstrap host's temporary API", lacks: controlPlaneNeeds(),
		words: []string{"waiting for Kubernetes API"}, waitsFor: []string{"Kubernetes API"},
		steps: append([]lint.Step{{
			Text:    "See what answers at the API's name. It must lead, by the load balancer, to port 6443 of the bootstrap host.",
			Command: "curl -kv --max-time 10 https://api.CLUSTER_DOMAIN:6443/version",
		}}, waitAgain...),
	}, {
		variant: "bootstrap", summary: "the installer gave up waiting for the bootstrap to complete", lacks: controlPlaneNeeds(), steps: waitAgain,
		words: []string{"Bootstrap failed to complete", "wait for bootstrapping to complete"},
	}, {
		variant: "nothing-created", summary: "the installer stopped before it created anything",
		words: []string{"failed to fetch dependency of", "failed to load asset"},
		steps: []lint.Step{readErrors, {Text: "Correct what they name, and run the same command again."}},
	}, {
		variant: "other", summary: "the installer stopped", words: []string{"level=fatal", "FATAL ", "failed to fetch "}, steps: []lint.Step{readErrors},
	}}
}

// reportInstaller says how the installer gave up, unless a later run got past that.
func reportInstaller(p *lint.Pass) {
	errors := slices.Clone(p.Failing(installerError))
	slices.SortStableFunc(errors, func(a, b *bundle.Signal) int { return a.Last.Line - b.Last.Line })
	for _, phase := range installPhases() {
		verdicts := sift.Where(errors, func(s *bundle.Signal) bool { return sift.ContainsAny(s.Last.Text, phase.words...) })
		if len(verdicts) == 0 {
			continue
		}
		// Operators that the bundle holds speak for themselves.
		if phase.variant != operatorsPhase || len(p.Objects(bundle.KindClusterOperator)) == 0 {
			verdict := verdicts[len(verdicts)-1]
			p.Report(phase.finding(verdict, phase.cause(p.Bundle, errors, verdict)))
		}
		return
	}
}

func (phase installPhase) finding(verdict *bundle.Signal, cause bundle.Evidence) lint.Finding {
	f := lint.Finding{
		Variant: phase.variant, Confidence: lint.Likely, Summary: phase.summary + ": " + errtext.Clue(cause.Text),
		Evidence: []bundle.Evidence{cause, verdict.Last}, Steps: phase.steps, Lacks: phase.lacks,
	}
	if phase.lacks != nil {
		f.Stops(lint.Cluster)
		return f
	}
	if f.Lacks = []lint.Need{{Capability: lint.Provision}}; phase.variant == operatorsPhase {
		f.Lacks = controlPlaneNeeds()
	}
	f.Quotes(lint.Cluster, cause.Text+"\n"+verdict.Last.Text)
	f.Echoes(verdict.Log)
	return f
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
