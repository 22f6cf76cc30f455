package collect

import (
	"slices"
)

// await notes what the run is waiting for, until the function that it returns is called.
func (r *run) await(what string) (done func()) {
	if r.opts.Waiting == nil {
		return func() {}
	}
	what = oneLine(what)
	change := func(to func([]string) []string) {
		r.progressMu.Lock()
		defer r.progressMu.Unlock()
		if r.waits = to(r.waits); !r.ended {
			r.opts.Waiting(slices.Clone(r.waits))
		}
	}
	change(func(waits []string) []string { return append(waits, what) })
	return func() {
		change(func(waits []string) []string {
			i := slices.Index(waits, what)
			return slices.Delete(waits, i, i+1)
		})
	}
}

// end keeps a login that was given up on from calling back after Run.
func (r *run) end() {
	r.progressMu.Lock()
	r.ended = true
	r.progressMu.Unlock()
	r.fleet.close()
}
