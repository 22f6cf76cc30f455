package image

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/ongoing"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// retryPatience lets a few retries pass: healthy installs lose a registry for two minutes.
const retryPatience = 5 * time.Minute

func registryUnreachable() *lint.Check {
	return &lint.Check{
		ID:    "image/registry-unreachable",
		Title: "Hosts cannot reach a registry",
		Doc: "Pulls of an image that the platform needs time out, are refused or get a server error, for five minutes and to the end; " +
			"or such an error came while new hosts fetched their OS image, and they are still at it. A few retries, the source " +
			"registry's failure behind a mirror, and failed lookups, which belong to dns/no-resolver, are passed over.",
		Layer:    lint.LayerImage,
		Needs:    ongoing.NeedPulls(),
		Patterns: []*bundle.Pattern{bundle.FailedRequests},
		Causes:   ongoing.PullSymptoms(),
		Run:      runRegistryUnreachable,
	}
}

func isUnreachable(e neterr.Error) bool {
	switch e.Fault {
	case neterr.HandshakeTimeout, neterr.Status, neterr.RateLimited:
		return true
	case neterr.NetworkUnreachable: // a lookup is then only the first thing that the missing route stops
		return true
	}
	return e.Layer == neterr.Connect || e.Layer == neterr.HTTP && e.Fault == neterr.Timeout
}

func runRegistryUnreachable(p *lint.Pass) error {
	keep := func(s ongoing.Signal) bool {
		// The internal registry is one of the cluster's workloads, and its own checks say why it is down.
		return isUnreachable(s.Err) && ongoing.NeededPull(p.Bundle, s) && !neterr.IsService(s.Err.Host)
	}
	failures := ongoing.Find(p.Bundle, retryPatience, keep)
	if slices.ContainsFunc(p.Hosts, func(h *bundle.Host) bool { return unfinishedRebase(h, "") != nil }) {
		for _, s := range ongoing.Seen(p.Bundle, bundle.History, keep) {
			known := slices.ContainsFunc(failures, func(f ongoing.Failure) bool { return f.Signal.Signal == s.Signal })
			if !known && s.Host != nil && s.Host.Role != bundle.Bootstrap && s.Host.Node == nil && len(rebasing(p.Bundle, s.Err.Host)) > 0 {
				failures = append(failures, ongoing.Failure{Signal: s})
			}
		}
	}
	for _, group := range failures.ByRegistry() {
		p.Report(unreachableFinding(p.Bundle, group))
	}
	return nil
}

// unfinishedRebase returns the line that shows a host that has not joined still fetching its OS from a registry.
func unfinishedRebase(host *bundle.Host, registry string) *bundle.Evidence {
	busy := slices.ContainsFunc(host.OSTreeStatus, func(line bundle.Evidence) bool { return strings.HasPrefix(line.Text, "State: busy") })
	i := slices.IndexFunc(host.OSTreeStatus, func(line bundle.Evidence) bool {
		return strings.HasPrefix(line.Text, "Transaction: rebase") && strings.Contains(line.Text, registry)
	})
	if !busy || i < 0 || host.Node != nil {
		return nil
	}
	return &host.OSTreeStatus[i]
}

func rebasing(b *bundle.Bundle, registry string) []*bundle.Host {
	return slices.DeleteFunc(slices.Clone(b.Hosts), func(h *bundle.Host) bool { return unfinishedRebase(h, registry) == nil })
}

func unreachableFinding(b *bundle.Bundle, failures ongoing.Failures) lint.Finding {
	f, e, from := failures.PullFinding(b), failures[0].Err, source(failures[0])
	what := "cannot reach " + from
	fix := "Open the way from the hosts to the registry and its content hosts (firewall, default gateway, NAT, MTU), or configure a proxy or a mirror."
	switch {
	case e.Proxy:
		what += " through the proxy"
		fix = "Make the proxy reachable and let it pass this registry and its content hosts, or put a local registry in noProxy."
	case e.Fault == neterr.RateLimited:
		what, fix = "is over the rate limit of "+from, "Pull with an account that has a higher limit, or from a mirror."
	case e.Fault == neterr.Status:
		what, fix = "gets only errors from "+from, "Repair the registry or the balancer before it, or wait for its operator to."
	}
	f.Summary = fmt.Sprintf("%s %s to pull %s %s", failures.Who(), what, describe(failures), failures.Quote())
	if stuck := rebasing(b, e.Host); len(stuck) > 0 {
		for _, host := range stuck {
			f.Subjects, f.Evidence = append(f.Subjects, lint.Host(host.Name)), append(f.Evidence, *unfinishedRebase(host, e.Host))
		}
		if len(failures.Hosts()) > 1 {
			f.Confidence = lint.Confirmed
		}
		f.Summary = fmt.Sprintf("the way to %s is slow or broken: pulls failed on %s %s, and the OS image is still being fetched on %s",
			from, failures.Who(), failures.Quote(), phrase.Hosts(stuck))
	}
	url := "https://REGISTRY/v2/"
	if e.Host != "" {
		url = "https://" + failures[0].Registry() + "/v2/"
	}
	f.Steps = []lint.Step{
		{Text: "Try the registry from the host; a quick 200 or 401 means that the way is open.", Command: lint.OnHost(failures.Host(), lint.Shell("ip route; curl -sSI -m 20 %s", url))},
		{Text: fix},
		failures.ConfirmPull(),
	}
	return f
}
