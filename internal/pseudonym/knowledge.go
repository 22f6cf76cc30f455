package pseudonym

import (
	_ "embed"
	"net/netip"
	"regexp"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed knowledge.yaml
var knowledgeYAML []byte

// facts is knowledge.yaml, which explains each field.
type facts struct {
	DefaultNetworks []netip.Prefix `yaml:"defaultNetworks"`
	FixedNetworks   []netip.Prefix `yaml:"fixedNetworks"`
	AddressClasses  []netip.Prefix `yaml:"addressClasses"`
	FixedMACs       *regexp.Regexp `yaml:"fixedMACs"`
	PublicDomains   wordSet        `yaml:"publicDomains"`
	TenantSuffix    *regexp.Regexp `yaml:"tenantSuffix"`
	ClearSuffixes   wordSet        `yaml:"clearSuffixes"`
	PrivateSuffixes wordSet        `yaml:"privateSuffixes"`
	UnclearSuffixes wordSet        `yaml:"unclearSuffixes"`
	Extensions      wordSet
	BeforeHost      *regexp.Regexp `yaml:"beforeHost"`
	Roles           []string
	OrdinaryWords   wordSet `yaml:"ordinaryWords"`
	Contexts        []*context

	clues dictionary[context]
}

// context is a place in which a name of a known kind stands.
type context struct {
	Kind  Kind
	After []string
	// Then follows the clue, and its group is the name.
	Then *regexp.Regexp
	// WithClue makes the clue the start of the name.
	WithClue bool `yaml:"withClue"`
}

// wordSet is written as text, with spaces between the words.
type wordSet map[string]bool

func (set *wordSet) UnmarshalText(text []byte) error {
	*set = wordSet{}
	for word := range strings.FieldsSeq(string(text)) {
		(*set)[word] = true
	}
	return nil
}

var knowledge = sync.OnceValue(func() *facts {
	var known facts
	if err := yaml.Unmarshal(knowledgeYAML, &known); err != nil {
		panic(err)
	}
	for _, c := range known.Contexts {
		for _, clue := range c.After {
			known.clues.add(clue, c)
		}
	}
	return &known
})
