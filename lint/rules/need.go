package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// need is something that a rule's fault breaks or lacks.
type need struct {
	Capability some[string]   `yaml:"capability"`
	Of         some[template] `yaml:"of"`
	From       template       `yaml:"from"`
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
		if len(n.Capability)+len(n.Of) == 0 {
			fault = cmp.Or(fault, wrong(field+"of", "missing"))
		}
		for _, capability := range n.Capability {
			fault = cmp.Or(fault, oneOf(field+"capability", capability, strings.Fields(capabilities)...))
		}
		for _, of := range n.Of {
			fault = cmp.Or(fault, validateParty(field+"of", of, captures))
		}
		fault = cmp.Or(fault, validateParty(field+"from", n.From, captures), n.validate(field, captures))
	}
	return fault
}

func validateParty(field string, party template, captures []string) *mistake {
	if strings.Contains(string(party), "/") {
		return party.validateSubject(field, captures)
	}
	words := []string{"subjects", "host", "unready-hosts", "peer"}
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
		for _, m := range sift.Where(matches, n.passes) {
			for _, one := range n.spell(m) {
				if !seen[one] {
					all, seen[one] = append(all, one), true
				}
			}
		}
	}
	return all
}

func (n need) spell(m *match) (all []lint.Need) {
	for _, word := range n.Of.or("") {
		for _, of := range m.party(word) {
			for _, from := range m.party(n.From) {
				for _, capability := range n.Capability.or("") {
					all = append(all, lint.Need{Capability: cmp.Or(lint.Capability(capability), lint.Running), Of: of, From: from})
				}
			}
		}
	}
	return all
}

func unreadyHosts(b *bundle.Bundle) (unready []lint.Subject) {
	for _, host := range b.Hosts {
		if host.Node == nil || !host.Node.Ready() {
			unready = append(unready, lint.Host(host.Name))
		}
	}
	return unready
}

func (m *match) party(word template) []lint.Subject {
	var subject lint.Subject
	switch {
	case word == "":
		return []lint.Subject{""}
	case word == "subjects":
		return m.own()
	case word == "unready-hosts":
		return unreadyHosts(m.bundle)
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
