package objects

import (
	"context"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/collect/internal/parallel"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
)

// A reference is an element of status.relatedObjects. No name means all objects, and no namespace all namespaces.
type reference struct{ Group, Resource, Namespace, Name string }

func (r reference) isNamespace() bool {
	return r.Group == "" && (r.Resource == "namespaces" || r.Resource == "namespace") && r.Name != ""
}

func text(from any, fields ...string) string {
	m, _ := from.(map[string]any)
	s, _, _ := unstructured.NestedString(m, fields...)
	return s
}

// references returns what obj points to: its related objects, and the namespaces of its webhooks.
func references(obj map[string]any) []reference {
	list := func(fields ...string) []any {
		v, _, _ := unstructured.NestedFieldNoCopy(obj, fields...)
		items, _ := v.([]any)
		return items
	}
	var refs []reference
	for _, r := range list("status", "relatedObjects") {
		refs = append(refs, reference{text(r, "group"), strings.ToLower(text(r, "resource")), text(r, "namespace"), text(r, "name")})
	}
	services := []string{text(obj, "spec", "conversion", "webhook", "clientConfig", "service", "namespace")}
	for _, w := range list("webhooks") {
		services = append(services, text(w, "clientConfig", "service", "namespace"))
	}
	for _, ns := range services {
		if ns != "" {
			refs = append(refs, reference{Resource: "namespaces", Name: ns})
		}
	}
	// These names go into URLs.
	return slices.DeleteFunc(refs, func(r reference) bool {
		return len(content.IsPathSegmentName(r.Name))+len(content.IsPathSegmentName(r.Namespace)) > 0
	})
}

// follow fetches what the pending references point to, and returns the namespaces that they add.
func (c *Collector) follow(ctx context.Context) []string {
	refs := c.pending
	c.pending = nil
	var namespaces []string
	var lists, singles []reference
	for _, ref := range refs {
		switch {
		case ref.isNamespace():
			namespaces = append(namespaces, ref.Name)
		case ref.Name == "":
			lists = append(lists, ref)
		default:
			singles = append(singles, ref)
		}
	}
	namespaces = c.enter(ctx, namespaces)
	// Lists go first, since they may hold the single objects.
	for _, batch := range [][]reference{lists, singles} {
		parallel.Each(listsAtOnce, batch, func(ref reference) {
			if r, ok := c.resolve(ref); ok {
				c.fetch(ctx, r, ref)
			}
		})
	}
	return namespaces
}

func (c *Collector) resolve(ref reference) (kubeapi.Resource, bool) {
	i := slices.IndexFunc(c.resources, func(r kubeapi.Resource) bool {
		return r.Group == ref.Group && ref.Resource != "" &&
			(r.Resource == ref.Resource || strings.EqualFold(r.Kind, ref.Resource) || slices.Contains(r.Aliases, ref.Resource))
	})
	if i < 0 || barred(c.resources[i]) || is(c.resources[i], "namespaces") {
		return kubeapi.Resource{}, false // operators name kinds that a cluster does not have
	}
	return c.resources[i], true
}

func (c *Collector) fetch(ctx context.Context, r kubeapi.Resource, ref reference) {
	if !r.Namespaced {
		ref.Namespace = ""
	}
	switch {
	case r.Namespaced && ref.Namespace == "":
		if ref.Name == "" && c.claim(r, "") {
			c.missed(r, "*", c.list(ctx, r, "", nil, func(item kubeapi.Item) bool { return !c.listed(r, item.Namespace) }))
		}
	case ref.Name == "":
		c.collect(ctx, r, []string{ref.Namespace})
	case c.listed(r, ref.Namespace), c.listed(r, ""), wanted(r) && c.scope[ref.Namespace]:
	default:
		c.get(ctx, r, ref.Namespace, ref.Name)
	}
}

func (c *Collector) listed(r kubeapi.Resource, namespace string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.claimed[reference{Group: r.Group, Resource: r.Resource, Namespace: namespace}]
}
