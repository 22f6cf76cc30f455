//go:build e2e

// Package browser tests the HTML report in headless Chromium. It needs no cluster.
package browser

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// startBrowser returns a context from which tabs are opened.
func startBrowser(t *testing.T) context.Context {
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

// tab is one open page.
type tab struct {
	*testing.T
	ctx context.Context
	url string

	mu sync.Mutex
	// trouble is console messages, exceptions and requests for anything but the page.
	trouble []string
}

// open loads a page from a file, as its reader would, and fails the test if the page has caused trouble by its end.
func open(browser context.Context, t *testing.T, write func(io.Writer) error) *tab {
	file, err := os.Create(filepath.Join(t.TempDir(), "report.html"))
	if err != nil {
		t.Fatal(err)
	}
	if err := cmp.Or(write(file), file.Close()); err != nil {
		t.Fatal(err)
	}
	page := &tab{T: t, url: "file://" + file.Name()}
	ctx, cancel := chromedp.NewContext(browser, chromedp.WithListener(page.watch))
	page.ctx = ctx
	t.Cleanup(func() {
		defer cancel()
		if trouble := page.takeTrouble(); len(trouble) > 0 {
			t.Errorf("the page caused %q", trouble)
		}
	})
	page.do(chromedp.EmulateViewport(1280, 900), chromedp.Navigate(page.url))
	return page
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

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

func (p *tab) click(selector string) { p.do(chromedp.Click(chromedp.CSS(selector))) }

func (p *tab) press(keys string) { p.do(chromedp.KeyEvent(keys)) }

func (p *tab) text(expression string) string {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		p.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (p *tab) expect(expression string, want any) {
	p.Helper()
	if got := p.text(expression); got != fmt.Sprint(want) {
		p.Errorf("%s is %q, want %v", expression, got, want)
	}
}

func (p *tab) expectVisible(selector string, want int) {
	p.Helper()
	p.expect(fmt.Sprintf("[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).length", selector), want)
}

func (p *tab) expectText(selector, want string) {
	p.Helper()
	if got := p.text(fmt.Sprintf("document.querySelector(%q).innerText", selector)); !strings.Contains(got, want) {
		p.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

func (p *tab) setScheme(scheme string) {
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	if _, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
		p.Fatal(err)
	}
}

// screenshot saves the first screen, if SCREENSHOTS names a directory.
func (p *tab) screenshot(name string) {
	dir := os.Getenv("SCREENSHOTS")
	if dir == "" {
		return
	}
	picture, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	if err := cmp.Or(err, os.MkdirAll(dir, 0o755), os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o644)); err != nil {
		p.Fatal(err)
	}
}
