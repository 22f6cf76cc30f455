package rules

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/ext"
)

// expressions are the compiled CEL of an object rule.
type expressions struct {
	where    cel.Program
	captures map[string]cel.Program
	uses     []fieldUse
	// tested are the fields whose presence where asks about, as dotted paths without indexes.
	tested []string
}

func (o *objectRule) compile(field string) (e *expressions, fault *mistake) {
	e = &expressions{captures: map[string]cel.Program{}}
	if o.Where != "" {
		e.where, fault = e.compile(field+"where", o.Where, true)
	}
	for _, use := range e.uses {
		if use.optional {
			e.tested = append(e.tested, strings.ReplaceAll(strings.Join(use.path, "."), "."+anyItem, ""))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(o.Captures)) {
		program, captureFault := e.compile(field+"captures."+name, o.Captures[name], false)
		e.captures[name], fault = program, cmp.Or(fault, captureFault)
	}
	for trail := strings.Split(o.Cite, "."); o.Cite != "" && len(trail) > 0; trail = trail[:len(trail)-1] {
		e.uses = append(e.uses, fieldUse{trail, true})
	}
	return e, fault
}

// costLimit stops an expression after about a tenth of a second on one object.
const costLimit = 200_000

var environment = sync.OnceValues(func() (*cel.Env, error) {
	return cel.NewEnv(
		cel.Variable("object", cel.DynType), cel.Variable("now", cel.TimestampType),
		cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true), ext.Strings(),
	)
})

func (e *expressions) compile(field, text string, wantBool bool) (cel.Program, *mistake) {
	env, err := environment()
	if err != nil {
		return nil, wrong(field, "%v", err)
	}
	ast, issues := env.Compile(text)
	if issues.Err() != nil {
		first := issues.Errors()[0]
		return nil, wrong(field, "%s, at column %d", first.Message, first.Location.Column()+1)
	}
	if output := ast.OutputType(); wantBool && !output.IsExactType(cel.BoolType) && !output.IsExactType(cel.DynType) {
		return nil, wrong(field, "gives %s, not true or false", output)
	}
	e.uses = append(e.uses, fieldsUsedIn(ast.NativeRep())...)
	program, err := env.Program(ast, cel.CostLimit(costLimit))
	if err != nil {
		return nil, wrong(field, "%v", err)
	}
	return program, nil
}

// evaluate gives nil where the object lacks a field: most fields are optional, and their absence is no fault.
func evaluate(program cel.Program, variables map[string]any) (ref.Val, error) {
	value, _, err := program.Eval(variables)
	if err != nil && (strings.HasPrefix(err.Error(), "no such key") || strings.HasPrefix(err.Error(), "index out of bounds")) {
		return nil, nil
	}
	return value, err
}
