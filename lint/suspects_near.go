package lint

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// How near to a fault a changed object is.
const (
	own       = 1.0  // the failing object, or what owns it
	used      = 0.9  // what it mounts or reads, and what its error names
	beneath   = 0.75 // its host, its operator's settings, and the Services that it calls
	governing = 0.7  // what acts on its whole namespace, or on all hosts
	ambient   = 0.45 // what can act on anything
	// echoBonus is for a change whose fields or values turn up in the error.
	echoBonus = 1.4
)

//go:embed suspects.yaml
var reachYAML []byte

var reach = sync.OnceValue(func() (kinds struct {
	NamespaceWide []string            `yaml:"namespaceWide"`
	HostWide      []string            `yaml:"hostWide"`
	ClusterWide   []string            `yaml:"clusterWide"`
	ReadBy        map[string][]string `yaml:"readBy"`
}) {
	if err := yaml.Unmarshal(reachYAML, &kinds); err != nil {
		panic(err)
	}
	return kinds
})

func (c *circle) nearness(e bundle.Edit) float64 {
	subject := Named(e.Kind.Name, e.Namespace, e.Name)
	near := c.subjects[subject]
	// That a node, or a workload and its files, were once created explains nothing.
	if e.Action == bundle.Created && (near == own || e.Kind == bundle.KindNode || near > 0 && !e.Time.After(c.born.Add(time.Minute))) {
		return 0
	}
	near = max(near, c.byKind(e), c.throughSettings(e))
	// A new ConfigMap or Secret does nothing until something reads it.
	if e.Action != bundle.Created || e.Kind.Name != "ConfigMap" && e.Kind.Name != "Secret" {
		near = max(near, c.within[e.Namespace])
	}
	if c.names(e) {
		near = max(near, used)
	}
	if (near > 0 || c.governed[e.Namespace] > 0 || e.Namespace == "" && e.Kind != bundle.KindNode) && slices.ContainsFunc(e.Fields, c.echoes) {
		near = max(near, ambient) * echoBonus
	}
	if e.Action == bundle.RolledOut && c.subjects[subject] == own && c.sharesRevision() {
		near /= 2
	}
	return near
}

func (c *circle) byKind(e bundle.Edit) (near float64) {
	kind, kinds := e.Kind.Name, reach()
	if slices.Contains(kinds.NamespaceWide, kind) {
		near = c.governed[e.Namespace]
	}
	if slices.Contains(kinds.ClusterWide, kind) || c.ofCluster && isPlatformSetting(e.Kind) {
		near = max(near, ambient)
	}
	for pool, weight := range c.pools {
		if e.Kind == bundle.KindPool && e.Name == pool || kind == "MachineConfig" && c.roleOf(e.Name) == pool {
			near = max(near, weight)
		} else if slices.Contains(kinds.HostWide, kind) {
			near = max(near, weight*used)
		}
	}
	for _, operator := range slices.Concat(kinds.ReadBy[kind], kinds.ReadBy[kind+"/"+e.Name]) {
		near = max(near, c.operators[operator])
	}
	for _, r := range c.related {
		ofKind := r.Group == e.Kind.Group && strings.HasPrefix(r.Resource, strings.TrimSuffix(strings.ToLower(kind), "y")) && len(r.Resource) <= len(kind)+2
		if ofKind && r.Namespace == e.Namespace && (r.Name == "" || r.Name == e.Name) {
			near = max(near, r.near)
		}
	}
	return near
}

// sharedConfig is the namespace of the ConfigMaps and Secrets that the platform's settings refer to.
const sharedConfig = "openshift-config"

func isPlatformSetting(kind bundle.Kind) bool {
	return strings.HasSuffix(kind.Group, "config.openshift.io") || strings.HasSuffix(kind.Group, "operator.openshift.io")
}

// throughSettings makes a shared ConfigMap or Secret as near as the setting that names it.
func (c *circle) throughSettings(e bundle.Edit) (near float64) {
	if e.Namespace != sharedConfig {
		return 0
	}
	if e.Name == "pull-secret" { // no setting names it, and it goes to the hosts as the image settings do
		return c.byKind(bundle.Edit{Kind: bundle.Kind{Name: "Image"}})
	}
	for _, o := range c.Settings() {
		var wire struct{ Spec json.RawMessage }
		if isPlatformSetting(o.Kind) && o.Decode(&wire) == nil && bytes.Contains(wire.Spec, []byte(`"`+e.Name+`"`)) {
			near = max(near, c.byKind(bundle.Edit{Kind: o.Kind, Namespace: o.Namespace, Name: o.Name}))
		}
	}
	return near
}

func (q *inquiry) roleOf(machineConfig string) string {
	if q.roles == nil {
		q.roles = map[string]string{}
		for _, o := range q.Settings() {
			if o.Kind.Name == "MachineConfig" {
				q.roles[o.Name] = o.Labels["machineconfiguration.openshift.io/role"]
			}
		}
	}
	return q.roles[machineConfig]
}

// names reports whether an error names the object. A name that is an ordinary word needs its kind beside it.
func (c *circle) names(e bundle.Edit) bool {
	kind := strings.ToLower(e.Kind.Name)
	inReach := e.Namespace == "" || c.governed[e.Namespace] > 0 || c.words[e.Namespace] || e.Namespace == sharedConfig
	// Errors name their own pod's node and namespace in passing.
	inPassing := e.Kind == bundle.KindNode || e.Kind == bundle.KindNamespace
	return inReach && !inPassing && c.words[strings.ToLower(e.Name)] && (isDistinctive(e.Name) || c.words[kind] || c.words[kind+"s"])
}

// echoes reports whether a telling word of the field turns up in an error, and is not just the name of what fails.
func (s *scene) echoes(f bundle.Field) bool {
	for word := range wordsOf(f.Name, f.Name[strings.LastIndexByte(f.Name, '.')+1:], f.Old[:min(len(f.Old), 2000)], f.New[:min(len(f.New), 2000)]) {
		if s.words[word] && isDistinctive(word) && !slices.ContainsFunc(s.Subjects, func(subject Subject) bool { return strings.Contains(string(subject), word) }) {
			return true
		}
	}
	return false
}

func isDistinctive(word string) bool {
	return len(word) >= 6 && strings.ContainsAny(word, "-._0123456789")
}

func wordsOf(texts ...string) map[string]bool {
	words := map[string]bool{}
	separates := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-._", r)
	}
	for _, text := range texts {
		for word := range strings.FieldsFuncSeq(strings.ToLower(text), separates) {
			words[strings.Trim(word, "-.")] = true
		}
	}
	return words
}
