package network

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// balancerPatience is more than a rollout behind a load balancer and its health checks take.
const balancerPatience = 10 * time.Minute

// balancedService is what the API load balancer forwards one port to.
type balancedService struct {
	port            int
	peer            lint.Subject
	container, name string
}

func apiLBPort() finder.Finder {
	return finder.Finder{
		ID: "network/api-lb-port", Captures: "service runs served clients number how", Patterns: []*bundle.Pattern{bundle.FailedRequests, bootstrapServes},
		Find: func(p *lint.Pass, report finder.Report) {
			report(balancedService{22623, lint.Ignition, "machine-config-server", "the machine-config server"}.failures(p.Bundle)...)
			report(balancedService{6443, lint.API, "kube-apiserver", "the API server"}.failures(p.Bundle)...)
		},
	}
}

func (v balancedService) failures(b *bundle.Bundle) []finder.Match {
	server, proof := v.server(b)
	if server == nil && v.mayBeDown(b) || v.peer == lint.API && noAPIServerReady(b) {
		return nil
	}
	// In a cluster that runs, every rollout of the API server turns some requests away.
	installed := server != nil && v.readyPod(b, server) != nil
	judge := func(s *bundle.Signal) bundle.Standing {
		if installed || s.State == bundle.Lingering {
			return b.Judge(s, bundle.Insistent())
		}
		return b.Judge(s, bundle.Persistence{For: balancerPatience, Times: 3})
	}
	failures := request.Seen(b, bundle.Lingering, func(r request.Failure) bool {
		return v.wasFor(b, r) && blamesBalancer(b, r, server != nil) && judge(r.Signal).Counts()
	})
	captures := finder.Captures{"service": v.name, "number": strconv.Itoa(v.port), "runs": "; the bundle does not show whether that runs"}
	if server != nil {
		captures["runs"], captures["served"] = ", although it runs on "+server.Label(), "true"
	}
	matches := finder.Each(failures, func(r request.Failure) finder.Match {
		if r.Standing = judge(r.Signal); server == nil {
			r.Standing = bundle.Unproven
		}
		return r.Match(captures)
	})
	if len(matches) == 0 {
		return nil
	}
	captures["clients"], captures["how"] = failures.Who(), string(failures[0].Err.Fault)
	// The back end comes first, since the commands are to run there.
	matches[0].Evidence = []bundle.Evidence{proof}
	return slices.Insert(matches, 0, finder.Match{Host: cmp.Or(server, backEndOf(b)), Captures: captures})
}

// backEndOf returns the bootstrap host, else a master, else a host without a name.
func backEndOf(b *bundle.Bundle) *bundle.Host {
	for _, role := range []bundle.Role{bundle.Bootstrap, bundle.Master} {
		if i := slices.IndexFunc(b.Hosts, func(h *bundle.Host) bool { return h.Role == role }); i >= 0 {
			return b.Hosts[i]
		}
	}
	return &bundle.Host{Name: bundle.UnknownHost}
}

// wasFor reports whether a request tried to connect to the balancer's port for the service.
func (v balancedService) wasFor(b *bundle.Bundle, r request.Failure) bool {
	e, peer := r.Err, r.Err.Dialled.Addr()
	ownAddress := r.Host != nil && r.Host.Role != bundle.Bootstrap && slices.Contains(r.Host.Addresses, peer)
	switch {
	case e.Port != v.port, e.Layer != neterr.Connect, e.Proxy, e.Loopback(), ownAddress:
		return false
	}
	return e.ForAPI() || slices.Contains(b.Cluster.APIVIPs, peer) || v.peer == lint.Ignition
}

// blamesBalancer reports whether a failed connection speaks against the balancer. Served means that the service is seen to run.
func blamesBalancer(b *bundle.Bundle, r request.Failure, served bool) bool {
	// Many cloud balancers do not serve their own targets.
	hairpin := r.Host != nil && r.Host.Role == bundle.Bootstrap && b.Cluster.OnCloud()
	switch fault := r.Err.Fault; {
	case hairpin, r.Medium == bundle.InRecord: // a record holds only one try
		return false
	case fault == neterr.Timeout:
		return served && r.OfHost() && r.Err.Dialled.Addr().IsPrivate()
	case fault == neterr.Refused, fault == neterr.EOF, fault == neterr.Reset:
		// The installer sees any failure of the API in this way.
		return r.OfHost() || served && r.Outside()
	}
	return false
}
