package apiserver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

var healthRefused = &bundle.Pattern{
	Literals: []string{"API server error: ", "Still waiting for the Kubernetes API"},
	Regexp:   `connection refused|EOF`,
}

func notStarting() *lint.Check {
	return &lint.Check{
		ID:    "apiserver/not-starting",
		Title: "The API server is down, keeps exiting or never becomes ready",
		Doc: "Reads the state of the API server's container from the runtime, its pod or the kubelet's back-off, and quotes its fatal line. " +
			"It also reports a collector that could not connect while no master that it reached runs an API server or listens on 6443. " +
			"It says whether etcd runs. It passes over the bootstrap control plane after the handover, and containers of old revisions.",
		Layer: lint.LayerAPIServer,
		Needs: []lint.Input{
			lint.NeedHost("container states", func(h *bundle.Host) bool { return len(h.Containers) > 0 || h.Role == bundle.Master && h.Sockets != nil }),
			{Name: "API server pods", Present: func(b *bundle.Bundle) bool {
				return slices.ContainsFunc(b.Pods(), func(p *bundle.Pod) bool { return p.Namespace == serverNamespace })
			}},
			lint.NeedLog("API server logs", func(log *bundle.Log) bool { return isServer(log.Pod, log.Container) }),
		},
		Patterns: []*bundle.Pattern{backOff, healthRefused},
		Run: func(pass *lint.Pass) error {
			idle := idleMasters(pass.Bundle)
			if failing := failingInstances(pass.Bundle); len(failing) > 0 {
				pass.Report(exitingFinding(pass.Bundle, failing, len(idle) > 0))
			} else if len(idle) > 0 {
				pass.Report(absentFinding(pass.Bundle, idle))
			}
			return nil
		},
	}
}

// idleMasters returns the masters reached, if the collector could not use the API and no host serves it.
func idleMasters(b *bundle.Bundle) []*bundle.Host {
	if b.Collection == nil || b.Collection.APIError.Text == "" {
		return nil
	}
	var idle []*bundle.Host
	bootstrapping, hadControlPlane := false, false
	for _, host := range b.Hosts {
		if serves(host) || listens(host, serverPort) {
			return nil
		}
		if host.Role == bundle.Master && (host.Sockets != nil || len(host.Containers) > 0) {
			idle = append(idle, host)
			hadControlPlane = hadControlPlane || slices.ContainsFunc(host.Containers, func(c *bundle.Container) bool { return c.Name == "etcd" || c.Name == serverName })
		}
		bootstrapping = bootstrapping || slices.ContainsFunc(host.Logs, func(log *bundle.Log) bool {
			return (log.Unit == "bootkube" || log.Unit == "release-image") && log.Lines > 0
		})
	}
	// Early in an install the masters are not meant to serve yet.
	if bootstrapping && !hadControlPlane {
		return nil
	}
	return idle
}

func absentFinding(b *bundle.Bundle, masters []*bundle.Host) lint.Finding {
	etcd, etcdEvidence := etcdState(b, masters)
	f := lint.Finding{
		Summary: fmt.Sprintf("the API server is down: no %s container runs on %s and nothing listens on port %d%s; the cause is not established",
			serverName, phrase.Hosts(masters), serverPort, etcd),
		Subjects: []lint.Subject{lint.Cluster},
		Evidence: []bundle.Evidence{b.Collection.APIError},
		Steps: []lint.Step{
			{Text: "See whether the kubelet has the API server's manifest, kube-apiserver-pod.yaml.", Command: lint.OnHost(masters[0], "sudo ls -l /etc/kubernetes/manifests")},
			{Text: "If it is missing, copy it back from the newest kube-apiserver-pod-N in /etc/kubernetes/static-pod-resources. If it is there, see why the kubelet does not start it.",
				Command: lint.OnHost(masters[0], "sudo journalctl -b -u kubelet -n 50 -g kube-apiserver")},
			confirmReady(),
		},
	}
	if !strings.Contains(b.Collection.APIError.Text, "refused") && !strings.Contains(b.Collection.APIError.Text, "EOF") {
		f.Confidence = lint.Likely
	}
	for _, host := range masters {
		f.Subjects = append(f.Subjects, lint.Host(host.Name))
		f.Awaits(lint.Host(host.Name), lint.Unit(host.Name, "kubelet"), lint.Unit(host.Name, "crio"))
		if host.Sockets != nil {
			f.Evidence = append(f.Evidence, bundle.Evidence{Path: host.Sockets.Path, Text: fmt.Sprintf("no listener on port %d", serverPort)})
		}
	}
	f.Evidence = append(f.Evidence, etcdEvidence...)
	f.Stops(lint.Cluster, lint.API, lint.Operator(serverName))
	return f
}

func exitingFinding(b *bundle.Bundle, failing []instance, down bool) lint.Finding {
	f := lint.Finding{Confidence: lint.Likely}
	f.Stops(lint.Operator(serverName))
	var hosts []*bundle.Host
	for _, in := range failing {
		if in.pod != "" && in.namespace != "" {
			f.Subjects = append(f.Subjects, lint.Pod(in.namespace, in.pod))
			word, _ := in.lastWord(b)
			f.Fails(lint.Pod(in.namespace, in.pod), word.Text)
		}
		if in.host != nil {
			hosts, f.Subjects = append(hosts, in.host), append(f.Subjects, lint.Host(in.host.Name))
		}
		if !in.inferred {
			f.Confidence = lint.Confirmed
		}
	}
	lead := failing[0]
	reason, evidence := lead.reason(b)
	etcd, etcdEvidence := etcdState(b, hosts)
	f.Summary = "the API server"
	if down {
		f.Summary += " is down: it"
	} else if len(failing) == 1 && lead.pod != "" {
		f.Summary += " " + lead.pod
	}
	f.Summary += " " + lead.state
	if len(hosts) > 0 && hosts[0].Name != bundle.UnknownHost {
		f.Summary += " on " + phrase.Hosts(hosts)
	}
	f.Summary += etcd + reason
	f.Evidence = evidence
	for _, s := range b.Failing(healthRefused) {
		f.Evidence = append(f.Evidence, s.Last)
	}
	for _, in := range failing[1:] {
		f.Evidence = append(f.Evidence, in.evidence)
	}
	f.Evidence = append(f.Evidence, etcdEvidence...)
	// Objects in the bundle show that some API server answered.
	if down || len(b.Pods())+len(b.Nodes()) == 0 && !slices.ContainsFunc(b.Hosts, func(h *bundle.Host) bool { return serves(h) && !slices.Contains(hosts, h) }) {
		f.Subjects = append(f.Subjects, lint.Cluster)
		f.Stops(lint.Cluster, lint.API)
	}
	f.Steps = lead.steps()
	return f
}

// reason returns the end of the summary, and the evidence for the instance.
func (in instance) reason(b *bundle.Bundle) (string, []bundle.Evidence) {
	word, log := in.lastWord(b)
	switch {
	case word.Text != "":
		return ": " + errtext.Clue(word.Text), []bundle.Evidence{word.Evidence, in.evidence}
	case log != nil:
		return "; its log ends without an error, so the reason is not in the bundle", append([]bundle.Evidence{in.evidence}, log.Tail[max(0, len(log.Tail)-1):]...)
	}
	return "; the reason is not in the bundle, which lacks its log", []bundle.Evidence{in.evidence}
}

func (in instance) steps() []lint.Step {
	read := lint.Command("sudo crictl logs --tail 100 $(sudo crictl ps -aq --latest --name ^kube-apiserver$)")
	if strings.HasPrefix(in.pod, "master-api") {
		read = "sudo docker logs --tail 100 $(sudo docker ps -alq --filter name=k8s_api_)"
	}
	return []lint.Step{
		{Text: "Read the end of its last attempt.", Command: lint.OnHost(in.host, read)},
		{Text: "Fix what that names: etcd, a certificate or a setting. If it just stops, look for a failed liveness probe or a kill for memory.",
			Command: lint.OnHost(in.host, "sudo journalctl -b | grep -iE 'liveness|out of memory' | tail")},
		confirmReady(),
	}
}

func confirmReady() lint.Step {
	return lint.Step{Text: "Confirm that the API answers.", Command: "oc get --raw /readyz"}
}

// etcdState returns a clause on whether etcd runs on the hosts, or "" where the bundle does not say.
func etcdState(b *bundle.Bundle, hosts []*bundle.Host) (string, []bundle.Evidence) {
	var down []*bundle.Host
	var evidence []bundle.Evidence
	known := false
	for _, host := range hosts {
		runs, proof := etcdOn(b, host)
		if !runs && proof.Path == "" && host.Sockets == nil && len(host.Containers) < 2 {
			continue
		}
		if known, evidence = true, append(evidence, proof); !runs {
			down = append(down, host)
		}
	}
	switch {
	case !known:
		return "", nil
	case len(down) == 0:
		return ", although etcd runs", evidence
	case len(down) == len(hosts):
		return ", and etcd does not run either", evidence
	}
	return ", and etcd does not run on " + phrase.Hosts(down), evidence
}

func etcdOn(b *bundle.Bundle, host *bundle.Host) (runs bool, proof bundle.Evidence) {
	const clientPort = 2379
	for _, c := range host.Containers {
		if (c.Name == "etcd" || c.Name == "etcd-member") && !c.Superseded && !runs {
			runs, proof = c.Running, c.Evidence
		}
	}
	for _, pod := range b.Pods() {
		for _, status := range pod.Status.ContainerStatuses {
			if pod.Namespace == "openshift-etcd" && pod.Spec.NodeName == host.Name && status.Name == "etcd" && proof.Path == "" {
				runs = status.State.Running != nil
				proof = pod.Cite(fmt.Sprintf("etcd, running: %t", runs), "containerStatuses", "etcd")
			}
		}
	}
	return cmp.Or(runs, listens(host, clientPort)), proof
}
