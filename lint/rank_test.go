package lint_test

import (
	_ "embed"
	"errors"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// cluster has two pods on m0: one of the dns operator's Deployment, one of a user's. A third serves a Service.
//
//go:embed testdata/cluster.yaml
var cluster string

func finds(id string, layer lint.Layer, f lint.Finding, causes ...lint.Effect) *lint.Check {
	return &lint.Check{ID: id, Layer: layer, General: strings.HasPrefix(id, "general/"), Causes: causes, Run: func(p *lint.Pass) error {
		p.Report(f)
		return nil
	}}
}

func about(subjects ...lint.Subject) lint.Finding { return lint.Finding{Subjects: subjects} }

func lintCluster(t *testing.T, checks ...*lint.Check) *lint.Report {
	t.Helper()
	return lintWith(t, cluster, lint.Options{Checks: checks})
}

func graph(r *lint.Report) string {
	var parts []string
	for _, f := range r.Findings {
		parts = append(parts, strings.TrimSuffix(f.Check+"<"+strings.Join(f.CausedBy, ","), "<"))
	}
	return strings.Join(parts, " ")
}

func TestLinkingAndRanking(t *testing.T) {
	dns, web, m0 := lint.Pod("openshift-dns", "dns-1-a"), lint.Pod("shop", "web"), lint.Host("m0")
	anything := func(scope lint.Scope) lint.Effect { return lint.Effect{Check: "*", Scope: scope} }
	for name, c := range map[string]struct {
		checks []*lint.Check
		want   string
	}{
		"a chain, without its shortcuts": {[]*lint.Check{
			finds("a/port", lint.LayerNode, about(dns, m0), anything(lint.SameComponent)),
			finds("general/crash", lint.LayerWorkload, about(dns), lint.Effect{Check: "general/*"}),
			finds("general/rollout", lint.LayerIngress, about(lint.Named("Deployment", "openshift-dns", "dns")), lint.Effect{Check: "general/operator"}),
			finds("general/operator", lint.LayerOperator, about(lint.Operator("dns"))),
		}, "a/port general/crash<F1 general/rollout<F2 general/operator<F3"},
		"sharing a host is no relation": {[]*lint.Check{
			finds("a/port", lint.LayerNode, about(dns, m0), anything(lint.SameComponent)),
			finds("general/crash", lint.LayerWorkload, about(web, m0)),
		}, "a/port general/crash"},
		"a host's fault explains its pods only": {[]*lint.Check{
			finds("a/disk", lint.LayerHost, about(m0), anything(lint.SameHost)),
			finds("b/here", lint.LayerWorkload, about(web)),
			finds("b/there", lint.LayerWorkload, about(lint.Host("m1"))),
		}, "a/disk b/here<F1 b/there"},
		"what a fault affects": {[]*lint.Check{
			finds("a/cause", lint.LayerNode, lint.Finding{Affects: []lint.Subject{lint.Operator("dns")}}, anything(lint.SameComponent)),
			finds("b/dns", lint.LayerWorkload, about(dns)),
			finds("b/web", lint.LayerHost, about(web)),
		}, "b/web a/cause b/dns<F2"},
		"the lower layer wins a circle": {[]*lint.Check{
			finds("a/high", lint.LayerEtcd, about(), anything(lint.WholeCluster)),
			finds("b/low", lint.LayerDNS, about(), anything(lint.WholeCluster)),
		}, "b/low a/high<F1"},
		"errors, then specific before general, and history last": {[]*lint.Check{
			finds("a/info", lint.LayerHost, lint.Finding{Severity: lint.Info}, anything(lint.WholeCluster)),
			finds("a/warning", lint.LayerHost, lint.Finding{Severity: lint.Warning}),
			finds("general/error", lint.LayerHost, about()),
			finds("a/guess", lint.LayerHost, lint.Finding{Confidence: lint.Likely}),
			finds("a/error", lint.LayerOperator, about()),
		}, "a/error a/guess general/error a/warning a/info"},
		"two causes of one symptom": {[]*lint.Check{
			finds("a/one", lint.LayerHost, about(), lint.Effects(lint.WholeCluster, "c/both")...),
			finds("b/two", lint.LayerDNS, about(), lint.Effects(lint.WholeCluster, "c/both")...),
			finds("c/both", lint.LayerNode, about()),
		}, "a/one c/both<F1,F3 b/two"},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		for range 5 {
			random.Shuffle(len(c.checks), func(i, j int) { c.checks[i], c.checks[j] = c.checks[j], c.checks[i] })
			if got := graph(lintCluster(t, c.checks...)); got != c.want {
				t.Errorf("%s:\ngot  %s\nwant %s", name, got, c.want)
				break
			}
		}
	}
}

func TestAnExplainedSymptomNoLongerLacksACause(t *testing.T) {
	symptom := finds("general/crash", lint.LayerWorkload, lint.Finding{Summary: "it exits: " + lint.CauseUnknown + ", since there is no log"})
	symptom.SymptomOf = lint.Effects(lint.WholeCluster, "*")
	if got := lintCluster(t, symptom).Findings[0].Summary; !strings.Contains(got, lint.CauseUnknown) {
		t.Errorf("as a root: %s", got)
	}
	if got := lintCluster(t, symptom, finds("a/cause", lint.LayerHost, about())).Findings[1].Summary; got != "it exits" {
		t.Errorf("as a symptom: %s", got)
	}
}

func TestACheckThatCannotRunIsListedAndTheOthersRun(t *testing.T) {
	report := lintCluster(t,
		&lint.Check{ID: "a/panics", Run: func(*lint.Pass) error { panic("oops") }},
		&lint.Check{ID: "a/fails", Run: func(*lint.Pass) error { return errors.New("no luck") }},
		&lint.Check{ID: "a/undeclared", Run: func(p *lint.Pass) error { p.Objects(bundle.Kind{Name: "Secret"}); return nil }},
		&lint.Check{ID: "a/lacks", Needs: []lint.Input{lint.NeedJournal("crio"), lint.NeedObjects(bundle.KindNode)}},
		finds("a/works", lint.LayerHost, about()),
	)
	want := "[{a/panics the check failed: oops} {a/fails the check failed: no luck} " +
		"{a/undeclared the check failed: the kind Secret was not declared} {a/lacks the bundle has no crio journal or Node objects}]"
	if got := fmt.Sprint(report.NotChecked); got != want || graph(report) != "a/works" {
		t.Errorf("got %s and %s", got, graph(report))
	}
}

func TestNothingCheckedIsNotClean(t *testing.T) {
	for want, check := range map[string]*lint.Check{
		"[it holds nothing that a check could read]": {ID: "a/lacks", Needs: []lint.Input{lint.NeedAnyLog()}},
		"[the check a/panics failed: oops]":          {ID: "a/panics", Run: func(*lint.Pass) error { panic("oops") }},
	} {
		if report := lintCluster(t, check); report.Verdict != lint.Inconclusive || fmt.Sprint(report.Incomplete) != want {
			t.Errorf("got %s, since %s", report.Verdict, report.Incomplete)
		}
	}
}

func TestAReportHoldsNoSecretOrControlCharacter(t *testing.T) {
	const text = "via http://user:fake\x1b[0m-canary@proxy.example.com \x1b]0;title\a\r"
	check := finds("a/b", lint.LayerHost, lint.Finding{
		Summary: text, Subjects: []lint.Subject{"pod/\x1b[2J"},
		Evidence: []bundle.Evidence{{Path: "a\x1b[2J", Text: text, Before: []string{text}, After: []string{text}}},
		Steps:    []lint.Step{{Text: text, Risk: text}},
	})
	warns := &lint.Check{ID: "a/c", Run: func(p *lint.Pass) error {
		p.Caution("%s", text)
		p.Progress(lint.HostProgress{Host: text, Reached: text})
		return nil
	}}
	if got := fmt.Sprint(*lintCluster(t, check, warns)); strings.Contains(got, "canary") || strings.ContainsAny(got, "\x1b\a\r") || !strings.Contains(got, "proxy.example.com") {
		t.Errorf("got %q", got)
	}
}

func TestAGuessGetsNoRiskyCommand(t *testing.T) {
	steps := []lint.Step{{Text: "Look.", Command: "ls"}, {Text: "Wipe it.", Command: "crio wipe -f", Risk: "All images go."}}
	for confidence, shown := range map[lint.Confidence]bool{lint.Confirmed: true, lint.Likely: false} {
		remedy := lintCluster(t, finds("a/b", lint.LayerHost, lint.Finding{Confidence: confidence, Steps: steps})).Findings[0].Remedy
		if strings.Contains(remedy, "crio wipe") != shown || !strings.Contains(remedy, "$ ls") || !strings.Contains(remedy, "Risk: All images go.") {
			t.Errorf("%s: %s", confidence, remedy)
		}
	}
}

func TestNamesStayTextInARealShell(t *testing.T) {
	shell, err := exec.LookPath("sh")
	if err != nil {
		t.Skip("no POSIX shell")
	}
	// This ssh does what the real one does with its words: joins them and hands them to a shell.
	const ssh = `ssh() { shift; sh -c "$*"; }; `
	names := []string{"plain", "two words", "it's", "$(echo no)", "`echo no`", `a"b\c`, "a;b|c&d", "*", "~", "a=b", ""}
	for _, name := range names {
		command := lint.Shell("printf [%%s] %s", name)
		for _, line := range []lint.Command{command, ssh + lint.OnHost(&bundle.Host{Name: name}, command)} {
			if got, err := exec.CommandContext(t.Context(), shell, "-c", string(line)).Output(); err != nil || string(got) != "["+name+"]" {
				t.Errorf("%s printed %s, %v", line, got, err)
			}
		}
	}
	if words := strings.Fields(string(lint.Shell("rm %s %s", "-rf", "a\nb"))); !slices.Equal(words, []string{"rm", "'?rf'", "'a?b'"}) {
		t.Errorf("got %q", words)
	}
}

func TestThousandsOfFindingsAreFoldedWithoutLosingASubject(t *testing.T) {
	report := lintCluster(t, &lint.Check{ID: "a/many", Run: func(p *lint.Pass) error {
		for i := range 5100 {
			p.Report(lint.Finding{Severity: lint.Warning, Summary: "small", Subjects: []lint.Subject{lint.Host(fmt.Sprint(i))}})
		}
		p.Report(lint.Finding{Summary: "grave"})
		return nil
	}})
	subjects := 0
	for _, f := range report.Findings {
		subjects += len(f.Subjects)
	}
	if len(report.Findings) != 5000 || subjects != 5101 || report.Findings[0].Summary != "grave" {
		t.Errorf("%d findings, %d subjects, first %q", len(report.Findings), subjects, report.Findings[0].Summary)
	}
}
