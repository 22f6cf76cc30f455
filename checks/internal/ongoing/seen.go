package ongoing

import (
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Signal is a run of equal failures from one source, with the last of them parsed.
type Signal struct {
	*bundle.Signal
	Err neterr.Error
}

func read(s *bundle.Signal) Signal { return Signal{s, neterr.ParseAfter(s.Last.Before, s.Last.Text)} }

// Seen returns the failed requests that keep accepts, of those whose state is at least the given one.
func Seen(b *bundle.Bundle, least bundle.State, keep func(Signal) bool) []Signal {
	var signals []Signal
	for _, s := range b.Signals(bundle.FailedRequests) {
		if s.State >= least && keep(read(s)) {
			signals = append(signals, read(s))
		}
	}
	return signals
}
