package rules_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/rules"
)

const faultRule = `
id: site/broken
object: [{kind: Widget.example.com, where: "true", captures: {why: object.why, detail: object.detail}}]
per: [namespace, name]
summary: "${namespace}/${name} is broken: ${why}"
steps: [{text: "Mend ${detail}.", command: "oc -n ${namespace} edit widget ${name}"}]
`

func TestOnlyFindingsThatDifferInTheirSubjectAloneAreTheSame(t *testing.T) {
	checks := []*lint.Check{rules.MustParse(faultRule)}
	// Each side is a namespace, a name, the error and a value that only the steps have.
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"shop|web|no key|it", "bank|api|no key|it", true},
		{"shop|web|no secret web-tls|web.shop.svc", "bank|api|no secret api-tls|api.bank.svc", true},
		{"shop|web|gave up after 31s|it, down for 9 minutes", "bank|api|gave up after 7s|it, down for 3 hours", true},
		{"shop|web|no key|it", "bank|api|no disk|it", false},
		{"shop|web|no key|port 80", "bank|api|no key|port 443", false},
		{"shop|web|no secret webhook|it", "bank|api|no secret apihook|it", false},
		{"shop|web|exit status 1|it", "bank|api|exit status 137|it", false},
		{"shop|web|dial tcp 10.0.0.1:5432: i/o timeout|it", "bank|api|dial tcp 10.0.0.2:6379: i/o timeout|it", false},
		{"openshift-dns|a|no key|it", "openshift-dns|b|no key|it", true},
		{"openshift-dns|a|no key|it", "openshift-etcd|b|no key|it", false},
	} {
		var objects strings.Builder
		for _, side := range []string{c.a, c.b} {
			f := strings.Split(side, "|")
			fmt.Fprintf(&objects, "---\napiVersion: example.com/v1\nkind: Widget\nmetadata: {namespace: %s, name: %s}\nwhy: %q\ndetail: %q\n", f[0], f[1], f[2], f[3])
		}
		r, err := lint.RunReader(t.Context(), "widgets.yaml", strings.NewReader(objects.String()), lint.Options{Checks: checks})
		if err != nil || len(r.Findings) != 2 {
			t.Fatalf("%s and %s: %+v, %v", c.a, c.b, r, err)
		}
		if same := r.Findings[1].SameAs == "F1"; same != c.same || r.Findings[0].SameAs != "" {
			t.Errorf("%s and %s: same is %v", c.a, c.b, same)
		}
	}
}
