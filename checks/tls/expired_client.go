package tls

import (
	"fmt"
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
	const times, period = 20, 10 * time.Minute
	signals := request.Seen(p.Bundle, bundle.Lingering, func(s request.Failure) bool {
		return maybeExpired(s.Err) && s.Log != nil && strings.Contains(s.Last.Text, "Unable to authenticate the request") &&
			s.OfPlatform() && !duringInstall(p.Bundle, s) && s.Count >= times && s.Lasted(period) &&
			(s.State == bundle.Failing && s.Log.Writer != bundle.Healthy || aggregationFails(s.Log))
	})
	if len(signals) == 0 {
		return
	}
	f := lint.Finding{Severity: lint.Warning, Confidence: lint.Likely, Steps: renewalSteps(anyMaster(p.Bundle))}
	for _, s := range signals {
		f.Observe(s.Signal)
	}
	f.Summary = fmt.Sprintf("the API server keeps turning away a client whose certificate %s; it is probably one of the cluster's own, as after a long shutdown",
		expiry(signals[0].Err))
	p.Report(f)
}

// aggregationFails reports whether an API server cannot use the aggregated APIs, whose client certificates are among the first to expire.
func aggregationFails(log *bundle.Log) bool {
	return slices.ContainsFunc(log.Tail, func(line bundle.Evidence) bool {
		return strings.Contains(line.Text, "the server is currently unable to handle the request")
	})
}
