package lint_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// fails is a general check's finding on one subject, which began so long before noon.
func fails(id string, subject lint.Subject, text string, age time.Duration) *lint.Check {
	f := about(subject)
	f.Fails(subject, text)
	f.Onsets = []lint.Onset{{Subject: subject, At: time.Date(2024, 5, 1, 12, 0, 0, 0, time.UTC).Add(-age), Exact: true}}
	return finds("general/"+id, lint.LayerWorkload, f)
}

func TestLinkingByNeeds(t *testing.T) {
	const hour = time.Hour
	dns, web, db, m0 := lint.Pod("openshift-dns", "dns-1-a"), lint.Pod("shop", "web"), lint.Pod("shop", "db"), lint.Host("m0")
	memory := finds("a/memory", lint.LayerHost, lint.Finding{Breaks: []lint.Need{{Capability: lint.Memory, Of: m0}}})
	reboot := about(m0)
	reboot.Stops(m0)
	reboot.Weigh(bundle.Planned)
	for name, c := range map[string]struct {
		checks []*lint.Check
		want   string
	}{
		"a pod needs its host":        {[]*lint.Check{fails("a", m0, "", hour), fails("b", web, "", 2*hour)}, "general/a general/b<F1"},
		"unless it is provably older": {[]*lint.Check{fails("a", m0, "", hour), fails("b", web, "", 3*hour)}, "general/b general/a"},
		"or its error is its own":     {[]*lint.Check{memory, fails("a", web, "unknown flag: --timeout", 0), fails("b", dns, "", 0)}, "a/memory general/b<F1 general/a"},
		"a client needs the pods behind a Service's address": {
			[]*lint.Check{fails("a", web, "dial tcp 172.30.0.9:5432: connect: connection refused", 0), fails("b", db, "bad page", 0)}, "general/b general/a<F1"},
		"but not behind a longer one": {
			[]*lint.Check{fails("a", web, "dial tcp 172.30.0.90:5432: connect: connection refused", 0), fails("b", db, "bad page", 0)}, "general/a general/b"},
		"and their host, if none is ready": {
			[]*lint.Check{fails("a", web, "connect ETIMEDOUT 172.30.0.9:5432", 0), fails("b", lint.Host("m1"), "", 0)}, "general/b general/a<F1"},
		"an operator needs its pods": {[]*lint.Check{fails("a", lint.Operator("dns"), "odd", 0), fails("b", dns, "odd", 0)}, "general/b general/a<F1"},
		"what is only assumed makes siblings": {[]*lint.Check{
			fails("a", lint.Operator("network"), "odd", 0), fails("b", lint.Operator("ingress"), "timed out", 0), fails("c", lint.Operator("console"), "timed out", 0),
		}, "general/a general/b<F1 general/c<F1"},
		"a planned reboot excuses what follows from it": {
			[]*lint.Check{finds("general/a", lint.LayerNode, reboot), fails("b", web, "", 0), fails("c", dns, "unknown flag: --x", 0)}, "general/c general/a general/b"},
	} {
		report := lintCluster(t, c.checks...)
		if got := graph(report); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, c.want)
		}
		for _, f := range report.Findings {
			if len(f.Links) != len(f.CausedBy) || len(f.Links) > 0 && !strings.Contains(f.Links[0].Reason, " needs ") {
				t.Errorf("%s: %s has the links %v", name, f.Check, f.Links)
			}
		}
	}
}

func TestACancelledRunEndsWhileACheckOrALinkIsAtWork(t *testing.T) {
	for _, stage := range []string{"check", "link"} {
		ctx, cancel := context.WithCancel(t.Context())
		cause := finds("a/cause", lint.LayerHost, about(), lint.Effect{Check: "*", Scope: lint.WholeCluster, When: func(_, _ *lint.Finding) bool {
			cancel()
			return true
		}})
		other := finds("a/other", lint.LayerHost, about())
		if stage == "check" {
			other.Run = func(*lint.Pass) error { cancel(); <-t.Context().Done(); return nil }
		}
		if _, err := lint.RunReader(ctx, "objects.yaml", strings.NewReader(cluster), lint.Options{Checks: []*lint.Check{cause, other}}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", stage, err)
		}
	}
}
