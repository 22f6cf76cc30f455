// Package kubeapi reads from an API server that may be sick. It can send nothing but GET.
package kubeapi

import (
	"context"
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

// A Request is one GET.
type Request struct {
	Lane   Lane
	Path   string // not escaped
	Query  url.Values
	Accept string
	// Patience replaces the client's stall limit.
	Patience time.Duration
	// Node names the kubelet that answers, if one does.
	Node string

	bytes string // the range that is wanted
}

// A Client may be used concurrently.
type Client struct {
	http     *http.Client
	bulk     *http.Client // for Streams
	base     url.URL
	patience time.Duration
	backoff  time.Duration
	lanes    [laneCount]*limiter

	mu     sync.Mutex
	down   error // why the last request that was given up on got no answer; nil after any answer
	downAt time.Time
	served time.Time // when a request last succeeded
	stale  error     // why objects are taken from the server's cache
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
	c := &Client{base: *base, patience: patience, backoff: min(patience/60, 500*time.Millisecond), lanes: newLanes(patience)}
	if c.http, err = httpClient(config); err != nil {
		return nil, err
	}
	// With a connection each, long logs cost the server less, and hold up no short answer.
	config.NextProtos = []string{"http/1.1"}
	if c.bulk, err = httpClient(config); err != nil {
		return nil, err
	}
	if err := c.probe(ctx, config.ExecProvider != nil); err != nil {
		return nil, err
	}
	c.checkStorage(ctx)
	return c, nil
}

func httpClient(config *rest.Config) (*http.Client, error) {
	transport, err := rest.TransportFor(config)
	// A redirect would take the credentials wherever a proxied backend points.
	return &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}, err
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
	Sent time.Time

	length  int64 // -1 if unknown
	partial bool  // only the range that was asked for
	close   func()
}

// Close ends the request.
func (b *Body) Close() error {
	b.close()
	return nil
}

// Get sends a request, and again where that may help.
func (c *Client) Get(ctx context.Context, req Request) (*Body, error) {
	var before tries
	for {
		if req.Lane == Objects && c.Stale() != nil {
			req = c.fromCache(req)
		}
		body, err := c.send(ctx, req, before)
		if err == nil || ctx.Err() != nil || c.recentlyDown() != nil {
			return body, err
		}
		wait, again := c.retryIn(req.Lane, before, err)
		if !again && (req.Lane != Objects || !c.diagnose(ctx, req, err)) {
			return nil, err
		}
		if err := before.sleep(ctx, wait); err != nil {
			return nil, err
		}
	}
}

func (c *Client) send(ctx context.Context, req Request, before tries) (*Body, error) {
	turn, err := c.lanes[req.Lane].acquire(ctx, before)
	if err != nil {
		return nil, err
	}
	if err := c.recentlyDown(); err != nil {
		turn.release()
		return nil, err
	}
	if req.Patience == 0 {
		req.Patience = c.patience
	}
	ctx, dog := stall.Watch(ctx, req.Patience)
	resp, err := c.do(ctx, req)
	if err != nil {
		err = dog.Explain(err)
		turn.answered(req.Node)
		dog.Stop()
		turn.release()
		return nil, err
	}
	c.setDown(nil)
	body := &Body{
		Reader: dog.Reader(resp.Body), ContentType: resp.Header.Get("Content-Type"), Sent: turn.sent,
		length: resp.ContentLength, partial: req.bytes != "" && resp.StatusCode == http.StatusPartialContent,
		close: sync.OnceFunc(func() {
			_ = resp.Body.Close()
			dog.Stop()
			turn.release()
		}),
	}
	if resp.StatusCode != http.StatusTooManyRequests { // which comes sooner than any true answer
		turn.answered(req.Node)
	}
	if resp.StatusCode != http.StatusOK && !body.partial {
		defer body.Close()
		status := readStatus(resp, body)
		c.holdBack(status, turn.sent, before)
		return nil, status
	}
	c.setServed()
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
	if req.bytes != "" {
		r.Header.Set("Range", "bytes="+req.bytes)
	}
	client := c.http
	if req.Lane == Streams {
		client = c.bulk
	}
	resp, err := exchange(client, r)
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		// Without the URL, one fault reads the same for every piece.
		err = wrapped.Err
	}
	if errors.Is(err, io.EOF) {
		// Passed on by a reader, it would be taken for the end of a log.
		return nil, fmt.Errorf("the connection was closed before the answer: %w", io.ErrUnexpectedEOF)
	}
	return resp, err
}

// exchange ends with the request's context even while client-go waits for a
// kubeconfig's credential plug-in, which it runs without one.
func exchange(client *http.Client, r *http.Request) (*http.Response, error) {
	type answer struct {
		resp *http.Response
		err  error
	}
	answered := make(chan answer)
	go func() {
		resp, err := client.Do(r)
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
