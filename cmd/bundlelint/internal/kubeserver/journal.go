package kubeserver

import (
	"cmp"
	"iter"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/logline"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// journal merges what the bundle has of a host's journal, which may lie in several files and share them with other hosts.
func (a *api) journal(w http.ResponseWriter, parameters url.Values, host *bundle.Host) error {
	query, err := parseJournalQuery(parameters, cmp.Or(host.Now, a.Now.Time))
	if err != nil {
		return err
	}
	held := slices.DeleteFunc(slices.Clone(host.Logs), func(log *bundle.Log) bool { return log.Medium != bundle.InJournal })
	chosen := withoutOverlaps(held, query)
	lacks := func(unit string) bool { return !slices.ContainsFunc(held, ofUnit(unit)) }
	whole := slices.ContainsFunc(held, isMixed) && a.Kind != string(layout.Loose)
	switch {
	case len(held) == 0:
		return notCollected("the bundle does not hold the journal of node %q", host.Name)
	case len(chosen) == 0:
		return notCollected("the bundle does not hold the journal of %s on node %q, only of %s", strings.Join(query.units, ", "), host.Name, unitsOf(held))
	case len(query.units) == 0 && !whole, slices.ContainsFunc(query.units, lacks):
		warn(w, "of the journal of node %q, the bundle holds only %s", host.Name, unitsOf(held))
	}
	var files []*journalFile
	for _, log := range chosen {
		i := slices.IndexFunc(files, func(f *journalFile) bool { return f.logs[0].SharesText(log) })
		if i < 0 {
			a.warnOfCuts(w, log)
			files, i = append(files, &journalFile{mixed: isMixed(log), isOurs: a.writtenBy(log)}), len(files)
		}
		files[i].logs = append(files[i].logs, log)
	}
	sendLines(w, lastLines(merged(files, query), query.tail), -1)
	return nil
}

// isMixed reports whether a log's file is not one unit's own.
func isMixed(log *bundle.Log) bool { return layout.Classify(log.Path).Unit == "" }

func unitsOf(logs []*bundle.Log) string {
	var units []string
	for _, log := range logs {
		units = append(units, log.Unit)
	}
	slices.Sort(units)
	return strings.TrimPrefix(strings.Join(slices.Compact(units), ", "), ", ")
}

// withoutOverlaps returns the logs of the wanted units, and of two that cover the same time, one. A unit's own
// file has all that journalctl -u gives, so it wins where units are named; otherwise the whole journal does.
func withoutOverlaps(logs []*bundle.Log, query journalQuery) (chosen []*bundle.Log) {
	fits := map[*bundle.Log]bool{}
	for _, log := range logs {
		fits[log] = isMixed(log) == (len(query.units) == 0)
	}
	for _, log := range slices.SortedStableFunc(slices.Values(logs), func(a, b *bundle.Log) int {
		return cmp.Or(rank(b.Lines > 0, a.Lines > 0), rank(fits[b], fits[a]), b.Lines-a.Lines)
	}) {
		wanted := len(query.units) == 0 || slices.ContainsFunc(query.units, func(unit string) bool { return ofUnit(unit)(log) })
		repeats := slices.ContainsFunc(chosen, func(other *bundle.Log) bool {
			return other.Unit == log.Unit && !other.SharesText(log) && !other.Start.After(log.End) && !log.Start.After(other.End)
		})
		if wanted && !repeats {
			chosen = append(chosen, log)
		}
	}
	return chosen
}

// writtenBy returns the test of whether a name on a line of a journal's text is that of the journal's host.
func (a *api) writtenBy(journal *bundle.Log) func(name string) bool {
	host, shared, names := journal.Host, false, map[string]bool{}
	for _, log := range a.Logs {
		if log.SharesText(journal) && log.Host != nil {
			shared, names[log.LoggedAs] = shared || log.Host != host, names[log.LoggedAs] || log.Host == host
		}
	}
	return func(name string) bool { return !shared || names[name] || a.Host(name) == host }
}

// journalFile is the part of one file that a query reads.
type journalFile struct {
	logs   []*bundle.Log
	mixed  bool
	isOurs func(hostName string) bool
}

// entry is a line of a journal, or a piece of a long one.
type entry struct {
	time   time.Time
	text   []byte
	starts bool
}

// entries yields the lines that pass the query. Further lines of a message, and markers, go with the line before.
func (f *journalFile) entries(query journalQuery) iter.Seq[entry] {
	units, limit := map[string]bool{}, time.Time{}
	for _, log := range f.logs {
		if units[log.Unit] = true; log.End.After(limit) {
			limit = log.End
		}
	}
	return func(yield func(entry) bool) {
		var e entry
		var wanted, prefixed bool
		for e.text, e.starts = range pieces(f.logs[0].Text()) {
			if line, ok := logline.Journal(e.text); ok && e.starts {
				e.time, prefixed = line.Stamp.Near(limit.Add(yearSlack)), true
				wanted = f.isOurs(string(line.Host)) && (!f.mixed || units[line.Unit()]) && query.passes(e.time, line.Message)
				if wanted {
					e.text = query.format(e, line)
				}
			} else if e.starts && !prefixed { // a heading, or what journalctl -o cat printed
				e.time = cmp.Or(logline.Plain(e.text).Stamp.Near(limit.Add(yearSlack)), e.time)
				wanted = query.passes(e.time, e.text)
			}
			if wanted && !yield(e) {
				return
			}
		}
	}
}

// merged yields the lines of all files in the order of their times.
func merged(files []*journalFile, query journalQuery) iter.Seq2[[]byte, bool] {
	type cursor struct {
		entry
		next func() (entry, bool)
	}
	return func(yield func([]byte, bool) bool) {
		var cursors []*cursor
		for _, f := range files {
			next, stop := iter.Pull(f.entries(query))
			defer stop()
			if first, ok := next(); ok {
				cursors = append(cursors, &cursor{first, next})
			}
		}
		for len(cursors) > 0 {
			c := slices.MinFunc(cursors, func(a, b *cursor) int { return cmp.Or(rank(a.starts, b.starts), a.time.Compare(b.time)) })
			unended := c.text[len(c.text)-1] != '\n'
			if !yield(c.text, c.starts) {
				return
			}
			next, more := c.next()
			if c.entry = next; !more {
				cursors = slices.DeleteFunc(cursors, func(other *cursor) bool { return other == c })
			}
			if !more && unended && !yield([]byte("\n"), false) {
				return
			}
		}
	}
}
