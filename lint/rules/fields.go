package rules

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// fieldUse is a field of the object that a rule reads. Reading a missing one is no error, so a misspelt one would never match.
type fieldUse struct {
	path []string
	// optional means that the rule tests for its presence.
	optional bool
}

// anyItem stands in a path for each item of a list or map.
const anyItem = "*"

func fieldsUsedIn(tree *ast.AST) []fieldUse {
	var uses []fieldUse
	for _, e := range ast.MatchDescendants(ast.NavigateAST(tree), ast.AllMatcher()) {
		if path := pathOf(e); len(path) > 1 && path[len(path)-1] != anyItem {
			testsPresence := e.Kind() != ast.SelectKind || e.AsSelect().IsTestOnly()
			uses = append(uses, fieldUse{path[1:], testsPresence})
		}
	}
	return uses
}

// pathOf returns the way from the variable object to what an expression reads, or nil.
func pathOf(e ast.NavigableExpr) []string {
	below := func(parent ast.NavigableExpr, name string) []string {
		if path := pathOf(parent); path != nil {
			return append(path, name)
		}
		return nil
	}
	switch {
	case e.Kind() == ast.SelectKind:
		return below(e.Children()[0], e.AsSelect().FieldName())
	case e.Kind() == ast.CallKind && e.AsCall().FunctionName() == operators.OptSelect:
		return below(e.Children()[0], fmt.Sprint(e.Children()[1].AsLiteral()))
	case e.Kind() == ast.CallKind && e.AsCall().FunctionName() == operators.Index:
		return below(e.Children()[0], anyItem)
	case e.Kind() != ast.IdentKind:
		return nil
	case e.AsIdent() == "object":
		return []string{"object"}
	}
	inner := e
	for outer, ok := e.Parent(); ok; outer, ok = outer.Parent() {
		binds := outer.Kind() == ast.ComprehensionKind && outer.AsComprehension().IterVar() == e.AsIdent()
		if list := outer.Children()[0]; binds && list.ID() != inner.ID() {
			return below(list, anyItem)
		}
		inner = outer
	}
	return nil
}

// doubtsAboutFields names the fields that neither the kind's schema nor any of its objects has.
func doubtsAboutFields(kind bundle.Kind, objects []*bundle.Object, uses []fieldUse) []string {
	var doubts []string
	for _, use := range uses {
		parent, name := use.path[:len(use.path)-1], use.path[len(use.path)-1]
		declared, hasSchema := fieldsInSchema(kind, parent)
		if hasSchema && (declared == nil || slices.Contains(declared, name)) {
			continue
		}
		present := fieldsInObjects(objects, parent, name)
		guess := sift.Nearest(name, slices.Concat(declared, present))
		optional := slices.ContainsFunc(uses, func(other fieldUse) bool { return other.optional && slices.Equal(other.path, use.path) })
		switch path := strings.Join(use.path, "."); {
		case guess == name:
		case guess != "":
			doubts = append(doubts, fmt.Sprintf("no %s has the field %s; did you mean %s?", kind.Name, path, guess))
		case hasSchema:
			doubts = append(doubts, fmt.Sprintf("no %s has the field %s", kind.Name, path))
		case len(present) > 0 && !optional:
			doubts = append(doubts, fmt.Sprintf("no %s in the bundle has the field %s; if it is optional, test it with has()", kind.Name, path))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(doubts)))
}

// fieldsInObjects returns the names of the fields below a path. It stops at the first object that has the wanted one.
func fieldsInObjects(objects []*bundle.Object, path []string, wanted string) []string {
	names := map[string]bool{}
	var collect func(value any, path []string)
	collect = func(value any, path []string) {
		list, _ := value.([]any)
		fields, _ := value.(map[string]any)
		for _, item := range list {
			collect(item, path[min(1, len(path)):])
		}
		for name, field := range fields {
			if len(path) == 0 {
				names[name] = true
			} else if path[0] == name || path[0] == anyItem {
				collect(field, path[1:])
			}
		}
	}
	for i := 0; i < len(objects) && !names[wanted]; i++ {
		fields, _ := fieldsIn(objects[i]) // evaluating the object reports the error
		collect(fields, path)
	}
	return slices.Sorted(maps.Keys(names))
}

// fieldsInSchema returns the names of the fields below a path, which are nil where any name will do.
func fieldsInSchema(kind bundle.Kind, path []string) (names []string, known bool) {
	t := map[string]reflect.Type{
		"Node": reflect.TypeFor[corev1.Node](), "Pod": reflect.TypeFor[corev1.Pod](), "Service": reflect.TypeFor[corev1.Service](),
		"PersistentVolume": reflect.TypeFor[corev1.PersistentVolume](), "PersistentVolumeClaim": reflect.TypeFor[corev1.PersistentVolumeClaim](),
		"ConfigMap": reflect.TypeFor[corev1.ConfigMap](), "Secret": reflect.TypeFor[corev1.Secret](),
		"DaemonSet.apps": reflect.TypeFor[appsv1.DaemonSet](), "Deployment.apps": reflect.TypeFor[appsv1.Deployment](),
		"StatefulSet.apps": reflect.TypeFor[appsv1.StatefulSet](),
	}[kind.String()]
	if len(path) > 0 && path[0] == "metadata" {
		t = reflect.TypeFor[metav1.PartialObjectMetadata]()
	}
	if t == nil {
		return nil, false
	}
	for _, name := range path {
		if t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
			t = t.Elem()
		} else if t = jsonFields(t)[name]; t == nil {
			return nil, true // the parent is the field at fault
		}
	}
	return slices.Sorted(maps.Keys(jsonFields(t))), true
}

func jsonFields(t reflect.Type) map[string]reflect.Type {
	fields := map[string]reflect.Type{}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return fields
	}
	for field := range t.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
			fields[name] = field.Type
		} else if field.Anonymous {
			maps.Copy(fields, jsonFields(field.Type))
		}
	}
	return fields
}
