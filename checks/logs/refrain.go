package logs

import (
	"regexp"
	"sync"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/lastword"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	// Fewer repeats, or repeats over less time, are a retry that may still succeed.
	leastRepeats = 3
	leastSpan    = 5 * time.Minute
	// recency is how lately the last repeat must have come.
	recency = 15 * time.Minute
	// lastLines is how near the end of the log it must be.
	lastLines = 10
)

// routine matches what healthy clusters, and healthy bootstraps for minutes on end, log as errors.
var routine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:localhost|127\.0\.0\.1|\[::1\]):6443.*refused|failed to fetch discovery|unable to get REST mapping|no matches for kind|` +
		`(?:namespaces|nodes?) \\*"[^"]*" not found|system:anonymous|No CNI configuration file|the object has been modified|too old resource version|` +
		`watch of \S+ ended|already exists|could not find the requested resource|Error syncing pod.*(?:CrashLoopBackOff|network is not ready)|` +
		`Skipping invalid IP|falling back to slow path|` +
		`Unable to authenticate the request|RecentStats|Failed to (?:get|update) (?:system container )?stats|client disconnected|Unable to read config path`)
})

// refrain is the error with which a log ends.
type refrain struct {
	log *bundle.Log
	// words are its repeats in the log's tail, oldest first.
	words []lastword.Word
}

func (r refrain) last() lastword.Word { return r.words[len(r.words)-1] }

func (r refrain) span() (time.Duration, bool) {
	from, to := r.words[0].Evidence.Time, r.last().Evidence.Time
	return to.Sub(from), !from.IsZero() && !to.IsZero()
}

// refrainOf returns the error that a log repeats most, if it does so up to its end.
func refrainOf(log *bundle.Log) (refrain, bool) {
	var errors []lastword.Word
	for _, line := range log.Tail {
		if parsed := errtext.Parse(line.Text); parsed.Level >= errtext.Suspect && !routine().MatchString(parsed.Text) {
			errors = append(errors, lastword.Word{Line: parsed, Evidence: line})
		}
	}
	var best refrain
	for _, words := range sift.Group(errors, func(w lastword.Word) string { return errtext.Fingerprint(w.Text) }) {
		if r := (refrain{log, words}); len(words) > len(best.words) && r.persists() {
			best = r
		}
	}
	return best, best.log != nil
}

func (r refrain) persists() bool {
	tail, last := r.log.Tail, r.last().Evidence
	span, dated := r.span()
	// A fast loop fills the whole tail within seconds, and how long it has run is not known.
	floods := r.log.Lines > 2*len(tail) && 2*len(r.words) >= len(tail)
	return len(r.words) >= leastRepeats && (!dated || span >= leastSpan || floods) &&
		last.Line >= tail[max(len(tail)-lastLines, 0)].Line && (!dated || r.log.Now.Sub(last.Time) <= recency)
}

// dyingWord returns the fatal error that a log ends in.
func dyingWord(log *bundle.Log) (refrain, bool) {
	word, found := lastword.Of(log)
	fatal := found && word.Level == errtext.Fatal && !word.Vague() && !routine().MatchString(word.Text)
	return refrain{log, []lastword.Word{word}}, fatal && word.Evidence.Line >= log.Tail[max(len(log.Tail)-lastLines, 0)].Line
}
