package bundle

import (
	"bytes"
	"cmp"
	"strings"
)

// keep stores an object unless a better copy is known.
func (l *loader) keep(o *Object) {
	if o.Kind == KindClusterVersion || o.Kind == KindInfrastructure {
		l.identities = append(l.identities, o)
	}
	known := l.objects.get(o.key())
	if known != nil {
		shareBlock(o, known)
	}
	if known == nil || compareCopies(o, known) < 0 {
		l.objects.put(l.spill(o))
	}
}

// troubles counts the signs of failure in an object that has not been decoded yet.
func troubles(o *Object) int {
	decoded := Object{json: o.json}
	_ = decodeCommon(&decoded) // what cannot be decoded shows no trouble
	count := bytes.Count(o.json, []byte(`"waiting":`))
	for _, c := range decoded.Conditions {
		if c.Bad() {
			count++
		}
	}
	return count
}

// compareCopies puts first the live copy, then the newer. Where versions cannot
// tell, the one that shows more trouble wins, since a false "healthy" costs most.
func compareCopies(a, b *Object) int {
	if a.Rendered != b.Rendered {
		if a.Rendered {
			return 1
		}
		return -1
	}
	if a.version != b.version {
		return cmp.Compare(b.version, a.version)
	}
	worse := 0
	if digestOf(a) != digestOf(b) {
		worse = troubles(b.loaded()) - troubles(a.loaded())
	}
	return cmp.Or(
		worse,
		cmp.Compare(strings.Count(b.Path, "/"), strings.Count(a.Path, "/")),
		cmp.Compare(a.Path, b.Path),
		cmp.Compare(b.line, a.line),
	)
}
