package apiserver

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

var healthRefused = &bundle.Pattern{
	Literals: []string{"API server error: ", "Still waiting for the Kubernetes API"},
	Regexp:   `connection refused|EOF`,
}

var confirmReady = lint.Step{Text: "Confirm that the API answers.", Command: "oc get --raw /readyz"}

func notStarting() *lint.Check {
	return &lint.Check{
		ID:    "apiserver/not-starting",
		Title: "The API server is down, keeps exiting or never becomes ready",
		Doc: "Reads the state of the API server's container from the runtime, its pod or the kubelet's back-off, and quotes its fatal line. " +
			"It also reports a collector that could not connect while no master that it reached runs an API server or listens on 6443. " +
			"It says whether etcd runs. A server that is starting, or has just recovered, is only noted. " +
			"It passes over the bootstrap control plane after the handover, and containers of old revisions.",
		Layer: lint.LayerAPIServer,
		Needs: []lint.Input{
			lint.NeedHost("container states", func(h *bundle.Host) bool { return len(h.Containers) > 0 || isExaminedMaster(h) }),
			{Name: "API server pods", Present: func(b *bundle.Bundle) bool { return len(fromPods(b)) > 0 }},
			lint.NeedLog("API server logs", isServerLog),
		},
		Patterns: []*bundle.Pattern{backOff, healthRefused},
		Run:      runNotStarting,
	}
}

func runNotStarting(p *lint.Pass) error {
	var failing []instance
	for _, in := range findInstances(p.Bundle) {
		if in.standing.Counts() {
			failing = append(failing, in)
		} else {
			p.Report(in.note())
		}
	}
	if idle := idleMasters(p.Bundle); len(failing) > 0 {
		p.Report(exitingFinding(p.Bundle, failing, len(idle) > 0))
	} else if len(idle) > 0 {
		p.Report(absentFinding(p.Bundle, idle))
	}
	return nil
}

func isExaminedMaster(h *bundle.Host) bool {
	return h.Role == bundle.Master && (h.Sockets != nil || len(h.Containers) > 0)
}

// idleMasters returns the masters reached, if the collector could not use the API and no host serves it.
func idleMasters(b *bundle.Bundle) []*bundle.Host {
	served := slices.ContainsFunc(b.Hosts, func(h *bundle.Host) bool { return serves(h) || listens(h, serverPort) })
	if served || b.Collection == nil || b.Collection.APIError.Text == "" {
		return nil
	}
	masters := sift.Where(b.Hosts, isExaminedMaster)
	hadControlPlane := slices.ContainsFunc(masters, func(h *bundle.Host) bool {
		return slices.ContainsFunc(h.Containers, func(c *bundle.Container) bool { return c.Name == "etcd" || c.Name == serverName })
	})
	bootstrapRan := slices.ContainsFunc(b.Logs, func(log *bundle.Log) bool {
		return log.Lines > 0 && (log.Unit == "bootkube" || log.Unit == "release-image")
	})
	if bootstrapRan && !hadControlPlane {
		return nil // early in an install the masters are not meant to serve yet
	}
	return masters
}

func absentFinding(b *bundle.Bundle, masters []*bundle.Host) lint.Finding {
	f := lint.Finding{Variant: "absent", Subjects: []lint.Subject{lint.Cluster}, Evidence: []bundle.Evidence{b.Collection.APIError}}
	if !sift.ContainsAny(b.Collection.APIError.Text, "refused", "EOF") {
		f.Confidence = lint.Likely
	}
	f.Stops(lint.Cluster, lint.API, lint.Operator(serverName))
	for _, host := range masters {
		f.Subjects = append(f.Subjects, lint.Host(host.Name))
		f.Awaits(lint.Host(host.Name), lint.Unit(host.Name, "kubelet"), lint.Unit(host.Name, "crio"))
		if host.Sockets != nil {
			f.Evidence = append(f.Evidence, bundle.Evidence{Path: host.Sockets.Path, Text: fmt.Sprintf("no listener on port %d", serverPort)})
		}
	}
	f.Summary = fmt.Sprintf("the API server is down: no %s container runs on %s and nothing listens on port %d%s; %s",
		serverName, phrase.Hosts(masters), serverPort, weighEtcd(b, &f, masters), lint.CauseUnknown)
	f.Steps = []lint.Step{{
		Text:    "See whether the kubelet has the API server's manifest, kube-apiserver-pod.yaml.",
		Command: lint.OnHost(masters[0], "sudo ls -l /etc/kubernetes/manifests"),
	}, {
		Text: "If it is missing, copy it back from the newest kube-apiserver-pod-N in /etc/kubernetes/static-pod-resources. " +
			"If it is there, see why the kubelet does not start it.",
		Command: lint.OnHost(masters[0], "sudo journalctl -b -u kubelet -n 50 -g kube-apiserver"),
	}, confirmReady}
	return f
}

// addTo returns the subject that stands for the server in needs.
func (in instance) addTo(f *lint.Finding) lint.Subject {
	self := lint.Operator(serverName)
	if in.Pod != "" && in.Namespace != "" {
		self = lint.Pod(in.Namespace, in.Pod)
		f.Subjects = append(f.Subjects, self)
	}
	if in.Host != nil {
		f.Subjects = append(f.Subjects, lint.Host(in.Host.Name))
	}
	f.Evidence = append(f.Evidence, in.evidence)
	return self
}

func (in instance) note() lint.Finding {
	f := lint.Finding{Summary: fmt.Sprintf("the API server on %s %s", in.Host.Label(), in.state), Steps: []lint.Step{confirmReady}}
	f.Stops(in.addTo(&f))
	f.Weigh(in.standing)
	return f
}

func exitingFinding(b *bundle.Bundle, failing []instance, down bool) lint.Finding {
	lead := failing[0]
	reason, evidence := lead.reason(b)
	f := lint.Finding{Variant: "failing", Confidence: lint.Likely, Evidence: []bundle.Evidence{evidence}, Steps: lead.steps()}
	f.Stops(lint.Operator(serverName))
	var hosts []*bundle.Host
	for _, in := range failing {
		f.Fails(in.addTo(&f), in.lastError(b).Text)
		if in.Host != nil {
			hosts = append(hosts, in.Host)
		}
		if in.standing == bundle.Lasting {
			f.Confidence = lint.Confirmed
		}
	}
	for _, s := range b.Failing(healthRefused) {
		f.Evidence = append(f.Evidence, s.Last)
	}
	// Objects in the bundle show that some API server answered.
	othersServe := slices.ContainsFunc(b.Hosts, func(h *bundle.Host) bool { return serves(h) && !slices.Contains(hosts, h) })
	if down || !othersServe && len(b.Pods())+len(b.Nodes()) == 0 {
		f.Subjects = append(f.Subjects, lint.Cluster)
		f.Stops(lint.Cluster, lint.API)
	}
	who, where := "the API server", ""
	if down {
		who += " is down: it"
	} else if len(failing) == 1 && lead.Pod != "" {
		who += " " + lead.Pod
	}
	if len(hosts) > 0 && hosts[0].Name != bundle.UnknownHost {
		where = " on " + phrase.Hosts(hosts)
	}
	f.Summary = who + " " + lead.state + where + weighEtcd(b, &f, hosts) + reason
	return f
}

// reason returns the end of the summary, and its evidence.
func (in instance) reason(b *bundle.Bundle) (string, bundle.Evidence) {
	if last := in.lastError(b); last.Text != "" {
		return ": " + last.Clue(), last.Evidence
	}
	if log := in.newestLog(b); log != nil {
		return "; its log ends without an error, so the reason is not in the bundle", log.Tail[len(log.Tail)-1]
	}
	return "; the reason is not in the bundle, which lacks its log", in.evidence
}

func (in instance) steps() []lint.Step {
	read := lint.Command("sudo crictl logs --tail 100 $(sudo crictl ps -aq --latest --name ^kube-apiserver$)")
	if strings.HasPrefix(in.Pod, "master-api") {
		read = "sudo docker logs --tail 100 $(sudo docker ps -alq --filter name=k8s_api_)"
	}
	return []lint.Step{{Text: "Read the end of its last attempt.", Command: lint.OnHost(in.Host, read)}, {
		Text:    "Fix what that names: etcd, a certificate or a setting. If it just stops, look for a failed liveness probe or a kill for memory.",
		Command: lint.OnHost(in.Host, "sudo journalctl -b | grep -iE 'liveness|out of memory' | tail"),
	}, confirmReady}
}

// weighEtcd adds to a finding whether etcd runs on the hosts, and returns a clause on that, or "" where the bundle does not say.
func weighEtcd(b *bundle.Bundle, f *lint.Finding, hosts []*bundle.Host) string {
	var up, down []*bundle.Host
	for _, host := range hosts {
		runs, proof := etcdOn(b, host)
		switch f.Evidence = append(f.Evidence, proof); {
		case runs:
			up = append(up, host)
		case proof.Path != "", host.Sockets != nil, len(host.Containers) > 1:
			down = append(down, host)
		}
	}
	switch {
	case len(up)+len(down) == 0:
		return ""
	case len(down) == 0:
		return ", although etcd runs"
	case len(down) < len(hosts):
		return ", and etcd does not run on " + phrase.Hosts(down)
	}
	f.Lacks = append(f.Lacks, lint.Need{Capability: lint.Write})
	return ", and etcd does not run either"
}

func etcdOn(b *bundle.Bundle, host *bundle.Host) (runs bool, proof bundle.Evidence) {
	const clientPort = 2379
	for _, c := range host.Containers {
		isEtcd := c.Name == "etcd" || c.Name == "etcd-member"
		if isEtcd && !c.Superseded && !runs {
			runs, proof = c.Running, c.Evidence
		}
	}
	if pod := b.Pod("openshift-etcd", "etcd-"+host.Name); pod != nil && proof.Path == "" {
		for _, status := range pod.Status.ContainerStatuses {
			if status.Name == "etcd" {
				runs = status.State.Running != nil
				proof = pod.Cite(fmt.Sprintf("etcd, running: %t", runs), "containerStatuses", "etcd")
			}
		}
	}
	return runs || listens(host, clientPort), proof
}
