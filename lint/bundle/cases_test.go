package bundle_test

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"text/template"

	"go.yaml.in/yaml/v3"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// A file in testdata is a list of topics. Each case of a topic is a bundle, of which Show must print Want.
type topic struct {
	Topic string
	// Show is a template over the Bundle. Pattern is what is looked for, if not "boom".
	Show    string
	Pattern *bundle.Pattern
	// Damaged allows for files that cannot be read.
	Damaged bool
	Cases   []bundleCase
}

type bundleCase struct {
	Name string
	// Files are the parts of a txtar archive. They and Want are templates over the case.
	Files      []string
	Root, Want string
}

func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.yaml")
	for _, path := range paths {
		var topics []topic
		if text, err := os.ReadFile(path); err != nil || yaml.Unmarshal(text, &topics) != nil || len(topics) == 0 {
			t.Fatalf("%s holds no topics: %v", path, cmp.Or(err, yaml.Unmarshal(text, &topics)))
		}
		for _, topic := range topics {
			for _, c := range topic.Cases {
				t.Run(topic.Topic+"/"+cmp.Or(c.Name, c.Want), func(t *testing.T) { topic.run(t, c) })
			}
		}
	}
}

func (topic topic) run(t *testing.T, c bundleCase) {
	var files string
	writers := template.FuncMap{"journal": journal, "podLog": podLog, "repeat": strings.Repeat}
	for _, part := range c.Files {
		files += strings.TrimRight(render(t, part, writers, c), "\n") + "\n"
	}
	p := cmp.Or(topic.Pattern, boom())
	widget := bundle.Kind{Group: "config.openshift.io", Name: "Widget"}
	b, err := bundle.Open(t.Context(), unpack(t, files), bundle.Options{Patterns: []*bundle.Pattern{p}, Kinds: []bundle.Kind{widget}, Edits: true})
	if err != nil || len(b.Unreadable) > 0 && !topic.Damaged {
		t.Fatalf("%v, %+v", err, b)
	}
	got := render(t, topic.Show, template.FuncMap{
		"fields":    bundle.DescribeFields,
		"pattern":   func() *bundle.Pattern { return p },
		"sightings": func() string { return strings.Join(sightings(b, p), "; ") },
		"kind":      func(group, name string) bundle.Kind { return bundle.Kind{Group: group, Name: name} },
		"state":     func(s bundle.State) string { return []string{"history", "lingering", "failing"}[s] },
	}, b)
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	if want := render(t, c.Want, nil, c); words(got) != words(want) {
		t.Errorf("got  %s\nwant %s", words(got), words(want))
	}
}

func render(t *testing.T, text string, funcs template.FuncMap, data any) string {
	var out strings.Builder
	if err := template.Must(template.New("").Funcs(funcs).Parse(text)).Execute(&out, data); err != nil {
		t.Fatal(err)
	}
	return out.String()
}
