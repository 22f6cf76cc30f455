package dns

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	kindDNSOperator = bundle.Kind{Group: "operator.openshift.io", Name: "DNS"}

	forwardFailed = &bundle.Pattern{
		Literals: []string{"[ERROR] plugin/errors: "},
		// HINFO is the query by which CoreDNS tests for a loop as it starts.
		Key: func(text string) (string, bool) {
			upstream := failedUpstream(text)
			return upstream, upstream != "" && !strings.Contains(text, " HINFO: ")
		},
		In: []bundle.Medium{bundle.InContainerLog, bundle.InOtherLog},
	}
	failedUpstream = sift.Finder(`(?:->|dial (?:udp|tcp) )\[?([\da-f.:]+?)\]?:\d+: (?:i/o timeout|(?:read|connect|write): )`)
)

func servesClusterDNS(namespace, pod string) bool {
	return strings.HasPrefix(pod, "dns-default-") || strings.HasPrefix(pod, "coredns-") && namespace == "kube-system"
}

func upstreamFailing() finder.Finder {
	return finder.Finder{
		ID: "dns/upstream-failing", Kinds: []bundle.Kind{kindDNSOperator}, Patterns: []*bundle.Pattern{forwardFailed, bundle.FailedRequests},
		Needs:    []lint.Input{lint.NeedLog("logs of the cluster's DNS", func(log *bundle.Log) bool { return servesClusterDNS(log.Namespace, log.Pod) })},
		Captures: "upstream configured plain zone", Review: findFailingUpstreams,
	}
}

func findFailingUpstreams(p *lint.Pass, loops []finder.Match, report finder.Report) {
	report(loops...)
	// A busy cluster loses a query now and then.
	steady := bundle.Persistence{For: 5 * time.Minute, Times: 5, Every: time.Minute, DespiteHealth: true, Final: true}
	failing := sift.Where(p.Ongoing(forwardFailed, steady), func(s *bundle.Signal) bool {
		return s.Count >= 3 && (s.Pod == "" || servesClusterDNS(s.Namespace, s.Pod))
	})
	podOf := func(log *bundle.Log) string { return log.Pod }
	servers := sift.Group(sift.Where(p.Logs, func(log *bundle.Log) bool { return servesClusterDNS(log.Namespace, log.Pod) }), podOf)
	// What only one of several pods cannot reach is a fault of its node's network.
	if len(failing) == 0 || len(servers) > 1 && len(sift.Group(failing, func(s *bundle.Signal) string { return s.Pod })) == 1 {
		return
	}
	matches := finder.Each(failing, func(s *bundle.Signal) finder.Match {
		return finder.Match{Signal: s, Text: s.Last.Text, Standing: p.Judge(s, steady), Captures: finder.Captures{
			"upstream": s.Key, "configured": strconv.FormatBool(isForwarder(p.Bundle, s.Key)),
			"plain": strconv.FormatBool(p.Cluster.PlainKubernetes || s.Namespace == "kube-system"),
		}}
	})
	for _, r := range request.Ongoing(p.Bundle, time.Minute, lacksOutsideName) {
		m := r.Match(nil)
		m.Severity = lint.Error
		matches = append(matches, m)
	}
	report(matches...)
}

// lacksOutsideName reports whether the cluster's DNS gave a pod or an operator no answer, good or bad, for a name that it must forward.
func lacksOutsideName(r request.Failure) bool {
	outside := strings.Contains(r.Err.Name, ".") && !neterr.IsService(r.Err.Name)
	return r.Err.Layer == neterr.Lookup && r.Err.Fault != neterr.NoSuchHost && outside && !r.OfHost() && !r.Outside() && !r.Err.Registry
}

func isForwarder(b *bundle.Bundle, address string) bool {
	type fields struct {
		Spec struct {
			Servers           []struct{ ForwardPlugin struct{ Upstreams []string } }
			UpstreamResolvers struct{ Upstreams []struct{ Address string } }
		}
	}
	var all []string
	for _, dns := range bundle.All[fields](b, kindDNSOperator) {
		for _, server := range dns.Fields.Spec.Servers {
			all = append(all, server.ForwardPlugin.Upstreams...)
		}
		for _, upstream := range dns.Fields.Spec.UpstreamResolvers.Upstreams {
			all = append(all, upstream.Address)
		}
	}
	return slices.ContainsFunc(all, func(upstream string) bool {
		return upstream == address || strings.HasPrefix(upstream, address+":") || strings.HasPrefix(upstream, "["+address+"]")
	})
}
