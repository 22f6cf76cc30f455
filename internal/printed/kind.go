package printed

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// Type is a kind of object. The core group is "".
type Type struct{ Group, Kind string }

// kind is what kinds.yaml says of a type.
type kind struct {
	Kind       string
	APIVersion string `yaml:"apiVersion"`
	// Names are those by which a command asks for it, the plural first.
	Names         []string
	ClusterScoped bool `yaml:"clusterScoped"`
	// InAll means that `get all` lists it.
	InAll        bool `yaml:"inAll"`
	Header, Wide []string
	// Bare means that its rows are known without a header or a command.
	Bare    bool
	Columns map[string]rules
	// Decides are the fields and conditions that custom columns must all show for its state to count. Without it they are not read.
	Decides []string
	// Marks tell its description: it has all the labels of one of them, which are joined by " + ".
	Marks  []string
	Labels map[string]rules

	// unlisted means that only the caller knows it, and nobody whether it has namespaces.
	unlisted bool
}

func (k *kind) typeOf() Type {
	group, _, grouped := strings.Cut(k.APIVersion, "/")
	if !grouped {
		group = ""
	}
	return Type{group, k.Kind}
}

func (k *kind) is(name string) bool { return k != nil && !k.unlisted && k.Kind == name }

type catalog struct {
	// Common holds the columns and labels that mean the same for all kinds.
	Common kind
	// EventRow has the columns of the events in a description.
	EventRow map[string]rules `yaml:"eventRow"`
	// Lists and Texts name the fields of custom resources whose type a description does not show.
	Lists, Texts []string
	Kinds        []*kind
	// Parts only holds what others refer to.
	Parts yaml.Node

	// phrases are the names of columns that have a space in them.
	phrases map[string]bool
}

//go:embed kinds.yaml
var kindsYAML string

var builtIn = sync.OnceValue(func() *catalog {
	c := &catalog{phrases: map[string]bool{}}
	decoder := yaml.NewDecoder(strings.NewReader(kindsYAML))
	decoder.KnownFields(true)
	if err := decoder.Decode(c); err != nil {
		panic(err)
	}
	for _, k := range c.Kinds {
		k.Columns, k.Labels = withDefaults(k.Columns, c.Common.Columns), withDefaults(k.Labels, c.Common.Labels)
		for _, name := range slices.Concat(k.Header, k.Wide) {
			c.phrases[strings.TrimSuffix(name, "?")] = strings.Contains(name, " ")
		}
	}
	return c
})

func withDefaults(own, common map[string]rules) map[string]rules {
	all := map[string]rules{}
	maps.Copy(all, common)
	maps.Copy(all, own)
	return all
}

// Reader reads tables and descriptions. It is safe for concurrent use.
type Reader struct {
	kinds func() []*kind
}

// NewReader returns a reader that knows the built-in kinds, and these by their plurals.
// Of a kind that is not built in, a table gives the names, ages and labels.
func NewReader(plurals map[Type]string) *Reader {
	return &Reader{sync.OnceValue(func() []*kind {
		var more []*kind
		for t, plural := range plurals {
			if !slices.ContainsFunc(builtIn().Kinds, func(k *kind) bool { return k.typeOf() == t }) {
				more = append(more, unlistedKind(strings.TrimPrefix(t.Group+"/v1", "/"), t.Kind, plural))
			}
		}
		slices.SortFunc(more, func(a, b *kind) int { return strings.Compare(a.APIVersion+a.Kind, b.APIVersion+b.Kind) })
		return slices.Concat(builtIn().Kinds, more)
	})}
}

func unlistedKind(apiVersion, name, plural string) *kind {
	common := builtIn().Common
	return &kind{Kind: name, APIVersion: apiVersion, Names: []string{plural}, Columns: common.Columns, Labels: common.Labels, unlisted: true}
}

// named returns the kind that a command or a row calls "po", "pods", "deployment.apps" or "jobs.v1.batch", or nil.
func (r *Reader) named(resource string) *kind {
	name, group, _ := strings.Cut(strings.ToLower(resource), ".")
	if version, rest, _ := strings.Cut(group, "."); len(version) > 1 && version[0] == 'v' && strings.ContainsAny(version[1:2], "12") {
		group = rest
	}
	for _, k := range r.kinds() {
		inGroup := strings.HasPrefix(k.typeOf().Group, group) || group == "extensions" || group == "events.k8s.io"
		if inGroup && (strings.EqualFold(k.Kind, name) || slices.Contains(k.Names, name)) {
			return k
		}
	}
	return nil
}

// byHeader returns the kind whose table has these columns, or nil. Releases add and drop a column or two.
func (r *Reader) byHeader(names []string) (best *kind) {
	const mostMissing = 2
	fewest := mostColumns
	for _, k := range r.kinds() {
		known, missing, required := 0, 0, true
		for i, column := range slices.Concat(k.Header, k.Wide) {
			name, optional := strings.CutSuffix(column, "?")
			if slices.Contains(names, name) {
				known++
			} else if i < len(k.Header) {
				missing, required = missing+1, required && optional
			}
		}
		foreign := len(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "NAMESPACE" || name == "LABELS" })) - known
		// A long header stays itself with the columns of --label-columns.
		if required && known >= 3 && (foreign == 0 || known >= 5) && missing <= mostMissing && missing+foreign < fewest {
			best, fewest = k, missing+foreign
		}
	}
	return best
}

// byMarks returns the kind whose description has these entries, or nil.
func (r *Reader) byMarks(entries []*entry) *kind {
	labels := map[string]bool{}
	for _, e := range entries {
		if labels[e.key] = true; e.key == "" {
			labels[strings.Join(strings.Fields(e.text), " ")] = true
		}
	}
	for _, k := range r.kinds() {
		for _, marks := range k.Marks {
			if !slices.ContainsFunc(strings.Split(marks, " + "), func(label string) bool { return !labels[label] }) {
				return k
			}
		}
	}
	return nil
}
