package archive

import (
	"sync"
	"sync/atomic"
)

// each calls do for every index below n until the walk ends: on Options.Cores walkers at once, unless this is one of them.
func (w *walker) each(n int, do func(w *walker, i int)) {
	var next atomic.Int64
	parallel := w.opts.Cores > 1 && !w.forked && w.windows == 0
	work := func() {
		for i := int(next.Add(1)) - 1; i < n && w.meter.stopped() == nil; i = int(next.Add(1)) - 1 {
			own := &walker{walk: w.walk, meter: &meter{totals: w.meter.totals}, forked: w.forked || parallel, windows: w.windows}
			do(own, i)
			own.meter.settle()
		}
	}
	if !parallel {
		work()
		return
	}
	var group sync.WaitGroup
	for range min(w.opts.Cores, n) {
		group.Go(work)
	}
	group.Wait()
}

// openWindow is called before a decoder with a large window is opened. One walker at a time has any, which keeps the bound on memory.
func (w *walker) openWindow() {
	if w.windows == 0 {
		w.windowOwner.Lock()
	}
	w.windows++
}

func (w *walker) closeWindow() {
	if w.windows--; w.windows == 0 {
		w.windowOwner.Unlock()
	}
}
