package kubelet

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
	"github.com/bundlelint/bundlelint/collect/internal/podlog"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
)

// The kubelet ends journalctl after 30 s and reports success, so an answer that took this long is cut.
const silentCut = 29 * time.Second

type journalEndpoint struct {
	upstream atomic.Bool   // OpenShift's endpoint is not there
	missing  atomic.Bool   // nor is upstream's
	cutAfter time.Duration // replaces silentCut
}

var (
	errNoEndpoint = errors.New("the kubelet does not serve the journal")
	errTwoBoots   = errors.New("a kubelet of this age serves only the last two boots, and SSH all")
)

// Journal fetches one unit's journal from since on.
func (n *Node) Journal(ctx context.Context, piece *sink.Piece, unit string, since time.Time) {
	none := errors.New("the journal has no entries for the unit")
	if n.TwoBoots {
		piece.Miss(n.Source, sink.Skip(errTwoBoots))
		none = fmt.Errorf("%w; %w", none, errTwoBoots)
	}
	n.noteFailure(piece.Fetch(n.Source, func(w io.Writer) error {
		if err := n.ProxyError(ctx); err != nil {
			return err
		}
		if n.journal.missing.Load() {
			return sink.Skip(errNoEndpoint)
		}
		out, beginning := &resumer{w: w}, time.Unix(1, 0)
		for {
			before := out.lines
			cut, err := n.journalPart(ctx, out, unit, out.resume(since))
			switch {
			case cut && out.lines > before && ctx.Err() == nil:
			case err != nil && out.lines > 0:
				return errors.New(err.Error()) // what has come is not absent
			case err == nil && out.lines == 0 && n.Since.IsZero() && since.After(beginning):
				// The default period is by our clock, and the node's may be far behind.
				since = beginning
			case err == nil && out.lines == 0:
				return sink.Absent(none)
			default:
				return err
			}
		}
	}))
}

// journalPart reports whether the answer ended before the journal did.
func (n *Node) journalPart(ctx context.Context, out *resumer, unit string, since time.Time) (bool, error) {
	upstream := n.journal.upstream.Load()
	body, in, err := n.openJournal(ctx, upstream, unit, since)
	if errors.Is(err, errNoEndpoint) && !upstream {
		n.journal.upstream.Store(true)
		body, in, err = n.openJournal(ctx, true, unit, since)
	}
	if errors.Is(err, errNoEndpoint) {
		n.journal.missing.Store(true)
		return false, sink.Skip(err)
	}
	if err != nil {
		return false, err
	}
	defer body.Close()
	rest, err := out.copy(in)
	if err != nil {
		return true, err
	}
	if time.Since(body.Sent) >= cmp.Or(n.journal.cutAfter, silentCut) {
		return true, errors.New("the kubelet stops reading the journal after 30 s, so the newest entries are missing")
	}
	return false, out.line(rest)
}

func (n *Node) openJournal(ctx context.Context, upstream bool, unit string, since time.Time) (*kubeapi.Body, *bufio.Reader, error) {
	req := kubeapi.Request{
		Lane: kubeapi.Journals, Node: n.Name, Path: n.proxyPath("journal"), Patience: 3 * n.Patience,
		Query: url.Values{"unit": {unit}, "since": {since.UTC().Format(time.DateTime)}},
	}
	if upstream {
		req.Path, req.Query = n.proxyPath(""), url.Values{"query": {unit}, "sinceTime": {since.UTC().Format(time.RFC3339)}}
	}
	body, err := n.API.Get(ctx, req)
	if code := kubeapi.Code(err); code >= 300 && code < 500 && code != http.StatusTooManyRequests && code != http.StatusUnauthorized {
		return nil, nil, errNoEndpoint
	}
	if err != nil {
		return nil, nil, err
	}
	in, err := podlog.Gunzip(body)
	if err == nil {
		err = journalError(in)
	}
	if err != nil {
		_ = body.Close()
		return nil, nil, err
	}
	return body, in, nil
}

// journalError finds the errors that come with status 200.
func journalError(in *bufio.Reader) error {
	head, err := in.Peek(64)
	// Up to OpenShift 4.13, the answer starts with what journalctl says of the previous boot.
	for bytes.HasPrefix(head, []byte("Data from the specified boot")) || bytes.HasPrefix(head, []byte("Specifying boot ID")) {
		_, _ = in.ReadSlice('\n') // Peek gives the error again
		head, err = in.Peek(64)
	}
	head = bytes.TrimSpace(head)
	switch {
	case kubeapi.IsHTML(head):
		return errNoEndpoint
	case bytes.HasPrefix(head, []byte("log not found for")), bytes.HasPrefix(head, []byte("options present and query resolved")):
		return sink.Absent(errors.New("the journal has no entries for the unit"))
	case len(head) > 0 && !isEntry(head) && !bytes.HasPrefix(head, []byte("-- ")) && !bytes.HasPrefix(head, []byte("Journal file")):
		head, _ = in.Peek(in.Buffered())
		return fmt.Errorf("the kubelet answered with %s", kubeapi.Excerpt(head))
	case errors.Is(err, io.EOF):
		return nil
	}
	return err
}

const secondLayout = "Jan 02 15:04:05"

func isEntry(line []byte) bool {
	return len(line) > len(secondLayout) && line[0] != ' ' && line[3] == ' ' && line[6] == ' ' && line[9] == ':' && line[12] == ':'
}

// A resumer joins the parts of a journal. Each part starts at the second in which the last one was cut.
type resumer struct {
	w        io.Writer
	lines    int
	second   string // of the last entry
	inSecond int    // lines written from that second's first entry on
	skip     int    // lines that this part repeats
	atStart  bool
}

func (r *resumer) resume(since time.Time) time.Time {
	r.atStart, r.skip = true, r.inSecond
	t, err := time.Parse(secondLayout, r.second)
	if err != nil {
		return since
	}
	// Entries carry no year.
	now := time.Now().UTC()
	year := now.Year() + 1
	for t.AddDate(year, 0, 0).After(now.AddDate(0, 0, 2)) {
		year--
	}
	return t.AddDate(year, 0, 0)
}

// copy passes on whole lines and returns the unfinished one.
func (r *resumer) copy(in *bufio.Reader) ([]byte, error) {
	for {
		line, err := in.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return line, nil
		}
		if err == nil {
			err = r.line(line)
		}
		if err != nil {
			return nil, err
		}
	}
}

func (r *resumer) line(line []byte) error {
	entry := isEntry(line)
	if len(line) == 0 || r.atStart && !entry {
		return nil // "-- No entries --" and other headers
	}
	r.atStart = false
	if entry && string(line[:len(secondLayout)]) != r.second {
		r.second, r.inSecond, r.skip = string(line[:len(secondLayout)]), 0, 0
	}
	if r.skip > 0 {
		r.skip--
		return nil
	}
	r.lines++
	r.inSecond++
	_, err := r.w.Write(line)
	return err
}
