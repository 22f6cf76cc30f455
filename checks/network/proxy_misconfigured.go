package network

import (
	"cmp"
	"net/netip"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func proxyMisconfigured() finder.Finder {
	return finder.Finder{
		ID: "network/proxy-misconfigured", Review: compareWithProxy,
		Captures: "server proxy dialled cause refusal writer detour exempt escaped service reason",
	}
}

func compareWithProxy(pass *lint.Pass, found []finder.Match, report finder.Report) {
	config := readProxy(pass.Bundle)
	for i, m := range found {
		m.Captures["detour"] = config.detourOf(pass.Bundle, m)
		m.Captures["exempt"] = strconv.FormatBool(m.Captures["server"] != "" && config.exempts(m.Captures["server"]))
		m.Captures["escaped"] = strconv.FormatBool(config.escaped)
		m.Captures["service"] = cmp.Or(map[string]string{"": "crio", "rpm-ostree": "rpm-ostreed"}[m.Signal.Unit], m.Signal.Unit)
		m.Captures["reason"] = cmp.Or(m.Captures["refusal"], strings.TrimLeft(m.Captures["cause"], ": "))
		if found[i].Standing = bundle.Unproven; config.set || dialledProxy(m) {
			found[i].Standing = bundle.Lasting
		}
		if config.set {
			found[i].Evidence = []bundle.Evidence{config.object.Cite("a proxy is set; noProxy: "+cmp.Or(config.noProxy, "(empty)"), "status", "noProxy")}
		}
	}
	report(found...)
}

// dialledProxy reports whether the error itself names a proxy.
func dialledProxy(m finder.Match) bool { return strings.Contains(m.Signal.Last.Text, "proxyconnect") }

// detourOf says how a request took the wrong way or failed on the right one, or "" if that is no fault of the cluster.
func (p proxyConfig) detourOf(b *bundle.Bundle, m finder.Match) string {
	server := m.Captures["server"]
	direct := m.Captures["proxy"] == "false" && m.Captures["refusal"] == ""
	dialled, _ := netip.ParseAddr(m.Captures["dialled"])
	proxyWasDue := p.set && isPublic(dialled) && !p.exempts(server)
	// A bare status could be anybody's where the cluster is known to have no proxy.
	noProxy := p.object != nil && !p.set && !dialledProxy(m)
	// Clusters behind a strict proxy live with refusals of what they can do without.
	livesWithIt := m.Signal.State != bundle.Failing || m.Captures["writer"] == "well"
	switch {
	case direct && proxyWasDue:
		return "bypassed"
	case direct, noProxy, !m.Signal.OfPlatform():
		return ""
	case isInternal(b, server), server == "" && !dialledProxy(m):
		return "internal"
	case livesWithIt:
		return ""
	case dialledProxy(m):
		return "unreachable"
	}
	return "refused"
}
