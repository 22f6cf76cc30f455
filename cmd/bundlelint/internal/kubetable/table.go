// Package kubetable prints objects as the API server does for `kubectl get`, and gives the fields by which it selects them.
package kubetable

import (
	"cmp"
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	fastjson "github.com/go-json-experiment/json"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"sigs.k8s.io/yaml"
)

//go:embed tables.yaml
var tablesYAML []byte

const (
	none    = "<none>"
	unknown = "<unknown>"
	nameOf  = "Name"
)

// Table prints the objects of one kind.
type Table struct {
	columns, fields []column
	orderBy         string
}

// column is described in tables.yaml.
type column struct {
	Name, Cell, Else string
	Wide             bool

	parts []part
}

// part is literal text, followed by the values at a path if it has a format.
type part struct {
	before string
	path   path
	format format
}

type definition struct {
	Columns, Fields []column
	OrderBy         string
}

var definitions = sync.OnceValue(func() map[string]definition {
	var all map[string]definition
	if err := yaml.UnmarshalStrict(tablesYAML, &all); err != nil {
		panic("kubetable: " + err.Error())
	}
	return all
})

// For returns the table of a resource, such as "pods" or "deployments.apps". One that is not known shows names and ages.
func For(resource string) *Table {
	d, known := definitions()[resource]
	if !known {
		d = definitions()["default"]
	}
	if !slices.ContainsFunc(d.Columns, func(c column) bool { return c.Name == nameOf }) {
		d.Columns = slices.Concat([]column{{Name: nameOf, Cell: "{.metadata.name}"}}, d.Columns)
	}
	d.Fields = slices.Concat(d.Fields, []column{{Name: "metadata.name"}, {Name: "metadata.namespace"}})
	return &Table{compile(d.Columns), compile(d.Fields), d.OrderBy}
}

var placeholder = regexp.MustCompile(`([^{]*)(?:\{([^|}]+)\|?(\w*)\}|$)`)

func compile(columns []column) []column {
	columns = slices.Clone(columns)
	for i, c := range columns {
		for _, m := range placeholder.FindAllStringSubmatch(cmp.Or(c.Cell, "{."+c.Name+"}"), -1) {
			p := part{before: m[1]}
			if m[2] != "" {
				var ok bool
				if p.path, ok = parsePath(m[2]); ok {
					p.format = formats()[m[3]]
				}
				if p.format == nil {
					panic("kubetable: the column " + c.Name + " has a bad placeholder: " + m[0])
				}
			}
			columns[i].parts = append(columns[i].parts, p)
		}
	}
	return columns
}

// Custom is what a version of a CustomResourceDefinition says about its table.
type Custom struct {
	AdditionalPrinterColumns []struct {
		Name, Type, JSONPath string
		Priority             int
	}
	SelectableFields []struct{ JSONPath string }
}

// ForCustom returns the table that a CustomResourceDefinition describes.
func ForCustom(resource string, custom Custom) *Table {
	t := For("default")
	if len(custom.AdditionalPrinterColumns) > 0 {
		t.columns = t.columns[:1]
	}
	for _, c := range custom.AdditionalPrinterColumns {
		format := first
		if c.Type == "date" {
			format = since
		}
		t.columns = append(t.columns, customColumn(c.Name, c.JSONPath, format, c.Priority > 0))
	}
	for _, f := range custom.SelectableFields {
		t.fields = append(t.fields, customColumn(strings.TrimPrefix(f.JSONPath, "."), f.JSONPath, first, false))
	}
	// OpenShift's API server adds this column, which no JSONPath could express.
	if resource == "clusteroperators.config.openshift.io" {
		builtIn := For(resource).columns
		t.columns = append(t.columns, builtIn[len(builtIn)-1])
	}
	return t
}

func customColumn(name, jsonPath string, format format, wide bool) column {
	p, ok := parsePath(jsonPath)
	if !ok {
		return column{Name: name, Wide: wide, Else: unknown}
	}
	return column{Name: name, Wide: wide, parts: []part{{path: p, format: format}}}
}

// Columns returns the table's head.
func (t *Table) Columns() []metav1.TableColumnDefinition {
	head := make([]metav1.TableColumnDefinition, len(t.columns))
	for i, c := range t.columns {
		head[i] = metav1.TableColumnDefinition{Name: c.Name, Type: "string"}
		if c.Name == nameOf {
			head[i].Format = "name"
		}
		if c.Wide {
			head[i].Priority = 1
		}
	}
	return head
}

// Object is one object to print.
type Object struct {
	JSON []byte
	// Shows reports whether a field, such as "spec.containers.image", is known. A cell that needs another is "<unknown>".
	Shows func(field string) bool
	// Printed, if set, gives the cell under a head such as "READY" where the object comes from a table itself.
	Printed func(head string) (cell string, ok bool)
	// Now is the moment that ages count to.
	Now time.Time
}

// row is an object while it is printed.
type row struct {
	Object
	tree any
	// typed is the object as the last format decoded it, which the next is likely to want too.
	typed any
}

func newRow(o Object) *row {
	r := &row{Object: o}
	_ = fastjson.Unmarshal(o.JSON, &r.tree) // what cannot be decoded has empty cells
	return r
}

// Cells returns an object's row, with the wide columns.
func (t *Table) Cells(o Object) []any {
	r, cells := newRow(o), make([]any, len(t.columns))
	for i, c := range t.columns {
		cells[i] = c.print(r)
		// A pasted name may have its kind before it, which the client adds again.
		if o.Printed != nil && c.Name != nameOf {
			if cell, ok := o.Printed(strings.ToUpper(c.Name)); ok {
				cells[i] = cell
			}
		}
	}
	return cells
}

// Sort reorders the rows of a kind that is not printed by name.
func (t *Table) Sort(rows []metav1.TableRow) {
	if i := slices.IndexFunc(t.columns, func(c column) bool { return c.Name == t.orderBy }); i >= 0 {
		number := func(row metav1.TableRow) int {
			n, _ := strconv.Atoi(text(row.Cells[i])) // an unknown one comes first
			return n
		}
		slices.SortStableFunc(rows, func(a, b metav1.TableRow) int { return number(a) - number(b) })
	}
}

// Selects reports whether a field selector may name the field.
func (t *Table) Selects(field string) bool {
	return slices.ContainsFunc(t.fields, func(c column) bool { return c.Name == field })
}

// Fields returns what a field selector is matched against.
func (t *Table) Fields(o Object) fields.Set {
	r, set := newRow(o), fields.Set{}
	for _, c := range t.fields {
		set[c.Name] = c.print(r)
	}
	return set
}

func (c column) print(r *row) string {
	var cell strings.Builder
	empty := true
	for _, p := range c.parts {
		cell.WriteString(p.before)
		if p.format == nil {
			continue
		}
		if !r.Shows(p.path.field()) {
			return unknown
		}
		text := p.format(p.path.find(r.tree), r)
		empty = empty && text == ""
		cell.WriteString(text)
	}
	if empty {
		return c.Else
	}
	return cell.String()
}
