package bundle

import (
	"bytes"
	"cmp"
	_ "embed"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/internal/textfile"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/documents"
)

// shelfBytes bounds the compressed files that are put by. Beyond it the largest are let go.
const shelfBytes = 64 << 20

//go:embed edits.yaml
var editsYAML []byte

var editTerms = sync.OnceValue(func() (terms struct {
	State, People, Housekeepers, Givens []string
	HostState                           []string `yaml:"hostState"`
}) {
	if err := yaml.Unmarshal(editsYAML, &terms); err != nil {
		panic(err)
	}
	return terms
})

// shelf holds the files of settings unparsed. Most runs never ask what changed, and parsing is what costs.
type shelf struct {
	packer
	limits Limits

	mu    sync.Mutex
	files []*shelved
	size  int
	// tooLarge is the size of the smallest file that was let go, so that what stays does not depend on the order of entries.
	tooLarge int
}

type shelved struct {
	path string
	// listed is what its path says that it lists, and filtered that it is a selection.
	listed    listing
	filtered  bool
	kind      Kind
	firstLine int
	cut       bool
	packed
}

// takes is false for a nil shelf.
func (s *shelf) takes(name string, m layout.Meaning) bool {
	if s == nil || m.Content != layout.Objects {
		return false
	}
	if m.Resource == "" {
		named, _ := kindInName(name)
		return named != KindPod && named != KindEvent
	}
	return m.Group == KindClusterVersion.Group && m.Resource == "images" || !slices.Contains(editTerms().State, m.Resource)
}

// putUnread shelves a file that nothing else reads, so its size or damage is no fault of the bundle.
func (s *shelf) putUnread(f file) {
	limit := min(s.limits.ObjectFileSize, shelfBytes)
	if held, inMemory := f.body.(*bytes.Buffer); inMemory {
		s.put(f, Kind{}, objectText{held.Bytes(), 1, false})
	} else if f.size <= limit {
		held := heldText{limit: limit, claim: f.size}
		if _, err := io.Copy(&held, f.body); err == nil {
			s.put(f, Kind{}, objectText{held.take(), 1, false})
		}
	}
}

func (s *shelf) put(f file, kind Kind, text objectText) {
	if !s.takes(f.path, f.meaning) || len(text.data) > shelfBytes {
		return
	}
	s.add(&shelved{f.path, listing{resourceName{f.meaning.Group, f.meaning.Resource}, f.meaning.Namespace}, f.meaning.Filtered, kind, text.firstLine, text.cut, s.pack(text.data)}, shelfBytes)
}

func (s *shelf) add(f *shelved, room int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.tooLarge > 0 && f.size >= s.tooLarge {
		return
	}
	s.files, s.size = append(s.files, f), s.size+f.size
	for s.size > room {
		s.tooLarge = slices.MaxFunc(s.files, func(a, b *shelved) int { return a.size - b.size }).size
		s.files = slices.DeleteFunc(s.files, func(f *shelved) bool {
			if f.size == s.tooLarge {
				s.size -= s.tooLarge
			}
			return f.size == s.tooLarge
		})
	}
}

// settings is the shelf once it is parsed.
type settings struct {
	objects []*Object
	// originals are those that are no copy of a revision, and not given to every namespace.
	originals []*Object
	byName    map[objectKey]*Object
	// whole tells for a type in a namespace whether it was listed in full. It is false where a file of it is damaged.
	whole map[listing]bool
	// partial means that files were let go.
	partial bool
}

type listing struct {
	resourceName
	namespace string
}

func listingOf(o *Object) listing {
	return listing{resourceName{o.Kind.Group, o.Kind.resource()}, o.Namespace}
}

func (s *shelf) open() *settings {
	all := &settings{byName: map[objectKey]*Object{}, whole: map[listing]bool{}}
	if s == nil {
		return all
	}
	var mu sync.Mutex
	inParallel(len(s.files), func(i int) {
		buffer := jsonBuffers.Get().(*[]byte)
		defer jsonBuffers.Put(buffer)
		objects, lists := s.files[i].parse(s.limits, buffer)
		s.compact(objects)
		detach(objects)
		mu.Lock()
		defer mu.Unlock()
		for _, o := range objects {
			if known := all.byName[o.key()]; known == nil || compareCopies(o, known) < 0 {
				all.byName[o.key()] = o
			}
		}
		for list, sound := range lists {
			earlier, known := all.whole[list]
			all.whole[list] = sound && (earlier || !known)
		}
	})
	all.partial, s.files = s.tooLarge > 0, nil
	all.objects = slices.SortedFunc(maps.Values(all.byName), func(a, b *Object) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Kind.Name, b.Kind.Name), cmp.Compare(a.Kind.Group, b.Kind.Group), cmp.Compare(a.Name, b.Name))
	})
	all.originals = sift.Where(all.objects, func(o *Object) bool { return all.seriesOf(o).name == "" && !isGiven(o) })
	return all
}

func (f *shelved) parse(limits Limits, buffer *[]byte) (objects []*Object, lists map[listing]bool) {
	defer func() { _ = recover() }() // as in the pass, a fault of the parser costs only its file
	data := f.unpack(nil)
	*buffer = slices.Grow((*buffer)[:0], len(data))
	result, err := documents.Split(textfile.Normalize(data), documents.Options{
		MaxDepth: limits.YAMLDepth, MaxAliasExpansion: limits.YAMLAliases, KeepHistory: true,
		Expected: f.listed.resource != "", Buffer: buffer,
		Want: func(apiVersion, kind, _, _ string) bool { return kind == "" || isSetting(kindOf(apiVersion, kind)) },
	})
	if n := len(result.Documents); f.cut && err == nil && n > 0 {
		result.Documents = result.Documents[:n-1]
	}
	for _, d := range result.Documents {
		o := &Object{Kind: kindFor(f.kind, d.APIVersion, d.Kind), Namespace: d.Namespace, Name: d.Name, Path: f.path, line: f.firstLine - 1 + d.Line, json: d.JSON, version: d.Version}
		if o.Name != "" && isSetting(o.Kind) && decodeCommon(o) == nil {
			objects = append(objects, o)
		}
	}
	sound := err == nil && !f.cut && len(data) > 0 && errorIn(data) == nil
	single := len(objects) == 1 && len(result.Lists) == 0 && (f.listed.resource == "" || strings.HasPrefix(path.Base(f.path), objects[0].Name+"."))
	lists = map[listing]bool{}
	if f.filtered || single && sound {
		return objects, lists
	}
	for _, o := range objects {
		lists[listingOf(o)] = sound
	}
	if f.listed.resource != "" {
		lists[f.listed] = sound
	}
	return objects, lists
}

func isSetting(kind Kind) bool {
	return kind.Name != "" && (kind.Group == KindClusterVersion.Group && kind.Name == "Image" || !slices.Contains(editTerms().State, kind.resource()))
}
