package rules

import (
	"bytes"
	"cmp"
	"io/fs"
	"slices"
	"sync"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// MustParseFS reads the .yaml files at the top of an embedded file system, for rules that are part of a program. A finder is the
// source of the rule that has its id, and a base serves the files whose names sort after its own.
//
// So that the program starts quickly, it looks for no mistakes, and reads a rule's variants only when there is something to report:
// call each check's Verify in a test. It panics on a file that it cannot decode.
func MustParseFS(files fs.FS, finders ...finder.Finder) []*lint.Check {
	names, _ := fs.Glob(files, "*.yaml") // the pattern is valid
	p := parser{finders: finders}
	var checks []*lint.Check
	for _, name := range names {
		data, err := fs.ReadFile(files, name)
		before := p
		again := func(accept acceptor) ([]*rule, error) { p := before; return p.parse(name, data, accept) }
		whole := sync.OnceValue(func() []*rule { return must(again((*rule).decode)) })
		heads, headErr := p.parse(name, headOf(data), (*rule).decode)
		for i, head := range must(heads, cmp.Or(err, headErr)) {
			head.builtIn = true
			check := head.check(func() *rule { return whole()[i] })
			check.Verify = func() error {
				_, err := again((*rule).verify)
				return err
			}
			checks = append(checks, check)
		}
	}
	return checks
}

func must(rules []*rule, err error) []*rule {
	if err != nil {
		panic(err)
	}
	return rules
}

// headOf cuts a rule's text before its variants, which are most of it, unless something follows that its check is made of.
// An anchor stands before its uses, so what is left is valid.
func headOf(data []byte) []byte {
	head, rest, _ := bytes.Cut(data, []byte("\nvariants:\n"))
	follows := func(start string) bool { return bytes.Contains(rest, []byte("\n"+start)) }
	essentials := []string{"---", "id:", "like:", "doc:", "layer:", "general:", "logs:", "object:", "request:", "unit:", "kinds:", "needs:", "causes:", "affects:"}
	if slices.ContainsFunc(essentials, follows) || !bytes.Contains(head, []byte("\ntitle:")) {
		return data
	}
	return head
}
