package network

import (
	"fmt"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/lastword"
	"github.com/bundlelint/bundlelint/checks/internal/ongoing"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// balancedService is what the API load balancer forwards one port to.
type balancedService struct {
	port            int
	peer            lint.Subject
	container, name string
	probe           string
}

// waitedForMasters is how bootkube gives up when its own API server worked but no master came.
const waitedForMasters = "error while checking pod status: timed out"

// bootstrapServes matches what bootkube prints only once the local API server, and so the machine-config server, has started.
var bootstrapServes = &bundle.Pattern{
	Literals: []string{"API is up", "Pod Status:openshift-", "Sending bootstrap-success event", waitedForMasters},
	In:       []bundle.Medium{bundle.InJournal},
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
			for _, service := range []balancedService{
				{22623, lint.Ignition, "machine-config-server", "the machine-config server", "/healthz"},
				{6443, lint.API, "kube-apiserver", "the API server", "/readyz"},
			} {
				service.check(pass)
			}
			return nil
		},
	}
}

func (v balancedService) check(pass *lint.Pass) {
	server, proof := v.server(pass.Bundle)
	if server == nil && v.mayBeDown(pass.Bundle) {
		return
	}
	// In a cluster that runs, every rollout of the API server turns some requests away.
	installed := server != nil && v.readyPod(pass.Bundle, server) != nil
	signals := ongoing.Seen(pass.Bundle, bundle.Lingering, func(s ongoing.Signal) bool {
		return (s.State == bundle.Failing && !installed || ongoing.Insists(pass.Bundle, s.Signal)) && v.turnedAway(pass.Bundle, s, server != nil) && !ongoing.Recovered(s)
	})
	if len(signals) == 0 {
		return
	}
	var f lint.Finding
	var clients []string
	for i, s := range signals {
		f.Explains(s.Signal)
		client := hostOrAny(s.Host)
		f.Breaks = append(f.Breaks, needs(v.peer, client, lint.Reach)...)
		f.Lacks = slices.Concat(f.Lacks, needs(v.peer, client, lint.Reach), needs(lint.API, client, lint.Resolve))
		if s.Host != nil && !isReady(s.Host) {
			f.Stops(client)
		}
		if clients = append(clients, clientName(s.Signal)); i == 0 {
			f.Evidence = append(f.Evidence, proof)
		}
	}
	if signals[0].State != bundle.Failing {
		f.Confidence = lint.Likely
	}
	e := signals[0].Err
	what := "refuses connections"
	switch e.Fault {
	case neterr.Refused:
	case neterr.Timeout:
		what, f.Confidence = "does not answer", lint.Likely
	default:
		what = "has no live target and closes connections"
	}
	f.Summary = fmt.Sprintf("the API load balancer at %s %s on port %d, so %s cannot reach %s", e.Host, what, v.port, phrase.List(clients), v.name)
	if server != nil {
		f.Summary += ", although it runs on " + server.Label()
	} else {
		f.Summary, f.Confidence = f.Summary+"; the bundle does not show whether that runs", lint.Likely
		f.Awaits(lint.Cluster)
	}
	balanced := "https://" + net.JoinHostPort(e.Host, strconv.Itoa(v.port)) + v.probe
	f.Steps = []lint.Step{
		{Text: "Check that the service answers on the bootstrap host, or on a master once that is gone.",
			Command: lint.OnHost(server, lint.Shell("curl -kI %s", fmt.Sprintf("https://localhost:%d%s", v.port, v.probe)))},
		{Text: "Have the load balancer pass ports 6443 and 22623 as plain TCP to the bootstrap host and all masters, and open them in any firewall between."},
		{Text: "Confirm from the machine network; the hosts retry by themselves.", Command: lint.Shell("curl -kI %s", balanced)},
	}
	pass.Report(f)
}

func clientName(s *bundle.Signal) string {
	switch s.Medium {
	case bundle.InInstallerLog:
		return "the installer"
	case bundle.InCollection:
		return "the collector"
	}
	return s.Host.Label()
}

func (v balancedService) turnedAway(b *bundle.Bundle, s ongoing.Signal, served bool) bool {
	e, peer := s.Err, s.Err.Dialled.Addr()
	balancer := e.ForAPI() || slices.Contains(b.Cluster.APIVIPs, peer) || v.port == 22623
	if e.Port != v.port || !balancer || e.Proxy || e.Loopback() || e.Layer != neterr.Connect || s.Host != nil && s.Host.Role != bundle.Bootstrap && slices.Contains(s.Host.Addresses, peer) {
		return false
	}
	// Many cloud balancers do not serve their own targets, and a record holds only one try.
	if s.Medium == bundle.InRecord || s.Host != nil && s.Host.Role == bundle.Bootstrap && ongoing.OnCloud(b) {
		return false
	}
	// Pods and the installer see any failure of the API in this way, so they count only when it is known to run.
	onHost := ongoing.OnHost(s)
	if !onHost && (!served || s.Medium != bundle.InInstallerLog && s.Medium != bundle.InCollection) {
		return false
	}
	switch e.Fault {
	case neterr.Refused, neterr.EOF, neterr.Reset:
		return s.Lasted(10 * time.Minute)
	case neterr.Timeout:
		return served && onHost && peer.IsPrivate() && s.Lasted(10*time.Minute)
	}
	return false
}

// server returns a host on which the service is seen to run.
func (v balancedService) server(b *bundle.Bundle) (*bundle.Host, bundle.Evidence) {
	for _, host := range b.Hosts {
		if host.Sockets != nil {
			if i := slices.IndexFunc(host.Sockets.List, func(l bundle.Listener) bool { return l.Port == v.port && l.Process != haproxy }); i >= 0 {
				return host, host.Sockets.List[i].Evidence
			}
			continue
		}
		for _, c := range host.Containers {
			if c.Name == v.container && c.Running && c.Attempt < 3 {
				return host, c.Evidence
			}
		}
		if pod := v.readyPod(b, host); pod != nil {
			return host, pod.Cite(pod.Name+" is ready", "containerStatuses")
		}
		if len(host.Containers) > 0 || host.Role != bundle.Bootstrap {
			continue
		}
		for _, s := range b.Signals(bootstrapServes) {
			if s.Host == host && s.Log.Writer != bundle.Gone && (s.Log.Writer != bundle.Unhealthy || strings.Contains(s.Last.Text, waitedForMasters) && s.LinesAfter < 10) {
				return host, s.Last
			}
		}
		logs := slices.DeleteFunc(slices.Clone(host.Logs), func(log *bundle.Log) bool { return log.Container != v.container || len(log.Tail) == 0 })
		if len(logs) > 0 && !slices.ContainsFunc(logs, endsBadly) {
			return host, logs[0].Tail[len(logs[0].Tail)-1]
		}
	}
	return nil, bundle.Evidence{}
}

// readyPod returns the service's static pod on a master, if that has long been ready.
func (v balancedService) readyPod(b *bundle.Bundle, host *bundle.Host) *bundle.Pod {
	pod := b.Pod("openshift-"+v.container, v.container+"-"+host.Name)
	if pod == nil || !pod.Ready() || len(pod.Status.ContainerStatuses) == 0 || !b.Lasted(pod.Condition("Ready").Since, 10*time.Minute) {
		return nil
	}
	return pod
}

func endsBadly(log *bundle.Log) bool {
	word, _ := lastword.Of(log)
	return log.Writer == bundle.Unhealthy || word.Level == errtext.Fatal
}

// mayBeDown reports whether the bundle, which does not show the service running, gives reason to think that it is not.
func (v balancedService) mayBeDown(b *bundle.Bundle) bool {
	for _, host := range b.Hosts {
		if host.Role == bundle.Bootstrap && (host.Sockets != nil || len(host.Containers) > 0) {
			return true
		}
	}
	return slices.ContainsFunc(b.Logs, func(log *bundle.Log) bool {
		if slices.Contains([]string{v.container, "etcd", "etcd-member"}, log.Container) {
			return log.Writer != bundle.Healthy
		}
		if log.Host == nil || log.Host.Role != bundle.Bootstrap && log.Unit != "bootkube" {
			return false
		}
		word, failed := lastword.Of(log)
		return log.Writer == bundle.Unhealthy || failed && log.Writer != bundle.Gone && !strings.Contains(word.Text, "api-int.")
	})
}
