package objects

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"sync/atomic"

	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
	"github.com/bundlelint/bundlelint/collect/internal/parallel"
)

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

// inOneList reports whether a list of the whole cluster costs less than one for each of so many namespaces.
func (c *Collector) inOneList(ctx context.Context, r kubeapi.Resource, namespaces int) bool {
	// A request costs about as much as this many objects that are thrown away.
	const objectsPerRequest, worthCounting = 10, 4
	switch {
	case namespaces < 2 || len(c.allNamespaces) == 0:
		return false
	case 4*namespaces >= len(c.allNamespaces):
		return true
	case namespaces < worthCounting:
		return false
	}
	count, err := c.API.Count(ctx, r)
	return err == nil && count <= int64(objectsPerRequest*namespaces)
}

// listEach asks for the first namespace alone, which shows whether the kind can be had at all.
func (c *Collector) listEach(ctx context.Context, r kubeapi.Resource, namespaces []string) []error {
	errs := make([]error, len(namespaces))
	var uncached atomic.Pointer[error]
	list := func(ns string) {
		i, _ := slices.BinarySearch(namespaces, ns)
		if err := uncached.Load(); err != nil {
			errs[i] = *err // a kind that is not in the cache would be waited for in each
			return
		}
		if errs[i] = c.list(ctx, r, ns, []string{ns}, everything); errs[i] != nil && kubeapi.Code(errs[i]) == 0 && c.API.Stale() != nil {
			uncached.Store(&errs[i])
		}
	}
	if len(namespaces) > 0 {
		list(namespaces[0])
		parallel.Each(namespacesAtOnce, namespaces[1:], list)
	}
	return errs
}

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
	if c.inOneList(ctx, r, len(namespaces)) {
		err := c.list(ctx, r, "", namespaces, func(item kubeapi.Item) bool { return claimed[item.Namespace] })
		if kubeapi.Code(err) != http.StatusForbidden {
			c.missed(r, "*", err)
			return
		}
	}
	errs := c.listEach(ctx, r, namespaces)
	if len(errs) > 1 && !slices.ContainsFunc(errs, func(err error) bool { return err == nil || kubeapi.Code(err) != kubeapi.Code(errs[0]) }) {
		c.missed(r, "*", errs[0])
		return
	}
	for i, err := range errs {
		c.missed(r, namespaces[i], err)
	}
}
