//go:build e2e

// Package browser tests the HTML report in headless Chromium. It needs no cluster.
package browser

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/rogpeppe/go-internal/testscript"
)

// startBrowser returns a context from which tabs are opened.
func startBrowser(t testing.TB) context.Context {
	path, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil {
		t.Fatal("no Chromium; `make e2e-browser` installs it, and CHROMIUM names another:", err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 8*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.WSURLReadTimeout(2*time.Minute), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		// A request would still be seen, but could not leave the machine.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"),
		// Chromium does not start as root with its sandbox.
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// tab is the page that a script has open.
type tab struct {
	*testscript.TestScript
	ctx context.Context
	url string

	mu sync.Mutex
	// trouble is console messages, exceptions and requests for anything but the page.
	trouble []string
}

// open loads a page from a file, as its reader would, and fails the script if the page has caused trouble by its end.
func open(browser context.Context, ts *testscript.TestScript, path string) *tab {
	p := &tab{TestScript: ts, url: "file://" + path}
	ctx, cancel := chromedp.NewContext(browser, chromedp.WithListener(p.watch))
	p.ctx = ctx
	ts.Defer(func() {
		defer cancel()
		if trouble := p.takeTrouble(); len(trouble) > 0 {
			ts.Value("test").(testing.TB).Errorf("%s caused %q", filepath.Base(path), trouble)
		}
	})
	p.do(chromedp.EmulateViewport(1280, 900), chromedp.Navigate(p.url))
	return p
}

func (p *tab) watch(event any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch e := event.(type) {
	case *log.EventEntryAdded:
		p.trouble = append(p.trouble, "log: "+e.Entry.Text)
	case *runtime.EventConsoleAPICalled:
		p.trouble = append(p.trouble, fmt.Sprint("console.", e.Type))
	case *runtime.EventExceptionThrown:
		p.trouble = append(p.trouble, "exception: "+e.ExceptionDetails.Text)
	case *network.EventRequestWillBeSent:
		if e.Request.URL != p.url && !strings.HasPrefix(e.Request.URL, "data:") {
			p.trouble = append(p.trouble, "request: "+e.Request.URL)
		}
	}
}

func (p *tab) takeTrouble() []string {
	// Events that were sent before this answer have arrived once it has.
	p.text("'done'")
	p.mu.Lock()
	defer p.mu.Unlock()
	trouble := p.trouble
	p.trouble = nil
	return trouble
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) { p.Check(chromedp.Do(p.ctx, steps...)) }

func (p *tab) text(expression string) string {
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	p.Check(err)
	return value
}

func (p *tab) expect(expression, want string) {
	if got := p.text(expression); got != want {
		p.Fatalf("%s is %q, want %q", expression, got, want)
	}
}

// await is expect for what the browser does in its own time.
func (p *tab) await(expression, want string) {
	for tries := 0; tries < 200 && p.text(expression) != want; tries++ {
		time.Sleep(50 * time.Millisecond)
	}
	p.expect(expression, want)
}

func (p *tab) resize(width string) {
	pixels, err := strconv.ParseInt(width, 10, 64)
	p.Check(err)
	p.do(chromedp.EmulateViewport(pixels, 800))
}

// print makes a PDF, and leaves the page in the style of paper.
func (p *tab) print() {
	_, err := chromedp.Call(p.ctx, page.PrintToPDF, page.PrintToPDFParams{})
	p.Check(err)
	_, err = chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	p.Check(err)
}

func (p *tab) tabTo(selector string) {
	for presses := 0; p.text(fmt.Sprintf("document.activeElement.matches(%q)", selector)) != "true"; presses++ {
		if p.do(chromedp.KeyEvent(kb.Tab)); presses > 20 {
			p.Fatalf("Tab does not reach %s", selector)
		}
	}
}

// look checks the first screen in both schemes and on a phone, and saves pictures if SCREENSHOTS names a directory.
func (p *tab) look(name string) {
	p.expect("document.querySelector('.hero h2').getBoundingClientRect().bottom < innerHeight / 2", "true")
	for _, scheme := range []string{"light", "dark"} {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
		_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
		p.Check(err)
		p.expect(`getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] > 128 ? "light" : "dark"`, scheme)
		p.expect(lowestContrast+" >= 4.5", "true")
		p.screenshot(name + "-" + scheme)
	}
	for _, width := range []string{"1280", "720", "390"} {
		p.resize(width)
		p.expect("document.documentElement.scrollWidth <= innerWidth", "true")
		p.expect(collidingLabels, "")
	}
	p.expect("[...document.querySelectorAll('table')].filter(t => t.scrollWidth > innerWidth).map(t => t.className + t.scrollWidth)", "")
	p.screenshot(name + "-phone")
}

//go:embed testdata/lowest-contrast.js
var lowestContrast string

//go:embed testdata/colliding-labels.js
var collidingLabels string

func (p *tab) screenshot(name string) {
	if dir := os.Getenv("SCREENSHOTS"); dir != "" {
		picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
		p.Check(cmp.Or(err, os.MkdirAll(dir, 0o755), os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o644)))
	}
}
