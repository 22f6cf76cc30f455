package apiserver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/ongoing"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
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
		Layer: lint.LayerWorkload,
		Needs: []lint.Input{
			lint.NeedObjects(kindValidating), lint.NeedObjects(bundle.KindEvent),
			lint.NeedLog("API server logs", func(log *bundle.Log) bool { return isServer(log.Pod, log.Container) }),
		},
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
	for _, s := range ongoing.Signals(pass.Bundle, callFailed, webhookStart) {
		w := all.named(s.Capture("name"))
		w.ClientConfig.Service.Namespace = cmp.Or(w.ClientConfig.Service.Namespace, s.Capture("namespace"))
		if w.FailurePolicy != "Ignore" && (!w.ofPlatform() || s.Lasted(2*webhookStart)) {
			w.failures = append(w.failures, s)
		}
	}
	for _, s := range ongoing.Signals(pass.Bundle, denied, webhookStart) {
		// These act for users, whose objects a policy is meant to judge.
		relayed := s.Log != nil && slices.ContainsFunc([]string{"apiserver", "controller-manager", "gitops", "pipelines", "console"}, func(part string) bool { return strings.HasSuffix(s.Namespace, part) })
		if w := all.named(s.Capture("name")); (s.Namespace == "" || bundle.IsPlatform(s.Namespace)) && !relayed && !w.ofPlatform() {
			w.denials = append(w.denials, s)
		}
	}
	for _, w := range all {
		w.report(pass)
	}
	return nil
}

// emptyEndpoints returns the webhook's Endpoints if it fails closed and has long had no address.
func (w *webhook) emptyEndpoints(b *bundle.Bundle) *bundle.Object {
	service := w.ClientConfig.Service
	endpoints := b.Object(kindEndpoints, service.Namespace, service.Name)
	if endpoints == nil || w.config == nil || w.FailurePolicy == "Ignore" || w.ofPlatform() || !b.Lasted(w.config.Created, webhookStart) {
		return nil
	}
	var fields struct {
		Subsets []struct{ Addresses []struct{} }
	}
	changed, _ := time.Parse(time.RFC3339, endpoints.Annotations["endpoints.kubernetes.io/last-change-trigger-time"])
	if endpoints.Decode(&fields) != nil || !b.Lasted(changed, webhookStart) && len(w.failures) == 0 {
		return nil
	}
	for _, subset := range fields.Subsets {
		if len(subset.Addresses) > 0 {
			return nil
		}
	}
	return endpoints
}

func (w *webhook) guardsEssentials() bool {
	for _, rule := range w.Rules {
		if slices.ContainsFunc(rule.Resources, func(r string) bool { return r == "*" || r == "*/*" || r == "pods" || r == "namespaces" }) {
			return true
		}
	}
	return false
}

func (w *webhook) report(pass *lint.Pass) {
	f := lint.Finding{Subjects: []lint.Subject{lint.Named("webhook", "", w.Name)}}
	f.Breaks = []lint.Need{{Capability: lint.Admit, Of: f.Subjects[0]}}
	if len(w.denials) == 0 {
		f.Awaits(f.Subjects[0])
	}
	if len(w.failures) > 0 {
		f.Quotes(f.Subjects[0], w.failures[0].Last.Text)
	}
	for _, s := range slices.Concat(w.failures, w.denials) {
		// The API server only relays the failure, and is not broken by it.
		if s.Namespace == serverNamespace {
			f.Evidence = append(f.Evidence, s.Last)
		} else {
			f.Explains(s)
		}
	}
	endpoints := w.emptyEndpoints(pass.Bundle)
	fix := "Restore its pods. If it was uninstalled, or blocks its own pods, set its failurePolicy to Ignore or remove it."
	switch {
	case len(w.failures) > 0:
		f.Summary = fmt.Sprintf("the admission webhook %s cannot be called and fails closed, so the requests that it guards are rejected: %s", w.Name, errtext.Quote(callError(w.failures[0].Last.Text)))
	case len(w.denials) > 0:
		_, reason, _ := strings.Cut(w.denials[0].Last.Text, "denied the request")
		f.Summary = fmt.Sprintf("the admission webhook %s denies the platform's own requests, from %s: %s", w.Name, ongoing.Source(w.denials[0]), errtext.Quote(strings.TrimLeft(reason, ": ")))
		fix = "Exempt the openshift-* and kube-* namespaces, in its namespaceSelector or in its policy."
	case endpoints != nil:
		f.Summary = fmt.Sprintf("the admission webhook %s fails closed and its service %s/%s has no endpoints, so the requests that it guards are rejected", w.Name, endpoints.Namespace, endpoints.Name)
		if !w.guardsEssentials() {
			f.Severity = lint.Warning
		}
	default:
		return
	}
	if endpoints != nil {
		f.Evidence = append(f.Evidence, endpoints.Cite("the service "+endpoints.Name+" has no ready address", "name"))
	}
	edit := lint.Step{Text: fix}
	if w.config != nil {
		f.Evidence = append(f.Evidence, w.config.Cite(fmt.Sprintf("%s has failurePolicy %s", w.Name, cmp.Or(w.FailurePolicy, "Fail")), "webhooks", w.Name))
		edit.Command, edit.Risk = lint.Shell("oc edit %s %s", strings.ToLower(w.config.Kind.Name), w.config.Name), "What it no longer sees goes unchecked."
	}
	f.Steps = []lint.Step{
		{Text: "Find its configuration and service.", Command: lint.Shell("oc get validatingwebhookconfigurations,mutatingwebhookconfigurations -o yaml | grep -F -B12 -A12 %s", w.Name)},
		edit,
		{Text: "Confirm that the rejections have stopped.", Command: "oc get events -A --field-selector reason=FailedCreate && oc get clusteroperators"},
	}
	pass.Report(f)
}

func callError(text string) string {
	if e, ok := neterr.Parse(text); ok {
		return e.Cause
	}
	for _, start := range []string{"no endpoints available", `service "`, `service \"`} {
		if at := strings.Index(text, start); at >= 0 {
			return strings.ReplaceAll(text[at:], `\`, "")
		}
	}
	return errtext.Clue(strings.TrimLeft(text[max(0, strings.LastIndex(text, `": `)):], `": `))
}
