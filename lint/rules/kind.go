package rules

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// kindList has a group on each line, followed by kinds of it. The core group comes first.
//
//go:embed kinds.txt
var kindList string

var knownKinds = sync.OnceValue(func() map[string][]bundle.Kind {
	known := map[string][]bundle.Kind{}
	for line := range strings.Lines(kindList) {
		words := strings.Fields(line)
		for _, name := range words[1:] {
			known[name] = append(known[name], bundle.Kind{Group: strings.TrimPrefix(words[0], "core"), Name: name})
		}
	}
	return known
})

func validateKind(field, kind string) *mistake {
	capital := kind != "" && kind[0] >= 'A' && kind[0] <= 'Z'
	if !capital || strings.Contains(kind, "/") {
		return wrong(field, "%q must be a kind and its group, such as Pod or Deployment.apps", kind)
	}
	return nil
}

// kindOf reads a kind as kubectl takes it: Pod, Deployment.apps. One that a single known group has needs no group.
func kindOf(text string) bundle.Kind {
	name, group, _ := strings.Cut(text, ".")
	if known := knownKinds()[name]; group == "" && len(known) == 1 {
		return known[0]
	}
	return bundle.Kind{Group: group, Name: name}
}

// doubtAbout says why a kind is probably none, or "". Any kind can exist in a group that is not the platform's.
func doubtAbout(kind bundle.Kind) string {
	namesakes := knownKinds()[kind.Name]
	ofPlatform := !strings.Contains(kind.Group, ".") || sift.ContainsAny(kind.Group, ".k8s.io", "openshift.io") || strings.HasPrefix(kind.Group, "v1")
	if slices.Contains(namesakes, kind) || !ofPlatform {
		return ""
	}
	if len(namesakes) == 0 {
		namesakes = knownKinds()[sift.Nearest(kind.Name, slices.Sorted(maps.Keys(knownKinds())))]
	}
	var guesses []string
	for _, namesake := range namesakes {
		guesses = append(guesses, namesake.String())
	}
	switch {
	case len(guesses) > 0:
		return fmt.Sprintf("there is no kind %s; did you mean %s?", kind, strings.Join(guesses, " or "))
	case kind.Group == "":
		return fmt.Sprintf("the kind %s needs its group, as in Deployment.apps", kind)
	}
	return ""
}

var subjectTypes = sync.OnceValue(func() []string {
	return strings.Fields("host operator unit webhook peer any address " + strings.ToLower(strings.Join(slices.Sorted(maps.Keys(knownKinds())), " ")))
})

// doubtAboutSubject says why a text is no subject, or "". Its type can be any kind, so only a slip from a known one is told.
func doubtAboutSubject(text string) string {
	kind, _, name := lint.Subject(text).Split()
	proper, _, _ := lint.Named(kind, "", name).Split()
	switch guess := sift.Nearest(proper, subjectTypes()); {
	case text == string(lint.Cluster), strings.Contains(kind, "${"):
		return ""
	case name == "":
		return fmt.Sprintf("%q is no subject; write TYPE/NAME or TYPE/NAMESPACE/NAME, such as operator/ingress", text)
	case guess != "" && guess != kind:
		return fmt.Sprintf("%q is no subject; did you mean %s?", text, guess+strings.TrimPrefix(text, kind))
	}
	return ""
}
