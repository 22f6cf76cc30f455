package main

import (
	"context"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

const (
	progressDelay   = time.Second
	progressRefresh = 150 * time.Millisecond
	// stepsPerBundle is each bundle's share of the bar, whatever its size.
	stepsPerBundle = 1000
)

// progress is a bar on a terminal that appears once a lint has taken a second, and leaves no trace.
type progress struct {
	out     io.Writer
	bundles []bundleProgress
	stop    func()

	// screen is held while the bar changes, and while something else is written.
	screen    sync.Mutex
	container *mpb.Progress
	bar       *mpb.Bar
}

type bundleProgress struct{ steps, bytes atomic.Int64 }

// startProgress clears the bar as soon as ctx ends, since the work that it shows may be blocked.
func startProgress(ctx context.Context, out io.Writer, bundles int) *progress {
	p := &progress{out: out, bundles: make([]bundleProgress, bundles), stop: func() {}}
	if _, isTerminal := terminalWidth(out); !isTerminal || !takesEscapes() {
		return p
	}
	quit := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for wait := progressDelay; ; wait = progressRefresh {
			select {
			case <-quit:
				p.hide()()
				return
			case <-time.After(wait):
				p.draw()
			}
		}
	})
	p.stop = sync.OnceFunc(func() {
		close(quit)
		drawing.Wait()
	})
	context.AfterFunc(ctx, p.stop)
	return p
}

// tracker follows the reading of one bundle. Its last step is left for the checks.
func (p *progress) tracker(i int) func(done, total int64) {
	return func(done, total int64) {
		if p.bundles[i].bytes.Store(done); total > 0 {
			p.bundles[i].steps.Store(min(done*stepsPerBundle/total, stepsPerBundle-1))
		}
	}
}

func (p *progress) finished(i int) { p.bundles[i].steps.Store(stepsPerBundle) }

func (p *progress) sums() (steps, bytes int64, finished int) {
	for i := range p.bundles {
		own := p.bundles[i].steps.Load()
		steps, bytes, finished = steps+own, bytes+p.bundles[i].bytes.Load(), finished+int(own/stepsPerBundle)
	}
	return steps, bytes, finished
}

func (p *progress) draw() {
	p.screen.Lock()
	defer p.screen.Unlock()
	if p.bar == nil {
		p.container = mpb.New(mpb.WithOutput(p.out), mpb.WithWidth(40), mpb.WithRefreshRate(progressRefresh))
		// With one step to spare the bar never completes, which would leave it on the screen.
		p.bar = p.container.AddBar(int64(len(p.bundles))*stepsPerBundle+1,
			mpb.PrependDecorators(decor.Name("Linting")), mpb.AppendDecorators(decor.Any(p.caption)))
	}
	steps, _, _ := p.sums()
	p.bar.SetCurrent(steps)
}

func (p *progress) caption(decor.Statistics) string {
	_, bytes, finished := p.sums()
	read := fmt.Sprintf("% .1f read", decor.SizeB1024(bytes))
	if len(p.bundles) == 1 {
		return read
	}
	return fmt.Sprintf("%d of %d bundles, %s", finished, len(p.bundles), read)
}

// hide clears the bar and keeps it away until release is called.
func (p *progress) hide() (release func()) {
	p.screen.Lock()
	if p.bar != nil {
		p.bar.Abort(true)
		p.container.Wait()
		p.bar = nil
	}
	return p.screen.Unlock
}
