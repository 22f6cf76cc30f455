package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/lint"
)

// need is something that a rule's fault breaks or lacks.
type need struct {
	Capability string   `yaml:"capability"`
	Of         template `yaml:"of"`
	From       template `yaml:"from"`
	filter     `yaml:",inline"`
}

const capabilities = "run schedule memory disk network resolve reach trust pull mount write admit provision"

// parties are the words for the ends of a need that are the same for every match.
var parties = map[template]lint.Subject{
	"cluster": lint.Cluster, "api": lint.API, "ignition": lint.Ignition, "routes": lint.Routes, "kubelets": lint.Kubelets,
	"registries": lint.Registries, "any-node": lint.AnyNode, "any-master": lint.AnyMaster,
}

func validateNeeds(field string, needs []need, captures []string) (fault *mistake) {
	for i, n := range needs {
		field := fmt.Sprintf("%s.%d.", field, i)
		if n.Capability == "" && n.Of == "" {
			fault = cmp.Or(fault, wrong(field+"of", "missing"))
		}
		fault = cmp.Or(fault, oneOf(field+"capability", n.Capability, strings.Fields(capabilities)...),
			validateParty(field+"of", n.Of, captures), validateParty(field+"from", n.From, captures), n.validate(field, captures))
	}
	return fault
}

func validateParty(field string, party template, captures []string) *mistake {
	if strings.Contains(string(party), "/") {
		return party.validateSubject(field, captures)
	}
	words := []string{"subjects", "host", "peer"}
	if party == "" || parties[party] != "" || slices.Contains(words, string(party)) {
		return nil
	}
	for _, word := range slices.Sorted(maps.Keys(parties)) {
		words = append(words, string(word))
	}
	return oneOf(field, string(party), append(words, "a subject such as operator/ingress")...)
}

// needsOf spells needs out for each match. One whose end a match does not know is left out, since an empty end means any.
func needsOf(needs []need, matches []*match) []lint.Need {
	var all []lint.Need
	seen := map[lint.Need]bool{}
	for _, n := range needs {
		for _, m := range matches {
			if !n.passes(m) {
				continue
			}
			for _, of := range m.party(n.Of) {
				for _, from := range m.party(n.From) {
					if one := (lint.Need{Capability: cmp.Or(lint.Capability(n.Capability), lint.Running), Of: of, From: from}); !seen[one] {
						all, seen[one] = append(all, one), true
					}
				}
			}
		}
	}
	return all
}

func (m *match) party(word template) []lint.Subject {
	var subject lint.Subject
	switch {
	case word == "":
		return []lint.Subject{""}
	case word == "subjects":
		return m.own()
	case word == "host" && m.Host != nil:
		subject = lint.Host(m.Host.Name)
	case word == "peer":
		subject = parties[template(m.peer())]
	case strings.Contains(string(word), "/"):
		subject = word.subject(m)
	default:
		subject = parties[word]
	}
	if subject == "" {
		return nil
	}
	return []lint.Subject{subject}
}
