package bundle

import (
	"fmt"
	"slices"

	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/probe"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/hostparse"
)

// parseProbes passes over a kind that a later collector has added.
func parseProbes(file, kind string, data []byte) (fact, error) {
	switch kind {
	case probe.KindNames:
		return probeFact(file, data, func(r *probe.Results) *[]probe.Lookup { return &r.Lookups })
	case probe.KindReach:
		return probeFact(file, data, func(r *probe.Results) *[]probe.Connection { return &r.Connections })
	case probe.KindMTU:
		return probeFact(file, data, func(r *probe.Results) *[]probe.Path { return &r.Paths })
	case probe.KindAddresses:
		return probeFact(file, data, func(r *probe.Results) *[]probe.Claim { return &r.Claims })
	case probe.KindTime:
		return probeFact(file, data, func(r *probe.Results) *[]probe.Clock { return &r.Clocks })
	case probe.KindEtcdDisk:
		return probeFact(file, data, func(r *probe.Results) *[]probe.Latency { return &r.Latencies })
	case probe.KindCertificates:
		return probeFact(file, data, func(r *probe.Results) *[]probe.Handshake { return &r.Handshakes })
	}
	return fact{}, nil
}

// placed is a pointer to a result.
type placed[T any] interface {
	*T
	At() *probe.Place
}

// probeFact takes nothing from a damaged file, since a result that is missing could turn a verdict.
func probeFact[T any, P placed[T]](file string, data []byte, field func(*probe.Results) *[]T) (fact, error) {
	var results []T
	err := hostparse.EachElement(data, func(result T, line int) {
		*P(&result).At() = probe.Place{File: file, Line: line}
		results = append(results, result)
	})
	if err != nil {
		return fact{}, fmt.Errorf("not the results of a probe: %w", err)
	}
	return fact{ofHost: func(h *Host) { *field(&h.Probes) = results }}, nil
}

// reprobed settles a doubtful failed request of a host's own service, if a probe took the same step from that host.
// What is lasting stays so, since one try says little of a fault that comes and goes.
func reprobed(s *Signal, standing Standing) Standing {
	if s.pattern != FailedRequests || s.Host == nil || !s.OfHost() || standing != Unproven && standing != Recent {
		return standing
	}
	switch outcomes := outcomesOf(&s.Host.Probes, s.request()); {
	case len(outcomes) == 0:
	case !slices.ContainsFunc(outcomes, func(o probe.Outcome) bool { return o != probe.OK }):
		return Over
	case standing == Unproven && !slices.ContainsFunc(outcomes, func(o probe.Outcome) bool { return !o.Failed() }):
		return Lasting
	}
	return standing
}

// outcomesOf returns how the probes fared at the step at which a request failed.
func outcomesOf(results *probe.Results, e neterr.Error) (outcomes []probe.Outcome) {
	if e.Port == 0 {
		e.Port = 443
	}
	switch {
	case e.Layer == neterr.Lookup:
		for _, l := range results.Lookups {
			if l.Name == e.Name && (l.Server == "" || l.Server == e.Resolver.String()) {
				outcomes = append(outcomes, l.Outcome)
			}
		}
	case e.Proxy:
	case e.Layer == neterr.Connect:
		for _, c := range results.Connections {
			// A bare connection does not show whether it would then be closed.
			shows := c.Of == probe.API || c.Of == probe.APIServer || e.Fault != neterr.EOF && e.Fault != neterr.Reset
			if c.Host == e.Host && c.Port == e.Port && c.Outcome != probe.Unresolved && shows {
				outcomes = append(outcomes, c.Outcome)
			}
		}
	case e.Fault == neterr.UnknownAuthority:
		// Only against it: a program may trust less than its host does.
		endpoint := probe.Connection{Host: e.Host, Port: e.Port}.Endpoint()
		if slices.ContainsFunc(results.Handshakes, func(h probe.Handshake) bool { return h.Endpoint == endpoint && h.Untrusted() }) {
			outcomes = append(outcomes, probe.Refused)
		}
	}
	return outcomes
}
