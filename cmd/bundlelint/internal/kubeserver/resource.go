package kubeserver

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/bundlelint/bundlelint/cmd/bundlelint/internal/kubetable"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

//go:embed resources.yaml
var resourcesYAML []byte

// knownGroup is described in resources.yaml.
type knownGroup struct {
	GroupVersion string
	OpenShift    bool
	Resources    []struct {
		metav1.APIResource
		Recent, Related bool
	}
}

func (g knownGroup) version() schema.GroupVersion {
	return schema.FromAPIVersionAndKind(g.GroupVersion, "").GroupVersion()
}

var catalog = sync.OnceValue(func() (groups []knownGroup) {
	if err := yaml.UnmarshalStrict(resourcesYAML, &groups); err != nil {
		panic("kubeserver: " + err.Error())
	}
	return groups
})

var kindCRD = bundle.Kind{Group: "apiextensions.k8s.io", Name: "CustomResourceDefinition"}

// resource is one kind as it is served.
type resource struct {
	metav1.APIResource
	// held is the kind that the bundle has the objects under. For a view it is another.
	held    bundle.Kind
	related bool
	// definition is set for a custom resource.
	definition *definition
	table      func() *kubetable.Table
	// objects are sorted as the API server sorts them.
	objects []*object
}

func (r *resource) groupResource() schema.GroupResource {
	return schema.GroupResource{Group: r.Group, Resource: r.Name}
}

func (r *resource) String() string { return r.groupResource().String() }

// definition is the spec of a CustomResourceDefinition.
type definition struct {
	Group, Scope string
	Names        struct {
		Plural, Singular, Kind string
		ShortNames, Categories []string
	}
	Versions []struct {
		Name    string
		Storage bool
		kubetable.Custom
	}
	// Before apiextensions.k8s.io/v1, these stood at the top.
	Version string
	kubetable.Custom
}

// resourcesOf returns the kinds that the cluster is known to have had, in the order in which a client should prefer them.
func resourcesOf(b *bundle.Bundle) []*resource {
	var all []*resource
	byKind := map[bundle.Kind]*resource{}
	add := func(r *resource) {
		r.held = bundle.Kind{Group: r.Group, Name: r.Kind}
		if known := byKind[r.held]; known != nil {
			*known = *r
		} else {
			all, byKind[r.held] = append(all, r), r
		}
	}
	for _, group := range catalog() {
		for _, known := range group.Resources {
			known.Group, known.Version = group.version().Group, group.version().Version
			doubtful := known.Recent || group.OpenShift && b.Cluster.PlainKubernetes
			if !doubtful || b.Listed(bundle.Kind{Group: known.Group, Name: known.Kind}) {
				add(&resource{APIResource: known.APIResource, related: known.Related})
			}
		}
	}
	for _, crd := range bundle.All[struct{ Spec definition }](b, kindCRD) {
		if d := &crd.Fields.Spec; d.Group != "" && d.Names.Kind != "" && d.Names.Plural != "" {
			add(d.resource())
		}
	}
	for _, kind := range b.Kinds() {
		if byKind[kind] == nil {
			add(guessResource(kind, b.Objects(kind)))
		}
	}
	for _, r := range all {
		r.fill(b.Objects(r.held))
	}
	addStandIns(b, all, byKind)
	// "project" must not mean the one of config.openshift.io.
	afterCore := slices.IndexFunc(all, func(r *resource) bool { return r.Group != "" })
	return slices.Insert(all, afterCore, views(b, byKind)...)
}

func (d *definition) resource() *resource {
	r := &resource{definition: d, APIResource: metav1.APIResource{
		Group: d.Group, Version: d.Version, Kind: d.Names.Kind, Name: d.Names.Plural, SingularName: d.Names.Singular,
		Namespaced: d.Scope != "Cluster", ShortNames: d.Names.ShortNames, Categories: d.Names.Categories,
	}}
	for _, version := range d.Versions {
		if version.Storage {
			r.Version = version.Name
		}
	}
	return r
}

// guessResource goes by the objects alone, and by where they were saved.
func guessResource(kind bundle.Kind, objects []*bundle.Object) *resource {
	plural, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: kind.Name})
	r := &resource{APIResource: metav1.APIResource{Group: kind.Group, Kind: kind.Name, Name: plural.Resource, Namespaced: true}}
	if len(objects) > 0 {
		r.Namespaced = slices.ContainsFunc(objects, func(o *bundle.Object) bool { return o.Namespace != "" })
		if saved := layout.Classify(objects[0].Path); saved.Group == kind.Group && saved.Resource != "" {
			r.Name = saved.Resource
		}
	}
	return r
}

// fill also takes the version from the objects, since they are never converted.
func (r *resource) fill(held []*bundle.Object) {
	if len(held) > 0 {
		var stated metav1.TypeMeta
		_ = held[0].Decode(&stated) // many tools leave it out
		if kind := stated.GroupVersionKind(); kind.Group == r.Group {
			r.Version = cmp.Or(kind.Version, r.Version)
		}
	}
	r.Version, r.SingularName = cmp.Or(r.Version, "v1"), cmp.Or(r.SingularName, strings.ToLower(r.Kind))
	r.table = sync.OnceValue(r.newTable)
	for _, o := range held {
		served := &object{name: o.Name, source: o}
		if r.Namespaced {
			served.namespace = cmp.Or(o.Namespace, metav1.NamespaceDefault)
		}
		r.objects = append(r.objects, served)
	}
	r.sort()
}

func (r *resource) sort() {
	slices.SortFunc(r.objects, func(a, b *object) int { return cmp.Compare(a.key(), b.key()) })
}

func (r *resource) newTable() *kubetable.Table {
	if r.definition == nil {
		return kubetable.For(r.String())
	}
	custom := r.definition.Custom
	for _, version := range r.definition.Versions {
		if version.Name == r.Version && len(version.AdditionalPrinterColumns)+len(version.SelectableFields) > 0 {
			custom = version.Custom
		}
	}
	return kubetable.ForCustom(r.String(), custom)
}

// serves also takes a version whose beta the bundle holds: `describe` asks for v1 whatever discovery says.
func (r *resource) serves(version string) bool {
	return r.Version == version || strings.HasPrefix(r.Version, version+"beta")
}

// in returns the objects of a namespace, or with "" all.
func (r *resource) in(namespace string) []*object {
	if namespace == "" {
		return r.objects
	}
	const afterSlash = "0"
	from, _ := r.search(namespace + "/")
	to, _ := r.search(namespace + afterSlash)
	return r.objects[from:to]
}

func (r *resource) search(key string) (int, bool) {
	return slices.BinarySearchFunc(r.objects, key, func(o *object, key string) int { return cmp.Compare(o.key(), key) })
}

// named returns nil if there is no such object.
func (r *resource) named(namespace, name string) *object {
	if i, found := r.search(namespace + "/" + name); found {
		return r.objects[i]
	}
	return nil
}

// views are the resources that show another's objects under a second name.
func views(b *bundle.Bundle, byKind map[bundle.Kind]*resource) []*resource {
	events := *byKind[bundle.KindEvent]
	events.Group = eventsGroup
	if b.Cluster.PlainKubernetes {
		return []*resource{&events}
	}
	projects := *byKind[bundle.KindNamespace]
	projects.APIResource = metav1.APIResource{Group: "project.openshift.io", Version: "v1", Kind: "Project", Name: "projects", SingularName: "project"}
	projects.table = sync.OnceValue(projects.newTable)
	return []*resource{&events, &projects}
}
