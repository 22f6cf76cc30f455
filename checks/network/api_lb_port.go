package network

import (
	"fmt"
	"net"
	"slices"
	"strconv"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// balancedService is what the API load balancer forwards one port to.
type balancedService struct {
	port                   int
	peer                   lint.Subject
	container, name, probe string
}

func apiLBPort() *lint.Check {
	return &lint.Check{
		ID:    "network/api-lb-port",
		Title: "The API load balancer does not forward port 6443 or 22623",
		Doc: "Reports connections to the API's name or VIP that are refused or closed for ten minutes and to the end. It is confirmed " +
			"where the service behind the balancer is seen to run. It passes over localhost, the gap at the handover, and " +
			"bundles which show that the service itself is not up.",
		Layer: lint.LayerRouting,
		Needs: []lint.Input{
			lint.NeedJournal("kubelet", "bootkube"),
			lint.NeedLog("serial logs", func(log *bundle.Log) bool { return log.Medium == bundle.InSerialLog }),
		},
		Patterns: []*bundle.Pattern{bundle.FailedRequests, bootstrapServes},
		Run: func(pass *lint.Pass) error {
			balancedService{22623, lint.Ignition, "machine-config-server", "the machine-config server", "/healthz"}.check(pass)
			balancedService{6443, lint.API, "kube-apiserver", "the API server", "/readyz"}.check(pass)
			return nil
		},
	}
}

func (v balancedService) check(pass *lint.Pass) {
	b := pass.Bundle
	server, proof := v.server(b)
	if server == nil && v.mayBeDown(b) {
		return
	}
	// In a cluster that runs, every rollout of the API server turns some requests away.
	installed := server != nil && v.readyPod(b, server) != nil
	judge := func(s *bundle.Signal) bundle.Standing {
		if installed || s.State == bundle.Lingering {
			return b.Judge(s, insistently)
		}
		return b.Judge(s, bundle.Persistence{For: balancerPatience, Times: 3})
	}
	failures := request.Seen(b, bundle.Lingering, func(r request.Failure) bool {
		return v.wasFor(b, r) && blamesBalancer(b, r, server != nil) && judge(r.Signal).Counts()
	})
	if len(failures) == 0 {
		return
	}
	failures[0].Standing = judge(failures[0].Signal)
	f, e := failures.Finding(), failures[0].Err
	fault := balancerFaults[e.Fault]
	if f.Variant = fault.variant; fault == noAnswer {
		f.Confidence = lint.Likely
	}
	f.Summary = fmt.Sprintf("the API load balancer at %s %s on port %d, so %s cannot reach %s", e.Host, fault.does, v.port, failures.Who(), v.name)
	if server != nil {
		f.Summary, f.Evidence = f.Summary+", although it runs on "+server.Label(), slices.Insert(f.Evidence, 1, proof)
	} else {
		f.Summary, f.Confidence = f.Summary+"; the bundle does not show whether that runs", lint.Likely
		f.Awaits(lint.Cluster)
	}
	v.cutOff(&f, failures)
	f.Steps = v.steps(server, fault, e.Host)
	pass.Report(f)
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
	switch fault := balancerFaults[r.Err.Fault]; {
	case hairpin, r.Medium == bundle.InRecord: // a record holds only one try
		return false
	case r.Err.Fault == neterr.Timeout:
		return served && r.OfHost() && r.Err.Dialled.Addr().IsPrivate()
	case fault == noListener, fault == noTarget:
		// The installer sees any failure of the API in this way.
		return r.OfHost() || served && r.Outside()
	}
	return false
}

func (v balancedService) cutOff(f *lint.Finding, failures request.Failures) {
	for _, r := range failures {
		client := hostOrAny(r.Host)
		f.Breaks = append(f.Breaks, needs(v.peer, client, lint.Reach)...)
		f.Lacks = slices.Concat(f.Lacks, needs(v.peer, client, lint.Reach), needs(lint.API, client, lint.Resolve))
		if r.Host != nil && !isReady(r.Host) {
			f.Stops(client)
		}
	}
}

func (v balancedService) steps(server *bundle.Host, fault balancerFault, balancer string) []lint.Step {
	port := strconv.Itoa(v.port)
	verify, where := lint.Shell("curl -kI %s", "https://localhost:"+port+v.probe), "the machine network"
	if v.peer == lint.Ignition {
		verify = lint.Shell("sudo ss -tlnp sport = %s", ":"+port)
		where = "a machine beside the nodes but not from one, since the network plugin rejects this port on nodes"
	}
	return []lint.Step{
		{Text: "Check that the service is up on the bootstrap host, or on a master once that is gone.", Command: lint.OnHost(server, verify)},
		{Text: fmt.Sprintf(fault.fix, "port "+port, "all masters and, during an install, the bootstrap host")},
		{Text: "The hosts retry by themselves. Confirm from " + where + ".",
			Command: lint.Shell("curl -kI %s", "https://"+net.JoinHostPort(balancer, port)+v.probe)},
	}
}
