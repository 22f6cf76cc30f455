package layout

import (
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/internal/testcase"
)

func TestClassify(t *testing.T) {
	for _, c := range testcase.Load[struct {
		Path string
		Want Meaning
	}](t, "paths.yaml") {
		for _, root := range []string{"", "case 1/outer.zip!a/b/"} {
			if c.Want != (Meaning{}) {
				c.Want.Root = root
			}
			if got := Classify(root + c.Path); got != c.Want {
				t.Errorf("%s:\ngot  %+v\nwant %+v", root+c.Path, got, c.Want)
			}
		}
	}
}

func TestEveryRefinementExists(t *testing.T) {
	for _, p := range table().Places {
		if p.Then != "" && refinements[p.Then] == nil {
			t.Errorf("%s: no refinement %q", p.Path, p.Then)
		}
	}
}

func FuzzClassify(f *testing.F) {
	f.Add("a.zip!namespaces/n/pods/p/c/c/logs/current.log.gz")
	f.Add("!//control-plane/h/containers/-0123456789ab.log")
	f.Fuzz(func(t *testing.T, path string) {
		if m := Classify(path); !strings.HasPrefix(path, m.Root) {
			t.Errorf("the root %q is not above %q", m.Root, path)
		}
	})
}
