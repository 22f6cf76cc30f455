package network

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/ongoing"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const proxyPatience = 5 * time.Minute

var (
	kindProxy = bundle.Kind{Group: "config.openshift.io", Name: "Proxy"}

	// Go reports a refused tunnel in the proxy's own words, and these are not the standard ones.
	tunnelRefused = &bundle.Pattern{
		Literals: []string{
			"SSL Forbidden", "Tunnel Connection Failed", "URLBlocked", "authenticationrequired", ": notresolvable", ": cannotconnect",
			"missing in NO_PROXY", "GET route: Forbidden", "GET route: Service Unavailable",
		},
		Regexp: `endpoint\(\\*"https://(?P<host>[\w.-]+).*?(?P<cause>missing in NO_PROXY)|GET route: (?P<cause>Forbidden|Service Unavailable)` +
			`|https://(?P<host>[\w.-]+)\S*: (?P<cause>[A-Za-z ]*(?:SSL Forbidden|Tunnel Connection Failed|URLBlocked|authenticationrequired|notresolvable|cannotconnect))`,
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

// proxyConfig is the cluster's Proxy object, which is nil where the bundle lacks it.
type proxyConfig struct {
	object  *bundle.Object
	set     bool
	noProxy string
}

func readProxy(b *bundle.Bundle) proxyConfig {
	type fields struct{ HTTPProxy, HTTPSProxy, NoProxy string }
	for _, proxy := range bundle.All[struct{ Spec, Status fields }](b, kindProxy) {
		spec, status := proxy.Fields.Spec, proxy.Fields.Status
		return proxyConfig{proxy.Object, cmp.Or(status.HTTPSProxy, spec.HTTPSProxy, status.HTTPProxy, spec.HTTPProxy) != "", cmp.Or(status.NoProxy, spec.NoProxy)}
	}
	return proxyConfig{}
}

// exempts follows Go's reading of NO_PROXY, less ports.
func (p proxyConfig) exempts(host string) bool {
	address, _ := netip.ParseAddr(host)
	for entry := range strings.SplitSeq(p.noProxy, ",") {
		entry = strings.TrimSpace(entry)
		prefix, _ := netip.ParsePrefix(entry)
		if entry == "*" || entry != "" && (prefix.Contains(address) || host == entry || strings.HasSuffix(host, "."+strings.TrimLeft(entry, "*."))) {
			return true
		}
	}
	return false
}

// proxied is a request that failed because of the way it took.
type proxied struct {
	*bundle.Signal
	target, cause string
}

func isInternal(b *bundle.Bundle, host string) bool {
	address, err := netip.ParseAddr(host)
	e := neterr.Error{Host: host}
	return host == "" || err == nil && !address.IsGlobalUnicast() || address.IsPrivate() || b.Host(host) != nil || e.ForAPI() || e.ForRoute() ||
		strings.HasSuffix(host, ".svc") || strings.HasSuffix(host, ".cluster.local") || b.Cluster.Domain != "" && strings.HasSuffix(host, "."+b.Cluster.Domain)
}

func runProxyMisconfigured(pass *lint.Pass) error {
	b, config := pass.Bundle, readProxy(pass.Bundle)
	var internal, external, direct []proxied
	through := func(p proxied, named bool) {
		switch {
		// A bare status could be anybody's where the cluster is known to have no proxy.
		case config.object != nil && !config.set && !named, p.Namespace != "" && !bundle.IsPlatform(p.Namespace):
		case isInternal(b, p.target) && (p.target != "" || !named):
			internal = append(internal, p)
		// Clusters behind a strict proxy live with refusals of what they can do without.
		case p.State == bundle.Failing && (p.Log == nil || p.Log.Writer != bundle.Healthy):
			external = append(external, p)
		}
	}
	for _, s := range ongoing.Seen(b, bundle.History, func(s ongoing.Signal) bool {
		return s.Err.Layer != neterr.Lookup && ongoing.LastsOrEnds(b, s.Signal, proxyPatience)
	}) {
		e, peer := s.Err, s.Err.Dialled.Addr()
		switch {
		case e.Proxy && (e.Layer != neterr.TLS || e.Fault == neterr.NotTLS):
			through(proxied{s.Signal, e.Host, strings.TrimLeft(e.Cause, ": ")}, strings.Contains(s.Last.Text, "proxyconnect"))
		case config.set && !e.Proxy && e.Registry && e.Layer == neterr.Connect && peer.IsGlobalUnicast() && !peer.IsPrivate() && !config.exempts(e.Host):
			direct = append(direct, proxied{s.Signal, e.Host, e.Cause})
		}
	}
	for _, s := range ongoing.Signals(b, tunnelRefused, proxyPatience) {
		through(proxied{s, s.Capture("host"), s.Capture("cause")}, false)
	}
	config.report(pass, internal, config.describeInternal)
	config.report(pass, external, describeExternal)
	config.report(pass, direct, describeDirect)
	return nil
}

func (p proxyConfig) report(pass *lint.Pass, requests []proxied, describe func(*lint.Finding, proxied)) {
	if len(requests) == 0 {
		return
	}
	var f lint.Finding
	for _, request := range requests {
		f.Explains(request.Signal)
		if subjects := lint.SubjectsOf(request.Origin); len(subjects) > 0 {
			f.Breaks = slices.Concat(f.Breaks, needs("", subjects[0], lint.Reach), needs(lint.Registries, subjects[0], lint.Pull))
		}
	}
	if p.set {
		f.Evidence = slices.Insert(f.Evidence, 1, p.object.Cite("a proxy is set; noProxy: "+cmp.Or(p.noProxy, "(empty)"), "status", "noProxy"))
	}
	describe(&f, requests[0])
	if !p.set && !strings.Contains(requests[0].Last.Text, "proxyconnect") {
		f.Confidence = lint.Likely
	}
	f.Steps = append(f.Steps, lint.Step{Text: "Confirm that the operators and pools settle.", Command: "oc get clusteroperators,machineconfigpools"})
	pass.Report(f)
}

func showProxy(text string) lint.Step {
	return lint.Step{Text: text, Command: "oc get proxy cluster -o jsonpath={.status}"}
}

func (p proxyConfig) describeInternal(f *lint.Finding, r proxied) {
	target, why := cmp.Or(r.target, "the cluster's own routes"), "noProxy does not cover it"
	if r.target != "" && p.exempts(r.target) {
		why = "it does not follow the cluster's noProxy"
	}
	f.Summary = fmt.Sprintf("%s sends internal requests for %s to the proxy, since %s: %s", ongoing.Source(r.Signal), target, why, errtext.Quote(r.cause))
	if r.target == "" || (neterr.Error{Host: r.target}).ForRoute() {
		f.Breaks = append(f.Breaks, needs(lint.Routes, "", lint.Reach)...)
	}
	f.Steps = []lint.Step{
		showProxy("Check that noProxy lacks " + target + "."),
		{Text: "Add the machine network and the cluster's domain to spec.noProxy (in install-config.yaml, for an install).", Command: "oc edit proxy cluster",
			Risk: "The change rolls out to every node and can reboot each in turn."},
	}
}

func describeExternal(f *lint.Finding, r proxied) {
	target := cmp.Or(r.target, "the outside")
	f.Summary = fmt.Sprintf("%s cannot reach %s through the proxy: %s", ongoing.Source(r.Signal), target, errtext.Quote(r.cause))
	f.Steps = []lint.Step{
		showProxy("Check the proxy's address, scheme and login."),
		{Text: "Correct them, or have the proxy admit the nodes and allow " + target + ". Put a host that needs no proxy in noProxy."},
	}
}

func describeDirect(f *lint.Finding, r proxied) {
	f.Summary = fmt.Sprintf("%s bypasses the cluster's proxy and dials %s directly: %s", ongoing.Source(r.Signal), r.target, errtext.Quote(r.cause))
	unit := cmp.Or(r.Unit, "crio")
	if unit == "rpm-ostree" {
		unit = "rpm-ostreed"
	}
	f.Steps = []lint.Step{
		{Text: "See whether the service has the proxy variables.", Command: lint.OnHost(r.Host, lint.Shell("systemctl show -p Environment -p EnvironmentFiles %s", unit))},
		{Text: "Give it a drop-in with EnvironmentFile=/etc/mco/proxy.env, then restart it.", Command: lint.OnHost(r.Host, lint.Shell("sudo systemctl restart %s", unit)),
			Risk: "Whatever the service is doing is interrupted."},
	}
}
