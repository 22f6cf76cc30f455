package rules

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

var (
	// ofVictims are the placeholders that say only who has a fault, how often and for how long.
	ofVictims = []string{"who", "pods", "hosts", "subjects", "on", "for", "duration", "count"}
	// ofErrors are those that hold an error in the cluster's own words.
	ofErrors = []string{"clue", "message", "lastLine", "cause", "why"}
	// components are the kinds of which, in the platform, no two do the same job.
	components = []string{"deployment", "daemonset", "statefulset", "service"}

	// incidental is what differs between two victims of one fault: counts, ages and ids.
	incidental = sift.Lazy(` \(and \d+ others?\)|\b\d+ (?:restart|second|minute|hour|day|time|pod|replica)s?\b|\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`)
	// code finds the numbers in an error that tell one fault from another.
	code    = sift.Lazy(`(?i)(?:code|status|port|errno|error|signal)[:= ]+\d+\b`)
	anyName = sift.Lazy(`[A-Za-z0-9][\w.-]*`)
)

// fault is equal for two findings of a variant that take the same steps, and whose placeholders differ only in their victims.
func (g group) fault(subjects []lint.Subject) string {
	own, first := g.ownNames(subjects), g.matches[0]
	// An old fault and a new one seldom have one cause.
	age, _ := first.bundle.Age(first.First.Time)
	parts := append(own.maskAll(subjects), strconv.FormatBool(age > 24*time.Hour))
	if bundle.IsPlatform(first.Namespace) {
		parts = append(parts, first.Container, own.mask(first.value("owner")))
	}
	templates := []template{g.Summary}
	for i, s := range g.Steps {
		if s.passes(first) {
			parts, templates = append(parts, strconv.Itoa(i)), append(templates, s.Text, s.Command)
		}
	}
	var seen []placeholder
	for _, t := range templates {
		_, placeholders := t.split()
		for _, p := range placeholders {
			if !slices.Contains(ofVictims, p.name) && !slices.Contains(seen, p) {
				parts, seen = append(parts, g.essence(p, own)), append(seen, p)
			}
		}
	}
	return strings.Join(parts, "\x00")
}

// essence returns a placeholder's value without what is particular to the finding's victims.
func (g group) essence(p placeholder, own names) string {
	words := g.words(p)
	if len(words) == 0 {
		words = []string{g.prose(p)}
	}
	for i, word := range words {
		if words[i] = own.mask(word); slices.Contains(ofErrors, p.name) {
			words[i] = errtext.KeyIn("", words[i]) + strings.Join(code().FindAllString(word, -1), " ")
		} else {
			words[i] = incidental().ReplaceAllString(words[i], "")
		}
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(words))), "\x01")
}

// names are those of a finding's victims.
type names map[string]bool

// ownNames leaves out units, operators and the platform's workloads: the same words from two of those are two faults.
func (g group) ownNames(subjects []lint.Subject) names {
	own := names{}
	for _, subject := range subjects {
		switch kind, namespace, name := subject.Split(); {
		case kind == "unit":
			own[namespace] = true
		case kind == "operator", kind == "namespace" && bundle.IsPlatform(name):
		case !bundle.IsPlatform(namespace):
			own[namespace], own[name] = true, true
		case !slices.Contains(components, kind):
			own[name] = true
		}
	}
	for _, m := range g.matches {
		if own[m.hostName()] = true; !bundle.IsPlatform(m.Namespace) {
			_, owner, _ := strings.Cut(m.value("owner"), "/")
			own[m.Namespace], own[m.value("container")], own[owner] = true, true, true
		}
	}
	return own
}

// maskAll returns what is left of the subjects, sorted and without repeats.
func (own names) maskAll(subjects []lint.Subject) []string {
	left := make([]string, len(subjects))
	for i, subject := range subjects {
		kind, namespace, name := subject.Split()
		left[i] = kind + "/" + own.maskName(namespace) + "/" + own.maskName(name)
	}
	return slices.Compact(slices.Sorted(slices.Values(left)))
}

func (own names) mask(text string) string { return anyName().ReplaceAllStringFunc(text, own.maskName) }

// maskName also finds a name as part of another, as in web-tls or db.shop.svc. Its mask can stand in a host name.
func (own names) maskName(name string) string {
	const separators, longest = "-._", 253
	var masked strings.Builder
	for name != "" {
		end := min(len(name), longest)
		for end > 0 && !own[name[:end]] {
			end = strings.LastIndexAny(name[:end], separators)
		}
		if end > 0 {
			masked.WriteString("own")
		} else {
			end = cmp.Or(strings.IndexAny(name, separators)+1, len(name))
			masked.WriteString(name[:end])
		}
		name = name[end:]
	}
	return masked.String()
}
