// Package kubelet fetches a node's logs through the API server.
package kubelet

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
	"github.com/bundlelint/bundlelint/collect/internal/podlog"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// A Node holds what is known of the routes to one kubelet, so that each is found to be down only once.
// Its methods may be called concurrently.
type Node struct {
	API    *kubeapi.Client
	Source layout.Source
	Name   string
	Since  time.Time
	// Patience is how long the kubelet may take over its first answer.
	Patience time.Duration
	// TwoBoots marks a kubelet that serves the journal of this boot and the one before, and no more.
	TwoBoots bool

	probe, greeting sync.Once
	mu              sync.Mutex
	proxy           error // why the node proxy cannot be used
	logAPI          error // why the pod log API cannot be used
	journal         journalEndpoint
}

func (n *Node) proxyPath(rest string) string {
	return "/api/v1/nodes/" + n.Name + "/proxy/logs/" + rest
}

// ProxyError returns why files and journals cannot be had from the kubelet, or nil.
func (n *Node) ProxyError(ctx context.Context) error {
	n.probe.Do(func() {
		_, err := n.API.Bytes(ctx, kubeapi.Request{Lane: kubeapi.Greetings, Node: n.Name, Path: n.proxyPath("pods/"), Patience: n.Patience})
		switch code := kubeapi.Code(err); {
		case err == nil, code == http.StatusNotFound && !strings.Contains(err.Error(), "nodes "):
		case lacksRights(err), code == http.StatusMethodNotAllowed:
			n.close(&n.proxy, sink.Skip(err))
		default:
			n.close(&n.proxy, err)
			n.noteFailure(err)
		}
	})
	return n.closed(&n.proxy)
}

// Greet finds out whether the kubelet answers, before its containers' logs are all asked for at once.
// Where the node proxy does not tell, as for a user who may not use it, one byte of one log does.
func (n *Node) Greet(ctx context.Context, all []*podlog.Logs) {
	if n.ProxyError(ctx) == nil || n.Unreachable() != nil || len(all) < 2 {
		return
	}
	n.greeting.Do(func() {
		// For a container that does not run, the API server may answer by itself.
		running := max(slices.IndexFunc(all, func(l *podlog.Logs) bool { return l.Running }), 0)
		req := n.logRequest(all[running].Container)
		req.Lane, req.Patience = kubeapi.Greetings, n.Patience
		req.Query.Set("limitBytes", "1")
		_, err := n.API.Bytes(ctx, req)
		n.noteFailure(err)
	})
}

// Unreachable returns the error with which the kubelet could not be reached, if that has happened.
func (n *Node) Unreachable() error { return n.closed(&n.logAPI) }

func (n *Node) closed(route *error) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	return *route
}

func (n *Node) close(route *error, err error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if *route == nil {
		*route = err
	}
}

var unreachable = regexp.MustCompile(`dial tcp|No agent available|remote error: tls|TLS handshake|i/o timeout|timed out: no data`)

// noteFailure closes both routes if err is about the node and not about one log.
func (n *Node) noteFailure(err error) {
	// Without a status, the connection that was lost is our own to the API server.
	if err != nil && (unreachable.MatchString(err.Error()) || kubeapi.Code(err) != 0 && strings.Contains(err.Error(), "client connection lost")) {
		n.close(&n.proxy, err)
		n.close(&n.logAPI, err)
	}
}

// Logs fetches what it can of one container's logs: as files, which is several times faster, else by the pod log API.
func (n *Node) Logs(ctx context.Context, logs *podlog.Logs) {
	err := n.files(ctx, logs)
	if errors.Is(err, kubeapi.ErrReplaced) {
		err = n.files(ctx, logs) // which finds the old file under its new name
	}
	if err != nil {
		logs.Miss(n.Source, err)
		if !errors.Is(err, errNoDirectory) {
			logs.Unlisted = err
		}
	}
	for _, piece := range []*sink.Piece{logs.Current, logs.Previous} {
		if piece == nil || piece.Done() {
			continue
		}
		if err := n.closed(&n.logAPI); err != nil {
			piece.Miss(n.Source, err)
			continue
		}
		n.noteFailure(piece.Fetch(n.Source, func(w io.Writer) error {
			return n.podLog(ctx, w, logs.Container, piece == logs.Previous)
		}))
	}
}

// File fetches a file below /var/log.
func (n *Node) File(ctx context.Context, piece *sink.Piece, name string) {
	n.noteFailure(piece.Fetch(n.Source, func(w io.Writer) error {
		if err := n.ProxyError(ctx); err != nil {
			return err
		}
		body, err := n.API.Get(ctx, kubeapi.Request{Lane: kubeapi.Streams, Node: n.Name, Path: n.proxyPath(name)})
		if kubeapi.Code(err) == http.StatusNotFound {
			return sink.Absent(errors.New("the node has no /var/log/" + name))
		}
		if err != nil {
			return err
		}
		defer body.Close()
		_, err = io.Copy(w, body)
		return err
	}))
}

var errNoDirectory = errors.New("the node has no log directory for the container")

var href = regexp.MustCompile(`href="([^"]+)"`)

func (n *Node) files(ctx context.Context, logs *podlog.Logs) error {
	if err := n.ProxyError(ctx); err != nil {
		return err
	}
	listing, err := n.API.Bytes(ctx, kubeapi.Request{Lane: kubeapi.Short, Node: n.Name, Path: n.proxyPath("pods/" + logs.Dir() + "/")})
	if kubeapi.Code(err) == http.StatusNotFound {
		return sink.Skip(errNoDirectory)
	}
	if err != nil {
		n.noteFailure(err)
		return err
	}
	var names []string
	for _, m := range href.FindAllSubmatch(listing, -1) {
		names = append(names, html.UnescapeString(string(m[1])))
	}
	var replaced error
	for _, t := range logs.Transfers(n.Source, names) {
		err := t.Piece.Fetch(n.Source, func(w io.Writer) error {
			if err := n.closed(&n.proxy); err != nil {
				return err
			}
			body, err := n.API.File(ctx, kubeapi.Request{Node: n.Name, Path: n.proxyPath("pods/" + t.File)})
			if kubeapi.Code(err) == http.StatusNotFound && t.Piece != logs.Current {
				return sink.Absent(errors.New("the node removed the file during the collection"))
			}
			if err != nil {
				return err
			}
			defer body.Close()
			return t.Convert(w, body, n.Since)
		})
		if n.noteFailure(err); errors.Is(err, kubeapi.ErrReplaced) {
			replaced = err
		}
	}
	return replaced
}

var (
	startsWithTime = regexp.MustCompile(`^\d{4}-\d\d-\d\dT`)
	kubeletError   = regexp.MustCompile(`^(unable to retrieve container logs|failed to (try|open|create|read|get)|rpc error: )`)
	logIsGone      = regexp.MustCompile(`^unable to retrieve container logs|no such file or directory`)
)

// isError finds the errors that the kubelet sends with status 200. A log starts with a time,
// unless a start time cuts it in the middle of a long line.
func isError(head []byte, cut bool) bool {
	if cut {
		return kubeapi.IsHTML(head) || kubeletError.Match(head)
	}
	return len(head) > 0 && !startsWithTime.Match(head)
}

func (n *Node) logRequest(c podlog.Container) kubeapi.Request {
	return kubeapi.Request{
		Node: n.Name, Path: "/api/v1/namespaces/" + c.Namespace + "/pods/" + c.Pod + "/log",
		Query: url.Values{"container": {c.Name}, "timestamps": {"true"}},
	}
}

func (n *Node) podLog(ctx context.Context, w io.Writer, c podlog.Container, previous bool) error {
	req := n.logRequest(c)
	req.Query.Set("previous", fmt.Sprint(previous))
	if !n.Since.IsZero() {
		req.Query.Set("sinceTime", n.Since.UTC().Format(time.RFC3339))
	}
	body, err := n.API.PodLog(ctx, req)
	if kubeapi.Code(err) >= 500 && strings.Contains(err.Error(), "x509:") {
		// As oc does for an expired serving certificate. Only the hop from API server to kubelet is affected.
		req.Query.Set("insecureSkipTLSVerifyBackend", "true")
		body, err = n.API.PodLog(ctx, req)
	}
	if kubeapi.Code(err) == http.StatusBadRequest && (previous || !c.Running) {
		return sink.Skip(err)
	}
	// Never "absent": the kubelet says the same when its runtime is down, and SSH may still find the file.
	if kubeapi.Code(err) == http.StatusNotFound || lacksRights(err) {
		return sink.Skip(err)
	}
	if err != nil {
		return err
	}
	defer body.Close()
	in := bufio.NewReader(body)
	head, err := in.Peek(500)
	if isError(head, !n.Since.IsZero()) {
		err := fmt.Errorf("the kubelet answered with %s", kubeapi.Excerpt(head))
		if logIsGone.Match(head) && (previous || !c.Running) {
			return sink.Skip(err)
		}
		return err
	}
	if err != nil && !errors.Is(err, io.EOF) {
		_, _ = w.Write(head)
		return err
	}
	_, err = io.Copy(w, in)
	return err
}

// lacksRights tells a refusal of the user from the kubelet's refusal of the API server, which is a fault.
func lacksRights(err error) bool {
	return kubeapi.Code(err) == http.StatusForbidden && !strings.Contains(err.Error(), "(user=")
}
