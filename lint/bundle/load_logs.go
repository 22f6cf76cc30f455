package bundle

import (
	"fmt"
	"io"
	"math/bits"
	"path"
	"strings"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/spool"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/scan"
)

const (
	// tailBudget is shared by the tails of many logs.
	tailBudget = 32 << 20
	// mostWithContext is how many signals of logs a bundle can have before only those that still matter keep their neighbouring lines.
	mostWithContext = 10_000
	// trialSize is how far text of no known form is read in search of a line with a time.
	trialSize = 16 << 20
)

// logFile is one scanned file, before hosts and years are resolved.
type logFile struct {
	scan.File
	path    string
	meaning layout.Meaning
	medium  Medium
	runs    installerRuns
	// abandoned marks a file that was not read to its end, since it looked like no log.
	abandoned bool
	// text is set with Options.Keep.
	text *spool.Text
	// commanded means that a command line said whose log it is.
	commanded bool
}

func (l *loader) scannerOf(log *logFile) *scan.Scanner {
	scanner := scan.New(l.matcher.Matcher, &log.File, log.meaning, string(log.medium))
	l.with(func() { scanner.TailBytes = l.tailAllowance(log.budget()) })
	if log.medium == InInstallerLog {
		scanner.Watch = log.runs.read
	}
	if l.spool != nil {
		log.text = l.spool.NewText()
		scanner.Copy = log.text
	}
	return scanner
}

var mediumOf = map[layout.Content]Medium{
	layout.Journal: InJournal, layout.ContainerLog: InContainerLog, layout.SerialLog: InSerialLog,
	layout.InstallerLog: InInstallerLog, layout.Unknown: InOtherLog,
}

func (l *loader) addLog(f file, medium Medium) {
	if medium == InOtherLog && f.commanded && f.meaning.Unit != "" {
		medium = InJournal
	}
	log := &logFile{path: f.path, meaning: f.meaning, medium: medium, commanded: f.commanded}
	loose := f.sniffed && f.meaning.Family == "" && medium == InJournal
	if f.meaning.Family.OneHost() {
		log.meaning.Host = UnknownHost // until its name is known
	} else if loose {
		log.meaning.Host = "" // a journal that names its hosts may have been read anywhere
	}
	scanner := l.scannerOf(log)
	if scanner.Above = f.above; loose || f.sniffed && f.meaning.Family == "" && medium == InOtherLog {
		scanner.AnyOrder()
	}
	var structured func(*scan.Scanner, io.Reader) error
	if medium == InJournal {
		structured = scan.JournalFormat(f.peek(sniffBytes))
	}
	if medium == InOtherLog && !strings.Contains(path.Base(f.path), ".log") {
		f.body = &trialReader{body: f.body, log: log}
	}
	if medium == InOtherLog && f.tally != nil {
		f.tally.watch(scanner)
		defer f.tally.close()
	}
	if structured == nil {
		scanner.Text(f.body) // the archive records a failed read
	} else if err := structured(scanner, f.body); err != nil {
		l.reject(f.path, err)
	}
	if loose {
		settleLooseLog(log, f.meaning.Host)
	}
	if log.Unscanned > 0 {
		l.reject(f.path, fmt.Errorf("its oldest %d lines were not read: save the journal without --reverse", log.Unscanned))
	}
	l.keepLog(log)
}

// trialReader gives up on a large file that is plainly no log, such as a table or a metrics dump.
type trialReader struct {
	body io.Reader
	log  *logFile
	read int64
}

func (r *trialReader) Read(p []byte) (int, error) {
	if r.read == trialSize && r.log.Dated == 0 {
		r.log.abandoned = true
		return 0, io.EOF
	}
	if r.read < trialSize { // end on the same byte however the input is packed
		p = p[:min(int64(len(p)), trialSize-r.read)]
	}
	n, err := r.body.Read(p)
	r.read += int64(n)
	return n, err
}

func (l *loader) keepLog(log *logFile) {
	if log.text != nil {
		log.text.End()
	}
	l.with(func() {
		budget := log.budget()
		before, wasCrowded := l.tailAllowance(budget), l.crowded()
		l.logs = append(l.logs, log)
		for _, s := range log.Streams {
			l.streams[budget] += min(s.Lines, 1)
			for _, folds := range s.Folds {
				l.folds += len(folds)
			}
		}
		l.families.Add(log.meaning)
		toTrim := l.logs[len(l.logs)-1:]
		if l.tailAllowance(budget) != before || l.crowded() != wasCrowded {
			toTrim = l.logs
		}
		for _, log := range toTrim {
			for _, s := range log.Streams {
				if s.TrimTail(l.tailAllowance(log.budget())); l.crowded() && log.medium != InInstallerLog && !l.nowGiven {
					l.dropOldContexts(s)
				}
			}
		}
	})
}

func (l *loader) crowded() bool { return l.folds > mostWithContext }

// dropOldContexts frees early what the log alone shows to be history.
func (l *loader) dropOldContexts(s *scan.Stream) {
	for i, folds := range s.Folds {
		for _, f := range folds {
			old := f.Last.Stamp.Clock == s.End.Clock && s.End.Time.Sub(f.Last.Stamp.Time) > recency+clockSlack
			if old && s.Lines-f.Ordinal >= lastWords && !l.matcher.patterns[i].Endures {
				f.Context = nil
			}
		}
	}
}

// The runs that ended have a budget of their own: they are few, and their last lines say why they did.
const (
	ofCurrentRuns = iota
	ofEndedRuns
	tailBudgets
)

func (f *logFile) budget() int {
	if f.meaning.Previous {
		return ofEndedRuns
	}
	return ofCurrentRuns
}

// tailAllowance depends on the number of streams alone and only ever shrinks,
// so the tails come out the same in whatever order the files arrive.
func (l *loader) tailAllowance(budget int) int {
	return max(1, tailBudget>>bits.Len(uint(l.streams[budget])))
}
