package apiserver

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const (
	webhookStart = 10 * time.Minute
	// requestDeadline, in seconds, is also the default timeout of v1beta1.
	requestDeadline = 30
)

var (
	kindValidating = bundle.Kind{Group: "admissionregistration.k8s.io", Name: "ValidatingWebhookConfiguration"}
	kindMutating   = bundle.Kind{Group: "admissionregistration.k8s.io", Name: "MutatingWebhookConfiguration"}
	kindEndpoints  = bundle.Kind{Name: "Endpoints"}

	// The API server follows this line with one that reads like a rejection.
	failedOpen = &bundle.Pattern{Literals: []string{"webhook, failing open "}, Regexp: `failing open (?P<name>[^\s:]+)`}
)

func webhookBlocking() finder.Finder {
	return finder.Finder{
		ID: "apiserver/webhook-blocking", Captures: "webhook itsNamespace denied callError config configKind service guardsEssentials timedOut",
		Needs: []lint.Input{lint.NeedLog("API server logs", isServerLog)}, Patterns: []*bundle.Pattern{failedOpen}, Review: compareWithWebhooks,
	}
}

type configuration struct {
	APIVersion string
	Webhooks   []webhook
}

// webhook is one entry of a webhook configuration.
type webhook struct {
	Name           string
	FailurePolicy  string
	TimeoutSeconds int
	ClientConfig   struct {
		Service struct{ Namespace, Name string }
	}
	Rules []struct{ Resources []string }

	config *bundle.Object
	// signs are its failed calls and denials.
	signs []finder.Match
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

func compareWithWebhooks(pass *lint.Pass, found []finder.Match, report finder.Report) {
	var all webhooks
	for _, kind := range []bundle.Kind{kindValidating, kindMutating} {
		for _, config := range bundle.All[configuration](pass.Bundle, kind) {
			for _, w := range config.Fields.Webhooks {
				w.config = config.Object
				if strings.HasSuffix(config.Fields.APIVersion, "/v1beta1") {
					w.TimeoutSeconds = cmp.Or(w.TimeoutSeconds, requestDeadline)
				}
				all = append(all, &w)
			}
		}
	}
	for _, s := range pass.Signals(failedOpen) {
		w := all.named(s.Capture("name"))
		w.FailurePolicy = cmp.Or(w.FailurePolicy, "Ignore")
	}
	for _, m := range found {
		if m.Captures["timedOut"] == "" {
			all.named(m.Captures["webhook"]).add(m)
		} else if i := slices.IndexFunc(all, (*webhook).outlastsRequests); i >= 0 {
			m.Captures["webhook"] = all[i].Name
			all[i].signs = append(all[i].signs, m)
		}
	}
	for _, w := range all {
		report(w.matches(pass.Bundle)...)
	}
}

func (w *webhook) add(m finder.Match) {
	w.ClientConfig.Service.Namespace = cmp.Or(w.ClientConfig.Service.Namespace, m.Captures["itsNamespace"])
	excused := w.ofPlatform()
	if m.Captures["denied"] == "" {
		m.Captures["callError"] = callError(m.Signal.Last.Text)
		excused = w.FailurePolicy == "Ignore" || w.ofPlatform() && !m.Signal.Lasted(2*webhookStart)
	}
	if !excused {
		w.signs = append(w.signs, m)
	}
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
	if len(w.signs) == 0 && !min(b.JudgeState(nil, changed, webhookStart), b.JudgeState(nil, w.config.Created, webhookStart)).Counts() {
		return nil
	}
	return endpoints
}

func (w *webhook) guardsEssentials() bool {
	return slices.ContainsFunc(w.Rules, func(rule struct{ Resources []string }) bool {
		return slices.ContainsFunc(rule.Resources, func(r string) bool { return slices.Contains([]string{"*", "*/*", "pods", "namespaces"}, r) })
	})
}

// outlastsRequests reports whether a request for a pod ends before the wait for the webhook does.
func (w *webhook) outlastsRequests() bool {
	return w.TimeoutSeconds >= requestDeadline && w.guardsEssentials() && !w.ofPlatform()
}

// matches returns the webhook's signs, with what its objects add, and then those whom it holds up.
func (w *webhook) matches(b *bundle.Bundle) []finder.Match {
	signs := w.signs
	if endpoints := w.emptyEndpoints(b); endpoints != nil {
		empty := &bundle.Signal{Last: endpoints.Cite("the service "+endpoints.Name+" has no ready address", "name")}
		signs = append(signs, finder.Match{Signal: empty, Standing: bundle.Lasting, Captures: finder.Captures{
			"webhook": w.Name, "service": endpoints.Namespace + "/" + endpoints.Name, "guardsEssentials": strconv.FormatBool(w.guardsEssentials()),
		}})
	}
	var own, heldUp []finder.Match
	for _, m := range signs {
		// The API server only relays the failure, and is not broken by it.
		if m.Signal.Namespace == "openshift-kube-apiserver" {
			m.Signal = &bundle.Signal{Last: m.Signal.Last}
		}
		m.Part = lint.Named("webhook", "", w.Name)
		if m.Subjects = []lint.Subject{m.Part}; w.config != nil {
			m.Captures["config"], m.Captures["configKind"] = w.config.Name, strings.ToLower(w.config.Kind.Name)
			m.Evidence = []bundle.Evidence{w.config.Cite(w.Name+" has failurePolicy "+cmp.Or(w.FailurePolicy, "Fail"), "webhooks", w.Name)}
		}
		own, heldUp = append(own, m), append(heldUp, finder.Match{Signal: m.Signal})
	}
	return append(own, heldUp...)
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
