package network

import (
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

func hostPortConflict() finder.Finder {
	return finder.Finder{
		ID:       "network/host-port-conflict",
		Captures: "state loser losers need holder holders hold wanted where socket flags stopped unconfigured routerless remedy",
		Needs: []lint.Input{
			lint.NeedObjects(bundle.KindPod),
			lint.NeedHost("containers", func(h *bundle.Host) bool { return len(h.Containers) > 0 }),
			lint.NeedLog("container logs", func(log *bundle.Log) bool { return log.Medium == bundle.InContainerLog }),
		},
		Patterns: []*bundle.Pattern{bindFailed, portPolled, portFreed, listenerSeen, waitTimedOut, noFreePorts, haproxyBind, haproxyFrontEnd},
		Find: func(pass *lint.Pass, report finder.Report) {
			table := newPortTable(pass.Bundle)
			// A port's clashes on all hosts are one fault.
			for _, group := range sift.Group(table.clashes(), func(c clash) endpoint { return endpoint{udp: c.udp, port: c.port} }) {
				report(table.matches(group)...)
			}
		},
	}
}

// clash is a program that wants a port, and those that have it.
type clash struct {
	loss
	holders []claim
	// unscheduled: it is the scheduler that found the port taken.
	unscheduled bool
}

// latent reports whether the clash stands only in the table.
func (c clash) latent() bool { return len(c.proof) == 0 }

// clashes returns one clash for each program that cannot have its port, those with proof first.
func (t portTable) clashes() []clash {
	var clashes []clash
	add := func(found clash) {
		i := slices.IndexFunc(clashes, func(c clash) bool {
			return c.Host == found.Host && c.Pod == found.Pod && c.program == found.program
		})
		if i < 0 {
			clashes = append(clashes, found)
		} else if len(clashes[i].holders) == 0 && len(found.holders) > 0 && !found.latent() {
			clashes[i] = found
		}
	}
	for _, l := range slices.Concat(t.waitLosses(), t.bindLosses()) {
		if t.isExcluded(l.claim) || !t.mayBeHandover(l) {
			add(clash{loss: l, holders: t.holders(l.claim)})
		}
	}
	for _, c := range t.unschedulable() {
		add(c)
	}
	for _, host := range t.Hosts {
		for _, c := range t.claims[host] {
			if wants := c.basis != fromSocket && c.basis != fromHAProxy; wants && t.isExcluded(c) {
				add(clash{loss: loss{claim: c, survived: !t.isDown(c)}, holders: t.holders(c)})
			}
		}
	}
	return clashes
}

func (t portTable) isExcluded(c claim) bool {
	// Only a socket or HAProxy excludes a program that runs, and most hosts show neither.
	listening := slices.ContainsFunc(t.claims[c.Host], func(other claim) bool { return other.basis == fromSocket || other.basis == fromHAProxy })
	return (listening || t.isDown(c)) && slices.ContainsFunc(t.holders(c), func(holder claim) bool { return t.excludes(holder, c) })
}

// excludes reports whether the table alone shows that a holder keeps the port from c.
func (t portTable) excludes(holder, c claim) bool {
	switch holder.basis {
	case fromHAProxy:
		return !isOnPremNamespace(c.Namespace) || !strings.HasPrefix(c.Pod, haproxy)
	case fromSocket:
		// Only a script says which programs it starts; an image's entry point could be anything.
		waits := c.basis == fromWaitLoop && !t.waitEnded(c)
		return waits && holder.program != "" && !t.isOwnProcess(c, holder.program)
	case fromHabit:
		return false
	}
	// Two pods that both run have found a way to share, or one does not use what it declares.
	return t.isDown(c) && !t.sameWorkload(holder, c)
}

func (t portTable) isDown(c claim) bool {
	pod := t.Pod(c.Namespace, c.Pod)
	return pod != nil && statusOf(pod, c.Container).RestartCount > 0 && t.ContainerHealth(pod, c.Container) == bundle.Unhealthy
}

func (t portTable) sameWorkload(a, b claim) bool {
	first, second := t.Pod(a.Namespace, a.Pod), t.Pod(b.Namespace, b.Pod)
	neighbours := first != nil && second != nil && a.Namespace == b.Namespace
	return neighbours && first.Workload().Name != "" && first.Workload() == second.Workload()
}

// unschedulable returns the pods for which no node has the host ports free. Where only
// their own replicas are in the way, nodes are lacking or a rollout is under way.
func (t portTable) unschedulable() []clash {
	var clashes []clash
	for _, s := range t.Failing(noFreePorts) {
		pod := t.Pod(s.Namespace, s.Pod)
		since := s.First.Time
		if pod != nil {
			since = pod.Created
		}
		placed := pod != nil && pod.Spec.NodeName != ""
		if s.Pod == "" || placed || !t.JudgeState(nil, since, 10*time.Minute).Counts() {
			continue
		}
		found := clash{loss: lossOf(s, endpoint{}), unscheduled: true}
		found.certain, found.Host = false, nil
		replicas := strings.HasPrefix(s.Pod, "router-default-")
		if pod != nil {
			// A bundle that lacks a Deployment's other replicas does not show that there are none.
			replicas = t.fillHolders(&found, pod) || pod.Workload().Kind == "Deployment"
		}
		if len(found.holders) > 0 || !replicas {
			clashes = append(clashes, found)
		}
	}
	return clashes
}

// fillHolders finds the pods that the scheduler counts against pod, and reports whether its own replicas are among them.
func (t portTable) fillHolders(found *clash, pod *bundle.Pod) (replicas bool) {
	for _, wanted := range podClaims(pod, nil) {
		if wanted.basis != fromPodSpec {
			continue
		}
		if found.port == 0 {
			found.endpoint, found.evidence = wanted.endpoint, wanted.evidence
		}
		for _, host := range t.Hosts {
			wanted.Host = host
			for _, rival := range t.rivals(wanted) {
				switch {
				case rival.basis != fromPodSpec:
				case t.sameWorkload(rival, wanted):
					replicas = true
				case len(found.holders) == 0 || found.endpoint == wanted.endpoint:
					rival.program = t.workloadName(rival)
					found.endpoint, found.evidence, found.holders = wanted.endpoint, wanted.evidence, append(found.holders, rival)
				}
			}
		}
	}
	found.program = t.workloadName(found.claim)
	return replicas
}

func (t portTable) workloadName(c claim) string {
	if owner := t.Pod(c.Namespace, c.Pod).Workload(); owner.Name != "" {
		return owner.Name
	}
	return c.Pod
}
