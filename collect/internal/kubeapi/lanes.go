package kubeapi

import (
	"context"
	"crypto/tls"
	"errors"
	"net/http"
	"strings"
	"time"

	"k8s.io/client-go/rest"

	"github.com/bundlelint/bundlelint/collect/internal/stall"
)

// A Lane is a class of requests with its own bound, so that hanging kubelets cannot starve the rest.
type Lane int

// The lanes. docs/collecting.md has their bounds.
const (
	Objects   Lane = iota // answered by the API server itself
	Greetings             // the first request to a kubelet
	Short                 // answers of up to headSize from a kubelet that has answered before
	Streams               // the longer ones, of each of which the API server may buffer megabytes
	Journals              // slow by nature, so their latency says nothing about the server
	Probes                // the server's health, and requests to pods
	laneCount
)

func newLanes(patience time.Duration) [laneCount]*limiter {
	overdue := min(patience/30, time.Second)
	return [...]*limiter{
		Objects:   newLimiter(bounds{usual: 8, most: 32, slow: 2 * time.Second}),
		Greetings: newLimiter(bounds{usual: 64, most: 512, overdue: overdue}),
		Short:     newLimiter(bounds{usual: 16, most: 256, slow: 5 * time.Second, overdue: overdue}),
		Streams:   newLimiter(bounds{usual: 12, most: 24, slow: 5 * time.Second}),
		Journals:  newLimiter(bounds{usual: 9, most: 32}),
		Probes:    newLimiter(bounds{usual: 8, most: 32, overdue: overdue}),
	}
}

// isOverload tells the refusal of a busy server from that for one resource whose cache does not fill.
func (c *Client) isOverload(status *StatusError) bool {
	return status.Code == http.StatusTooManyRequests && !strings.Contains(status.Message, "(re)initializing") && c.Stale() == nil
}

// longestWait is the most that one request waits for a server that refuses it.
func (c *Client) longestWait() time.Duration { return max(10*c.patience, time.Minute) }

// tries is what has become of one request so far.
type tries struct {
	failed int
	first  time.Time // of the failures
}

// waited includes the pauses that other requests caused.
func (t *tries) waited() time.Duration {
	if t.failed == 0 {
		return 0
	}
	return time.Since(t.first)
}

func (t *tries) sleep(ctx context.Context, wait time.Duration) error {
	if t.failed == 0 {
		t.first = time.Now()
	}
	t.failed++
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// holdBack pauses every lane if the server says that it has too much to do.
// A request that is refused again and again while others are served says so only of itself.
func (c *Client) holdBack(status *StatusError, sent time.Time, before tries) {
	isAlone := before.failed >= 2 && c.sinceServed() < time.Since(before.first)
	if c.isOverload(status) && status.retryAfter <= c.longestWait() && !isAlone {
		for _, lane := range c.lanes {
			lane.pause(sent, max(status.retryAfter, c.backoff))
		}
	}
}

func (c *Client) retryIn(lane Lane, before tries, err error) (time.Duration, bool) {
	attempt := before.failed
	wait := c.backoff << min(attempt, 6)
	status, answered := errors.AsType[*StatusError](err)
	if !answered {
		_, stalled := errors.AsType[*stall.Error](err)
		_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
		return wait, lane == Objects && !stalled && !untrusted && attempt < 3
	}
	const usualTries = 8
	switch wait = max(wait, status.retryAfter); {
	case before.waited()+wait > c.longestWait():
		return 0, false
	case c.isOverload(status):
		// While it serves others, this request's turn will come too.
		return wait, attempt < usualTries-1 || c.sinceServed() < 4*c.patience
	case status.Code == http.StatusTooManyRequests:
		// Without etcd, it is the answer for a cache that will not fill.
		return wait, attempt < usualTries-1 && (attempt == 0 || c.Stale() == nil)
	}
	return wait, lane == Objects && status.Code >= 500 && attempt < 2 && c.Stale() == nil
}

// Paced returns a config for what c cannot send, such as an exec, that shares in its pauses.
func (c *Client) Paced(config *rest.Config) *rest.Config {
	config = rest.CopyConfig(config)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return paced{c, next} })
	return config
}

type paced struct {
	client *Client
	next   http.RoundTripper
}

func (p paced) RoundTrip(r *http.Request) (*http.Response, error) {
	var before tries
	for {
		turn, err := p.client.lanes[Probes].acquire(r.Context(), before)
		if err != nil {
			return nil, err
		}
		turn.release() // an exec may wait long for a node
		resp, err := p.next.RoundTrip(r)
		if err != nil || resp.StatusCode != http.StatusTooManyRequests {
			return resp, err
		}
		status := readStatus(resp, http.NoBody)
		p.client.holdBack(status, turn.sent, before)
		wait, again := p.client.retryIn(Probes, before, status)
		if !again || r.ContentLength != 0 { // client-go repeats those with a body
			return resp, nil
		}
		_ = resp.Body.Close()
		if err := before.sleep(r.Context(), wait); err != nil {
			return nil, err
		}
	}
}
