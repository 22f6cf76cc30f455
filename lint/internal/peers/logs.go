package peers

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Symptoms is what a finding already says. That the failing members have it is no news.
type Symptoms struct {
	// Quoted are the lines that it cites, and Names those of its pods and units.
	Quoted, Names []string
	// Since is when it began, if that is known.
	Since time.Time
	// PodLogs returns the logs of a member's containers.
	PodLogs func(Member) []*bundle.Log
}

func (s Symptoms) restates(f bundle.Field) bool {
	unit, isUnit := strings.CutPrefix(f.Name, unitPrefix)
	return isUnit && slices.Contains(s.Names, unit)
}

func containerLines() *Aspect {
	return &Aspect{Name: LogLine, Look: "oc logs --all-containers --tail=50", OfPods: true, weight: 0.5}
}

func journalLines() *Aspect {
	return &Aspect{Name: LogLine, Look: "sudo journalctl -b -n 200", weight: 0.6}
}

func journalsOf(m Member) []*bundle.Log {
	return sift.Where(m.Host.Logs, func(log *bundle.Log) bool { return log.Medium == bundle.InJournal })
}

// lineKind is the lines of one program that differ only in their variable parts.
type lineKind struct {
	writer, file, masked string
	// word is one that all of them hold, to spare masking the others.
	word    string
	last    bundle.Evidence
	repeats int
}

func writerOf(log *bundle.Log) string { return log.Container + log.Unit }

func (m Member) mask(text string) string {
	if m.Pod != nil {
		text = strings.ReplaceAll(text, m.Pod.Name, "#")
	}
	if m.Host != nil {
		short, _, _ := strings.Cut(m.Host.Name, ".")
		text = strings.ReplaceAll(strings.ReplaceAll(text, m.Host.Name, "#"), short, "#")
	}
	return errtext.Fingerprint(text)
}

// compareLogs returns the kind of complaint, if any, that best sets the failing apart. It sees only the logs' tails.
func compareLogs(aspect *Aspect, logsOf func(Member) []*bundle.Log, failing, working []Member, known Symptoms) []Difference {
	failing = sift.Where(failing, func(m Member) bool { return len(logsOf(m)) > 0 })
	if len(failing) == 0 || len(working) == 0 {
		return nil
	}
	var best []Difference
	for _, kind := range complaintsOf(failing[0], logsOf(failing[0]), known) {
		has := func(m Member) bool { return kind.in(m, logsOf(m)) }
		// Every log has complaints of its own by chance, but seldom over and over.
		if len(failing) == 1 && kind.repeats < 3 || slices.ContainsFunc(failing[1:], func(m Member) bool { return !has(m) }) || slices.ContainsFunc(working, has) {
			continue
		}
		d := Difference{Aspect: aspect, Failing: len(failing), Example: failing[0], Evidence: []bundle.Evidence{kind.last}}
		d.Fields = []bundle.Field{{Name: "the log of " + kind.writer, New: kind.masked}}
		for _, m := range working {
			if kind.wouldShow(logsOf(m)) {
				d.Working++
			}
		}
		if d.Working > 0 && d.Failing+d.Working > 2 && (best == nil || d.Working > best[0].Working) {
			best = []Difference{d}
		}
	}
	return best
}

// complaintsOf returns the most frequent kinds of complaint from around the onset on, less the symptoms.
func complaintsOf(m Member, logs []*bundle.Log, known Symptoms) []*lineKind {
	const before, lastWords, most = 30 * time.Minute, 3, 64
	quoted := map[string]bool{}
	for _, text := range known.Quoted {
		quoted[m.mask(errtext.Text(text))] = true
	}
	var kinds []*lineKind
	byText := map[string]*lineKind{}
	for _, log := range logs {
		for i, line := range slices.Backward(log.Tail) {
			if bundle.IsDated(line.Time) && line.Time.Before(known.Since.Add(-before)) || sift.ContainsAny(line.Text, known.Names...) {
				continue
			}
			parsed := errtext.Parse(line.Text)
			if parsed.Level < errtext.Mention && log.Unit != "kernel" {
				continue
			}
			masked := m.mask(parsed.Text)
			if quoted[masked] = quoted[masked] || log.Pod != "" && i >= len(log.Tail)-lastWords; quoted[masked] {
				continue
			}
			if byText[masked] == nil {
				byText[masked] = &lineKind{writer: writerOf(log), file: path.Base(log.Path), masked: masked, word: longestWord(masked), last: line}
				kinds = append(kinds, byText[masked])
			}
			byText[masked].repeats++
		}
	}
	kinds = sift.Where(kinds, func(k *lineKind) bool { return !quoted[k.masked] })
	slices.SortStableFunc(kinds, func(a, b *lineKind) int { return b.repeats - a.repeats })
	return kinds[:min(len(kinds), most)]
}

func longestWord(text string) (longest string) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < 'a' || r > 'z' }) {
		if len(word) > len(longest) {
			longest = word
		}
	}
	return longest
}

func (k *lineKind) in(m Member, logs []*bundle.Log) bool {
	return slices.ContainsFunc(logs, func(log *bundle.Log) bool {
		return writerOf(log) == k.writer && slices.ContainsFunc(log.Tail, func(line bundle.Evidence) bool {
			return strings.Contains(line.Text, k.word) && m.mask(errtext.Text(line.Text)) == k.masked
		})
	})
}

// wouldShow reports whether a member's tails reach back to the line, so that not finding it means something.
func (k *lineKind) wouldShow(logs []*bundle.Log) bool {
	own := sift.Where(logs, func(log *bundle.Log) bool { return writerOf(log) == k.writer })
	if len(own) == 0 { // in a whole journal, a program may have had nothing to say
		return slices.ContainsFunc(logs, func(log *bundle.Log) bool { return log.Pod == "" && path.Base(log.Path) == k.file })
	}
	return slices.ContainsFunc(own, func(log *bundle.Log) bool {
		whole := len(log.Tail) == log.Lines
		return !log.Filtered && !log.Previous && (whole || len(log.Tail) > 0 && !log.Tail[0].Time.After(k.last.Time))
	})
}
