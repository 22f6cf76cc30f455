package diff

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

type objectKey struct {
	kind            bundle.Kind
	namespace, name string
}

func (c *comparison) settingsOf(side *Side) ([]*bundle.Object, map[objectKey]*bundle.Object) {
	objects := sift.Where(side.facts.Settings(), func(o *bundle.Object) bool {
		return c.SameCluster || !slices.Contains([]string{"Node", "Machine", "PersistentVolume", "BareMetalHost"}, o.Kind.Name)
	})
	byKey := make(map[objectKey]*bundle.Object, len(objects))
	for _, o := range objects {
		byKey[c.keyOf(o)] = o
	}
	return objects, byKey
}

func (c *comparison) keyOf(o *bundle.Object) objectKey {
	return objectKey{o.Kind, o.Namespace, c.mask.Replace(o.Name)}
}

func (c *comparison) compareSettings() {
	before, was := c.settingsOf(c.before)
	after, is := c.settingsOf(c.after)
	for _, o := range after {
		change := c.changeOf(o)
		if old := was[c.keyOf(o)]; old == nil {
			younger := c.SameCluster && !c.Old.CollectedAt.IsZero() && o.Created.After(c.Old.CollectedAt)
			c.onlyIn(c.after, younger || c.before.facts.WouldHold(o), o.Kind.Name, change)
		} else if change.Fields = c.differences(old, o); len(change.Fields) > 0 {
			change.State, change.Routine = Changed, !change.byHand && c.isRoutine(o, change.Fields)
			c.addChanged(change)
		}
	}
	for _, o := range before {
		if is[c.keyOf(o)] == nil {
			c.onlyIn(c.before, c.after.facts.WouldHold(o), o.Kind.Name, c.changeOf(o))
		}
	}
}

func (c *comparison) changeOf(o *bundle.Object) Change {
	change := Change{Area: Configuration, Subject: lint.SubjectOf(o), Evidence: o.Cite(o.Kind.String()+" "+o.Name, "metadata")}
	switch {
	case o.Kind == bundle.KindNode:
		change.Area = Nodes
	case sift.ContainsAny(o.Kind.Group, "config.openshift.io", "operator.openshift.io"): // these groups reuse the names of kinds
		change.Subject = lint.Named(o.Kind.String(), o.Namespace, o.Name)
	}
	edit := c.lastEdits[c.keyOf(o)]
	change.Time, change.Author, change.byHand = edit.Time, edit.Author, edit.ByHand
	// What a controller makes for another object comes and goes with that.
	change.Routine = len(o.Owners) > 0 && !edit.ByHand && !slices.Contains([]string{"Machine", "MachineConfig"}, o.Kind.Name)
	return change
}

// addChanged joins what a Node says to what its host does.
func (c *comparison) addChanged(change Change) {
	if change.Area == Nodes {
		if at := slices.IndexFunc(c.Changes, func(known Change) bool { return known.Subject == change.Subject }); at >= 0 {
			c.Changes[at].Fields = append(c.Changes[at].Fields, change.Fields...)
			return
		}
	}
	c.Changes = append(c.Changes, change)
}

var generated = sift.Lazy(`[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|rendered-\w+-[0-9a-f]{32}|\d{4}-\d\d-\d\dT[\d:.]+Z|(?:\d+\.){3}\d+(?:[^/\d]|$)`)

func (c *comparison) differences(old, o *bundle.Object) []bundle.Field {
	fields := sift.Where(o.Differences(old), func(f bundle.Field) bool {
		if c.SameCluster {
			return !strings.HasPrefix(f.Name, "spec.taints[node.") // these follow the node's status
		}
		plain := func(value string) string { return generated().ReplaceAllString(c.mask.Replace(value), "") }
		return !f.Hidden && plain(f.Old) != plain(f.New) && !sift.ContainsAny(f.Name, "clusterIP", "nodePort", "sa.scc.")
	})
	if o.Kind.Name != "Secret" || !c.SameCluster {
		return fields
	}
	// Tools leave little of a Secret's values, and each in its own way. It has no status, so any write was to its settings.
	switch was, is := resourceVersion(old), resourceVersion(o); {
	case was == "" || is == "":
	case was == is && c.Old.Kind != c.New.Kind:
		return nil
	case was != is && len(fields) == 0:
		return []bundle.Field{{Name: "data", Hidden: true}}
	}
	return fields
}

func resourceVersion(o *bundle.Object) string {
	var wire struct {
		Metadata struct{ ResourceVersion string }
	}
	_ = o.Decode(&wire) // without one, only the values can be compared
	return wire.Metadata.ResourceVersion
}

// isRoutine is true where the platform only rotated certificates, made notes, or took the images of the cluster's new version.
func (c *comparison) isRoutine(o *bundle.Object, fields []bundle.Field) bool {
	if o.Namespace != "" && !bundle.IsPlatform(o.Namespace) || o.Namespace == "openshift-config" {
		return false
	}
	updated := c.Old.Version != c.New.Version && c.Old.Version != "" && c.New.Version != "" && o.Kind != bundle.KindClusterVersion
	return !slices.ContainsFunc(fields, func(f bundle.Field) bool {
		certified := sift.ContainsAny(f.Name, ".crt", ".key", ".pem", "caBundle", "CAData", "kubeconfig", "token")
		rotated := f.Hidden && (certified && o.Kind.Name != "MachineConfig" || o.Annotations["auth.openshift.io/certificate-not-after"] != "")
		released := updated && !f.Hidden && ofRelease().ReplaceAllString(f.Old, "") == ofRelease().ReplaceAllString(f.New, "")
		noted := strings.Contains(f.Name, "metadata.annotations.") && (o.Namespace != "" || updated || o.Kind == bundle.KindNode)
		return !rotated && !released && !noted
	})
}

var ofRelease = sift.Lazy(`\S+@sha256:[0-9a-f]+|\bv?[14]\.\d+\.\d+(?:[-+][\w.-]+)?`)
