package bundle

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/fields"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/documents"
)

// Action is what an Edit did. It completes a sentence about the object.
type Action string

// The actions.
const (
	Created   Action = "was created"
	Modified  Action = "was changed"
	Deleted   Action = "was deleted"
	RolledOut Action = "got a new revision"
	Upgraded  Action = "was updated"
	Renewed   Action = "got a new certificate"
	Rebooted  Action = "was rebooted"
	// Drifted has no time: the object is not as its last-applied-configuration says.
	Drifted Action = "was changed after it was last applied"
)

// Edit is a change to the cluster's settings or to a host, which has KindNode.
type Edit struct {
	// Until is set for a change that takes its time, as an update does.
	Time, Until     time.Time
	Kind            Kind
	Namespace, Name string
	Action          Action
	// Author is the field manager, such as "kubectl-edit", where the bundle has it.
	Author string
	// ByHand means that the author is a tool of people, and not a controller.
	ByHand bool
	// Revision names the new revision, for RolledOut.
	Revision string
	Fields   []Field
	Evidence Evidence
}

// String says what happened without when, as in "MachineConfig 99-chrony was created by oc".
func (e Edit) String() string {
	text := fmt.Sprintf("%s %s %s", e.Kind.Name, strings.TrimPrefix(e.Namespace+"/"+e.Name, "/"), e.Action)
	if e.Revision != "" {
		text += " (" + e.Revision + ")"
	}
	if e.Author != "" {
		text += " by " + e.Author
	}
	return text
}

// Edits returns the changes that the bundle shows, oldest first. Status updates, housekeeping and the install
// itself are none. Those of objects are missing unless Options.Edits was set.
func (b *Bundle) Edits() []Edit { return b.edits() }

// EditsSince is Edits less the creation and modification of objects before a time. In a large cluster those are most of the work.
func (b *Bundle) EditsSince(since time.Time) []Edit {
	all := b.settings()
	updates, installed := b.updates()
	objects := b.Settings()
	found := make([][]Edit, len(objects))
	inParallel(len(objects), func(i int) { found[i] = editsOf(objects[i], installed, since) })
	edits := slices.Concat(mergeRollouts(slices.Concat(found...), all.rollouts(b, installed)), updates, b.hostEdits())
	edits = sift.Where(edits, func(e Edit) bool {
		return e.Action == Drifted || IsDated(e.Time) && (e.ByHand || e.Time.After(installed))
	})
	slices.SortStableFunc(edits, func(a, b Edit) int { return a.Time.Compare(b.Time) })
	return edits
}

var (
	kindSecret        = Kind{"", "Secret"}
	kindMachineConfig = Kind{KindPool.Group, "MachineConfig"}
)

// sameMoment is how far apart the traces of one change may lie.
const sameMoment = 5 * time.Second

// updates also returns the time until which whatever controllers did was part of the install.
func (b *Bundle) updates() (edits []Edit, installed time.Time) {
	// An install is declared complete some minutes after its operators have made the last of their objects.
	const lastWait = 10 * time.Minute
	type entry struct {
		Version                     string
		StartedTime, CompletionTime documents.LooseTime
	}
	if b.Change.Kind == Install {
		installed = b.Now.Time
	}
	for _, version := range All[struct{ Status struct{ History []entry } }](b, KindClusterVersion) {
		history := version.Fields.Status.History
		for i, now := range history {
			until := cmp.Or(now.CompletionTime.Time, b.Now.Time)
			if i == len(history)-1 {
				if installed = until; !now.CompletionTime.IsZero() {
					installed = until.Add(-lastWait)
				}
				break
			}
			e := editOf(version.Object, Upgraded, now.StartedTime.Time)
			e.Until, e.Fields = until, []Field{{Name: "version", Old: history[i+1].Version, New: now.Version}}
			e.Evidence = version.Cite("history: version "+now.Version, "history", now.Version)
			edits = append(edits, e)
		}
	}
	return edits, installed
}

// write is an entry of managedFields: the last time that one manager changed any of its fields.
type write struct {
	Manager, Subresource string
	Time                 documents.LooseTime
	FieldsV1             json.RawMessage
}

func writesOf(o *Object) []write {
	var wire struct {
		Metadata struct{ ManagedFields []write }
	}
	_ = o.Decode(&wire) // entries of another form say nothing
	return sift.Where(wire.Metadata.ManagedFields, func(w write) bool { return w.Subresource != "status" })
}

func (w write) byHand() bool {
	return w.Manager == "oc" || hasPrefixAny(w.Manager, editTerms().People...)
}

// routine reports whether a controller wrote no settings, or cannot be told to have: old servers keep one entry for settings and status.
func (w write) routine(o *Object) bool {
	if w.byHand() {
		return false
	}
	var owned map[string]json.RawMessage
	_ = json.Unmarshal(w.FieldsV1, &owned) // without fields it wrote no settings
	delete(owned, "f:metadata")
	return len(owned) == 0 || owned["f:status"] != nil || o.Kind == KindNode || hasPrefixAny(w.Manager, editTerms().Housekeepers...)
}

func editOf(o *Object, action Action, at time.Time) Edit {
	return Edit{Time: at, Kind: o.Kind, Namespace: o.Namespace, Name: o.Name, Action: action}
}

func citeTime(o *Object, key string, at time.Time) Evidence {
	e := o.Cite(key+": "+at.Format(time.RFC3339), key)
	e.Time = at
	return e
}

func (w write) edit(o *Object, action Action) Edit {
	e, stamp := editOf(o, action, w.Time.Time), w.Time.Format(time.RFC3339)
	e.Author, e.ByHand = w.Manager, w.byHand()
	e.Evidence = o.Cite("manager: "+w.Manager+", time: "+stamp, "managedFields", w.Manager, stamp)
	e.Evidence.Time = e.Time
	return e
}

func editsOf(o *Object, installed, since time.Time) []Edit {
	writes, edits := writesOf(o), renewalOf(o)
	if !o.Created.Before(since) {
		edits = append(creationOf(o, writes, installed), edits...)
	}
	if !o.Deleted.IsZero() {
		e := editOf(o, Deleted, o.Deleted)
		e.Evidence = citeTime(o, "deletionTimestamp", o.Deleted)
		edits = append(edits, e)
	}
	for _, w := range writes {
		if w.Time.Before(since) || w.Time.Sub(o.Created) <= time.Second || w.routine(o) || !w.byHand() && !w.Time.After(installed) {
			continue
		}
		e := w.edit(o, Modified)
		// A manager that only removes fields loses its entry, so one that owns none that count made no change of note.
		if e.Fields = ownedBy(o, w); len(e.Fields) > 0 && !givesRole(o, e) {
			edits = append(edits, e)
		}
	}
	if drift := driftOf(o); len(writes) == 0 && len(drift) > 0 {
		e := editOf(o, Drifted, time.Time{})
		e.Fields, e.Evidence = drift, o.Cite("last-applied-configuration differs in "+drift[0].Name, lastApplied)
		edits = append(edits, e)
	}
	return edits
}

// givesRole reports whether an edit only labels a node with its role as it joins.
func givesRole(o *Object, e Edit) bool {
	const joining = 10 * time.Minute
	return o.Kind == KindNode && e.Time.Sub(o.Created) < joining &&
		!slices.ContainsFunc(e.Fields, func(f Field) bool { return !strings.HasPrefix(f.Name, "metadata.labels.node-role.") })
}

// creationOf passes over what a controller made for another object, or to keep house.
func creationOf(o *Object, writes []write, installed time.Time) []Edit {
	e := editOf(o, Created, o.Created)
	e.Evidence = citeTime(o, "creationTimestamp", o.Created)
	var first write
	if i := slices.IndexFunc(writes, func(w write) bool { return w.Time.Sub(o.Created) <= time.Second }); i >= 0 {
		first = writes[i]
		e.Author, e.ByHand = first.Manager, first.byHand()
	}
	derived := len(o.Owners) > 0 && o.Kind != kindMachineConfig || o.Kind != KindNode && hasPrefixAny(e.Author, editTerms().Housekeepers...)
	if !e.ByHand && (derived || !o.Created.After(installed)) {
		return nil
	}
	var wire struct{ Spec struct{ Replaces string } }
	switch {
	case o.Kind.Name == "ClusterServiceVersion":
		if o.Labels["olm.copiedFrom"] != "" {
			return nil
		}
		if o.Decode(&wire) == nil && wire.Spec.Replaces != "" {
			e.Action, e.Fields = Upgraded, []Field{{Name: "version", Old: wire.Spec.Replaces, New: o.Name}}
		}
	case e.ByHand, e.Author != "" && o.Kind == kindMachineConfig:
		e.Fields = ownedBy(o, first)
	case o.Kind != KindNode && len(writes) == 0:
		e.Fields = tellingFirst(sift.Where(asFields(o.fields().Owned(nil)), func(f Field) bool { return !strings.HasPrefix(f.Name, "metadata.") }))
	}
	return []Edit{e}
}

// ownedBy gives the old values too, where the last apply stated others.
func ownedBy(o *Object, w write) []Field {
	var tree map[string]any
	_ = json.Unmarshal(w.FieldsV1, &tree) // where its fields were trimmed, it may have set any
	owned, drift := asFields(o.fields().Owned(tree)), driftOf(o)
	for i, f := range owned {
		if at := slices.IndexFunc(drift, func(d Field) bool { return d.Name == f.Name }); at >= 0 {
			owned[i] = drift[at]
		}
	}
	return tellingFirst(owned)
}

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

func driftOf(o *Object) []Field {
	var applied map[string]any
	// Tools blank a Secret's values but may leave those in the annotation, which would then differ.
	if o.Kind == kindSecret || json.Unmarshal([]byte(o.Annotations[lastApplied]), &applied) != nil {
		return nil
	}
	return sift.Where(asFields(o.fields().Drift(fields.Of(o.Kind.Name, applied))), func(f Field) bool {
		dropped := f.New == "" && slices.Contains([]string{"false", "0", `""`}, f.Old) // the API server leaves zero values out
		return !dropped && !f.Hidden
	})
}

// tellingFirst puts known changes before values that may be old, and both before labels and a file's attributes.
func tellingFirst(all []Field) []Field {
	rank := func(f Field) int {
		attribute := strings.HasPrefix(f.Name, "file ") && sift.ContainsAny(f.Name, ".mode", ".overwrite", ".user.", ".contents.")
		switch {
		case attribute, sift.ContainsAny(f.Name, "metadata.", "ignition."):
			return 2
		case f.OldUnknown, f.New == `""`, f.New == "false" && f.Old == "":
			return 1
		}
		return 0
	}
	slices.SortStableFunc(all, func(a, b Field) int { return rank(a) - rank(b) })
	return all
}
