package printed

import (
	"regexp"
	"testing"
)

// Forms are compiled on first use, so only this finds a mistake in one that no other test needs.
func TestEveryFormCompiles(t *testing.T) {
	var compile func(map[string]rules)
	compile = func(keys map[string]rules) {
		for name, rs := range keys {
			if _, err := regexp.Compile(rs.pattern()); err != nil {
				t.Errorf("%s: %v", name, err)
			}
			for _, r := range rs {
				for _, s := range r.form().slots {
					if s.group == 0 {
						t.Errorf("%s: a value of %q has no group", name, r.Is)
					}
				}
				compile(r.Keys)
				compile(map[string]rules{name: r.Then})
			}
		}
	}
	compile(builtIn().EventRow)
	for _, k := range builtIn().Kinds {
		compile(k.Columns)
		compile(k.Labels)
	}
}
