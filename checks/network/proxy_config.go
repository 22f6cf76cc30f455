package network

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

var kindProxy = bundle.Kind{Group: "config.openshift.io", Name: "Proxy"}

// proxyConfig is the cluster's Proxy object, which is nil where the bundle lacks it.
type proxyConfig struct {
	object  *bundle.Object
	set     bool
	noProxy string
	// escaped means that the URL has a percent sign.
	escaped bool
}

func readProxy(b *bundle.Bundle) proxyConfig {
	type fields struct{ HTTPProxy, HTTPSProxy, NoProxy string }
	for _, proxy := range bundle.All[struct{ Spec, Status fields }](b, kindProxy) {
		spec, status := proxy.Fields.Spec, proxy.Fields.Status
		address := cmp.Or(status.HTTPSProxy, spec.HTTPSProxy, status.HTTPProxy, spec.HTTPProxy)
		return proxyConfig{proxy.Object, address != "", cmp.Or(status.NoProxy, spec.NoProxy), strings.Contains(address, "%")}
	}
	return proxyConfig{}
}

// exempts follows Go's reading of NO_PROXY, less ports.
func (p proxyConfig) exempts(host string) bool {
	address, _ := netip.ParseAddr(host)
	for entry := range strings.SplitSeq(p.noProxy, ",") {
		entry = strings.TrimSpace(entry)
		prefix, _ := netip.ParsePrefix(entry)
		named := entry != "" && host == entry || inDomain(host, strings.TrimLeft(entry, "*."))
		if entry == "*" || named || prefix.Contains(address) {
			return true
		}
	}
	return false
}

// isInternal reports whether a name or address is one that no proxy should be asked for.
func isInternal(b *bundle.Bundle, host string) bool {
	if address, err := netip.ParseAddr(host); err == nil && !isPublic(address) {
		return true
	}
	e := neterr.Error{Host: host}
	ownName := e.ForAPI() || e.ForRoute() || b.Host(host) != nil
	return ownName || slices.ContainsFunc([]string{"svc", "cluster.local", b.Cluster.Domain}, func(domain string) bool { return inDomain(host, domain) })
}

func inDomain(host, domain string) bool { return domain != "" && strings.HasSuffix(host, "."+domain) }

func isPublic(address netip.Addr) bool { return address.IsGlobalUnicast() && !address.IsPrivate() }
