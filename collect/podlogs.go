package collect

import (
	"context"
	"slices"

	"github.com/bundlelint/bundlelint/collect/internal/objects"
	"github.com/bundlelint/bundlelint/collect/internal/podlog"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// gatherLatePods takes the logs of pods in namespaces that only other objects led to.
func (r *run) gatherLatePods(ctx context.Context, pods []objects.Pod) {
	r.tasks.Go(func() { r.insidePods(ctx, pods) })
	byNode := map[string][]podlog.Container{}
	for _, pod := range pods {
		for _, c := range pod.Containers {
			if _, won := r.claimLogs(c); won {
				byNode[pod.Node] = append(byNode[pod.Node], c)
			}
		}
	}
	shares := sharesOf(pods)
	for name, containers := range byNode {
		r.tasks.Go(func() { r.podLogs(ctx, r.nodeNamed(name), containers, shares[name]) })
	}
}

// sharesOf says how many of each node's containers are read at once. In proportion to their
// number, so that all nodes end together, and those that die on the way hold only their share.
func sharesOf(pods []objects.Pod) map[string]int {
	shares, all := map[string]int{}, 0
	for _, pod := range pods {
		shares[pod.Node] += len(pod.Containers)
		all += len(pod.Containers)
	}
	for node, containers := range shares {
		shares[node] = min(containersAtOnce*containers/max(all, 1)+1, containersPerNode)
	}
	return shares
}

func (r *run) podLogs(ctx context.Context, n *node, containers []podlog.Container, atOnce int) {
	var all []*podlog.Logs
	for _, c := range containers {
		logs := podlog.Seek(r.sink, n.Name, c)
		defer logs.Close()
		all = append(all, logs)
	}
	fetch(ctx, r.routesTo(n), all, func(way route, ctx context.Context, left []*podlog.Logs) { way.PodLogs(ctx, left, atOnce) })
	if i := slices.IndexFunc(all, func(l *podlog.Logs) bool { return len(l.Sought()) == 0 && l.Unlisted != nil }); i >= 0 {
		r.sink.Record(layout.AnyRotatedLogs, n.Name, r.apiSource, all[i].Unlisted)
	}
}
