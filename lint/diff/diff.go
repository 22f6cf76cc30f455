// Package diff compares two bundles: their findings, versions, nodes, operators, settings and kinds of error.
package diff

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/redact"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Result is how one bundle differs from an earlier one. All text in it is redacted and free of control characters.
type Result struct {
	SchemaVersion int             `json:"schemaVersion"`
	Old           lint.BundleInfo `json:"old"`
	New           lint.BundleInfo `json:"new"`
	// SameCluster is false only where the bundles show that they are of two. Hosts are then matched by role.
	SameCluster bool     `json:"sameCluster"`
	Cautions    []string `json:"cautions,omitempty"`
	// Incomplete says why finding no change would not mean that there is none.
	Incomplete []string `json:"incomplete,omitempty"`
	// Findings are the new bundle's in rank order, and then those that only the old one has.
	Findings []Finding `json:"findings"`
	Changes  []Change  `json:"changes"`
	// NewErrors are the most frequent kinds of error line that the old bundle lacks, and MoreErrors counts the rest.
	NewErrors    []ErrorKind `json:"newErrors"`
	MoreErrors   int         `json:"moreErrors,omitempty"`
	NotCollected []Gap       `json:"notCollected"`
}

// State is what became of a finding or an object.
type State string

// The states of a finding, and of a change.
const (
	New       State = "new"
	Remaining State = "remaining"
	Gone      State = "gone"
	// Unknown is for an old finding that the new bundle could not show.
	Unknown State = "unknown"

	Added   State = "added"
	Removed State = "removed"
	Changed State = "changed"
)

// Area is the part of the cluster that a change is in.
type Area string

// The areas.
const (
	Versions      Area = "version"
	Nodes         Area = "node"
	Operators     Area = "operator"
	Configuration Area = "configuration"
)

// Change is one object or host that differs.
type Change struct {
	Area    Area           `json:"area"`
	State   State          `json:"state"`
	Subject lint.Subject   `json:"subject"`
	Fields  []bundle.Field `json:"fields,omitempty"`
	// Time and Author are those of the last write, where the new bundle has them.
	Time   time.Time `json:"time,omitzero"`
	Author string    `json:"author,omitempty"`
	// Routine marks churn, such as a rotated certificate.
	Routine  bool            `json:"routine,omitempty"`
	Evidence bundle.Evidence `json:"evidence,omitzero"`

	byHand bool
}

func (c Change) rank() int {
	rank := 2 * slices.Index([]Area{Versions, Operators, Nodes, Configuration}, c.Area)
	if !c.byHand {
		rank++
	}
	return rank
}

// Gap is what only one bundle has, and the other would not have had either way.
type Gap struct {
	// What is a kind of object or of fact about hosts.
	What  string `json:"what"`
	Count int    `json:"count"`
	// MissingFrom is "old" or "new".
	MissingFrom string `json:"missingFrom"`
}

// Side is one bundle, linted and kept for a comparison.
type Side struct {
	report *lint.Report
	facts  *bundle.Bundle
	errors *bundle.Pattern
}

// Read has run lint a bundle with the options that it is given, which are opts and what a comparison needs.
func Read(opts lint.Options, run func(lint.Options) (*lint.Report, error)) (side *Side, err error) {
	side = &Side{errors: errorLines()}
	opts.Patterns, opts.Facts = append(slices.Clip(opts.Patterns), side.errors), func(b *bundle.Bundle) { side.facts = b }
	if side.report, err = run(opts); err != nil {
		return nil, err
	}
	return side, nil
}

// comparison is a Result in the making.
type comparison struct {
	*Result
	before, after *Side
	// mask hides what names a cluster, where there are two.
	mask *strings.Replacer
	// lastEdits are the new bundle's last edit of each object, of those that came after the old bundle.
	lastEdits map[objectKey]bundle.Edit
}

// Compare says what differs in after.
func Compare(before, after *Side) *Result {
	c := &comparison{before: before, after: after, lastEdits: map[objectKey]bundle.Edit{}, Result: &Result{
		SchemaVersion: 1, Old: before.report.Bundle, New: after.report.Bundle,
		Findings: []Finding{}, Changes: []Change{}, NewErrors: []ErrorKind{}, NotCollected: []Gap{},
	}}
	c.identify()
	for _, reason := range before.report.Incomplete {
		c.Incomplete = append(c.Incomplete, "the old bundle: "+reason)
	}
	for _, reason := range after.report.Incomplete {
		c.Incomplete = append(c.Incomplete, "the new bundle: "+reason)
	}
	for _, e := range after.facts.Edits() {
		if c.SameCluster && !e.Time.Before(c.Old.CollectedAt) && (e.Kind != bundle.KindNode || e.Author != "") {
			c.lastEdits[objectKey{e.Kind, e.Namespace, e.Name}] = e
		}
	}
	c.compareFindings()
	c.compareVersions()
	c.compareHosts()
	c.compareSettings()
	// What people did comes first, so that an update's hundreds of changes do not bury it.
	slices.SortStableFunc(c.Changes, func(a, b Change) int { return a.rank() - b.rank() })
	c.compareErrors()
	c.sanitize()
	return c.Result
}

// identity is the names by which a bundle knows its cluster, the surest first.
type identity [4]string

func identityOf(b *bundle.Bundle) (id identity) {
	var wire struct {
		Metadata struct{ UID string }
		Spec     struct{ ClusterID string }
		Status   struct{ InfrastructureName string }
	}
	for _, o := range slices.Concat(b.Objects(bundle.KindClusterVersion), b.Objects(bundle.KindInfrastructure)) {
		_ = o.Decode(&wire) // an object without these fields says nothing
	}
	wire.Metadata.UID = ""
	if o := b.Object(bundle.KindNamespace, "", "kube-system"); o != nil {
		_ = o.Decode(&wire) // likewise
	}
	return identity{wire.Spec.ClusterID, wire.Metadata.UID, wire.Status.InfrastructureName, b.Cluster.Domain}
}

func (c *comparison) identify() {
	was, is := identityOf(c.before.facts), identityOf(c.after.facts)
	oldNodes := c.before.facts.Nodes()
	c.SameCluster = len(oldNodes) == 0 || len(c.after.facts.Nodes()) == 0 ||
		slices.ContainsFunc(oldNodes, func(n *bundle.Node) bool { return c.after.facts.Host(n.Name) != nil })
	var masks []string
	for i := range slices.Backward(was[:]) {
		if was[i] != "" && is[i] != "" {
			c.SameCluster, masks = was[i] == is[i], append(masks, was[i], "CLUSTER", is[i], "CLUSTER")
		}
	}
	switch {
	case !c.SameCluster:
		c.mask = strings.NewReplacer(masks...)
		c.Cautions = append(c.Cautions, "The bundles are of different clusters, so hosts are matched by role, and much that differs was never changed.")
		return
	case !c.New.CollectedAt.IsZero() && c.New.CollectedAt.Before(c.Old.CollectedAt):
		c.Cautions = append(c.Cautions, fmt.Sprintf("%s is older than %s: give the old bundle first.", c.New.Name, c.Old.Name))
	}
	c.mask = strings.NewReplacer()
}

func (c *comparison) missing(what string, side *Side) {
	gap := Gap{What: what, MissingFrom: map[*Side]string{c.before: "old", c.after: "new"}[side]}
	at := slices.IndexFunc(c.NotCollected, func(g Gap) bool { return g.What == gap.What && g.MissingFrom == gap.MissingFrom })
	if at < 0 {
		at, c.NotCollected = len(c.NotCollected), append(c.NotCollected, gap)
	}
	c.NotCollected[at].Count++
}

// sanitize is for the text that did not come through a lint.Report.
func (c *comparison) sanitize() {
	const longest = 600
	clean := func(text string) string { return errtext.Shorten(redact.Text(redact.Printable(text)), longest) }
	name := func(text string) string { return strings.ReplaceAll(redact.Printable(text), "\n", " ") }
	cite := func(e bundle.Evidence) bundle.Evidence {
		return bundle.Evidence{Path: name(e.Path), Line: e.Line, Text: name(clean(e.Text))}
	}
	for i := range c.Changes {
		change := &c.Changes[i]
		change.Subject, change.Author, change.Evidence = lint.Subject(name(string(change.Subject))), name(clean(change.Author)), cite(change.Evidence)
		for j := range change.Fields {
			f := &change.Fields[j]
			f.Name, f.Old, f.New = name(clean(f.Name)), clean(f.Old), clean(f.New)
		}
	}
	for i := range c.NewErrors {
		e := &c.NewErrors[i]
		e.Source, e.Evidence = name(e.Source), cite(e.Evidence)
	}
	for i := range c.NotCollected {
		c.NotCollected[i].What = name(c.NotCollected[i].What)
	}
}
