package apiserver

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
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

func (end backEnd) matches(b *bundle.Bundle) (matches []finder.Match) {
	namespace, pods := end[0].namespace, end.pods(b)
	pending := len(pods) > 0 && !slices.ContainsFunc(pods, func(pod *bundle.Pod) bool { return pod.Status.Phase != "Pending" })
	noNodes := len(b.Nodes()) > 0 && !slices.ContainsFunc(b.Nodes(), (*bundle.Node).Ready)
	if bundle.IsPlatform(namespace) && (pending || noNodes) {
		return nil
	}
	for _, c := range end {
		matches = append(matches, finder.Match{
			Signal: c.Signal, Text: c.Last.Text, Standing: bundle.Unproven, Subjects: []lint.Subject{lint.Named("apiservice", "", c.service)},
			Captures: finder.Captures{"service": c.service},
		})
	}
	whole := end.overview()
	whole.Captures["podsReady"] = strconv.FormatBool(slices.ContainsFunc(pods, (*bundle.Pod).Ready))
	if matches = append(matches, whole); slices.ContainsFunc(pods, (*bundle.Pod).Ready) {
		return matches
	}
	for _, pod := range pods {
		m := finder.Match{Captures: finder.Captures{"backEnd": namespace, "itsPod": pod.Name}}
		if last, found := b.LastError(bundle.Origin{Namespace: pod.Namespace, Pod: pod.Name}); found {
			m.Captures["podError"], m.Subjects, m.Evidence = last.Clue(), []lint.Subject{lint.SubjectOf(pod.Object)}, []bundle.Evidence{last.Evidence}
			return append(matches, m)
		}
		matches = append(matches, m)
	}
	return matches
}

// expected reports whether an install is still rolling the back end out.
func (end backEnd) expected(b *bundle.Bundle) bool {
	return b.Change.Kind == bundle.Install && b.Change.Moving && bundle.IsPlatform(end[0].namespace)
}

// overview says which APIs fail, how sure that is and how much it matters.
func (end backEnd) overview() finder.Match {
	service, namespace, stated := end[0].service, end[0].namespace, end.has(bundle.KindAPIService)
	m := finder.Match{Captures: finder.Captures{
		"apis": "the aggregated API " + service, "backEnd": namespace,
		"inPlatform": strconv.FormatBool(bundle.IsPlatform(namespace)), "addOn": strconv.FormatBool(usualNamespace(service) == ""),
	}}
	if services := sift.Group(end, func(c complaint) string { return c.service }); len(services) > 1 {
		m.Captures["apis"] = fmt.Sprintf("%d aggregated APIs, such as %s,", len(services), service)
	}
	if namespace != "" {
		m.Captures["apis"] += " from " + namespace
	}
	if stated {
		m.Standing, m.Captures["stated"] = bundle.Lasting, end[0].Condition.Message
	}
	switch {
	case end.has(bundle.KindNamespace):
		m.Captures["harm"] = ", which keeps deleted namespaces Terminating"
	case strings.HasSuffix(namespace, "apiserver"):
	case bundle.IsPlatform(namespace), stated:
		m.Severity = lint.Warning
	}
	return m
}
