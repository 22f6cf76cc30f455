package network

import (
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// awaitsAPI is all that CoreDNS says while its requests hang.
var awaitsAPI = &bundle.Pattern{Literals: []string{`Still waiting on: "kubernetes"`}, In: []bundle.Medium{bundle.InContainerLog}}

func podsCutOff() finder.Finder {
	return finder.Finder{
		ID: "network/pods-cut-off", Needs: needSystemPods(), Patterns: []*bundle.Pattern{bundle.FailedRequests, awaitsAPI}, Find: findCutOff,
	}
}

func findCutOff(p *lint.Pass, report finder.Report) {
	const patience = 5 * time.Minute
	proxied := func(s *bundle.Signal) bool {
		pod := p.Pod(s.Namespace, s.Pod)
		if pod == nil || pod.Ready() || pod.Spec.HostNetwork || !isReady(s.Host) {
			return false
		}
		proxy := kubeProxyOn(p.Bundle, s.Host)
		return proxy != nil && proxy.Ready()
	}
	matches := finder.Each(request.Ongoing(p.Bundle, patience, func(r request.Failure) bool {
		return isForAPIService(r) && r.Err.Fault != neterr.Refused && proxied(r.Signal)
	}), func(r request.Failure) finder.Match { return r.Match(nil) })
	for _, s := range p.Ongoing(awaitsAPI, bundle.Lasts(patience)) {
		answered := slices.ContainsFunc(s.Log.Tail, func(line bundle.Evidence) bool {
			return sift.ContainsAny(line.Text, "forbidden", "Unauthorized", "x509: ", "could not find the requested resource", "connection refused")
		})
		if proxied(s) && !answered {
			matches = append(matches, finder.Match{Signal: s, Standing: bundle.Unproven})
		}
	}
	report(matches...)
}
