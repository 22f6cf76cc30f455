package workload

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/yaml"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

//go:embed pending_variants.yaml
var variantsYAML []byte

// variant is one reason for a pod not to start, with its fix. An empty Stage or Regexp fits any.
type variant struct {
	Name   string
	Stage  bundle.Stage
	Regexp string
	Steps  []lint.Step

	words *regexp.Regexp
}

var variants = sync.OnceValue(func() []variant {
	var all []variant
	if err := yaml.UnmarshalStrict(variantsYAML, &all); err != nil {
		panic(err)
	}
	for i := range all {
		all[i].words = regexp.MustCompile(all[i].Regexp)
	}
	return all
})

func variantOf(stage bundle.Stage, errorText string) variant {
	fits := func(v variant) bool { return (v.Stage == "" || v.Stage == stage) && v.words.MatchString(errorText) }
	return variants()[slices.IndexFunc(variants(), fits)]
}

func (v variant) stepsFor(pod podName) []lint.Step {
	names := strings.NewReplacer("$NAMESPACE", string(lint.Shell("%s", pod.namespace)), "$POD", string(lint.Shell("%s", pod.name)))
	steps := append([]lint.Step{{Text: "Read the pod's events.", Command: "oc -n $NAMESPACE describe pod $POD"}}, v.Steps...)
	for i, step := range steps {
		steps[i].Command = lint.Command(names.Replace(string(step.Command)))
	}
	return steps
}
