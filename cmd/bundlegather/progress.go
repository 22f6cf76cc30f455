package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"github.com/bundlelint/bundlelint/collect"
	"github.com/bundlelint/bundlelint/internal/redact"
)

// mostRows keeps the display on one screen. Further hosts share a row.
const mostRows = 12

// progress shows a row for each node on a terminal, and a plain line now and then elsewhere.
type progress struct {
	out     io.Writer
	bars    *mpb.Progress // nil without a terminal
	refresh chan any
	stop    chan struct{}
	stopped sync.WaitGroup
	// screen is held while drawing, and while a person is being asked.
	screen sync.Mutex

	mu   sync.Mutex
	rows []*row
	// waits has a lock of its own, since drawing reads it.
	waits  atomic.Pointer[[]string]
	status *mpb.Bar
}

type row struct {
	name         string
	bar          *mpb.Bar
	files, bytes atomic.Uint64
}

func (r *row) String() string {
	return fmt.Sprintf("%s: %d files, %s", r.name, r.files.Load(), humanize.IBytes(r.bytes.Load()))
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

func newProgress(out io.Writer) *progress {
	p := &progress{out: out, stop: make(chan struct{})}
	every := 10 * time.Second
	if isTerminal(out) && os.Getenv("TERM") != "dumb" && os.Getenv("CI") == "" {
		p.refresh, every = make(chan any), 150*time.Millisecond
		p.bars = mpb.New(mpb.WithOutput(out), mpb.WithManualRefresh(p.refresh))
		p.status = p.bars.New(0, mpb.NopStyle(), mpb.PrependDecorators(decor.Any(func(decor.Statistics) string { return p.awaited() })))
	}
	p.stopped.Go(func() {
		tick := time.NewTicker(every)
		defer tick.Stop()
		for {
			select {
			case <-p.stop:
				return
			case <-tick.C:
				p.draw()
			}
		}
	})
	return p
}

func (p *progress) draw() {
	if !p.screen.TryLock() {
		return
	}
	defer p.screen.Unlock()
	if p.bars != nil {
		p.refresh <- nil
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	var parts []string
	for _, r := range p.rows {
		parts = append(parts, r.String())
	}
	fmt.Fprintln(p.out, "collecting:", strings.Join(append(parts, p.awaited()), "; "))
}

func (p *progress) waiting(what []string) { p.waits.Store(&what) }

func (p *progress) awaited() string {
	const shown = 2
	waits := slices.Compact(slices.Clone(*cmp.Or(p.waits.Load(), new([]string))))
	switch {
	case len(waits) == 0:
		return "writing"
	case len(waits) > shown:
		return fmt.Sprintf("waiting for %s and %d more", strings.Join(waits[:shown], ", "), len(waits)-shown)
	}
	return "waiting for " + strings.Join(waits, " and ")
}

func (p *progress) event(e collect.Event) {
	p.mu.Lock()
	defer p.mu.Unlock()
	name := strings.ReplaceAll(redact.Printable(e.Host), "\n", " ")
	if e.Notice != "" {
		out := p.out
		if p.bars != nil {
			out = p.bars
		}
		fmt.Fprintln(out, strings.TrimPrefix(name+": ", ": ")+e.Notice)
		return
	}
	r := p.row(cmp.Or(name, "cluster"))
	r.files.Add(1)
	r.bytes.Add(uint64(e.Bytes))
}

func (p *progress) row(name string) *row {
	for _, r := range p.rows {
		if r.name == name {
			return r
		}
	}
	if len(p.rows) > mostRows {
		return p.rows[mostRows]
	}
	if len(p.rows) == mostRows {
		name = "other nodes"
	}
	r := &row{name: name}
	if p.bars != nil {
		r.bar = p.bars.New(0, mpb.NopStyle(), mpb.PrependDecorators(
			decor.Spinner(nil), decor.Any(func(decor.Statistics) string { return " " + r.String() })))
	}
	p.rows = append(p.rows, r)
	return r
}

func (p *progress) close() {
	close(p.stop)
	p.stopped.Wait()
	if p.bars == nil {
		return
	}
	p.status.Abort(true)
	for _, r := range p.rows {
		r.bar.Abort(true)
	}
	// The summary replaces the rows, which takes a few frames.
	for range 3 {
		p.refresh <- nil
	}
	p.bars.Shutdown()
}

// passphrasePrompt returns nil if there is no terminal to ask on.
func (p *progress) passphrasePrompt(ctx context.Context) func(string) ([]byte, error) {
	stdin := int(os.Stdin.Fd())
	if !term.IsTerminal(stdin) || !isTerminal(p.out) {
		return nil
	}
	return func(file string) ([]byte, error) {
		p.screen.Lock()
		defer p.screen.Unlock()
		state, err := term.GetState(stdin)
		if err != nil || ctx.Err() != nil {
			return nil, cmp.Or(err, ctx.Err())
		}
		fmt.Fprintf(p.out, "Passphrase for %s: ", redact.Printable(file))
		defer fmt.Fprintln(p.out)
		typed := make(chan []byte, 1)
		go func() {
			phrase, _ := term.ReadPassword(stdin) // none is taken as a refusal
			typed <- phrase
		}()
		select {
		case phrase := <-typed:
			return phrase, nil
		case <-ctx.Done():
			_ = term.Restore(stdin, state) // turns the echo back on
			return nil, ctx.Err()
		}
	}
}
