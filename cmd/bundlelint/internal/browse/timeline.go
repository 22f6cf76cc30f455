package browse

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
)

// Timeline chooses and prints a report's moments.
type Timeline struct {
	Filter Filter
	// Kinds, if any, are the only ones shown.
	Kinds   []string
	OnlyBad bool
	JSON    bool
	// Cite adds the place of each moment to the text.
	Cite  bool
	Out   io.Writer
	Paint Paint
}

// Print returns the number of moments that it showed.
func (t Timeline) Print(r *lint.Report) (int, error) {
	s, err := t.Filter.at(r.Bundle.CollectedAt)
	if err != nil {
		return 0, err
	}
	moments := []lint.Moment{}
	for _, m := range r.Timeline {
		if s.admits(originOf(m)) && s.covers(m.Time) && (m.Bad || !t.OnlyBad) && (len(t.Kinds) == 0 || slices.Contains(t.Kinds, string(m.Kind))) {
			moments = append(moments, m)
		}
	}
	if err := s.unmatched(); err != nil && len(moments) == 0 {
		return 0, err
	}
	if t.JSON {
		return len(moments), t.printJSON(r, moments)
	}
	for _, m := range moments {
		if _, err := fmt.Fprintln(t.Out, t.line(m)); err != nil {
			return 0, err
		}
	}
	return len(moments), nil
}

func originOf(m lint.Moment) origin {
	switch kind, namespace, name := m.Subject.Split(); kind {
	case "pod":
		return origin{host: m.Host, namespace: namespace, pod: name}
	case "unit":
		return origin{host: m.Host, unit: name}
	case "namespace":
		return origin{namespace: name}
	default:
		return origin{host: m.Host, namespace: namespace}
	}
}

func (t Timeline) line(m lint.Moment) string {
	mark := " "
	if m.Bad {
		mark = t.Paint.with(colorMatch, "!")
	}
	when := m.Time.Format(time.RFC3339)
	if m.Time.IsZero() {
		when = fmt.Sprintf("%10s ago", phrase.Duration(time.Duration(m.Age)*time.Second))
	}
	line := fmt.Sprintf("%s %s %-9s %s  %s", t.Paint.with(colorNumber, when), mark, m.Kind, t.Paint.with(colorPath, string(m.Subject)), m.Text)
	if t.Cite && m.Path != "" {
		line += "  " + t.Paint.with(colorFaint, place{m.Path, m.Line, m.Line}.in(m.Path))
	}
	return line
}

func (t Timeline) printJSON(r *lint.Report, moments []lint.Moment) error {
	encoder := json.NewEncoder(t.Out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(struct {
		SchemaVersion int             `json:"schemaVersion"`
		Bundle        lint.BundleInfo `json:"bundle"`
		Incomplete    []string        `json:"incomplete,omitempty"`
		Moments       []lint.Moment   `json:"moments"`
	}{1, r.Bundle, r.Incomplete, moments})
}
