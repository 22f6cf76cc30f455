package rules

import (
	"bytes"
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
	checks, err := Parse("built-in rule", []byte(text))
	if err != nil || len(checks) != 1 {
		panic(fmt.Sprintf("expected one valid rule, found %d: %v", len(checks), err))
	}
	return checks[0]
}

// Parse reads rules: one for each YAML document, or a list of them. An error
// gives the name, the line and the field of the first mistake.
func Parse(name string, data []byte) ([]*lint.Check, error) {
	data = textfile.Normalize(data)
	if err := textfile.Unfenced(data); err != nil {
		return nil, fmt.Errorf("%s:%w", name, err)
	}
	rules, err := (&parser{}).parse(name, data, (*rule).verify)
	if err == nil && len(rules) == 0 {
		err = fmt.Errorf("%s: no rules", name)
	}
	var checks []*lint.Check
	for _, r := range rules {
		checks = append(checks, r.check(func() *rule { return r }))
	}
	return checks, err
}

// parser reads the files of one set of rules.
type parser struct {
	finders []finder.Finder
	bases   map[string]*yaml.Node
}

// acceptor fills a rule from its YAML.
type acceptor func(*rule, *yaml.Node) *mistake

// parse returns the rules of a file, and keeps its bases.
func (p *parser) parse(name string, data []byte, accept acceptor) ([]*rule, error) {
	nodes, err := nodesIn(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var rules []*rule
	for _, node := range nodes {
		whole, fault := p.inherit(node)
		if fault == nil && p.keepBase(whole) {
			continue
		}
		r := &rule{finder: p.finderOf(whole)}
		if fault == nil {
			fault = accept(r, whole)
		}
		if fault == nil && slices.ContainsFunc(rules, func(earlier *rule) bool { return earlier.ID == r.ID }) {
			fault = wrong("id", "%s is used twice", r.ID)
		}
		if fault != nil {
			return nil, fmt.Errorf("%s:%d: %s: %s", name, lineOf(whole, fault.field), strings.TrimSuffix("rule."+fault.field, "."), fault.problem)
		}
		r.completeVariants()
		rules = append(rules, r)
	}
	return rules, nil
}

func (p *parser) finderOf(node *yaml.Node) *finder.Finder {
	id := fieldOf(node, "id")
	if i := slices.IndexFunc(p.finders, func(f finder.Finder) bool { return id != nil && f.ID == id.Value }); i >= 0 {
		return &p.finders[i]
	}
	return nil
}

func nodesIn(data []byte) (all []*yaml.Node, err error) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return all, nil
		} else if err != nil {
			return nil, err
		}
		nodes := document.Content
		if nodes[0].Kind == yaml.SequenceNode || nodes[0].Tag == "!!null" {
			nodes = nodes[0].Content
		}
		all = append(all, nodes...)
	}
}

// decode fills the rule from its YAML, which it trusts.
func (r *rule) decode(node *yaml.Node) *mistake {
	if err := node.Decode(r); err != nil {
		return wrong("", "%v", err)
	}
	for field, s := range r.sources {
		s.prepare(field)
	}
	return nil
}

// verify is decode with every test that needs no bundle.
func (r *rule) verify(node *yaml.Node) *mistake {
	if fault := checkShape(node, reflect.TypeFor[rule](), ""); fault != nil {
		return fault
	}
	if fault := r.decode(node); fault != nil {
		return fault
	}
	fault := r.validateRule()
	for i := 0; i < len(r.Object) && fault == nil; i++ {
		_, fault = r.Object[i].compiled()
	}
	return fault
}
