package kubeapi

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"strings"
	"time"
)

// Down returns the error that the server was last seen with, if it has stopped answering.
func (c *Client) Down() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.down
}

// Stale returns why objects come from the server's cache and not from etcd, if they do.
func (c *Client) Stale() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.stale
}

func (c *Client) setDown(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.down, c.downAt = err, time.Now()
}

func (c *Client) setServed() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.served = time.Now()
}

func (c *Client) sinceServed() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Since(c.served)
}

// recentlyDown spares each of hundreds of requests its own wait for a dead server.
func (c *Client) recentlyDown() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.downAt) < c.patience/3 {
		return c.down
	}
	return nil
}

// shortPatience is for questions that a working server answers at once.
func (c *Client) shortPatience() time.Duration {
	return max(c.patience*4/15, min(c.patience, 2*time.Second))
}

// freshRead is a small question that the server has to put to etcd.
func (c *Client) freshRead() Request {
	return Request{Lane: Probes, Path: "/api/v1/namespaces/default", Patience: c.shortPatience()}
}

func (c *Client) answers(ctx context.Context, req Request) bool {
	_, err := c.Bytes(ctx, req)
	return !isServerFault(err)
}

func (c *Client) setStale(err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stale == nil {
		c.stale = fmt.Errorf("the server answers only from its cache, as it does without etcd, so objects may be out of date: %w", err)
	}
}

// checkStorage finds a server that has lost etcd before any list waits for it. The server's own check gives up after 2 s.
func (c *Client) checkStorage(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		if c.answers(ctx, c.freshRead()) {
			cancel()
		}
	}()
	select {
	case <-ctx.Done():
		return
	case <-time.After(min(c.backoff, 200*time.Millisecond)): // a healthy server is spared the question
	}
	ready := c.freshRead()
	ready.Path, ready.Query = "/readyz", url.Values{"verbose": {"true"}, "exclude": {"etcd-readiness"}}
	_, err := c.Bytes(ctx, ready)
	if status, ok := errors.AsType[*StatusError](err); ok && bytes.Contains(status.Body, []byte("[-]etcd ")) && c.answers(ctx, c.fromCache(c.freshRead())) {
		c.setStale(errors.New("its own check of etcd fails"))
	}
}

// diagnose tells apart three causes of a failed request, and reports whether to send it again: one broken
// resource, as of an aggregated API; a server that has lost etcd but still has its cache; and a dead server.
func (c *Client) diagnose(ctx context.Context, failed Request, err error) bool {
	if !isServerFault(err) {
		return false
	}
	switch {
	case c.Stale() == nil && c.answers(ctx, c.freshRead()):
		return false
	case c.answers(ctx, c.fromCache(c.freshRead())):
		c.setStale(err)
		return !failed.Query.Has("resourceVersion")
	case ctx.Err() == nil:
		c.setDown(err)
	}
	return false
}

func isServerFault(err error) bool { return err != nil && (Code(err) == 0 || Code(err) >= 500) }

// fromCache asks for whatever version the server has. The cache does not page.
func (c *Client) fromCache(req Request) Request {
	query := url.Values{}
	maps.Copy(query, req.Query)
	query.Del("continue")
	query.Del("limit")
	query.Set("resourceVersion", "0")
	req.Query, req.Patience = query, c.shortPatience()
	if strings.HasSuffix(req.Path, "/events") {
		req.Patience = min(req.Patience, time.Second) // they have no cache, so only an etcd that is back can answer
	}
	return req
}
