package collect

import (
	"context"
	"maps"
	"slices"

	"github.com/bundlelint/bundlelint/collect/internal/parallel"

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
	parallel.Each(workersAtOnce, slices.Collect(maps.Keys(byNode)), func(name string) {
		r.podLogs(ctx, r.nodeNamed(name), byNode[name])
	})
}

func (r *run) podLogs(ctx context.Context, n *node, containers []podlog.Container) {
	var all []*podlog.Logs
	for _, c := range containers {
		logs := podlog.Seek(r.sink, n.Name, c)
		defer logs.Close()
		all = append(all, logs)
	}
	fetch(ctx, r.routesTo(n), all, route.PodLogs)
	if i := slices.IndexFunc(all, func(l *podlog.Logs) bool { return len(l.Sought()) == 0 && l.Unlisted != nil }); i >= 0 {
		r.sink.Record(layout.AnyRotatedLogs, n.Name, r.apiSource, all[i].Unlisted)
	}
}
