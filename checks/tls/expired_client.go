package tls

import (
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// reportExpiredClients reads an API server's own complaints. They do not name the
// client, which in a cluster that works is someone's old kubeconfig and no fault.
func reportExpiredClients(p *lint.Pass) {
	signals := request.Seen(p.Bundle, bundle.Lingering, func(s request.Failure) bool {
		turnedAway := maybeExpired(s.Err) && s.Log != nil && strings.Contains(s.Last.Text, "Unable to authenticate the request")
		if !turnedAway || !s.OfPlatform() || duringInstall(p.Bundle, s) {
			return false
		}
		want := bundle.Persistence{For: 10 * time.Minute, Times: 20, DespiteHealth: aggregationFails(s.Log)}
		return (want.DespiteHealth || s.Log.Writer != bundle.Healthy) && p.Judge(s.Signal, want).Counts()
	})
	if len(signals) == 0 {
		return
	}
	f := lint.Finding{Variant: "client", Severity: lint.Warning, Confidence: lint.Likely, Steps: renewalSteps(hostWith(p.Bundle, bundle.Master))}
	for _, s := range signals {
		f.Observe(s.Signal)
	}
	f.Summary = "the API server keeps turning away a client whose certificate " + expiry(signals[0].Err) +
		"; it is probably one of the cluster's own, as after a long shutdown"
	p.Report(f)
}

// aggregationFails reports whether an API server cannot use the aggregated APIs, whose client certificates are among the first to expire.
func aggregationFails(log *bundle.Log) bool {
	return slices.ContainsFunc(log.Tail, func(line bundle.Evidence) bool {
		return strings.Contains(line.Text, "the server is currently unable to handle the request")
	})
}
