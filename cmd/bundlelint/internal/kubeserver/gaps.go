package kubeserver

import (
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	standInNote  = "the bundle lacks the object itself; this stands in for it, so that its logs or contents can be read"
	partialNote  = "objects from pasted tables and descriptions lack the fields that these do not show, and their dates may be made up to fit their ages"
	renderedNote = "this is from the installer's manifests: what was intended, not what the cluster had"
	damageNote   = "the bundle is cut short or corrupt, so objects may be missing"
)

// whole reports whether the bundle has all that the cluster had of the resource in a namespace, or with "" anywhere.
func (r *resource) whole(b *bundle.Bundle, namespace string) bool {
	held := slices.DeleteFunc(slices.Clone(r.in(namespace)), func(o *object) bool { return o.source == nil })
	fromList := slices.ContainsFunc(held, func(o *object) bool { return !savedSingly(o.source) })
	if len(held) == 0 || fromList || r.Namespaced && namespace == "" {
		return b.Whole(r.held, namespace)
	}
	inspected := namespace == "" || b.Object(bundle.KindNamespace, "", namespace) != nil
	return inspected && !r.related && !b.Filtered(r.held)
}

func savedSingly(o *bundle.Object) bool {
	saved := layout.Classify(o.Path)
	return saved.Family == layout.Inspect && !strings.HasPrefix(path.Base(o.Path), saved.Resource+".yaml")
}

// gap says how a list falls short of the cluster's, or is "" if it does not. With nothing, the bundle has no part of it.
func (a *api) gap(r request) (gap string, nothing bool) {
	if r.resource.whole(a.Bundle, r.namespace) {
		return "", false
	}
	namespaces := a.namespacesWith(r.resource)
	if len(r.resource.in(r.namespace)) == 0 && (r.namespace != "" || len(namespaces) == 0) {
		gap = fmt.Sprintf("the bundle does not hold %s, so it cannot tell whether there were any%s", r.scope(), a.whyMissing(r.listPath()))
		if len(namespaces) > 0 {
			gap += "; it has those of " + phrase.Count(len(namespaces), "other namespace") + " (-A)"
		}
		return gap, true
	}
	if r.resource.Namespaced && r.namespace == "" {
		return fmt.Sprintf("the bundle holds %s of %s; the cluster may have had more", r.resource, phrase.Count(len(namespaces), "namespace")), false
	}
	return "the bundle may hold only some of the " + r.scope() + a.whyMissing(r.listPath()), false
}

// namespacesWith returns those for which the bundle has objects of the resource, or an empty list.
func (a *api) namespacesWith(r *resource) (names []string) {
	for _, namespace := range a.find("", "namespaces").objects {
		if r.Namespaced && (len(r.in(namespace.name)) > 0 || a.Whole(r.held, namespace.name)) {
			names = append(names, namespace.name)
		}
	}
	return names
}

func (r request) scope() string {
	if r.namespace == "" {
		return r.resource.String()
	}
	return fmt.Sprintf("%s of namespace %q", r.resource, r.namespace)
}

func (r request) listPath() string {
	if r.resource.Namespaced && r.namespace == "" {
		return layout.AnyListPath(r.resource.Group, r.resource.Name)
	}
	return layout.ListPath(r.namespace, r.resource.Group, r.resource.Name)
}

// whyMissing returns, in brackets, what the collector or the reader said of a file that is missing or not whole.
func (a *api) whyMissing(file string) string {
	same := func(full, relative string) bool { return full == relative || strings.HasSuffix(full, "/"+relative) }
	for _, fault := range slices.Concat(a.Unreadable, a.DamagedObjects) {
		if same(fault.Path, file) {
			return fmt.Sprintf(" (%s: %s)", fault.Path, fault.Error)
		}
	}
	if a.Collection == nil {
		return ""
	}
	for _, piece := range a.Collection.Pieces {
		matches, _ := path.Match(piece.Path, file) // a bad pattern matches nothing
		if piece.Status != string(layout.StatusOK) && (matches || same(file, piece.Path) || strings.HasPrefix(file, piece.Path+"/")) {
			return fmt.Sprintf(" (%s: %s)", piece.Status, piece.Reason.Text)
		}
	}
	return ""
}

// warnOfOrigin tells of objects that are not as an API server gave them.
func (a *api) warnOfOrigin(w http.ResponseWriter, r *resource, objects ...*object) {
	note := func(note string, applies func(*object) bool) {
		if i := slices.IndexFunc(objects, applies); i >= 0 && len(objects) == 1 {
			warn(w, "%s %q: %s", r.SingularName, objects[i].name, note)
		} else if i >= 0 {
			warn(w, "%s such as %q: %s", r.Name, objects[i].name, note)
		}
	}
	note(standInNote, func(o *object) bool { return o.source == nil })
	note(renderedNote, func(o *object) bool { return o.source != nil && o.source.Rendered })
	// It is true of all of a paste, and a client prints the same words only once.
	if slices.ContainsFunc(objects, func(o *object) bool { return o.source != nil && o.source.Partial() }) {
		warn(w, partialNote)
	}
	if len(a.Damage) > 0 {
		warn(w, damageNote)
	}
}

// warnOfCuts tells of a log that is not all that was written.
func (a *api) warnOfCuts(w http.ResponseWriter, log *bundle.Log) {
	if log.Filtered {
		warn(w, "%s holds only the lines that its collector looked for", log.Path)
	}
	if why := a.whyMissing(log.Path); why != "" {
		warn(w, "%s is not whole%s", log.Path, why)
	}
}
