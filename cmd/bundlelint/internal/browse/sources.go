package browse

import (
	"bytes"
	"context"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/excerpt"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/logline"
	"github.com/bundlelint/bundlelint/internal/textfile"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// sources knows who wrote each file and when, as the linter does: a path does not say on which host a pod ran, nor a journal in which year.
type sources struct {
	*bundle.Bundle
	*sieve
	logs map[string][]*bundle.Log
}

func (in Input) sources(ctx context.Context, filter Filter) (*sources, error) {
	b, err := bundle.Open(ctx, in.Path, bundle.Options{Limits: in.Limits})
	if err != nil {
		return nil, err
	}
	s := &sources{Bundle: b, logs: map[string][]*bundle.Log{}}
	filter.Hosts = slices.Clone(filter.Hosts)
	for i, name := range filter.Hosts {
		filter.Hosts[i] = s.hostNamed(name)
	}
	for _, log := range b.Logs {
		s.logs[log.Path] = append(s.logs[log.Path], log)
	}
	s.sieve, err = filter.at(b.Now.Time)
	return s, err
}

func (s *sources) hostNamed(name string) string {
	if host := s.Host(name); host != nil {
		return host.Name
	}
	return name
}

// source is one file. A journal has an origin for each host and unit in it.
type source struct {
	*sources
	origins []origin
}

// of returns nil for a file of which the filter admits nothing.
func (s *sources) of(path string) *source {
	file := &source{sources: s}
	for _, log := range s.logs[path] {
		o := origin{namespace: log.Namespace, pod: log.Pod, unit: log.Unit}
		if log.Host != nil {
			o.host = log.Host.Name
		}
		file.origins = append(file.origins, o)
	}
	if len(file.origins) == 0 {
		m := layout.Classify(path)
		if pod := s.Pod(m.Namespace, m.Pod); pod != nil {
			m.Host = pod.Spec.NodeName
		}
		file.origins = []origin{{s.hostNamed(m.Host), m.Namespace, m.Pod, m.Unit}}
	}
	admitted := false
	for _, o := range file.origins {
		admitted = s.admits(o) || admitted
	}
	if !admitted {
		return nil
	}
	return file
}

// admitsLine takes the line of text that begins at start.
func (f *source) admitsLine(text []byte, start int) bool {
	if len(f.origins) == 1 && !f.timed() {
		return true
	}
	line, o := prefixAt(text, start), f.origins[0]
	if slices.ContainsFunc(f.origins, func(other origin) bool { return other.unit != o.unit }) {
		o.unit = line.Unit()
	}
	if slices.ContainsFunc(f.origins, func(other origin) bool { return other.host != o.host }) {
		o.host = f.hostNamed(string(line.Host))
	}
	return f.admits(o) && f.covers(timeOf(line.Stamp, f.Now.Time))
}

// prefixAt gives a line without a time, as those of a stack trace are, the prefix of the last one that has.
func prefixAt(text []byte, start int) logline.Line {
	const farthest = 200
	for range farthest {
		raw := textfile.StripEscapes(bytes.TrimSuffix(text[start:excerpt.LineEnd(text, start)], []byte("\n")))
		line, isJournal := logline.Journal(raw)
		if !isJournal {
			line = logline.Plain(raw)
		}
		if line.Stamp.Clock != logline.Undated || start == 0 {
			return line
		}
		start = excerpt.LineStart(text, start-1)
	}
	return logline.Line{}
}

// timeOf leaves a time without a year undated where the bundle has no end.
func timeOf(stamp logline.Stamp, end time.Time) time.Time {
	if stamp.Clock == logline.Yearless && bundle.IsDated(end) {
		return stamp.Near(end.Add(24 * time.Hour))
	}
	return stamp.Time
}
