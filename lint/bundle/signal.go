package bundle

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/internal/spool"
)

// Pattern is text that a check looks for, wherever it turns up: in logs, and in
// the messages of conditions, events, statuses and service records. Patterns
// are told apart by their address, so checks share one by sharing the pointer.
type Pattern struct {
	// Literals pick the candidate lines: a line must hold one, case included.
	// The longer and rarer they are, the faster the scan.
	Literals []string
	// Regexp, if set, must match as well. Its named groups are the captures:
	// lines whose captures differ give different signals.
	Regexp string
	// Key does the work of Regexp in Go: lines with equal keys fold into one signal.
	Key func(text string) (key string, ok bool)
	// In, if not empty, limits the media that are searched.
	In []Medium
	// ClearedBy is the sign of recovery: when it follows in the same log, the
	// signal is history. If it has captures, they must equal this pattern's of the same name.
	ClearedBy *Pattern
	// Endures is for the failure of something that runs once. It stays Failing however
	// old it is, until it is cleared, its host reboots or its writer is known to be well.
	Endures bool
	// Each makes a signal of every dated match in a log, and keeps about the last thousand of each program.
	Each bool

	once     sync.Once
	compiled *sift.Regexp
	err      error
}

// Medium is the sort of place in which text was found.
type Medium string

// The media.
const (
	InJournal      Medium = "journal"
	InContainerLog Medium = "container"
	InSerialLog    Medium = "serial"
	InInstallerLog Medium = "installer"
	InOtherLog     Medium = "log" // a loose file of unknown origin
	InCondition    Medium = "condition"
	InEvent        Medium = "event"
	InStatus       Medium = "status" // a container's, pod's or machine's status message, or a node's annotation
	InRecord       Medium = "record" // a bootstrap service record
	InCollection   Medium = "collection"
)

// Origin says who wrote a piece of text, or whom it is about. Fields that do not apply are zero.
type Origin struct {
	Medium Medium
	Host   *Host
	// Unit is the systemd unit without ".service", else the program's tag.
	Unit                      string
	Namespace, Pod, Container string
	// Previous marks text from a container's earlier run.
	Previous bool
	// Object holds the condition, status or annotation; for an event, it is the involved object if the bundle has it.
	Object    *Object
	Condition Condition
	Event     *Event
}

// Log is what one program wrote to one file; a journal holds a Log for each host and unit.
type Log struct {
	Origin
	Path string
	// Lines counts its lines, less blank ones and stack traces.
	Lines      int
	Start, End time.Time
	// Tail is its last lines, oldest first, likewise without blank ones and stack traces.
	Tail []Evidence
	// Filtered means that the collecting tool kept only the lines that it looked for,
	// so Tail is not how the log ends, and a missing line proves nothing.
	Filtered bool
	// LoggedAs is the host name on the last line of a journal.
	LoggedAs string
	// Runtime is the container that wrote it, where the host's runtime was asked.
	Runtime *Container
	// Writer is the state of the program that wrote it.
	Writer Health
	// Now is the moment that its lines are judged against.
	Now time.Time

	text *spool.Text
}

// Health is what objects and runtimes say about the writer of a log.
type Health int

// The states of a writer.
const (
	HealthUnknown Health = iota
	Healthy
	Unhealthy
	Gone // it ended well, was replaced by a later run that works, or was deleted
)

// State says whether a signal still matters.
type State int

// The states of a signal.
const (
	// History: it stopped, or something shows recovery.
	History State = iota
	// Lingering: it was seen lately, but the objects say that its source is well.
	// Every healthy cluster has many of these.
	Lingering
	// Failing: it goes on to the end, and its source is unwell or of unknown state.
	Failing
)

// Signal is all matches of one pattern, with equal captures, from one source.
type Signal struct {
	Origin
	// Log is nil for text from an object or record.
	Log   *Log
	State State
	// Count and First leave out, for a program that runs on, the matches before a pause of 20 minutes.
	Count int
	// First and Last hold the message without the log's prefix. A message of
	// several lines is matched line by line. Only Last has neighbouring lines.
	First, Last Evidence
	// LinesAfter counts the lines that its log has after Last.
	LinesAfter int
	// Key is what the pattern's Key function returned.
	Key string

	pattern *Pattern
	// stands marks a line of the installer that nothing got past, however far from the end it is.
	stands bool
	// gotThrough marks a failed request whose step is known to have worked later.
	gotThrough bool
}

// Signals returns a pattern's signals in every state, in a fixed order.
// It panics for a pattern that was not given when the bundle was read.
func (b *Bundle) Signals(p *Pattern) []*Signal {
	signals, scanned := b.signals[p]
	if !scanned {
		panic(fmt.Sprintf("the pattern %q was not declared", p.Literals))
	}
	for _, s := range signals {
		if cause, broken := strings.CutPrefix(s.Key, brokenKey); broken {
			panic(fmt.Sprintf("the pattern %q failed on %s:%d: %s", p.Literals, s.Last.Path, s.Last.Line, cause))
		}
	}
	return signals
}

// Failing returns those of a pattern's signals that are in the state Failing.
func (b *Bundle) Failing(p *Pattern) []*Signal {
	return slices.DeleteFunc(slices.Clone(b.Signals(p)), func(s *Signal) bool { return s.State != Failing })
}

// Span returns the time from the first match to the last, and whether it is known.
// For a condition it is the time for which the condition has had its status.
func (s *Signal) Span() (time.Duration, bool) {
	if s.First.Time.IsZero() || s.Last.Time.IsZero() || s.Last.Time.Before(s.First.Time) {
		return 0, false
	}
	return s.Last.Time.Sub(s.First.Time), true
}

// Lasted reports whether the signal spans at least d. It is true when no span can be known.
func (s *Signal) Lasted(d time.Duration) bool {
	span, known := s.Span()
	return !known || span >= d
}

// Capture returns what the pattern's group of that name matched.
func (s *Signal) Capture(name string) string {
	return s.pattern.capture(s.Key, name)
}

// Validate reports what is wrong with the pattern.
func (p *Pattern) Validate() error {
	if len(p.Literals) == 0 || slices.Contains(p.Literals, "") {
		return fmt.Errorf("pattern %q: it needs at least one literal, and none may be empty", p.Regexp)
	}
	_, err := p.expression()
	return err
}

// expression compiles on first use: most patterns never see a candidate line.
func (p *Pattern) expression() (*sift.Regexp, error) {
	p.once.Do(func() {
		if p.Regexp != "" {
			p.compiled, p.err = sift.Compile(p.Regexp)
		}
	})
	return p.compiled, p.err
}

const captureSeparator = "\x00"

func (p *Pattern) match(text string) (key string, ok bool) {
	if p.Key != nil {
		return p.Key(text)
	}
	expression, err := p.expression()
	if err != nil {
		return brokenKey + err.Error(), true
	}
	if expression == nil {
		return "", true
	}
	groups := expression.FindStringSubmatch(text)
	if groups == nil {
		return "", false
	}
	for i, name := range expression.SubexpNames() {
		if name == "" {
			groups[i] = ""
		}
	}
	return strings.Join(groups, captureSeparator), true
}

func (p *Pattern) captureNames() []string {
	if expression, _ := p.expression(); expression != nil && p.Key == nil {
		return expression.SubexpNames()
	}
	return nil
}

// capture takes the first group of that name that matched, so alternatives can share a name.
func (p *Pattern) capture(key, name string) string {
	values := strings.Split(key, captureSeparator)
	for i, groupName := range p.captureNames() {
		if groupName == name && i < len(values) && values[i] != "" {
			return values[i]
		}
	}
	return ""
}

// clears reports whether a match of p.ClearedBy is about the same thing as a match of p.
func (p *Pattern) clears(key, clearingKey string) bool {
	for _, name := range p.ClearedBy.captureNames() {
		if name != "" && p.ClearedBy.capture(clearingKey, name) != p.capture(key, name) {
			return false
		}
	}
	return true
}
