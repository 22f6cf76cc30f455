//go:build e2e

package browser

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"text/tabwriter"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/bundlelint/bundlelint/checks"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/report"
	"github.com/bundlelint/bundlelint/lint/report/internal/reporttest"
)

// actions are what a reader does, in this order. Each is timed up to the end of the layout that it causes.
var actions = []struct{ name, script string }{
	{"search", `text.value = "team-1"; changed()`},
	{"search again", `text.value = "team-1 secret"; changed()`},
	{"clear", `clear.click()`},
	{"filter", `roots.click()`},
	{"open a finding", `clear.click(); document.querySelector(".finding").open = true`},
	{"open a fold", `document.querySelector(".fold").open = true`},
}

// BenchmarkPage sets pages of 5,000 findings beside one of 500. Each figure is the median of the rounds.
func BenchmarkPage(b *testing.B) {
	reports := []*lint.Report{lintShape(b, "mixed", 84), lintShape(b, "mixed", 834), lintShape(b, "secrets", 2500)}
	browser, file := startBrowser(b), filepath.Join(b.TempDir(), "page.html")
	var names []string
	figures := map[string][][]float64{}
	for b.Loop() {
		for i, r := range reports {
			usePage(browser, b, r, file, func(name string, figure float64) {
				if figures[name] == nil {
					names, figures[name] = append(names, name), make([][]float64, len(reports))
				}
				figures[name][i] = append(figures[name][i], figure)
			})
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "\n\t%d findings\t%d, most in groups\t%d, no two alike\n", len(reports[0].Findings), len(reports[1].Findings), len(reports[2].Findings))
	median := func(all []float64) float64 { return slices.Sorted(slices.Values(all))[len(all)/2] }
	for _, name := range names {
		baseline := median(figures[name][0])
		fmt.Fprintf(table, "%s\t%.0f", name, baseline)
		for _, rounds := range figures[name][1:] {
			fmt.Fprintf(table, "\t%.0f (%.1f times)", median(rounds), median(rounds)/baseline)
		}
		fmt.Fprintln(table)
	}
	if err := table.Flush(); err != nil {
		b.Fatal(err)
	}
}

func lintShape(b *testing.B, shape string, n int) *lint.Report {
	file := filepath.Join(b.TempDir(), shape+".tar")
	if err := os.WriteFile(file, reporttest.ShapeArchive(b, shape, n), 0o600); err != nil {
		b.Fatal(err)
	}
	r, err := lint.Run(b.Context(), file, lint.Options{Checks: checks.All(), Timeline: true, Excerpts: report.PageContext})
	if err != nil {
		b.Fatal(err)
	}
	return r
}

// usePage writes a report's page, and does to it what a reader would.
func usePage(browser context.Context, b *testing.B, r *lint.Report, file string, record func(name string, figure float64)) {
	ctx, cancel := chromedp.NewContext(browser)
	defer cancel()
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	timed := func(name string, work func() error) {
		start := time.Now()
		check(work())
		record(name+", ms", time.Since(start).Seconds()*1000)
	}
	run := func(script string) error {
		_, err := chromedp.Run(ctx, chromedp.Evaluate[int](`{
			const form = document.querySelector(".filters"), { text, roots, clear } = form.elements, changed = () => form.dispatchEvent(new Event("input"));
			`+script+`; document.body.offsetHeight }`))
		return err
	}
	var html bytes.Buffer
	timed("write", func() error { return report.HTML(&html, r) })
	record("size, KiB", float64(html.Len())/1024)
	check(os.WriteFile(file, html.Bytes(), 0o600))
	check(chromedp.Do(ctx, chromedp.EmulateViewport(1280, 900)))
	timed("load", func() error {
		check(chromedp.Do(ctx, chromedp.Navigate("file://"+file)))
		return run("")
	})
	timed("print", func() error {
		_, err := chromedp.Call(ctx, page.PrintToPDF, page.PrintToPDFParams{})
		return err
	})
	check(run(""))
	for _, action := range actions {
		timed(action.name, func() error { return run(action.script) })
	}
}
