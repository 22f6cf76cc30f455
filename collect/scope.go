package collect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"path"
	"slices"

	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
	"github.com/bundlelint/bundlelint/collect/internal/objects"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/sift"
)

// scope is the manifest's record of the options. It names no file, user or credential.
func (o *Options) scope() layout.Scope {
	return layout.Scope{
		Namespaces: o.namespacePatterns(), AllNamespaces: o.AllNamespaces, UnhealthyNamespaces: o.UnhealthyNamespaces,
		Nodes: o.Nodes, NodeSelector: o.NodeSelector, Since: o.Since.UTC(), With: o.With,
		SSH: cmp.Or(o.SSH.Mode, "auto"), Exec: o.mayExec(), HostPods: o.HostPodsLike != "", Probes: !o.NoProbes,
		TimeoutSeconds: o.Timeout.Seconds(), StallTimeoutSeconds: o.StallTimeout.Seconds(), MaxLogSize: o.MaxLogSize, MaxSize: o.MaxSize,
	}
}

// otherNamespaces counts the pods of those that were left out, and takes the unhealthy ones if that is wanted.
// It returns the pods whose logs that calls for.
func (r *run) otherNamespaces(ctx context.Context, collector *objects.Collector) []objects.Pod {
	left, err := collector.Census(ctx)
	if r.asked.LeftOut = left; err != nil {
		r.asked.Uncounted = oneLine(err.Error())
	}
	if !r.opts.UnhealthyNamespaces {
		return nil
	}
	if err != nil {
		r.sink.Record(layout.AnyNamespace, "", r.apiSource, fmt.Errorf("--unhealthy-namespaces has to list all pods: %w", err))
	}
	var names []string
	r.asked.LeftOut = nil
	for _, ns := range left {
		if ns.UnhealthyPods > 0 {
			names = append(names, ns.Name)
		} else {
			r.asked.LeftOut = append(r.asked.LeftOut, ns)
		}
	}
	return sift.Where(collector.Add(ctx, names), func(p objects.Pod) bool {
		if !p.Failing && len(p.Containers) > 0 {
			r.sink.Record(layout.NamespacePath(p.Namespace)+"/pods/*/*/*/logs", "", r.apiSource,
				sink.Optional(errors.New("--unhealthy-namespaces takes the logs of failing pods only; -n takes all")))
		}
		return p.Failing
	})
}

// checkNamespaces puts on record each namespace that was asked for and not collected.
func (r *run) checkNamespaces(collector *objects.Collector) {
	all, unlisted := collector.Namespaces()
	asked := r.opts.askedNamespaces()
	switch {
	case unlisted != nil && r.opts.AllNamespaces:
		r.sink.Record(layout.AnyNamespace, "", r.apiSource, fmt.Errorf("-A has to list the namespaces, so name yours with -n NAMESPACE: %w", unlisted))
	case kubeapi.Code(unlisted) == http.StatusForbidden && len(asked) == 0 && !r.opts.UnhealthyNamespaces:
		r.sink.Record(layout.AnyNamespace, "", r.apiSource, sink.Skip(errors.New("this user may not list namespaces: name yours with -n NAMESPACE")))
	}
	for _, name := range asked {
		matched := slices.ContainsFunc(all, func(ns string) bool { return matches(name, ns) })
		var err error
		switch {
		case isPattern(name) && unlisted != nil:
			err = fmt.Errorf("the pattern %s has to list the namespaces, so name yours with -n NAMESPACE: %w", name, unlisted)
		case isPattern(name) && !matched:
			err = sink.Skip(fmt.Errorf("no namespace matches %s", name))
		case unlisted == nil && !matched:
			err = fmt.Errorf("the cluster has no namespace %s%s", name, didYouMean(name, all))
		case !isPattern(name) && !collector.HasPodsOf(name):
			err = fmt.Errorf("the pods of %s could not be listed: check the name, and this user's rights there", name)
		default:
			continue
		}
		r.sink.Record(askedPath(name), "", r.apiSource, err)
	}
}

func askedPath(namespace string) string {
	if isPattern(namespace) {
		return path.Dir(layout.AnyNamespace) + "/" + namespace
	}
	return layout.NamespacePath(namespace)
}

func didYouMean(typed string, names []string) string {
	if nearest := sift.Nearest(typed, names); nearest != "" {
		return " (did you mean " + nearest + "?)"
	}
	return ""
}

// checkNodes does the same for nodes.
func (r *run) checkNodes(selected bool) {
	var names []string
	for name := range r.nodes {
		names = append(names, name)
	}
	slices.Sort(names)
	for _, name := range r.opts.Nodes {
		if r.nodes[name] == nil {
			r.sink.Record(layout.HostPath(layout.RoleWorker, name), name, r.apiSource, errors.New("the API lists no such node"+didYouMean(name, names)))
		}
	}
	if r.opts.NodeSelector != "" && !selected {
		r.sink.Record(layout.AnyNode, "", r.apiSource, sink.Skip(fmt.Errorf("no node matches --node-selector %s", r.opts.NodeSelector)))
	}
}

// askedWithoutAPI tries each node that was asked for as an SSH host of that name, and puts the rest on record.
func (r *run) askedWithoutAPI(ctx context.Context) {
	lost := func(path, host, why string) { r.sink.Record(path, host, layout.SourceAPI, errors.New(why)) }
	for _, name := range r.opts.askedNamespaces() {
		lost(askedPath(name), "", "without the API it has no objects, and only the logs on the hosts that were reached; --worker ADDR adds a host")
	}
	if r.opts.AllNamespaces || r.opts.UnhealthyNamespaces {
		lost(layout.AnyNamespace, "", "without the API no namespaces can be listed")
	}
	if r.opts.NodeSelector != "" || r.opts.off(withAllNodes) == nil {
		lost(layout.AnyNode, "", "without the API no nodes can be listed; --worker ADDR adds a host")
	}
	for _, name := range r.opts.Nodes {
		r.tasks.Go(func() {
			c := candidate{origin: fromUser, role: layout.RoleWorker, addresses: []string{name}}
			if r.fleet.find(func(m *machine) bool { return m.Name == name }) != nil {
				return
			}
			if _, err := r.fleet.reach(ctx, c); err != nil {
				lost(layout.HostPath(c.role, name), name, fmt.Sprintf("without the API its address is not known, so give it with --worker ADDR; %v", err))
				return
			}
			r.visit(ctx, c)
		})
	}
}
