package apiserver

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/ongoing"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// backEndRollout is more than the gaps that installs and rollouts leave.
const backEndRollout = 10 * time.Minute

var (
	groupsFailing = &bundle.Pattern{
		Literals: []string{"complete list of server APIs", "APIServicesAvailable: ", "is not ready: 503", ".openshift.io: not available", "failed with: failing or missing response from", "couldn't get resource list for"},
		Key:      failingServices,
	}
	groupWordings = sync.OnceValue(func() *regexp.Regexp {
		const group, version = `[a-z0-9-]+(?:\.[a-z0-9-]+)+`, `v\d+(?:(?:alpha|beta)\d+)?`
		return regexp.MustCompile(`(?P<group>` + group + `)/(?P<version>` + version + `): (?:the server is currently unable|stale GroupVersion|an error on the server|the server could not find|Got empty|received empty)` +
			`|"(?P<group>` + group + `)\.(?P<version>` + version + `)\\*" is not ready` +
			`|\b(?P<version>` + version + `)\.(?P<group>` + group + `)(?:: not available| failed with: failing)`)
	})
)

// failingServices returns the names of the APIServices that a line complains of, separated by spaces.
func failingServices(text string) (string, bool) {
	var names []string
	for _, m := range groupWordings().FindAllStringSubmatch(text, -1) {
		names = append(names, cmp.Or(m[2], m[4], m[5])+"."+cmp.Or(m[1], m[3], m[6]))
	}
	slices.Sort(names)
	return strings.Join(names, " "), len(names) > 0
}

func aggregatedAPIUnavailable() *lint.Check {
	return &lint.Check{
		ID:    "apiserver/aggregated-api-unavailable",
		Title: "An aggregated API's back end is gone or cannot be reached",
		Doc: "Reports APIServices that have been unavailable for ten minutes, from their objects, from operators and namespaces, and from " +
			"failed discovery in logs, with the state of the pods behind them. It passes over short gaps, log lines about an APIService " +
			"that is available, and platform back ends whose pods have yet to start.",
		// Its back ends are ordinary pods, so faults of nodes and the pod network come first.
		Layer:    lint.LayerWorkload,
		Needs:    []lint.Input{lint.NeedObjects(bundle.KindAPIService), lint.NeedObjects(bundle.KindClusterOperator)},
		Patterns: []*bundle.Pattern{groupsFailing},
		Run: func(pass *lint.Pass) error {
			for _, end := range failingBackEnds(pass.Bundle) {
				end.report(pass)
			}
			return nil
		},
	}
}

// backEnd is the service behind some failing APIServices; its namespace may be unknown.
type backEnd struct {
	namespace string
	services  []string
	condition bundle.Condition
	// blocksDeletion: namespaces stay Terminating because of it.
	blocksDeletion bool
	finding        lint.Finding
}

func failingBackEnds(b *bundle.Bundle) []*backEnd {
	var ends []*backEnd
	namespaces := map[string]string{}
	endOf := func(service string) *backEnd {
		namespace := cmp.Or(namespaces[service], usualNamespace(service))
		i := slices.IndexFunc(ends, func(end *backEnd) bool { return end.namespace == namespace })
		if i < 0 {
			i, ends = len(ends), append(ends, &backEnd{namespace: namespace, finding: lint.Finding{Confidence: lint.Likely}})
		}
		if !slices.Contains(ends[i].services, service) {
			ends[i].services = append(ends[i].services, service)
			ends[i].finding.Subjects = append(ends[i].finding.Subjects, lint.Named("apiservice", "", service))
			ends[i].finding.Stops(lint.Named("apiservice", "", service))
			ends[i].finding.Awaits(lint.Named("apiservice", "", service))
		}
		return ends[i]
	}
	for _, service := range bundle.All[struct {
		Spec struct{ Service struct{ Namespace string } }
	}](b, bundle.KindAPIService) {
		namespaces[service.Name] = service.Fields.Spec.Service.Namespace
		if c := service.Condition("Available"); c.Status == "False" && !service.Rendered && b.Lasted(c.Since, backEndRollout) {
			end := endOf(service.Name)
			end.condition, end.finding.Confidence = c, lint.Confirmed
			end.finding.Evidence = append(end.finding.Evidence, service.CiteCondition(c))
		}
	}
	for _, s := range ongoing.Signals(b, groupsFailing, backEndRollout) {
		for service := range strings.FieldsSeq(s.Key) {
			object := b.Object(bundle.KindAPIService, "", service)
			if s.Medium != bundle.InCondition && (object != nil && !object.Unwell() && !stillMisses(b, s, object) || !ongoing.Lasts(b, s, backEndRollout)) {
				continue
			}
			end := endOf(service)
			if s.Log == nil {
				end.finding.Explains(s)
			} else {
				end.finding.Observe(s)
			}
			end.blocksDeletion = end.blocksDeletion || s.Object != nil && s.Object.Kind == bundle.KindNamespace
		}
	}
	return ends
}

// stillMisses reports whether a client goes on failing while the APIService is available, as when only one master cannot reach it.
func stillMisses(b *bundle.Bundle, s *bundle.Signal, service *bundle.Object) bool {
	return ongoing.Insists(b, s) && s.Last.Time.Sub(service.Condition("Available").Since) > time.Minute
}

func usualNamespace(service string) string {
	_, group, _ := strings.Cut(service, ".")
	switch name, ours := strings.CutSuffix(group, ".openshift.io"); {
	case ours && (name == "oauth" || name == "user"):
		return "openshift-oauth-apiserver"
	case ours && slices.Contains([]string{"apps", "authorization", "build", "image", "project", "quota", "route", "security", "template"}, name):
		return "openshift-apiserver"
	case group == "metrics.k8s.io":
		return "openshift-monitoring"
	case group == "packages.operators.coreos.com":
		return "openshift-operator-lifecycle-manager"
	}
	return ""
}

// pods returns the pods that may serve the back end.
func (end *backEnd) pods(b *bundle.Bundle) []*bundle.Pod {
	return slices.DeleteFunc(slices.Clone(b.Pods()), func(pod *bundle.Pod) bool {
		serving := slices.ContainsFunc([]string{"apiserver", "packageserver", "prometheus-adapter", "metrics-server"}, func(name string) bool { return strings.Contains(pod.Name, name) })
		return pod.Namespace != end.namespace || pod.Finished() || !serving
	})
}

func (end *backEnd) report(pass *lint.Pass) {
	f, pods := end.finding, end.pods(pass.Bundle)
	started := slices.ContainsFunc(pods, func(pod *bundle.Pod) bool { return pod.Status.Phase != "Pending" })
	noNodes := len(pass.Nodes()) > 0 && !slices.ContainsFunc(pass.Nodes(), (*bundle.Node).Ready)
	if bundle.IsPlatform(end.namespace) && (len(pods) > 0 && !started || noNodes) {
		return
	}
	if strings.HasSuffix(end.namespace, "apiserver") {
		f.Stops(lint.Operator("authentication"), lint.Operator("console"), lint.Operator("openshift-apiserver"))
		f.Awaits(lint.Cluster)
	} else if !end.blocksDeletion && (bundle.IsPlatform(end.namespace) || f.Confidence == lint.Confirmed) {
		f.Severity = lint.Warning
	}
	if f.Summary = "the aggregated API " + end.services[0]; len(end.services) > 1 {
		f.Summary = fmt.Sprintf("%d aggregated APIs, such as %s,", len(end.services), end.services[0])
	}
	if end.namespace != "" {
		f.Summary += " from " + end.namespace
	}
	if f.Summary += " cannot be served"; end.blocksDeletion {
		f.Summary += ", which keeps deleted namespaces Terminating"
	}
	fix := end.explain(pass.Bundle, &f, pods)
	f.Steps = []lint.Step{
		{Text: "See which service backs the APIService, and why it is unavailable.", Command: lint.Shell("oc describe apiservice %s", end.services[0])},
		fix,
		{Text: "Confirm that discovery works.", Command: "oc api-resources >/dev/null"},
	}
	pass.Report(f)
}

// explain adds to the finding what is known of the cause, and returns the step that fixes it.
func (end *backEnd) explain(b *bundle.Bundle, f *lint.Finding, pods []*bundle.Pod) lint.Step {
	listPods := lint.Shell("oc -n %s get pods,endpoints -o wide", end.namespace)
	if slices.ContainsFunc(pods, (*bundle.Pod).Ready) {
		f.Lacks = append(f.Lacks, lint.Need{Capability: lint.Network})
		f.Summary += ": its pods are ready, so the API server probably cannot reach them over the pod network"
		return lint.Step{Text: "Check that UDP 6081 (OVN) or 4789 (SDN) passes between the masters, and on vSphere the tunnel checksum offload.", Command: listPods}
	}
	for _, pod := range pods {
		if word, ok := ongoing.Trouble(b, pod); ok {
			f.Summary += fmt.Sprintf(": %s fails: %s", pod.Name, errtext.Clue(word.Text))
			f.Awaits(lint.Pod(pod.Namespace, pod.Name))
			f.Subjects, f.Evidence = append(f.Subjects, lint.Pod(pod.Namespace, pod.Name)), slices.Insert(f.Evidence, 1, word.Evidence)
			return lint.Step{Text: "Fix what stops the pod.", Command: lint.Shell("oc -n %s describe pod %s", pod.Namespace, pod.Name)}
		}
	}
	if end.condition.Message != "" {
		f.Summary += ": " + errtext.Quote(end.condition.Message)
	} else {
		f.Summary += "; the bundle does not show why"
	}
	if usualNamespace(end.services[0]) != "" {
		return lint.Step{Text: "Repair its pods or, if they run, the pod network between them and the masters.", Command: listPods}
	}
	return lint.Step{
		Text:    "If the add-on that served it was removed, delete the APIService; otherwise repair its pods.",
		Command: lint.Shell("oc delete apiservice %s", end.services[0]),
		Risk:    "An add-on that is still in use loses its API.",
	}
}
