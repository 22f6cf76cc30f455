package prober

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpproxy"

	"github.com/bundlelint/bundlelint/collect/internal/host"
	"github.com/bundlelint/bundlelint/internal/probe"
	"github.com/bundlelint/bundlelint/internal/sift"
)

// mostPeers bounds the work, whatever a cluster says of itself.
const mostPeers = 7

// An endpoint is something to probe that is not one of the cluster's hosts.
type endpoint struct {
	of   probe.Target
	host string
	port int
	// proxy is the host's own, if that is the way to it.
	proxy string
}

func (e endpoint) String() string { return net.JoinHostPort(e.host, strconv.Itoa(e.port)) }

// name is the host, unless that is an address.
func (e endpoint) name() string {
	if isAddress(e.host) {
		return ""
	}
	return e.host
}

func isAddress(text string) bool {
	ip, err := netip.ParseAddr(text)
	return err == nil && ip.Zone() == ""
}

func addressesAmong(hosts []string) []string { return sift.Where(hosts, isAddress) }

// hostName also keeps a name from being taken for an option.
var hostName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9.-]{0,252}$`)

// isTarget is false for loopback and link-local addresses, which are no cluster's.
func isTarget(text string) bool {
	return (isAddress(text) || hostName.MatchString(text)) && !host.IsLocal(text)
}

func (c Cluster) valid() Cluster {
	few := func(hosts []string) []string {
		hosts = slices.Compact(slices.Sorted(slices.Values(sift.Where(hosts, isTarget))))
		return hosts[:min(len(hosts), mostPeers)]
	}
	c.Masters, c.Suspects = few(c.Masters), few(c.Suspects)
	c.Bootstrap = strings.Join(few([]string{c.Bootstrap}), "")
	return c
}

// parseEndpoint returns false for a URL that names nothing to probe.
func parseEndpoint(of probe.Target, text string) (endpoint, bool) {
	u, err := url.Parse(text)
	if err != nil {
		return endpoint{}, false
	}
	port := 443
	if u.Scheme == "http" {
		port = 80
	}
	e := endpoint{of: of, host: u.Hostname(), port: cmp.Or(number(u.Port()), port)}
	return e, isTarget(e.host)
}

func (p *plan) findEndpoints() {
	urls := p.site.apiURLs
	// Any other name may be for pods alone, as in a hosted cluster, whose nodes go through a local proxy.
	if strings.Contains(p.cluster.API, "//api-int.") {
		urls = append([]string{p.cluster.API}, urls...)
	}
	for _, text := range urls {
		if api, ok := parseEndpoint(probe.API, text); ok {
			p.api, p.endpoints = api, []endpoint{api}
			break
		}
	}
	apps := p.cluster.AppsDomain
	if domain, ok := strings.CutPrefix(p.api.host, "api-int."); ok {
		p.endpoints, apps = append(p.endpoints, endpoint{of: probe.ExternalAPI, host: "api." + domain}), cmp.Or(apps, "apps."+domain)
	}
	if apps != "" {
		p.addOutside(probe.Route, "console-openshift-console."+apps)
	}
	if registry := p.site.registry(); registry != "" {
		p.addOutside(probe.Registry, registry)
	}
}

// addOutside adds an endpoint that the host may have to reach through its proxy, and then that too.
func (p *plan) addOutside(of probe.Target, hostAndPort string) {
	e, ok := parseEndpoint(of, "https://"+hostAndPort)
	if !ok {
		return
	}
	config := httpproxy.Config{HTTPSProxy: p.site.httpsProxy, NoProxy: p.site.noProxy}
	if u, _ := config.ProxyFunc()(&url.URL{Scheme: "https", Host: e.String()}); u != nil { // a bad one is none to the host either
		proxy, ok := parseEndpoint(probe.Proxy, u.String())
		if ok && !slices.Contains(p.endpoints, proxy) {
			p.endpoints = append(p.endpoints, proxy)
		}
		if e.proxy = proxy.String(); !ok || u.Scheme != "http" {
			return // openssl can use no other kind
		}
	}
	p.endpoints = append(p.endpoints, e)
}

// apiServers are the back ends of the API's load balancer.
func (p *plan) apiServers() (servers []endpoint) {
	for _, server := range append(slices.Clone(p.cluster.Masters), p.cluster.Bootstrap) {
		if server != "" {
			servers = append(servers, endpoint{of: probe.APIServer, host: server, port: 6443})
		}
	}
	return servers
}
