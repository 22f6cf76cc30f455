package redact

import (
	_ "embed"

	"go.yaml.in/yaml/v3"

	"github.com/bundlelint/bundlelint/internal/sift"
)

//go:embed rules.yaml
var rulesYAML []byte

// ruleSet is rules.yaml, which explains each field.
type ruleSet struct {
	Clues, Fields                                           map[string][]string
	Tokens                                                  map[string]*pattern
	Names                                                   []nameRule
	Encodings, Switches, Placeholders, Schemes, Annotations []string
	ProseWords                                              []string             `yaml:"proseWords"`
	ResourceLists                                           []string             `yaml:"resourceLists"`
	VariableParts                                           map[secrecy][]string `yaml:"variableParts"`
	Commands                                                []command
	ReadsSecret                                             *pattern            `yaml:"readsSecret"`
	PrintsSecret                                            *pattern            `yaml:"printsSecret"`
	HookURL                                                 *pattern            `yaml:"hookURL"`
	PublicParameters                                        []string            `yaml:"publicParameters"`
	KeptFiles                                               []string            `yaml:"keptFiles"`
	BareSettings                                            map[string]*pattern `yaml:"bareSettings"`
}

// pattern is compiled when it is first needed, which keeps the programs' start short.
type pattern struct{ get func() *sift.Regexp }

func (p *pattern) UnmarshalText(text []byte) error {
	p.get = sift.Lazy(string(text))
	return nil
}

var rules = func() (set ruleSet) {
	if err := yaml.Unmarshal(rulesYAML, &set); err != nil {
		panic(err)
	}
	return set
}()
