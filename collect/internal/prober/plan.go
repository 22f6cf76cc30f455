package prober

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/probe"
)

// A plan turns what is known of a host into commands. Each method's file is filled when the batch has run.
type plan struct {
	cluster Cluster
	role    layout.Role
	site    site

	api       endpoint
	endpoints []endpoint
	batch     batch
}

func (p *plan) names() *file[probe.Lookup] {
	f := &file[probe.Lookup]{batch: &p.batch}
	for _, e := range p.endpoints {
		if e.name() == "" || e.proxy != "" {
			continue
		}
		lookup := probe.Lookup{Of: e.of, Name: e.host, ServedLocally: p.site.localDNS}
		f.add(commands().Resolve, func(a answer) { f.keep(parseGetent(lookup, a)) }, "NAME", e.host)
		for _, server := range p.site.nameservers {
			f.add(commands().Ask, func(a answer) { f.keep(parseDig(lookup, server, a)) }, "NAME", e.host, "SERVER", server)
		}
	}
	return f
}

func (p *plan) reach() *file[probe.Connection] {
	f := &file[probe.Connection]{batch: &p.batch}
	try := func(e endpoint) {
		c := probe.Connection{Of: e.of, Host: e.host, Port: e.port}
		if e.of == probe.API || e.of == probe.APIServer {
			f.add(commands().Readyz, func(a answer) { f.keep(parseCurl(c, a)) }, "ENDPOINT", e.String())
		} else {
			f.add(commands().Connect, func(a answer) { f.keep(parseConnect(c, a)) }, "HOST", e.host, "PORT", strconv.Itoa(e.port))
		}
	}
	for _, e := range append(p.apiServers(), p.endpoints...) {
		if e.of == probe.API {
			try(e) // twice, since a balancer picks a back end for each connection
		}
		if e.of != probe.ExternalAPI && e.proxy == "" {
			try(e)
		}
	}
	// Workers need not reach etcd, nor the bootstrap host the kubelets.
	ports := map[layout.Role][]int{layout.RoleMaster: {2379, 2380, 10250}, layout.RoleBootstrap: {2379, 2380}}
	for _, master := range p.cluster.Masters {
		for _, port := range ports[p.role] {
			try(endpoint{of: probe.Master, host: master, port: port})
		}
	}
	return f
}

func (p *plan) mtu() *file[probe.Path] {
	f := &file[probe.Path]{batch: &p.batch}
	for _, master := range addressesAmong(p.cluster.Masters) {
		route, known := p.site.routes[master]
		path := probe.Path{Address: master, Interface: route.device, MTU: cmp.Or(route.mtu, p.site.links[route.device].mtu)}
		if !known || path.MTU == 0 || route.device == "lo" {
			continue
		}
		headers := 28
		if strings.Contains(master, ":") {
			headers = 48
		}
		sizes := strconv.Itoa(path.MTU - headers)
		for _, common := range []int{1500, 1400, 1280} {
			if common < path.MTU {
				sizes += " " + strconv.Itoa(common-headers)
			}
		}
		// Answers come in this order.
		f.add(commands().Ping, func(a answer) { path.SmallAnswered = answeredPings(a.text) }, "ADDRESS", master, "SIZES", "56")
		f.add(commands().Ping, func(a answer) { f.keep(parsePings(path, headers, a)) }, "ADDRESS", master, "SIZES", sizes)
	}
	return f
}

// addresses leaves each healthy node to ask about its own address, which touches no neighbour's ARP cache.
func (p *plan) addresses() *file[probe.Claim] {
	f := &file[probe.Claim]{batch: &p.batch}
	all := slices.Concat([]string{p.cluster.Self}, p.cluster.Suspects, p.site.vips[:min(len(p.site.vips), mostPeers)])
	for _, text := range slices.Compact(slices.Sorted(slices.Values(all))) {
		ip, _ := netip.ParseAddr(text) // a bad one is not IPv4
		device, isOwn := p.site.linkTo(ip)
		if !ip.Is4() || !isTarget(text) || p.site.links[device].mac == "" {
			continue
		}
		claim := probe.Claim{Address: text, Interface: device, GatewayMAC: p.site.neighbours[p.site.gateway]}
		use := func(a answer) {
			if macs, ran := parseArping(a.text); ran {
				claim.Others = slices.DeleteFunc(macs, p.site.hasMAC)
				f.keep(claim)
			}
		}
		if isOwn {
			claim.OwnMAC = p.site.links[device].mac
			f.add(commands().OwnAddress, use, "ADDRESS", text)
		} else {
			f.add(commands().OtherAddress, use, "NIC", device, "ADDRESS", text)
		}
	}
	return f
}

func (p *plan) clock() *file[probe.Clock] {
	f := &file[probe.Clock]{batch: &p.batch}
	f.add(commands().Time, func(a answer) {
		if a.status == 0 {
			f.keep(parseChrony(a.text))
		}
	})
	return f
}

func (p *plan) etcdDisk() *file[probe.Latency] {
	f := &file[probe.Latency]{batch: &p.batch}
	if p.role == layout.RoleMaster {
		f.add(commands().Etcd, func(a answer) { f.results = parseHistograms(a.text) })
	}
	return f
}

// certificates asks each API server under the API's name too, which tells a server's own certificate from one in front of it.
func (p *plan) certificates() *file[probe.Handshake] {
	f := &file[probe.Handshake]{batch: &p.batch}
	for _, e := range append(slices.Clone(p.endpoints), p.apiServers()...) {
		h := probe.Handshake{Of: e.of, Endpoint: e.String(), ServerName: e.name(), Proxy: e.proxy}
		switch e.of {
		case probe.ExternalAPI, probe.Proxy:
			continue
		case probe.APIServer:
			h.ServerName = p.api.name()
		}
		f.add(commands().Handshake, func(a answer) { f.keep(p.site.parseHandshake(h, a.text)) }, "ENDPOINT", h.Endpoint, "NAME", h.ServerName, "PROXY", h.Proxy)
	}
	return f
}
