package kubeapi

import (
	"context"
	"slices"
	"sync"
	"time"
)

// bounds are what a limiter keeps to.
type bounds struct {
	// usual is as many requests as the server should work on. Up to most are in flight where the others only travel or hang.
	usual, most int
	// slow is a latency that shows a struggling server, and overdue one that shows a dead node. Either may be 0, for none.
	slow, overdue time.Duration
}

// fewest is two, so that one hanging request never stops all others.
const fewest = 2

// A limiter bounds the requests in flight. It halves the bound when the server slows down or pushes back,
// and goes above the usual one only for as long as that does not make answers much slower.
type limiter struct {
	bounds

	mu      sync.Mutex
	bound   float64
	running int
	late    int // of those that run, the overdue
	waiting []chan struct{}
	fastest map[string]time.Duration // by node
	// Requests that were sent before halved say nothing about the present bound.
	halved, pausedUntil time.Time
}

func newLimiter(b bounds) *limiter {
	return &limiter{bounds: b, bound: float64(b.usual), fastest: map[string]time.Duration{}}
}

// A turn is one request's place in a lane.
type turn struct {
	lane *limiter
	sent time.Time
	// Guarded by the lane's lock.
	timer  *time.Timer // nil once there is an answer
	isLate bool
}

// acquire lets a retry go first, so that its time is not spent behind a long queue.
func (l *limiter) acquire(ctx context.Context, before tries) (*turn, error) {
	admitted := make(chan struct{})
	l.mu.Lock()
	if before.failed > 0 {
		l.waiting = slices.Insert(l.waiting, 0, admitted)
	} else {
		l.waiting = append(l.waiting, admitted)
	}
	l.admit()
	l.mu.Unlock()
	select {
	case <-admitted:
		return l.begin(), nil
	case <-ctx.Done():
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if i := slices.Index(l.waiting, admitted); i >= 0 {
		l.waiting = slices.Delete(l.waiting, i, i+1)
	} else {
		l.running--
		l.admit()
	}
	return nil, context.Cause(ctx)
}

// begin lets another request pass one that is overdue, so that dead nodes time out side by side.
func (l *limiter) begin() *turn {
	t := &turn{lane: l, sent: time.Now()}
	if l.overdue == 0 {
		return t
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	t.timer = time.AfterFunc(l.overdue, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if t.timer != nil {
			t.isLate = true
			l.late++
			l.admit()
		}
	})
	return t
}

func (t *turn) stopWaiting() {
	if t.timer != nil {
		t.timer.Stop()
	}
	if t.isLate {
		t.lane.late--
	}
	t.timer, t.isLate = nil, false
}

func (t *turn) release() {
	l := t.lane
	l.mu.Lock()
	defer l.mu.Unlock()
	t.stopWaiting()
	l.running--
	l.admit()
}

// answered learns from the time that a node, or with "" the server itself, took to answer or to fail.
func (t *turn) answered(node string) {
	l, latency := t.lane, time.Since(t.sent)
	l.mu.Lock()
	defer l.mu.Unlock()
	t.stopWaiting()
	fastest, known := l.fastest[node]
	if !known || latency < fastest {
		l.fastest[node] = latency
	}
	usual, step := float64(l.usual), 1.0
	if !l.pausedUntil.IsZero() {
		step /= l.bound // a server that has pushed back gets one more for each round of answers
	}
	switch {
	case l.slow > 0 && latency > l.slow:
		l.halve(t.sent)
	case t.sent.Before(l.halved):
	case l.bound < usual:
		l.bound = min(l.bound+1/l.bound, usual)
	case !known:
	case latency >= 2*fastest: // it spent more time in queues than on its way
		l.bound = max(l.bound-0.5, usual)
	case len(l.waiting) > 0:
		l.bound = min(l.bound+step, float64(l.most))
	}
	l.admit()
}

// halve counts as one sign all the requests that were under way together.
func (l *limiter) halve(sent time.Time) {
	if !sent.Before(l.halved) {
		l.bound, l.halved = max(l.bound/2, fewest), time.Now()
	}
}

// pause admits nothing for a time, and fewer afterwards. sent is when the request left that the server refused.
func (l *limiter) pause(sent time.Time, wait time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.halve(sent)
	if until := time.Now().Add(wait); until.After(l.pausedUntil) {
		l.pausedUntil = until
		time.AfterFunc(wait, func() {
			l.mu.Lock()
			defer l.mu.Unlock()
			l.admit()
		})
	}
}

// hasRoom reports whether a request would have few others to wait for.
func (l *limiter) hasRoom() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.running+len(l.waiting) < l.most
}

func (l *limiter) admit() {
	for len(l.waiting) > 0 && l.running-l.late < int(l.bound) && l.running < l.most && !time.Now().Before(l.pausedUntil) {
		close(l.waiting[0])
		l.waiting = l.waiting[1:]
		l.running++
	}
}
