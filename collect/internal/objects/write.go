package objects

import (
	"context"
	"fmt"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// list fetches a resource in one namespace, or with "" in the whole cluster, and writes the objects that keep accepts.
// Unless the error is for the caller to handle, the manifest tells of each namespace in expected that was missed.
func (c *Collector) list(ctx context.Context, r kubeapi.Resource, namespace string, expected []string, keep func(kubeapi.Item) bool) error {
	asList, each := forms(r)
	lists := map[string]*sink.List{}
	open := func(ns string) *sink.List {
		if lists[ns] == nil {
			lists[ns] = c.Sink.List(layout.ListPath(ns, r.Group, r.Resource), c.Source, r.GroupVersion().String(), r.Kind)
		}
		return lists[ns]
	}
	count := 0
	err := c.API.List(ctx, r, namespace, selector(r), func(item kubeapi.Item) {
		count++
		if !keep(item) {
			return
		}
		obj, listable, ok := c.encode(r, item)
		if ok && each {
			c.Sink.Object(layout.ObjectPath(item.Namespace, r.Group, r.Resource, item.Name), c.Source, obj)
		}
		if ok && asList && listable {
			open(item.Namespace).Add(obj)
		}
	})
	// An empty list tells "there are none" from "not collected". omc cannot take one in the config group.
	if err == nil && (inspected(r) || !r.Namespaced && count == 0) && r.Group != configGroup && (asList || count == 0) {
		for _, ns := range expected {
			open(ns)
		}
	}
	if err == nil && is(r, "nodes", "pods") {
		c.sawWorkload.Store(true)
		c.mu.Lock()
		for _, ns := range expected {
			c.podsListed[ns] = true
		}
		c.mu.Unlock()
	}
	for _, l := range lists {
		l.Close(err)
	}
	return err
}

// encode prepares an object for the bundle, and notes what it points to.
func (c *Collector) encode(r kubeapi.Resource, item kubeapi.Item) (encoded sink.Object, listable, ok bool) {
	var obj map[string]any
	err := utiljson.Unmarshal(item.JSON, &obj)
	if err == nil {
		// Items of built-in lists come without these, and redaction goes by the kind.
		obj["apiVersion"], obj["kind"] = r.GroupVersion().String(), r.Kind
		c.observe(r, item, obj)
		encoded, err = sink.Encode(obj)
	}
	if err != nil {
		c.Sink.Record(layout.ObjectPath(item.Namespace, r.Group, r.Resource, item.Name), "", c.Source, fmt.Errorf("encoding the object: %w", err))
	}
	return encoded, !crashesOmc(r, obj), err == nil
}

// missed records a list that could not be had. The namespace "*" stands for all that were wanted.
func (c *Collector) missed(r kubeapi.Resource, namespace string, err error) {
	if err == nil {
		return
	}
	path := layout.ListPath(namespace, r.Group, r.Resource)
	if namespace == "*" {
		path = layout.AnyListPath(r.Group, r.Resource)
	}
	c.Sink.Record(path, "", c.Source, kubeapi.Classify(err))
}

func (c *Collector) get(ctx context.Context, r kubeapi.Resource, namespace, name string) {
	path := layout.ObjectPath(namespace, r.Group, r.Resource, name)
	item, err := c.API.Object(ctx, r, namespace, name)
	if err != nil {
		c.Sink.Record(path, "", c.Source, kubeapi.Classify(err))
		return
	}
	if obj, _, ok := c.encode(r, item); ok {
		c.Sink.Object(path, c.Source, obj)
	}
}
