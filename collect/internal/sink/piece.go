package sink

import (
	"errors"
	"io"
	"strings"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/redact"
)

// outcome gives an error a status other than "failed".
type outcome struct {
	error
	status   layout.Status
	optional bool
}

func (o outcome) Unwrap() error { return o.error }

// Absent marks an error as meaning that the piece does not exist, so no other route is tried.
func Absent(err error) error { return outcome{error: err, status: layout.StatusAbsent} }

// Skip marks an error as meaning that a route is closed by choice or by rights, and not by a fault.
func Skip(err error) error { return outcome{error: err, status: layout.StatusSkipped} }

// SkipUnlessAbsent is Skip for an error that may already be marked as absent.
func SkipUnlessAbsent(err error) error {
	if statusOf(err) == layout.StatusAbsent {
		return err
	}
	return Skip(err)
}

// Optional marks an error as being about an extra, without which a bundle is whole. What is absent stays so.
func Optional(err error) error {
	if err == nil || statusOf(err) == layout.StatusAbsent {
		return err
	}
	return outcome{error: err, status: layout.StatusSkipped, optional: true}
}

func statusOf(err error) layout.Status {
	if o, ok := errors.AsType[outcome](err); ok {
		return o.status
	}
	return layout.StatusFailed
}

// A Piece is a text file that is sought by one route after another, from one goroutine at a time.
// What is written to it is redacted and capped, and compressed if its path ends in ".gz".
type Piece struct {
	sink    *Sink
	item    layout.Item // the verdict so far
	partial *spool      // the longest of the attempts that broke off
	done    bool
	// MergeInto names a file that gets a copy of this piece and of others like it.
	MergeInto string
	// Optional means that no route's failure to give it is a loss.
	Optional bool
}

// Piece starts the search for a file. The caller must Close it.
func (s *Sink) Piece(path, host string) *Piece {
	return &Piece{sink: s, item: layout.Item{Path: path, Host: host, Status: layout.StatusSkipped}}
}

// Text stores a file that has only one route.
func (s *Sink) Text(path, host string, source layout.Source, fetch func(io.Writer) error) {
	p := s.Piece(path, host)
	_ = p.Fetch(source, fetch) // the manifest has it
	p.Close()
}

// Done reports whether the piece is stored or known to be absent.
func (p *Piece) Done() bool { return p.done }

// Fetch tries one route, and returns its error.
func (p *Piece) Fetch(source layout.Source, fetch func(io.Writer) error) error {
	content := &spool{space: p.sink.space, isLog: true, limit: p.sink.opts.MaxLogSize}
	w := redact.NewWriter(content)
	err := fetch(w)
	if closeErr := w.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		p.item.Source, p.item.Status = source, layout.StatusOK
		p.keep(content)
		return nil
	}
	p.Miss(source, err)
	if !p.done && content.total > 0 && (p.partial == nil || content.total > p.partial.total) {
		p.partial, content = content, p.partial
		p.item.Source = source
	}
	if content != nil {
		content.discard()
	}
	return err
}

// Miss notes why a route did not give the piece.
func (p *Piece) Miss(source layout.Source, err error) {
	if p.done {
		return
	}
	p.item.Reason = joinReasons(p.item.Reason, err.Error())
	if o, _ := errors.AsType[outcome](err); o.optional {
		p.Optional = true
	}
	if p.partial != nil {
		return
	}
	switch status := statusOf(err); {
	case status == layout.StatusAbsent:
		p.item.Source, p.item.Status, p.item.Reason = source, status, err.Error()
		p.Close()
	case status == layout.StatusFailed, p.item.Source == "":
		p.item.Source, p.item.Status = source, status
	}
}

// Close ends the search. What came before a route broke off is kept.
func (p *Piece) Close() {
	switch {
	case p.done:
	case p.partial != nil:
		content := p.partial
		p.partial, p.item.Status = nil, layout.StatusTruncated
		p.keep(content)
	default:
		p.done = true
		if p.Optional && p.item.Status != layout.StatusAbsent {
			p.item.Status, p.item.Optional = layout.StatusSkipped, true
		}
		p.sink.mu.Lock()
		defer p.sink.mu.Unlock()
		p.sink.note(p.item, 0)
	}
}

func (p *Piece) keep(content *spool) {
	p.done = true
	if p.partial != nil {
		p.partial.discard()
	}
	if content.limit > 0 {
		if err := content.keepNewest(content.limit, logSizeLimit()); err != nil {
			content.discard()
			p.sink.Record(p.item.Path, p.item.Host, p.item.Source, err)
			return
		}
	}
	if p.MergeInto != "" {
		p.sink.merge(p.MergeInto, p.item.Source, content)
	}
	p.sink.store(p.item, content)
}

func joinReasons(old, added string) string {
	if old == "" {
		return added
	}
	if strings.Contains(old, added) {
		return old
	}
	return old + "; " + added
}
