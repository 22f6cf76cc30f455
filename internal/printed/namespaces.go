package printed

import (
	"cmp"
	"slices"
)

// homes knows the namespace of each object whose name is found in only one.
type homes map[subject]string

func (h homes) add(kind, namespace, name string) {
	key := subject{kind: kind, name: name}
	// Every namespace has some objects of these kinds, under the same names.
	if namespace == "" || slices.Contains([]string{"ServiceAccount", "ConfigMap", "Secret"}, kind) {
		return
	}
	if known, found := h[key]; found && known != namespace {
		namespace = ""
	}
	h[key] = namespace
}

func (h homes) of(v *view) string { return h[subject{kind: v.named().kind, name: v.named().name}] }

// named returns the view's object, or for an event the object that it is about.
func (v *view) named() subject {
	if v.kind.is("Event") {
		return v.about()
	}
	return v.subject()
}

func (v *view) lacksNamespace() bool {
	return v.namespace == "" && !v.kind.ClusterScoped && !v.kind.unlisted && !v.aboutCluster
}

func (b Block) lacksNamespace() bool {
	return b.namespace == "" && (!b.everywhere || slices.ContainsFunc(b.views, (*view).lacksNamespace))
}

// placeInNamespaces finds the namespace of the blocks whose command used the current one, or is missing.
// It is that of an object which is shown elsewhere too, or else the one that the file's other such blocks are in.
func placeInNamespaces(blocks []Block, full []Full) {
	if !slices.ContainsFunc(blocks, Block.lacksNamespace) {
		return
	}
	h := homes{}
	for _, o := range full {
		h.add(o.Kind, o.Namespace, o.Name)
	}
	for _, b := range blocks {
		for _, v := range b.views {
			s := v.named()
			if h.add(s.kind, s.namespace, s.name); v.root.text("reason") != "Scheduled" {
				continue
			}
			if m := assigned().FindStringSubmatch(v.root.text("message")); m != nil {
				h.add("Pod", m[1], m[2])
			}
		}
	}
	ofFile := homes{}
	for i := range blocks {
		b := &blocks[i]
		if !b.lacksNamespace() {
			continue
		}
		for _, v := range b.views {
			if v.lacksNamespace() {
				b.namespace = cmp.Or(b.namespace, h.of(v))
			} else if b.Form == "description" && v.kind == b.kind {
				b.namespace = v.namespace
			}
		}
		if !b.everywhere {
			ofFile.add("", b.namespace, b.Path)
		}
	}
	for i := range blocks {
		b := &blocks[i]
		b.namespace = cmp.Or(b.namespace, ofFile[subject{name: b.Path}], UnknownNamespace)
		for _, v := range b.views {
			if v.lacksNamespace() {
				v.namespace = b.namespace
			}
		}
	}
}
