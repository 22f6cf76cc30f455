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

// listsAtOnce bounds goroutines. The client's lanes bound the requests.
const listsAtOnce = 16

// A Collector is used in two steps: Survey, then Rest.
type Collector struct {
	API    *kubeapi.Client
	Source layout.Source
	Sink   *sink.Sink
	// Selects reports whether a namespace is wanted by its name.
	Selects func(namespace string) bool
	// Fallback are the namespaces to try for a user who may not list namespaces.
	Fallback []string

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

// claim reports whether the caller is the first to ask for a list.
func (c *Collector) claim(r kubeapi.Resource, namespace string) bool {
	key := reference{Group: r.Group, Resource: r.Resource, Namespace: namespace}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.claimed[key] || c.claimed[reference{Group: r.Group, Resource: r.Resource}] {
		return false
	}
	c.claimed[key] = true
	return true
}

func everything(kubeapi.Item) bool { return true }

// collect writes a cluster-scoped resource, or a namespaced one in the given namespaces, unless that is done.
func (c *Collector) collect(ctx context.Context, r kubeapi.Resource, namespaces []string) {
	if !r.Namespaced {
		if c.claim(r, "") {
			c.missed(r, "", c.list(ctx, r, "", []string{""}, everything))
		}
		return
	}
	claimed := map[string]bool{}
	for _, ns := range namespaces {
		if c.claim(r, ns) {
			claimed[ns] = true
		}
	}
	namespaces = slices.Sorted(maps.Keys(claimed))
	// One list for the whole cluster, unless most of it would be thrown away.
	if len(claimed) > 1 && len(c.allNamespaces) > 0 && 4*len(claimed) >= len(c.allNamespaces) {
		err := c.list(ctx, r, "", namespaces, func(item kubeapi.Item) bool { return claimed[item.Namespace] })
		if kubeapi.Code(err) != http.StatusForbidden {
			c.missed(r, "*", err)
			return
		}
	}
	errs := make([]error, len(namespaces))
	for i, ns := range namespaces {
		if i > 0 && errs[i-1] != nil && kubeapi.Code(errs[i-1]) == 0 && c.API.Stale() != nil {
			errs[i] = errs[i-1] // a kind that is not in the cache would be waited for in each
			continue
		}
		errs[i] = c.list(ctx, r, ns, []string{ns}, everything)
	}
	if len(errs) > 1 && !slices.ContainsFunc(errs, func(err error) bool { return err == nil || kubeapi.Code(err) != kubeapi.Code(errs[0]) }) {
		c.missed(r, "*", errs[0])
		return
	}
	for i, err := range errs {
		c.missed(r, namespaces[i], err)
	}
}
