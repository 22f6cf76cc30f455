//go:build e2e

package browser

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/bundlelint/bundlelint/checks"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/report"
	"github.com/bundlelint/bundlelint/lint/report/internal/reporttest"
)

func TestReport(t *testing.T) {
	browser := startBrowser(t)
	for name, test := range map[string]func(context.Context, *testing.T){
		"looks": testLooks, "filters": testFilters, "keyboard": testKeyboard, "hostile": testHostileText,
		"batch": testBatch, "trouble": testTroubleIsNoticed,
	} {
		t.Run(name, func(t *testing.T) { test(browser, t) })
	}
}

func pageOf(r *lint.Report) func(io.Writer) error {
	return func(w io.Writer) error { return report.HTML(w, r) }
}

func demo(t *testing.T) *lint.Report {
	r, err := lint.Run(t.Context(), "../../../../testdata/port-9443.tar.gz", lint.Options{Checks: checks.All()})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// lowestContrast is WCAG's ratio, over all visible text.
const lowestContrast = `(() => {
  const luminance = (color) => {
    const [r, g, b] = color.match(/[\d.]+/g).map((v) => v / 255).map((v) => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (e) => ((color) => color === "rgba(0, 0, 0, 0)" ? behind(e.parentElement) : color)(getComputedStyle(e).backgroundColor);
  return Math.min(...[...document.querySelectorAll("main *")].filter((e) => e.firstChild?.nodeType === Node.TEXT_NODE && e.checkVisibility())
    .map((e) => luminance(getComputedStyle(e).color) / luminance(behind(e))).map((ratio) => Math.max(ratio, 1 / ratio)));
})()`

func testLooks(browser context.Context, t *testing.T) {
	for _, c := range []struct {
		name, headline string
		report         *lint.Report
		shows          []string
	}{
		{"port-9443", "haproxy holds port 9443", demo(t), []string{".chain", ".timeline rect", "#cluster td", "#coverage .tag"}},
		{"cascade", "dns/down number-000", reporttest.Cascade(t), []string{".chain", ".timeline rect"}},
		{"healthy", "No problem found", reporttest.Clean(t), []string{".hero.good", "#cluster td"}},
	} {
		page := open(browser, t, pageOf(c.report))
		page.expectText(".hero h2", c.headline)
		page.expect("document.querySelector('.hero h2').getBoundingClientRect().bottom < innerHeight / 2", true)
		for _, selector := range c.shows {
			page.expect("document.querySelector('"+selector+"')?.getBoundingClientRect().width > 0", true)
		}
		for scheme, isLight := range map[string]bool{"light": true, "dark": false} {
			page.setScheme(scheme)
			page.expect(`getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] > 128`, isLight)
			page.expect(lowestContrast+" >= 4.5", true)
			page.screenshot(c.name + "-" + scheme)
		}
		page.do(chromedp.EmulateViewport(390, 800))
		page.expect("document.documentElement.scrollWidth <= innerWidth", true)
		page.screenshot(c.name + "-phone")
	}
}

func testFilters(browser context.Context, t *testing.T) {
	page := open(browser, t, pageOf(reporttest.Cascade(t)))
	page.expectVisible(".finding", 500)
	page.click("[name=roots]")
	page.expectVisible(".finding", 101)
	page.click("[name=severity][value=info]")
	page.expectVisible(".finding", 81)
	page.do(chromedp.SendKeys(chromedp.CSS("[name=host]"), "master-2"))
	page.expectVisible(".finding", 26)
	page.do(chromedp.SendKeys(chromedp.CSS("[name=text]"), "NUMBER-07"))
	page.expectText("output", "3 of 500")
	page.do(chromedp.SendKeys(chromedp.CSS("[name=area]"), "dns"))
	page.expectVisible(".finding", 0)
	page.expectVisible(".empty", 1)

	// A link reaches a finding that the filters hide.
	page.click(".chain ul ul .box")
	page.expectVisible(".finding", 500)
	page.expectText(".finding[open]", "node/down")
	page.screenshot("findings")
}

func testKeyboard(browser context.Context, t *testing.T) {
	page := open(browser, t, pageOf(reporttest.Cascade(t)))
	tabTo := func(selector string) {
		for presses := 0; page.text("document.activeElement.matches('"+selector+"')") != "true"; presses++ {
			if page.press(kb.Tab); presses > 20 {
				t.Fatalf("Tab does not reach %s", selector)
			}
		}
	}
	// Unlike a keyboard, chromedp types the slash even though the page has taken the key.
	page.press("/" + kb.Backspace + "workload number-395" + kb.Enter)
	page.expectVisible(".finding", 1)
	tabTo(".finding > summary")
	page.press(kb.Enter)
	tabTo(".quote > summary")
	page.expectVisible(".finding .context", 0)
	page.press(kb.Enter)
	page.expectText(".finding[open] .context", "the line before\nit failed\nthe line after")
	tabTo(".command button")
}

func testHostileText(browser context.Context, t *testing.T) {
	page := open(browser, t, pageOf(reporttest.Hostile(t)))
	page.text("document.querySelectorAll('details').forEach(d => d.open = true)")
	for _, selector := range []string{"h1", ".hero h2", ".notice", ".context", ".timeline", "#cluster", "#silenced", "#coverage"} {
		page.expectText(selector, reporttest.Markup)
	}
	page.expect("[window.broken, document.images.length, document.scripts.length]", ",0,1")
	page.do(chromedp.SendKeys(chromedp.CSS("[name=host]"), kb.ArrowDown))
	page.expect("document.querySelector('[name=host]').selectedIndex", 1)
	page.expectVisible(".finding", 4)
}

func testBatch(browser context.Context, t *testing.T) {
	page := open(browser, t, func(w io.Writer) error {
		batch, err := report.NewBatch(w, report.Options{Format: "html", Checks: checks.All()})
		if err != nil {
			return err
		}
		return errors.Join(batch.Add(demo(t)), batch.AddFailure("bad.tar", io.ErrUnexpectedEOF), batch.Add(reporttest.Clean(t)), batch.Close())
	})
	page.expectText(".tally", "network/host-port-conflict")
	page.expectVisible(".hero", 0)
	page.screenshot("batch")
	page.click(".tally a")
	page.expectVisible(".hero", 1)
	page.expectText(".member[open] .hero h2", "9443")
}

// The other tests are silent on errors and requests only if this one is not.
func testTroubleIsNoticed(browser context.Context, t *testing.T) {
	page := open(browser, t, func(w io.Writer) error {
		_, err := io.WriteString(w, `<img src="missing.png"><script>console.error("x"); throw new Error()</script>`)
		return err
	})
	trouble := strings.Join(page.takeTrouble(), "\n")
	for _, want := range []string{"request: ", "console.error", "exception: "} {
		if !strings.Contains(trouble, want) {
			t.Errorf("no %q in %q", want, trouble)
		}
	}
}
