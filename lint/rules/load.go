package rules

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/bundlelint/bundlelint/internal/textfile"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// Load reads the rules in a file, or in all .yaml and .yml files below a directory.
func Load(path string) ([]*lint.Check, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return loadFile(path)
	}
	var checks []*lint.Check
	// The trailing separator makes the walk follow a link to the directory.
	err = filepath.WalkDir(path+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
		isYAML := slices.Contains([]string{".yaml", ".yml"}, filepath.Ext(file)) && !strings.HasPrefix(filepath.Base(file), ".")
		if err != nil || entry.IsDir() || !isYAML {
			return err
		}
		more, err := loadFile(file)
		checks = append(checks, more...)
		return err
	})
	if err == nil && len(checks) == 0 {
		err = fmt.Errorf("%s: no .yaml or .yml files", path)
	}
	return checks, err
}

func loadFile(path string) ([]*lint.Check, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// MustParse is Parse for a rule that is part of a program. It takes exactly one rule and panics on a mistake.
func MustParse(text string) *lint.Check {
	checks, err := parse("built-in rule", []byte(text), false)
	if err != nil || len(checks) != 1 {
		panic(fmt.Sprintf("expected one valid rule, found %d: %v", len(checks), err))
	}
	return checks[0]
}

// MustParseFS reads the .yaml files at the top of an embedded file system, for rules that are part of a program. It panics on a
// mistake, except that it compiles CEL only on first use: a mistake there makes the check fail. A finder is the source of the rule that has its id.
func MustParseFS(files fs.FS, finders ...finder.Finder) []*lint.Check {
	names, _ := fs.Glob(files, "*.yaml") // the pattern is valid
	var checks []*lint.Check
	for _, name := range names {
		data, readErr := fs.ReadFile(files, name)
		more, err := parse(name, data, true, finders...)
		if err := cmp.Or(readErr, err); err != nil {
			panic(err)
		}
		checks = append(checks, more...)
	}
	return checks
}

// Parse reads rules: one for each YAML document, or a list of them. An error
// gives the name, the line and the field of the first mistake.
func Parse(name string, data []byte) ([]*lint.Check, error) { return parse(name, data, false) }

func parse(name string, data []byte, builtIn bool, finders ...finder.Finder) ([]*lint.Check, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(textfile.Normalize(data)))
	var checks []*lint.Check
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		nodes := document.Content
		if nodes[0].Kind == yaml.SequenceNode || nodes[0].Tag == "!!null" {
			nodes = nodes[0].Content
		}
		for _, node := range nodes {
			check, fault := compile(node, builtIn, finders)
			if fault == nil && slices.ContainsFunc(checks, func(c *lint.Check) bool { return c.ID == check.ID }) {
				fault = wrong("id", "%s is used twice", check.ID)
			}
			if fault != nil {
				return nil, fmt.Errorf("%s:%d: %s: %s", name, lineOf(node, fault.field), strings.TrimSuffix("rule."+fault.field, "."), fault.problem)
			}
			checks = append(checks, check)
		}
	}
	if len(checks) == 0 {
		return nil, fmt.Errorf("%s: no rules", name)
	}
	return checks, nil
}

func compile(node *yaml.Node, builtIn bool, finders []finder.Finder) (*lint.Check, *mistake) {
	var r rule
	if fault := checkShape(node, reflect.TypeFor[rule](), ""); fault != nil {
		return nil, fault
	}
	if err := node.Decode(&r); err != nil {
		return nil, wrong("", "%v", err)
	}
	if i := slices.IndexFunc(finders, func(f finder.Finder) bool { return f.ID == r.ID }); i >= 0 {
		r.finder = &finders[i]
	}
	if fault := r.validateRule(); fault != nil {
		return nil, fault
	}
	for i := range r.Object {
		if r.Object[i].builtIn = builtIn; builtIn {
			continue
		}
		if _, fault := r.Object[i].compiled(); fault != nil {
			return nil, fault
		}
	}
	return r.check(), nil
}
