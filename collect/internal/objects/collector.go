// Package objects writes a cluster's API objects as must-gather lays them out.
package objects

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/bundlelint/bundlelint/collect/internal/parallel"

	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// These bound goroutines. The client's lanes bound the requests.
const listsAtOnce, namespacesAtOnce = 48, 16

// A Collector is used in two steps: Survey, then Rest.
type Collector struct {
	API    *kubeapi.Client
	Source layout.Source
	Sink   *sink.Sink
	// Selects reports whether a namespace is wanted by its name.
	Selects func(namespace string) bool
	// Fallback are the namespaces to try for a user who may not list namespaces.
	Fallback []string
	// OnNodes, if set, gets the Nodes before the pods are listed, which can take long.
	OnNodes func([]Node)

	resources []kubeapi.Resource
	// allNamespaces is nil if namespaces cannot be listed.
	allNamespaces map[string]kubeapi.Item
	unlisted      error

	sawWorkload atomic.Bool

	mu         sync.Mutex
	found      Cluster
	scope      map[string]bool
	claimed    map[reference]bool // lists that are written or being written
	seen       map[reference]bool
	pending    []reference
	podsListed map[string]bool
}

// Survey collects the few kinds that decide what else to fetch, and returns what they say.
func (c *Collector) Survey(ctx context.Context) Cluster {
	c.scope, c.claimed, c.seen = map[string]bool{}, map[reference]bool{}, map[reference]bool{}
	c.podsListed = map[string]bool{}
	c.discover(ctx)
	var first sync.WaitGroup
	first.Go(func() { c.listNamespaces(ctx) })
	c.each(func(r kubeapi.Resource) {
		if kinds().Surveyed.has(r) {
			c.collect(ctx, r, nil)
		}
	})
	if c.OnNodes != nil {
		c.OnNodes(c.found.Nodes)
	}
	first.Wait()
	names := slices.Collect(maps.Keys(c.allNamespaces))
	if c.allNamespaces == nil {
		names = slices.Clone(c.Fallback)
	} else {
		names = slices.DeleteFunc(names, func(name string) bool { return !c.Selects(name) })
	}
	for _, ref := range c.pending {
		if ref.isNamespace() {
			names = append(names, ref.Name)
		}
	}
	namespaces := c.enter(ctx, names)
	c.each(func(r kubeapi.Resource) {
		if is(r, "pods", "machines.machine.openshift.io") {
			c.collect(ctx, r, namespaces)
		}
	})
	if !c.sawWorkload.Load() {
		// Each refusal alone is a skip, but a bundle without either says nothing about a cluster.
		c.Sink.Record("namespaces", "", c.Source, errors.New("neither nodes nor pods could be listed"))
	}
	c.found.Namespaces = namespaces
	return c.take()
}

// Rest collects all other kinds and follows references. It returns the pods that those led to.
func (c *Collector) Rest(ctx context.Context) []Pod {
	return c.rest(ctx, slices.Sorted(maps.Keys(c.scope)))
}

// Add collects more namespaces after Rest, and returns their pods.
func (c *Collector) Add(ctx context.Context, namespaces []string) []Pod {
	return c.rest(ctx, c.enter(ctx, namespaces))
}

func (c *Collector) rest(ctx context.Context, namespaces []string) []Pod {
	for {
		c.each(func(r kubeapi.Resource) {
			if wanted(r) && !is(r, "namespaces") && !c.everywhere(ctx, r, namespaces) {
				c.collect(ctx, r, namespaces)
			}
		})
		if len(c.pending) == 0 {
			return c.take().Pods
		}
		namespaces = c.follow(ctx)
	}
}

// everywhere takes a kind from all namespaces, and reports whether that settles it.
func (c *Collector) everywhere(ctx context.Context, r kubeapi.Resource, namespaces []string) bool {
	if !r.Namespaced || !kinds().Everywhere.has(r) || c.allNamespaces == nil || c.listed(r, "") {
		return false
	}
	err := c.list(ctx, r, "", namespaces, everything)
	if kubeapi.Code(err) == http.StatusForbidden {
		return false
	}
	c.missed(r, "*", err)
	return c.claim(r, "")
}

func (c *Collector) take() Cluster {
	found := c.found
	c.found = Cluster{}
	return found
}

func (c *Collector) discover(ctx context.Context) {
	resources, failed, err := c.API.Discover(ctx)
	if err != nil {
		c.Sink.Record("cluster-scoped-resources", "", c.Source, fmt.Errorf("discovery failed, so only core kinds are collected: %w", err))
	}
	for group, err := range failed {
		if slices.Contains(kinds().Unwanted, "*."+group) && group != "image.openshift.io" {
			err = sink.Skip(err)
		}
		c.Sink.Record(layout.GroupPath("", group), "", c.Source, err)
	}
	for _, core := range []kubeapi.Resource{
		kubeapi.Core("namespaces", "Namespace", false), kubeapi.Core("nodes", "Node", false), kubeapi.Core("pods", "Pod", true),
		kubeapi.Core("events", "Event", true), kubeapi.Core("configmaps", "ConfigMap", true),
	} {
		if !slices.ContainsFunc(resources, func(r kubeapi.Resource) bool { return is(r, core.Resource) }) {
			resources = append(resources, core)
		}
	}
	// In case time runs out, what explains most goes first.
	slices.SortStableFunc(resources, func(a, b kubeapi.Resource) int { return kinds().urgency(b) - kinds().urgency(a) })
	c.resources = resources
}

func (c *Collector) each(do func(kubeapi.Resource)) { parallel.Each(listsAtOnce, c.resources, do) }

func namespaceResource() kubeapi.Resource { return kubeapi.Core("namespaces", "Namespace", false) }

func (c *Collector) listNamespaces(ctx context.Context) {
	all := map[string]kubeapi.Item{}
	err := c.API.List(ctx, namespaceResource(), "", "", func(item kubeapi.Item) { all[item.Name] = item })
	c.missed(namespaceResource(), "", err)
	c.unlisted = err
	if err == nil || len(all) > 0 {
		c.allNamespaces = all
	}
}

// enter adds namespaces to the scope, writes their own objects, and returns those that are new and exist.
func (c *Collector) enter(ctx context.Context, names []string) []string {
	var added []string
	for _, name := range names {
		if _, exists := c.allNamespaces[name]; !c.scope[name] && (exists || c.allNamespaces == nil) {
			c.scope[name] = true
			added = append(added, name)
		}
	}
	slices.Sort(added)
	parallel.Each(listsAtOnce, added, func(name string) {
		if c.allNamespaces == nil {
			c.get(ctx, namespaceResource(), "", name)
		} else if obj, _, ok := c.encode(namespaceResource(), c.allNamespaces[name]); ok {
			c.Sink.Object(layout.ObjectPath("", "", "namespaces", name), c.Source, obj)
		}
	})
	return added
}
