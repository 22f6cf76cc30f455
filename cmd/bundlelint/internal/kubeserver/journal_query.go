package kubeserver

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/logline"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// journalQuery holds the flags of `oc adm node-logs`, which are journalctl's.
type journalQuery struct {
	units        []string
	since, until time.Time
	pattern      *regexp.Regexp
	tail         int
	output       string
}

// journalOutputs gives the form of the time for each output that a saved journal has the fields for.
var journalOutputs = map[string]string{"short-precise": "Jan 02 15:04:05.000000", "short": "Jan 02 15:04:05", "short-unix": "", "cat": ""}

// parseJournalQuery takes the names of both OpenShift's parameters and the kubelet's own.
func parseJournalQuery(parameters url.Values, now time.Time) (q journalQuery, err error) {
	either := func(a, b string) string { return cmp.Or(parameters.Get(a), parameters.Get(b)) }
	q.units = slices.Compact(slices.Sorted(slices.Values(slices.Concat(parameters["unit"], parameters["query"]))))
	q.output = cmp.Or(parameters.Get("output"), "short-precise")
	if _, ok := journalOutputs[q.output]; !ok {
		return q, badRequest("output %q: a bundle's journal can be shown as short-precise, short, short-unix or cat", q.output)
	}
	if parameters.Has("boot") {
		return q, badRequest("a bundle's journal does not say for each line which boot it is from: use --since and --until")
	}
	if pattern := either("grep", "pattern"); pattern != "" {
		if parameters.Get("case-sensitive") == "false" {
			pattern = "(?i)" + pattern
		}
		if q.pattern, err = regexp.Compile(pattern); err != nil {
			return q, badRequest("%v", err)
		}
	}
	var sinceErr, untilErr error
	q.since, sinceErr = journalTime(either("since", "sinceTime"), now)
	q.until, untilErr = journalTime(either("until", "untilTime"), now)
	q.tail, err = number(url.Values{"tail": {either("tail", "tailLines")}}, "tail")
	return q, errors.Join(sinceErr, untilErr, err)
}

var relativeTime = regexp.MustCompile(`^-?(\d+) ?(s|sec|seconds?|m|min|minutes?|h|hours?|d|days?|w|weeks?)( ago)?$`)

// journalTime counts a relative time back from the bundle's own. An empty text is the zero time.
func journalTime(text string, now time.Time) (time.Time, error) {
	const day = 24 * time.Hour
	if t, ok := map[string]time.Time{"": {}, "now": now, "today": now.Truncate(day), "yesterday": now.Truncate(day).Add(-day)}[text]; ok {
		return t, nil
	}
	if m := relativeTime.FindStringSubmatch(text); m != nil {
		units := map[byte]time.Duration{'s': time.Second, 'm': time.Minute, 'h': time.Hour, 'd': day, 'w': 7 * day}
		if count, err := time.ParseDuration(m[1] + "ns"); err == nil {
			return now.Add(-count * units[m[2][0]]), nil
		}
	}
	for _, layout := range []string{time.RFC3339, time.DateTime, "2006-01-02 15:04", time.DateOnly} {
		if t, err := time.Parse(layout, strings.TrimSuffix(text, " UTC")); err == nil {
			return t, nil
		}
	}
	return time.Time{}, badRequest("time %q: expected one such as '2024-05-01 10:00:00', or -2h for two hours before the bundle was collected", text)
}

// ofUnit returns the test for a unit as a user names it: with or without .service, or by a pattern.
func ofUnit(unit string) func(*bundle.Log) bool {
	return func(log *bundle.Log) bool {
		matches, _ := path.Match(logline.UnitName(unit), log.Unit) // a bad pattern matches nothing
		return matches
	}
}

func (q journalQuery) passes(t time.Time, message []byte) bool {
	inTime := !t.Before(q.since) && (q.until.IsZero() || !t.After(q.until))
	return inTime && (q.pattern == nil || q.pattern.Match(bytes.TrimSuffix(message, []byte("\n"))))
}

// format gives the lines of all files one form, which oc needs to interleave those of several nodes.
func (q journalQuery) format(e entry, line logline.Line) []byte {
	switch {
	case q.output == "cat" && len(line.Message) > 0:
		return line.Message
	case line.Stamp.Clock == logline.Uptime:
		return e.text
	case q.output == "short-unix":
		return fmt.Appendf(nil, "%d.%06d %s %s%s", e.time.Unix(), e.time.Nanosecond()/1000, line.Host, line.Process, line.Message)
	}
	return fmt.Appendf(nil, "%s %s %s%s", e.time.Format(journalOutputs[q.output]), line.Host, line.Process, line.Message)
}
