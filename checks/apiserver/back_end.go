package apiserver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// pods returns those behind the back end's Service or, where the bundle lacks that, those with a server's name.
func (end backEnd) pods(b *bundle.Bundle) []*bundle.Pod {
	serving := b.Topology().Back(bundle.Reference{Kind: bundle.KindAPIService.Name, Name: end[0].service}, bundle.Serves)
	pods := sift.Where(b.Pods(), func(pod *bundle.Pod) bool { return pod.Namespace == end[0].namespace && !pod.Finished() })
	if known := sift.Where(pods, func(pod *bundle.Pod) bool { return slices.Contains(serving, pod.Reference()) }); len(known) > 0 {
		return known
	}
	return sift.Where(pods, func(pod *bundle.Pod) bool {
		return sift.ContainsAny(pod.Name, "apiserver", "packageserver", "prometheus-adapter", "metrics-server")
	})
}

func (end backEnd) has(kind bundle.Kind) bool {
	return slices.ContainsFunc(end, func(c complaint) bool { return c.Object != nil && c.Object.Kind == kind })
}

func (end backEnd) report(p *lint.Pass) {
	service, namespace, pods := end[0].service, end[0].namespace, end.pods(p.Bundle)
	pending := len(pods) > 0 && !slices.ContainsFunc(pods, func(pod *bundle.Pod) bool { return pod.Status.Phase != "Pending" })
	noNodes := len(p.Nodes()) > 0 && !slices.ContainsFunc(p.Nodes(), (*bundle.Node).Ready)
	if bundle.IsPlatform(namespace) && (pending || noNodes) {
		return
	}
	f := lint.Finding{Summary: "the aggregated API " + service}
	services := sift.Group(end, func(c complaint) string { return c.service })
	for _, same := range services {
		subject := lint.Named("apiservice", "", same[0].service)
		f.Subjects = append(f.Subjects, subject)
		f.Stops(subject)
		f.Awaits(subject)
	}
	end.weigh(&f)
	if installing := p.Change.Kind == bundle.Install && p.Change.Moving; installing && bundle.IsPlatform(namespace) {
		f.Course = lint.Planned
	}
	if len(services) > 1 {
		f.Summary = fmt.Sprintf("%d aggregated APIs, such as %s,", len(services), service)
	}
	if namespace != "" {
		f.Summary += " from " + namespace
	}
	if f.Summary += " cannot be served"; end.has(bundle.KindNamespace) {
		f.Summary += ", which keeps deleted namespaces Terminating"
	}
	why, fix := end.explain(p.Bundle, &f, pods)
	f.Summary += why
	f.Steps = []lint.Step{
		{Text: "See which service backs the APIService, and why it is unavailable.", Command: lint.Shell("oc describe apiservice %s", service)},
		fix,
		{Text: "Confirm that discovery works.", Command: "oc api-resources >/dev/null"},
	}
	p.Report(f)
}

// weigh adds who complains, how sure that is and how much it matters.
func (end backEnd) weigh(f *lint.Finding) {
	for _, c := range end {
		// A program that logs a failed discovery mostly works all the same.
		if c.Log == nil {
			f.Explains(c.Signal)
		} else {
			f.Observe(c.Signal)
		}
	}
	stated := end.has(bundle.KindAPIService)
	if !stated {
		f.Confidence = lint.Likely
	}
	switch namespace := end[0].namespace; {
	case strings.HasSuffix(namespace, "apiserver"):
		f.Stops(lint.Operator("authentication"), lint.Operator("console"), lint.Operator("openshift-apiserver"))
	case end.has(bundle.KindNamespace):
	case bundle.IsPlatform(namespace), stated:
		f.Severity = lint.Warning
	}
}

// answer is for a back end that was reached, which proves that the network works. It returns "" for any other.
func (end backEnd) answer(f *lint.Finding) (why string, fix lint.Step) {
	var status, certificate string
	for _, c := range end {
		status, certificate = cmp.Or(status, backEndStatus(c.Last.Text)), cmp.Or(certificate, badCertificate(c.Last.Text))
	}
	switch {
	case status == "401":
		f.Variant = "unauthorized"
		return ": the back end answers 401, so it does not accept the API server's client certificate", lint.Step{
			Text: "Restart its pods, which reloads the CA for that certificate from this config map. " +
				"If it still refuses, compare the masters' clocks, and the dates of the CA and of the secret aggregator-client.",
			Command: "oc -n kube-system get configmap extension-apiserver-authentication -o yaml",
		}
	case status != "":
		f.Variant = "error-status"
		f.Lacks = append(f.Lacks, lint.Need{Capability: lint.Write})
		return ": the back end is reached, and answers " + status, lint.Step{
			Text: "Read in its pods' logs why they refuse the request.", Command: lint.Shell("oc -n %s get pods", cmp.Or(end[0].namespace, "NAMESPACE")),
		}
	case certificate != "":
		f.Variant = "untrusted"
		return ": the API server rejects the back end's certificate: " + errtext.Quote(certificate), lint.Step{
			Text: "Renew its serving certificate, or put the CA that signed it into the APIService's caBundle.",
		}
	}
	return "", fix
}

// explain returns the end of the summary and the step that fixes it, and adds what the back end lacks.
func (end backEnd) explain(b *bundle.Bundle, f *lint.Finding, pods []*bundle.Pod) (string, lint.Step) {
	if why, fix := end.answer(f); why != "" {
		return why, fix
	}
	if bundle.IsPlatform(end[0].namespace) {
		f.Awaits(lint.Cluster)
	}
	listPods := lint.Shell("oc -n %s get pods,endpoints -o wide", cmp.Or(end[0].namespace, "NAMESPACE"))
	if slices.ContainsFunc(pods, (*bundle.Pod).Ready) {
		f.Variant, f.Lacks = "unreachable", append(f.Lacks, lint.Need{Capability: lint.Network, Of: lint.AnyMaster})
		return ": its pods are ready, so the API server probably cannot reach them over the pod network", lint.Step{
			Text: "Check that UDP 6081 (OVN) or 4789 (SDN) passes between the masters, and on vSphere the tunnel checksum offload.", Command: listPods,
		}
	}
	for _, pod := range pods {
		f.Awaits(lint.SubjectOf(pod.Object))
		if last, found := b.LastError(bundle.Origin{Namespace: pod.Namespace, Pod: pod.Name}); found {
			f.Variant, f.Subjects, f.Evidence = "pods-fail", append(f.Subjects, lint.SubjectOf(pod.Object)), slices.Insert(f.Evidence, 1, last.Evidence)
			return fmt.Sprintf(": %s fails: %s", pod.Name, last.Clue()),
				lint.Step{Text: "Fix what stops the pod.", Command: lint.Shell("oc -n %s describe pod %s", pod.Namespace, pod.Name)}
		}
	}
	why := "; the bundle does not show why"
	if end.has(bundle.KindAPIService) && end[0].Condition.Message != "" {
		why = ": " + errtext.Quote(end[0].Condition.Message)
	}
	if f.Variant = "other"; usualNamespace(end[0].service) != "" {
		f.Lacks = append(f.Lacks, lint.Need{Capability: lint.Network, Of: lint.AnyMaster})
		return why, lint.Step{Text: "Repair its pods or, if they run, the pod network between them and the masters.", Command: listPods}
	}
	f.Variant = "add-on"
	return why, lint.Step{
		Text:    "If the add-on that served it was removed, delete the APIService; otherwise repair its pods.",
		Command: lint.Shell("oc delete apiservice %s", end[0].service),
		Risk:    "An add-on that is still in use loses its API.",
	}
}
