//go:build e2e

package browser

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bundlelint/bundlelint/checks"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/report"
	"github.com/bundlelint/bundlelint/lint/report/internal/reporttest"
)

// commands are what a script does to the page that it has opened.
var commands = map[string]func(p *tab, args []string){
	"click":      func(p *tab, args []string) { p.do(chromedp.Click(chromedp.CSS(args[0]))) },
	"type":       func(p *tab, args []string) { p.do(chromedp.SendKeys(chromedp.CSS(args[0]), args[1])) },
	"press":      func(p *tab, args []string) { p.do(chromedp.KeyEvent(args[0])) },
	"tab-to":     func(p *tab, args []string) { p.tabTo(args[0]) },
	"look":       func(p *tab, args []string) { p.look(args[0]) },
	"screenshot": func(p *tab, args []string) { p.screenshot(args[0]) },
	"expect":     func(p *tab, args []string) { p.expect(args[0], args[1]) },
	"run":        func(p *tab, args []string) { p.text("(() => {" + args[0] + "})()") },
	"await":      func(p *tab, args []string) { p.await(args[0], args[1]) },
	"width":      func(p *tab, args []string) { p.resize(args[0]) },
	"print":      func(p *tab, _ []string) { p.print() },
	"shift-tab": func(p *tab, _ []string) {
		p.do(chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(chromedp.ModifierShift)))
	},
	"trouble": func(p *tab, _ []string) { fmt.Fprintln(p.Stdout(), strings.Join(p.takeTrouble(), "\n")) },
	"visible": func(p *tab, args []string) {
		p.expect(fmt.Sprintf("[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).length", args[0]), args[1])
	},
	"listed": func(p *tab, args []string) {
		p.expect("document.querySelectorAll('.finding:not([hidden])').length", args[0])
	},
	"drawn": func(p *tab, args []string) {
		p.expect(fmt.Sprintf("document.querySelector(%q)?.getBoundingClientRect().width > 0", args[0]), "true")
	},
	"shows": func(p *tab, args []string) {
		if got := p.text(fmt.Sprintf("document.querySelector(%q).innerText", args[0])); !strings.Contains(got, strings.Join(args[1:], "\n")) {
			p.Fatalf("it shows %q", got)
		}
	},
}

func TestReport(t *testing.T) {
	browser, pages := startBrowser(t), writePages(t)
	cmds := map[string]func(*testscript.TestScript, bool, []string){
		"open": func(ts *testscript.TestScript, _ bool, args []string) {
			*ts.Value("tab").(**tab) = open(browser, ts, ts.MkAbs(args[0]))
		},
	}
	for name, command := range commands {
		cmds[name] = func(ts *testscript.TestScript, _ bool, args []string) { command(*ts.Value("tab").(**tab), args) }
	}
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: cmds, Setup: func(env *testscript.Env) error {
		env.Values["test"], env.Values["tab"] = t, new(*tab)
		env.Vars = append(env.Vars, "PAGES="+pages, "MARKUP="+reporttest.Markup, "ENTER="+kb.Enter, "BACKSPACE="+kb.Backspace, "DOWN="+kb.ArrowDown)
		return nil
	}})
}

// writePages returns a directory with the pages that the scripts open.
func writePages(t *testing.T) string {
	demo, err := lint.Run(t.Context(), "../../../../testdata/port-9443.tar.gz", lint.Options{Checks: checks.All(), Timeline: true, Excerpts: report.PageContext})
	if err != nil {
		t.Fatal(err)
	}
	var page bytes.Buffer
	batch, err := report.NewBatch(&page, report.Options{Format: "html", Checks: checks.All()})
	if err != nil {
		t.Fatal(err)
	}
	dir, clean := t.TempDir(), reporttest.Clean(t)
	save := func(name string, errs ...error) {
		if err := errors.Join(errors.Join(errs...), os.WriteFile(dir+"/"+name+".html", page.Bytes(), 0o600)); err != nil {
			t.Fatal(err)
		}
		page.Reset()
	}
	save("batch", batch.Add(demo), batch.AddFailure("bad.tar", io.ErrUnexpectedEOF), batch.Add(clean), batch.Add(reporttest.Cascade(t)), batch.Close())
	starting := *clean
	starting.Overview = demo.Overview
	long := reporttest.Hostile(t)
	for i := len(long.Findings); i < 600; i++ {
		long.Findings = append(long.Findings, long.Findings[0])
		long.Findings[i].ID, long.Findings[i].Evidence[0].Path = fmt.Sprint("F", i+1), "</noscript>"+reporttest.Markup
	}
	save("hostile-long", report.HTML(&page, long))
	save("large", report.HTML(&page, reporttest.Shape(t, "mixed", 200, lint.Options{Checks: checks.All()})))
	for name, r := range map[string]*lint.Report{"demo": demo, "clean": clean, "starting": &starting, "cascade": reporttest.Cascade(t), "hostile": reporttest.Hostile(t)} {
		save(name, report.HTML(&page, r))
	}
	return dir
}
