package apiserver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const webhookStart = 10 * time.Minute

var (
	kindValidating = bundle.Kind{Group: "admissionregistration.k8s.io", Name: "ValidatingWebhookConfiguration"}
	kindMutating   = bundle.Kind{Group: "admissionregistration.k8s.io", Name: "MutatingWebhookConfiguration"}
	kindEndpoints  = bundle.Kind{Name: "Endpoints"}

	callFailed = &bundle.Pattern{
		Literals: []string{"failed calling webhook", "failed calling admission webhook"},
		Regexp:   `failed calling (?:admission )?webhook \\*"(?P<name>[^"\\]+)(?:.*?https://[\w-]+\.(?P<namespace>[\w-]+)\.svc)?`,
	}
	// The API server follows this line with one that reads like a rejection.
	failedOpen = &bundle.Pattern{Literals: []string{"webhook, failing open "}, Regexp: `failing open (?P<name>[^\s:]+)`}
	denied     = &bundle.Pattern{Literals: []string{" denied the request"}, Regexp: `admission webhook \\*"(?P<name>[^"\\]+)\\*" denied the request`}
)

func webhookBlocking() *lint.Check {
	return &lint.Check{
		ID:    "apiserver/webhook-blocking",
		Title: "An admission webhook is down and fails closed, or denies the platform's requests",
		Doc: "Reports calls to a webhook that keep failing, denials of the platform's own requests, and a fail-closed webhook whose service " +
			"has no endpoints. It passes over webhooks that fail open, the platform's own while they start, and denials of users' objects.",
		// Webhooks are ordinary pods, so faults of nodes and the pod network come first.
		Layer:    lint.LayerWorkload,
		Needs:    []lint.Input{lint.NeedObjects(kindValidating), lint.NeedObjects(bundle.KindEvent), lint.NeedLog("API server logs", isServerLog)},
		Kinds:    []bundle.Kind{kindValidating, kindMutating, kindEndpoints},
		Patterns: []*bundle.Pattern{callFailed, failedOpen, denied},
		Run:      runWebhookBlocking,
	}
}

// webhook is one entry of a webhook configuration, with what went wrong around it.
type webhook struct {
	Name          string
	FailurePolicy string
	ClientConfig  struct {
		Service struct{ Namespace, Name string }
	}
	Rules []struct{ Resources []string }

	config            *bundle.Object
	failures, denials []*bundle.Signal
}

type webhooks []*webhook

func (all *webhooks) named(name string) *webhook {
	i := slices.IndexFunc(*all, func(w *webhook) bool { return w.Name == name })
	if i < 0 {
		i, *all = len(*all), append(*all, &webhook{Name: name})
	}
	return (*all)[i]
}

func (w *webhook) ofPlatform() bool {
	return strings.HasSuffix(w.Name, ".openshift.io") || w.Name == "multus-validating-config.k8s.io" ||
		slices.Contains([]string{"openshift-monitoring", "openshift-machine-api", "openshift-cluster-storage-operator"}, w.ClientConfig.Service.Namespace)
}

func runWebhookBlocking(pass *lint.Pass) error {
	var all webhooks
	for _, kind := range []bundle.Kind{kindValidating, kindMutating} {
		for _, config := range bundle.All[struct{ Webhooks []webhook }](pass.Bundle, kind) {
			for _, w := range config.Fields.Webhooks {
				w.config = config.Object
				all = append(all, &w)
			}
		}
	}
	for _, s := range pass.Signals(failedOpen) {
		w := all.named(s.Capture("name"))
		w.FailurePolicy = cmp.Or(w.FailurePolicy, "Ignore")
	}
	lasting := bundle.Persistence{For: webhookStart, DespiteHealth: true, Final: true}
	for _, s := range pass.Ongoing(callFailed, lasting) {
		w := all.named(s.Capture("name"))
		w.ClientConfig.Service.Namespace = cmp.Or(w.ClientConfig.Service.Namespace, s.Capture("namespace"))
		if w.FailurePolicy != "Ignore" && (!w.ofPlatform() || s.Lasted(2*webhookStart)) {
			w.failures = append(w.failures, s)
		}
	}
	for _, s := range pass.Ongoing(denied, lasting) {
		if w := all.named(s.Capture("name")); s.OfPlatform() && !actsForUsers(s) && !w.ofPlatform() {
			w.denials = append(w.denials, s)
		}
	}
	for _, w := range all {
		w.report(pass)
	}
	return nil
}

// actsForUsers reports whether a log is that of a program which passes on users' objects, which a policy is meant to judge.
func actsForUsers(s *bundle.Signal) bool {
	relays := []string{"apiserver", "controller-manager", "gitops", "pipelines", "console"}
	return s.Log != nil && slices.ContainsFunc(relays, func(name string) bool { return strings.HasSuffix(s.Namespace, name) })
}

// emptyEndpoints returns the webhook's Endpoints if it fails closed and has long had no address.
func (w *webhook) emptyEndpoints(b *bundle.Bundle) *bundle.Object {
	endpoints := b.Object(kindEndpoints, w.ClientConfig.Service.Namespace, w.ClientConfig.Service.Name)
	if endpoints == nil || w.FailurePolicy == "Ignore" || w.ofPlatform() {
		return nil
	}
	type subset struct{ Addresses []struct{} }
	var fields struct{ Subsets []subset }
	if endpoints.Decode(&fields) != nil || slices.ContainsFunc(fields.Subsets, func(s subset) bool { return len(s.Addresses) > 0 }) {
		return nil
	}
	changed, _ := time.Parse(time.RFC3339, endpoints.Annotations["endpoints.kubernetes.io/last-change-trigger-time"])
	if len(w.failures) == 0 && !min(b.JudgeState(nil, changed, webhookStart), b.JudgeState(nil, w.config.Created, webhookStart)).Counts() {
		return nil
	}
	return endpoints
}

func (w *webhook) guardsEssentials() bool {
	return slices.ContainsFunc(w.Rules, func(rule struct{ Resources []string }) bool {
		return slices.ContainsFunc(rule.Resources, func(r string) bool { return slices.Contains([]string{"*", "*/*", "pods", "namespaces"}, r) })
	})
}

func (w *webhook) report(pass *lint.Pass) {
	self, endpoints := lint.Named("webhook", "", w.Name), w.emptyEndpoints(pass.Bundle)
	f := lint.Finding{Subjects: []lint.Subject{self}, Breaks: []lint.Need{{Capability: lint.Admit, Of: self}}}
	fix := lint.Step{Text: "Restore its pods. If it was uninstalled, or blocks its own pods, set its failurePolicy to Ignore or remove it."}
	switch f.Summary = "the admission webhook " + w.Name; {
	case len(w.failures) > 0:
		text := w.failures[0].Last.Text
		f.Summary += " cannot be called and fails closed, so the requests that it guards are rejected: " + errtext.Quote(callError(text))
		if f.Variant = "down"; badCertificate(text) != "" {
			f.Variant, fix.Text = "untrusted", "Renew its serving certificate, or put the CA that signed it into its configuration's caBundle."
		}
		f.Fails(self, text)
	case len(w.denials) > 0:
		_, reason, _ := strings.Cut(w.denials[0].Last.Text, "denied the request")
		f.Summary += fmt.Sprintf(" denies the platform's own requests, from %s: %s", lint.Who(w.denials[0]), errtext.Quote(strings.TrimLeft(reason, ": ")))
		f.Variant, fix.Text = "denies", "Exempt the openshift-* and kube-* namespaces, in its namespaceSelector or in its policy."
	case endpoints != nil:
		f.Summary += fmt.Sprintf(" fails closed and its service %s/%s has no endpoints, so the requests that it guards are rejected",
			endpoints.Namespace, endpoints.Name)
		if f.Variant = "no-endpoints"; !w.guardsEssentials() {
			f.Severity = lint.Warning
		}
		f.Awaits(self)
	default:
		return
	}
	for _, s := range slices.Concat(w.failures, w.denials) {
		// The API server only relays the failure, and is not broken by it.
		if s.Namespace == "openshift-kube-apiserver" {
			f.Evidence = append(f.Evidence, s.Last)
		} else {
			f.Explains(s)
		}
	}
	if endpoints != nil {
		f.Evidence = append(f.Evidence, endpoints.Cite("the service "+endpoints.Name+" has no ready address", "name"))
	}
	if w.config != nil {
		f.Evidence = append(f.Evidence, w.config.Cite(w.Name+" has failurePolicy "+cmp.Or(w.FailurePolicy, "Fail"), "webhooks", w.Name))
		fix.Command = lint.Shell("oc edit %s %s", strings.ToLower(w.config.Kind.Name), w.config.Name)
		fix.Risk = "What it no longer sees goes unchecked."
	}
	f.Steps = []lint.Step{{
		Text:    "Find its configuration and service.",
		Command: lint.Shell("oc get validatingwebhookconfigurations,mutatingwebhookconfigurations -o yaml | grep -F -B12 -A12 %s", w.Name),
	}, fix, {Text: "Confirm that the rejections have stopped.", Command: "oc get events -A --field-selector reason=FailedCreate && oc get clusteroperators"}}
	pass.Report(f)
}

var missingService = sift.Finder(`(no endpoints available.*|service \\*".*)`)

// callError drops the webhook's name and address from the error.
func callError(text string) string {
	if e, ok := neterr.Parse(text); ok {
		return e.Cause
	}
	innermost := strings.TrimLeft(text[max(0, strings.LastIndex(text, `": `)):], `": `)
	return errtext.Clue(cmp.Or(missingService(text), innermost))
}
