// Package kubeapi reads from an API server that may be sick. It can send nothing but GET.
package kubeapi

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"k8s.io/client-go/rest"

	"github.com/bundlelint/bundlelint/collect/internal/stall"
	"github.com/bundlelint/bundlelint/internal/version"
)

// A Lane is a class of requests with its own bound, so that hanging kubelets cannot starve the rest.
type Lane int

// The lanes.
const (
	Objects  Lane = iota // answered by the API server itself
	Streams              // logs from a kubelet that has answered before
	Journals             // slow by nature, so their latency says nothing about the server
	Probes               // the first request to a kubelet or a pod
)

// A Request is one GET.
type Request struct {
	Lane   Lane
	Path   string // not escaped
	Query  url.Values
	Accept string
	// Patience replaces the client's stall limit.
	Patience time.Duration
}

// A Client may be used concurrently.
type Client struct {
	http     *http.Client
	base     url.URL
	patience time.Duration
	backoff  time.Duration
	lanes    [4]*limiter

	mu     sync.Mutex
	down   error // why the last request that was given up on got no answer; nil after any answer
	downAt time.Time
	stale  error // why objects are taken from the server's cache
}

// Connect returns a client if the server answers and accepts the credentials.
func Connect(ctx context.Context, config *rest.Config, patience time.Duration) (*Client, error) {
	config = rest.CopyConfig(config)
	config.UserAgent = "bundlegather/" + version.String()
	if config.Timeout > 0 {
		patience, config.Timeout = config.Timeout, 0 // as a deadline it would cut long logs
	}
	base, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		return nil, err
	}
	transport, err := rest.TransportFor(config)
	if err != nil {
		return nil, err
	}
	c := &Client{base: *base, patience: patience, backoff: min(patience/60, 500*time.Millisecond)}
	// A redirect would take the credentials wherever a proxied backend points.
	c.http = &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	c.lanes = [...]*limiter{
		Objects: newLimiter(8, 2*time.Second), Streams: newLimiter(12, 5*time.Second), Journals: newLimiter(9, 0), Probes: newLimiter(32, 0),
	}
	if err := c.probe(ctx, config.ExecProvider != nil); err != nil {
		return nil, err
	}
	c.checkStorage(ctx)
	return c, nil
}

// probe asks for /api since, unlike /version, it needs credentials. A network error is not retried: SSH is waiting.
func (c *Client) probe(ctx context.Context, mayPrompt bool) error {
	req := Request{Lane: Probes, Path: "/api", Accept: "application/json", Patience: c.shortPatience()}
	if mayPrompt {
		req.Patience = 4 * c.patience
	}
	body, err := c.Get(ctx, req)
	if Code(err) >= 500 {
		body, err = c.Get(ctx, req)
	}
	if _, stalled := errors.AsType[*stall.Error](err); stalled {
		return fmt.Errorf("dial %s: %w", c.base.Host, err)
	}
	if err != nil {
		return err
	}
	defer body.Close()
	data, err := io.ReadAll(io.LimitReader(body, 1<<20))
	if err != nil {
		return err
	}
	var answer struct{ Versions []string }
	if json.Unmarshal(data, &answer) != nil || len(answer.Versions) == 0 {
		return fmt.Errorf("not a Kubernetes API server: it answered with %s", Excerpt(data))
	}
	return nil
}

// A Body is a successful answer. It holds a place in its lane until it is closed.
type Body struct {
	io.Reader
	ContentType string
	// Sent is when the request left, after any wait for its turn.
	Sent  time.Time
	close func()
}

// Close ends the request.
func (b *Body) Close() error {
	b.close()
	return nil
}

// Get sends a request, and again where that may help.
func (c *Client) Get(ctx context.Context, req Request) (*Body, error) {
	for attempt := 0; ; attempt++ {
		if req.Lane == Objects && c.Stale() != nil {
			req = c.fromCache(req)
		}
		body, err := c.send(ctx, req)
		if err == nil || ctx.Err() != nil || c.recentlyDown() != nil {
			return body, err
		}
		wait, again := c.retryIn(req.Lane, attempt, err)
		if !again && (req.Lane != Objects || !c.diagnose(ctx, req, err)) {
			return nil, err
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

func (c *Client) retryIn(lane Lane, attempt int, err error) (time.Duration, bool) {
	wait := c.backoff << attempt
	if status, ok := errors.AsType[*StatusError](err); ok {
		wait = min(max(wait, status.retryAfter), time.Minute)
		if status.Code == http.StatusTooManyRequests {
			// Without etcd, it is the answer for a cache that will not fill.
			return wait, attempt < 7 && (attempt == 0 || c.Stale() == nil)
		}
		return wait, lane == Objects && status.Code >= 500 && attempt < 2 && c.Stale() == nil
	}
	_, stalled := errors.AsType[*stall.Error](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return wait, lane == Objects && !stalled && !untrusted && attempt < 3
}

func (c *Client) send(ctx context.Context, req Request) (*Body, error) {
	lane := c.lanes[req.Lane]
	if err := lane.acquire(ctx); err != nil {
		return nil, err
	}
	if err := c.recentlyDown(); err != nil {
		lane.release()
		return nil, err
	}
	if req.Patience == 0 {
		req.Patience = c.patience
	}
	ctx, dog := stall.Watch(ctx, req.Patience)
	sent := time.Now()
	resp, err := c.do(ctx, req)
	if err != nil {
		err = dog.Explain(err)
		lane.observe(time.Since(sent), false)
		dog.Stop()
		lane.release()
		return nil, err
	}
	c.setDown(nil)
	lane.observe(time.Since(sent), resp.StatusCode == http.StatusTooManyRequests)
	body := &Body{Reader: dog.Reader(resp.Body), ContentType: resp.Header.Get("Content-Type"), Sent: sent, close: sync.OnceFunc(func() {
		_ = resp.Body.Close()
		dog.Stop()
		lane.release()
	})}
	if resp.StatusCode != http.StatusOK {
		defer body.Close()
		return nil, readStatus(resp, body)
	}
	return body, nil
}

func (c *Client) do(ctx context.Context, req Request) (*http.Response, error) {
	u := c.base
	u.Path, u.RawPath, u.RawQuery = strings.TrimSuffix(u.Path, "/")+req.Path, "", req.Query.Encode()
	r, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return nil, err
	}
	if req.Accept != "" {
		r.Header.Set("Accept", req.Accept)
	}
	resp, err := c.exchange(r)
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		// Without the URL, one fault reads the same for every piece.
		return nil, wrapped.Err
	}
	return resp, err
}

// exchange ends with the request's context even while client-go waits for a
// kubeconfig's credential plug-in, which it runs without one.
func (c *Client) exchange(r *http.Request) (*http.Response, error) {
	type answer struct {
		resp *http.Response
		err  error
	}
	answered := make(chan answer)
	go func() {
		resp, err := c.http.Do(r)
		select {
		case answered <- answer{resp, err}:
		case <-r.Context().Done():
			if err == nil {
				_ = resp.Body.Close()
			}
		}
	}()
	select {
	case a := <-answered:
		return a.resp, a.err
	case <-r.Context().Done():
		return nil, context.Cause(r.Context())
	}
}

// Bytes returns a whole answer of up to 64 MiB.
func (c *Client) Bytes(ctx context.Context, req Request) ([]byte, error) {
	body, err := c.Get(ctx, req)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	return io.ReadAll(io.LimitReader(body, 64<<20))
}
