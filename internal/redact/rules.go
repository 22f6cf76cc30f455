package redact

import (
	_ "embed"
	"regexp"

	"go.yaml.in/yaml/v3"
)

//go:embed rules.yaml
var rulesYAML []byte

// ruleSet is rules.yaml, which explains each field.
type ruleSet struct {
	Clues, Fields                                           map[string][]string
	Tokens                                                  map[string]*regexp.Regexp
	Names                                                   []nameRule
	Encodings, Switches, Placeholders, Schemes, Annotations []string
	ProseWords                                              []string             `yaml:"proseWords"`
	ResourceLists                                           []string             `yaml:"resourceLists"`
	VariableParts                                           map[secrecy][]string `yaml:"variableParts"`
	Commands                                                []command
	ReadsSecret                                             *regexp.Regexp            `yaml:"readsSecret"`
	HookURL                                                 *regexp.Regexp            `yaml:"hookURL"`
	PublicParameters                                        []string                  `yaml:"publicParameters"`
	KeptFiles                                               []string                  `yaml:"keptFiles"`
	BareSettings                                            map[string]*regexp.Regexp `yaml:"bareSettings"`
}

var rules = func() (set ruleSet) {
	if err := yaml.Unmarshal(rulesYAML, &set); err != nil {
		panic(err)
	}
	return set
}()
