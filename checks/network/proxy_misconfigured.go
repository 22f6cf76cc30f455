package network

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

var (
	// Go reports a refused tunnel in the proxy's own words, and these are not the standard ones.
	tunnelRefused = &bundle.Pattern{
		Literals: []string{
			"SSL Forbidden", "Tunnel Connection Failed", "URLBlocked", "authenticationrequired", ": notresolvable", ": cannotconnect",
			"missing in NO_PROXY", "GET route: Forbidden", "GET route: Service Unavailable",
		},
		Regexp: `endpoint\(\\*"https://(?P<host>[\w.-]+).*?(?P<cause>missing in NO_PROXY)|GET route: (?P<cause>Forbidden|Service Unavailable)` +
			`|https://(?P<host>[\w.-]+)\S*: ` +
			`(?P<cause>[A-Za-z ]*(?:SSL Forbidden|Tunnel Connection Failed|URLBlocked|authenticationrequired|notresolvable|cannotconnect))`,
	}
)

func proxyMisconfigured() *lint.Check {
	return &lint.Check{
		ID:    "network/proxy-misconfigured",
		Title: "Traffic goes to the proxy when it should not, or the other way round",
		Doc: "Reports internal addresses that are sent to the proxy, a proxy that is unreachable or refuses what the cluster needs, and " +
			"image pulls that dial a public address directly although a proxy is set. It passes over RBAC denials, other programs " +
			"with proxy in their name, and a failed lookup of the proxy itself.",
		Layer:    lint.LayerRouting,
		Needs:    []lint.Input{lint.NeedAnyLog(), lint.NeedObjects(bundle.KindClusterOperator)},
		Kinds:    []bundle.Kind{kindProxy},
		Patterns: []*bundle.Pattern{bundle.FailedRequests, tunnelRefused},
		Run:      runProxyMisconfigured,
	}
}

// detour is how a request took the wrong way, or failed on the right one. It is the finding's variant.
type detour string

const (
	sentInternal     detour = "internal-request"
	proxyUnreachable detour = "proxy-unreachable"
	proxyRefuses     detour = "proxy-refuses"
	proxyBypassed    detour = "bypassed"
)

// proxied is a request that failed because of the way it took.
type proxied struct {
	*bundle.Signal
	target, cause string
	// dialledProxy means that the error itself names a proxy.
	dialledProxy bool
	detour       detour
}

func runProxyMisconfigured(pass *lint.Pass) error {
	b, config := pass.Bundle, readProxy(pass.Bundle)
	var requests []proxied
	for _, r := range request.Seen(b, bundle.Lingering, func(r request.Failure) bool { return r.Err.Layer != neterr.Lookup }) {
		p := proxied{r.Signal, r.Err.Host, strings.TrimLeft(r.Err.Cause, ": "), strings.Contains(r.Last.Text, "proxyconnect"), ""}
		distrust := r.Err.Layer == neterr.TLS && r.Err.Fault != neterr.NotTLS
		if r.Err.Proxy && !distrust {
			p.detour = config.detourOf(b, p)
		} else if config.bypassedBy(r.Err) {
			p.detour = proxyBypassed
		}
		requests = append(requests, p)
	}
	for _, s := range b.Signals(tunnelRefused) {
		p := proxied{Signal: s, target: s.Capture("host"), cause: s.Capture("cause")}
		p.detour = config.detourOf(b, p)
		requests = append(requests, p)
	}
	requests = sift.Where(requests, func(p proxied) bool { return p.detour != "" && b.Judge(p.Signal, refusal).Counts() })
	for _, group := range sift.Group(requests, func(p proxied) detour { return p.detour }) {
		pass.Report(config.finding(group))
	}
	return nil
}

// detourOf sorts a request that went to a proxy, and returns "" for one that is no fault of the cluster.
func (p proxyConfig) detourOf(b *bundle.Bundle, r proxied) detour {
	// A bare status could be anybody's where the cluster is known to have no proxy.
	noProxy := p.object != nil && !p.set && !r.dialledProxy
	// Clusters behind a strict proxy live with refusals of what they can do without.
	livesWithIt := r.State != bundle.Failing || r.Log != nil && r.Log.Writer == bundle.Healthy
	switch {
	case noProxy, !r.OfPlatform():
		return ""
	case isInternal(b, r.target), r.target == "" && !r.dialledProxy:
		return sentInternal
	case livesWithIt:
		return ""
	case r.dialledProxy:
		return proxyUnreachable
	}
	return proxyRefuses
}

func (p proxyConfig) bypassedBy(e neterr.Error) bool {
	direct := !e.Proxy && e.Layer == neterr.Connect && isPublic(e.Dialled.Addr())
	due := p.set && e.Registry && !p.exempts(e.Host)
	return direct && due
}

func (p proxyConfig) finding(requests []proxied) lint.Finding {
	lead := requests[0]
	f := lint.Finding{Variant: string(lead.detour)}
	for _, r := range requests {
		f.Explains(r.Signal)
		if users := lint.SubjectsOf(r.Origin); len(users) > 0 {
			f.Breaks = slices.Concat(f.Breaks, needs("", users[0], lint.Reach), needs(lint.Registries, users[0], lint.Pull))
		}
		if r.detour == sentInternal && (r.target == "" || neterr.Error{Host: r.target}.ForRoute()) {
			f.Breaks = append(f.Breaks, needs(lint.Routes, "", lint.Reach)...)
		}
	}
	if p.set {
		f.Evidence = slices.Insert(f.Evidence, 1, p.object.Cite("a proxy is set; noProxy: "+cmp.Or(p.noProxy, "(empty)"), "status", "noProxy"))
	} else if !lead.dialledProxy {
		f.Confidence = lint.Likely
	}
	does, steps := p.describe(lead)
	f.Summary = fmt.Sprintf("%s %s: %s", lint.Who(lead.Signal), does, errtext.Quote(lead.cause))
	f.Steps = slices.Concat(steps, []lint.Step{{Text: "Confirm that all settles.", Command: "oc get clusteroperators,machineconfigpools"}})
	return f
}

func (p proxyConfig) describe(r proxied) (does string, steps []lint.Step) {
	const show = "oc get proxy cluster -o jsonpath={.status}"
	target := cmp.Or(r.target, "the outside")
	switch {
	case r.detour == proxyUnreachable:
		return "cannot reach " + target + " through the proxy", []lint.Step{
			{Text: "Check the proxy's address, port and scheme.", Command: show},
			{Text: "Correct them, or start the proxy and open its port to the nodes. Put a host that needs no proxy in noProxy."},
		}
	case r.detour == proxyRefuses:
		return "cannot reach " + target + ", since the proxy refuses", []lint.Step{
			{Text: "Check the login in the proxy's URL, and look up the request in the proxy's own log.", Command: show},
			{Text: "Correct the login, or have the proxy admit the nodes and allow " + target + ". Put a host that needs no proxy in noProxy."},
		}
	case r.detour == proxyBypassed:
		unit := cmp.Or(map[string]string{"": "crio", "rpm-ostree": "rpm-ostreed"}[r.Unit], r.Unit)
		return "bypasses the cluster's proxy and dials " + target + " directly", []lint.Step{
			{Text: "See whether " + unit + " has the proxy variables.",
				Command: lint.OnHost(r.Host, lint.Shell("systemctl show -p Environment -p EnvironmentFiles %s", unit))},
			{Text: "Give it a drop-in with EnvironmentFile=/etc/mco/proxy.env, then restart it.",
				Command: lint.OnHost(r.Host, lint.Shell("sudo systemctl restart %s", unit)), Risk: "Whatever the service is doing is interrupted."},
		}
	case r.target != "" && p.exempts(r.target):
		return "sends internal requests for " + target + " to the proxy, since it does not follow the cluster's noProxy", []lint.Step{
			{Text: "Compare the cluster's noProxy, which covers " + target + ", with the program's own NO_PROXY.", Command: show},
			{Text: "Restart a program that is older than the setting. If it cannot read address ranges, add " + target + " itself to spec.noProxy."},
		}
	}
	target = cmp.Or(r.target, "the cluster's own routes")
	return "sends internal requests for " + target + " to the proxy, since noProxy does not cover it", []lint.Step{
		{Text: "Check that noProxy lacks " + target + ".", Command: show},
		{Text: "Add the machine network and the cluster's domain to spec.noProxy (in install-config.yaml, for an install).",
			Command: "oc edit proxy cluster", Risk: "The change rolls out to every node and can reboot each in turn."},
	}
}
