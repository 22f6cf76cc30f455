package layout

import (
	_ "embed"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed places.yaml
var placesYAML string

type layouts struct {
	Places             []*place
	SupportBundleTypes map[string]string `yaml:"supportBundleTypes"`
}

var table = sync.OnceValue(func() (all layouts) {
	decoder := yaml.NewDecoder(strings.NewReader(placesYAML))
	decoder.KnownFields(true)
	if err := decoder.Decode(&all); err != nil {
		panic("layout: " + err.Error())
	}
	rows := all.Places
	all.Places = nil
	for _, row := range rows {
		if !row.PerHost {
			all.Places = append(all.Places, row.below("", row.Host, row.Role))
			continue
		}
		all.Places = append(all.Places, row.below("bootstrap/", "bootstrap", RoleBootstrap),
			row.below("control-plane/{host}/", "", RoleMaster), row.below("workers/{host}/", "", RoleWorker))
	}
	return all
})

// place is one row of a layout: a path template and what a file there means.
type place struct {
	Path    string
	Meaning `yaml:",inline"`
	// PerHost paths lie below the directory of each host.
	PerHost bool `yaml:"perHost"`
	// Inside counts the path's first elements that belong to the root.
	Inside int
	// Then names one of the refinements.
	Then string

	template []segment
	// open templates end in "**" and match everything below.
	open bool
	// telling is the segment with the most fixed text, which refuses most paths.
	telling int
}

// segment matches one path element: prefix, then a field's value, then suffix.
type segment struct {
	prefix, suffix string
	field          string
	variable       bool
}

// below returns the place, ready to match, in a host's directory.
func (p place) below(dir, host string, role Role) *place {
	p.Host, p.Role = host, role
	p.Path, p.open = strings.CutSuffix(dir+p.Path, "/**")
	for element := range strings.SplitSeq(strings.ReplaceAll(p.Path, "*", "{}"), "/") {
		prefix, rest, variable := strings.Cut(element, "{")
		field, suffix, _ := strings.Cut(rest, "}")
		p.template = append(p.template, segment{prefix: prefix, suffix: suffix, field: field, variable: variable})
		if best := p.template[p.telling]; len(prefix+suffix) > len(best.prefix+best.suffix) {
			p.telling = len(p.template) - 1
		}
	}
	return &p
}

// match returns how many segments stand above the template.
func (p *place) match(segments []string) (above int, ok bool) {
	last := len(segments) - len(p.template)
	if !p.open {
		return last, last >= 0 && p.matchAt(segments[last:])
	}
	for start := last - 1; start >= 0; start-- {
		if p.matchAt(segments[start:]) {
			return start, true
		}
	}
	return 0, false
}

func (p *place) matchAt(segments []string) bool {
	if !p.template[p.telling].matches(segments[p.telling]) {
		return false
	}
	for i := range p.template {
		if !p.template[i].matches(segments[i]) {
			return false
		}
	}
	return true
}

// meaningOf fills in the fields of the template from segments that match it.
func (p *place) meaningOf(segments []string) Meaning {
	m := p.Meaning
	for i, want := range p.template {
		if want.field != "" {
			*m.field(want.field) = segments[i][len(want.prefix) : len(segments[i])-len(want.suffix)]
		}
	}
	return m
}

func (s *segment) matches(element string) bool {
	if !s.variable {
		return element == s.prefix
	}
	return len(element) >= len(s.prefix)+len(s.suffix) &&
		strings.HasPrefix(element, s.prefix) && strings.HasSuffix(element, s.suffix)
}

func (m *Meaning) field(name string) *string {
	switch name {
	case "host":
		return &m.Host
	case "unit":
		return &m.Unit
	case "namespace":
		return &m.Namespace
	case "pod":
		return &m.Pod
	case "container":
		return &m.Container
	case "group":
		return &m.Group
	case "resource":
		return &m.Resource
	}
	panic("layout: a template names the unknown field " + name)
}
