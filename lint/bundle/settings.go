package bundle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/fields"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
)

// Field is a setting that differs between two objects, or two states of one. Its values are redacted.
type Field struct {
	// Name is a path such as "spec.template.spec.containers[web].image", or "file /etc/chrony.conf".
	Name string `json:"name"`
	// Old or New is empty where the field is not set.
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
	// Lines means that the field is a list or a text, and that Old and New hold only the lines that differ.
	Lines bool `json:"lines,omitempty"`
	// Hidden means that the values are left out: they are secret, certificates or not text.
	Hidden bool `json:"hidden,omitempty"`
	// OldUnknown means that the bundle has only the present value, which may have been there before.
	OldUnknown bool `json:"oldUnknown,omitempty"`
}

// Settings returns the objects of any kind that say how the cluster is set up: not pods, events and the like, nor
// the copies that controllers keep of each revision. It is empty unless Options.Edits was set.
func (b *Bundle) Settings() []*Object { return b.settings().originals }

// WouldHold reports whether the bundle would have an object from another bundle's Settings, had it existed.
func (b *Bundle) WouldHold(o *Object) bool {
	all := b.settings()
	if whole, listed := all.whole[listingOf(o)]; listed || all.partial {
		return whole
	}
	if b.Collection == nil {
		// Other tools take only the related objects of most kinds that they save one by one.
		return (o.Kind == KindNode || o.Kind == KindPool) && b.Kind == string(layout.MustGather) && b.Listed(o.Kind) && len(b.Damage) == 0
	}
	missed := slices.ContainsFunc(b.Collection.Pieces, func(p Piece) bool {
		return p.Status != string(layout.StatusOK) && p.Status != string(layout.StatusAbsent) && strings.Contains(p.Path, "/"+o.Kind.resource())
	})
	if missed || !b.Collection.Complete || len(b.nodes) == 0 {
		return false
	}
	gone := o.Namespace != "" && all.byName[objectKey{KindNamespace, "", o.Namespace}] == nil && b.WouldHold(&Object{Kind: KindNamespace})
	return o.Namespace == "" || gone || all.whole[listing{resourceName{"", "configmaps"}, o.Namespace}]
}

// Differences returns the settings in which the object differs from another. Status and bookkeeping are left out.
func (o *Object) Differences(old *Object) []Field {
	if digestOf(o) == digestOf(old) {
		return nil
	}
	return asFields(o.fields().Since(old.fields()))
}

func (o *Object) fields() *fields.Set {
	var object map[string]any
	_ = o.Decode(&object) // the text is that of an object
	return fields.Of(o.Kind.Name, object)
}

func asFields(changes []fields.Change) []Field {
	var converted []Field
	for _, c := range changes {
		converted = append(converted, Field(c))
	}
	return converted
}

// isGiven reports whether an object is one that each namespace or service account gets without asking.
func isGiven(o *Object) bool {
	switch o.Kind.Name {
	case kindSecret.Name:
		return o.Annotations["kubernetes.io/service-account.name"] != "" || o.Annotations["openshift.io/internal-registry-auth-token.service-account"] != ""
	case kindConfigMap.Name, "ServiceAccount", "RoleBinding":
		return slices.Contains(editTerms().Givens, o.Name)
	}
	return false
}

var digestTail = sift.Lazy(`(sha256:[0-9a-f]{12})[0-9a-f]+`)

// String says what happened to the field, as in "changes replicas from 2 to 0". Long values are left out.
func (f Field) String() string {
	const longest = 100
	name := strings.TrimPrefix(strings.TrimPrefix(f.Name, "spec.template."), "spec.")
	brief := func(value string) string {
		return digestTail().ReplaceAllString(strings.Join(strings.Fields(value), " "), "$1")
	}
	was, is := brief(f.Old), brief(f.New)
	switch {
	case f.Hidden, len(was) > longest, len(is) > longest:
		return "changes " + name
	case was == "" && is == "{}" && strings.HasSuffix(name, "]"):
		return "adds " + name
	case f.Lines && is == "":
		return fmt.Sprintf("removes %s from %s", was, name)
	case f.Lines && was == "":
		return fmt.Sprintf("adds %s to %s", is, name)
	case is == "":
		return fmt.Sprintf("removes %s (it was %s)", name, was)
	case was == "":
		return fmt.Sprintf("sets %s to %s", name, is)
	}
	return fmt.Sprintf("changes %s from %s to %s", name, was, is)
}

// DescribeFields says what the first few fields do, as in "sets a to 1, changes b and 4 more fields".
func DescribeFields(all []Field) string {
	const shown = 3
	var parts []string
	for _, f := range all[:min(len(all), shown)] {
		parts = append(parts, f.String())
	}
	if len(all) > shown {
		parts = append(parts, "touches "+phrase.Count(len(all)-shown, "more field"))
	}
	if last := len(parts) - 1; last > 0 {
		return strings.Join(parts[:last], ", ") + " and " + parts[last]
	}
	return strings.Join(parts, "")
}
