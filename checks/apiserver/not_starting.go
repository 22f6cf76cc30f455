package apiserver

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var healthRefused = &bundle.Pattern{
	Literals: []string{"API server error: ", "Still waiting for the Kubernetes API"},
	Regexp:   `connection refused|EOF`,
}

func notStarting() finder.Finder {
	return finder.Finder{
		ID: "apiserver/not-starting", Captures: "course which state etcd why alone storeless origin",
		Needs: []lint.Input{
			lint.NeedHost("container states", func(h *bundle.Host) bool { return len(h.Containers) > 0 || isExaminedMaster(h) }),
			{Name: "API server pods", Present: func(b *bundle.Bundle) bool { return len(fromPods(b)) > 0 }},
			lint.NeedLog("API server logs", isServerLog),
		},
		Patterns: []*bundle.Pattern{backOff, healthRefused}, Find: findFailingServers,
	}
}

func findFailingServers(p *lint.Pass, report finder.Report) {
	var failing []instance
	for _, in := range findInstances(p.Bundle) {
		if in.standing.Counts() {
			failing = append(failing, in)
		} else {
			report(in.match("noted"))
		}
	}
	if idle := idleMasters(p.Bundle); len(failing) > 0 {
		report(exiting(p.Bundle, failing, len(idle) > 0)...)
	} else if len(idle) > 0 {
		report(absent(p.Bundle, idle)...)
	}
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

func absent(b *bundle.Bundle, masters []*bundle.Host) []finder.Match {
	refused := finder.Match{Standing: bundle.Unproven, Subjects: []lint.Subject{lint.Cluster}, Evidence: []bundle.Evidence{b.Collection.APIError}}
	if sift.ContainsAny(b.Collection.APIError.Text, "refused", "EOF") {
		refused.Standing = bundle.Lasting
	}
	idle := finder.Each(masters, func(host *bundle.Host) finder.Match {
		m := finder.Match{Host: host, Subjects: []lint.Subject{lint.Host(host.Name)}}
		if host.Sockets != nil {
			m.Evidence = []bundle.Evidence{{Path: host.Sockets.Path, Text: fmt.Sprintf("no listener on port %d", serverPort)}}
		}
		return m
	})
	return slices.Concat([]finder.Match{refused}, idle, []finder.Match{weighEtcd(b, masters)})
}

func (in instance) match(course string) finder.Match {
	m := finder.Match{Host: in.Host, Part: lint.Operator(serverName), Standing: in.standing, Evidence: []bundle.Evidence{in.evidence}}
	m.Captures = finder.Captures{"course": course, "state": in.state, "origin": cmp.Or(in.Pod, in.Unit)}
	if in.Pod != "" && in.Namespace != "" {
		m.Part = lint.Pod(in.Namespace, in.Pod)
		m.Subjects = append(m.Subjects, m.Part)
	}
	if in.Host != nil {
		m.Subjects = append(m.Subjects, lint.Host(in.Host.Name))
	}
	return m
}

func exiting(b *bundle.Bundle, failing []instance, down bool) []finder.Match {
	var hosts []*bundle.Host
	matches := finder.Each(failing, func(in instance) finder.Match {
		if in.Host != nil {
			hosts = append(hosts, in.Host)
		}
		m := in.match("failing")
		m.Text = cmp.Or(in.lastError(b).Text, "not ready") // which could lack anything
		return m
	})
	lead, etcd := &matches[0], weighEtcd(b, hosts)
	why, evidence := failing[0].reason(b)
	lead.Captures["why"], lead.Evidence = why, slices.Insert(lead.Evidence, 0, evidence)
	for _, s := range b.Failing(healthRefused) {
		etcd.Evidence = append(etcd.Evidence, s.Last)
	}
	// Objects in the bundle show that some API server answered.
	othersServe := slices.ContainsFunc(b.Hosts, func(h *bundle.Host) bool { return serves(h) && !slices.Contains(hosts, h) })
	if down || !othersServe && len(b.Pods())+len(b.Nodes()) == 0 {
		lead.Captures["alone"], lead.Subjects = "true", append(lead.Subjects, lint.Cluster)
	}
	if down {
		lead.Captures["which"] = "the API server is down: it"
	} else if len(failing) == 1 && failing[0].Pod != "" {
		lead.Captures["which"] = "the API server " + failing[0].Pod
	}
	if len(hosts) > 0 && hosts[0].Name != bundle.UnknownHost {
		lead.Captures["state"] += " on " + phrase.Hosts(hosts)
	}
	return append(matches, etcd)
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

// weighEtcd says whether etcd runs on the hosts, where the bundle shows it.
func weighEtcd(b *bundle.Bundle, hosts []*bundle.Host) (m finder.Match) {
	var up, down []*bundle.Host
	for _, host := range hosts {
		runs, proof := etcdOn(b, host)
		switch m.Evidence = append(m.Evidence, proof); {
		case runs:
			up = append(up, host)
		case proof.Path != "", host.Sockets != nil, len(host.Containers) > 1:
			down = append(down, host)
		}
	}
	switch {
	case len(up)+len(down) == 0:
	case len(down) == 0:
		m.Captures = finder.Captures{"etcd": ", although etcd runs"}
	case len(down) < len(hosts):
		m.Captures = finder.Captures{"etcd": ", and etcd does not run on " + phrase.Hosts(down)}
	default:
		m.Captures = finder.Captures{"etcd": ", and etcd does not run either", "storeless": "true"}
	}
	return m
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
