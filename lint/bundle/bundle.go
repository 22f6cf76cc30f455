// Package bundle reads an archive, directory or file in one pass and offers
// what it held as facts: objects, hosts and log signals. Checks see only these,
// never a layout.
package bundle

import (
	"sync"
	"time"

	"github.com/bundlelint/bundlelint/internal/spool"
)

// Bundle holds the facts of one input. It does not change once read, and is safe for concurrent use.
type Bundle struct {
	Name string
	// Kind names the tool that made it, such as "must-gather" or "log-bundle".
	Kind string
	// Files counts the entries that were understood.
	Files int
	Now   Now

	Cluster Cluster
	// Hosts are the machines known from Nodes, host directories and journals, sorted by name.
	Hosts []*Host
	// Logs are the log streams, empty ones included, sorted by path.
	Logs []*Log
	Etcd Etcd
	// Alerts are those that fire, sorted by name. AlertsListed tells "none" from "not asked".
	Alerts       []*Alert
	AlertsListed bool
	// Change is the install or update that is under way.
	Change Change
	// Collection is our own collector's account of its run; nil for other tools' bundles.
	Collection *Collection

	// Damage lists archives that are cut short or corrupt.
	Damage []Fault
	// Unreadable lists single files that could not be read or parsed.
	Unreadable []Fault
	// DamagedObjects are the files of objects that are cut short, corrupt or empty, or hold an error in their place.
	// What they should have held was not seen.
	DamagedObjects []Fault
	// EmptyLists are object files with nothing in them, as tools leave when the API does not answer.
	EmptyLists []string
	// Parts say what each loose file, and each stretch of a terminal capture, was taken for.
	Parts []Part
	// Obscured says where text was read but not understood, so that finding nothing in it means little.
	Obscured []Fault

	objects    map[Kind][]*Object
	byName     objectIndex
	wanted     map[Kind]bool
	listed     map[Kind]bool
	filtered   map[Kind]bool
	covered    map[scope]bool
	typed      sync.Map // typedKey to func() any
	derived    sync.Map // reflect.Type to func() any
	lastErrors sync.Map // *Log to func() (ErrorText, bool)
	pods       []*Pod
	podByName  map[podName]*Pod
	nodes      []*Node
	events     []*heldEvent
	hostNamed  map[string]*Host
	operators  map[string][]*Object // by the namespaces that they manage
	allWell    bool
	// began is the start of the collection, before which no log was read.
	began time.Time
	// counted holds the Unix times that were printed as ages, which are known even where Now is not firm.
	counted  map[int64]bool
	partials []*Object
	// unread holds the printed objects of kinds that no check reads.
	unread        map[Reference]bool
	withoutStatus []Kind
	progress      map[Reference]*Event
	// podsListed holds the namespaces for which a missing pod means a deleted pod.
	podsListed map[string]bool
	signals    map[*Pattern][]*Signal
	topology   func() *Topology
	voices     func() *voices
	settings   func() *settings
	edits      func() []Edit
	banner     *Pattern
	// spool is set with Options.Keep.
	spool *spool.Spool
}

// Filtered reports whether the bundle holds only a selection of a kind's objects, as an
// Insights archive does of pods, or a file that is cut short. An object that is missing may then well exist.
func (b *Bundle) Filtered(kind Kind) bool { return b.filtered[kind] }

// Fault is a part of the input that could not be read.
type Fault struct {
	Path  string `json:"path"`
	Error string `json:"error"`
}

// Now is the moment against which ages are judged. It never comes from the wall clock.
type Now struct {
	// Time is zero when nothing in the bundle is dated.
	Time time.Time
	// Source says where it came from, in words.
	Source string
	// Stated is true when the user or the collecting tool gave it, and false
	// when it is merely where the logs and statuses end.
	Stated bool
	// Firm is false when it rests on status changes alone, which may have been
	// saved hours after they happened. Ages are then only lower bounds.
	Firm bool
}

// Evidence is a place in the input and what stands there.
type Evidence struct {
	Path string `json:"path"`
	// Line is 0 where there is none.
	Line int    `json:"line,omitempty"`
	Text string `json:"text"`
	// Before and After are the neighbouring lines of the same log, where they were kept.
	Before []string `json:"before,omitempty"`
	After  []string `json:"after,omitempty"`
	// Time is when the line was written; see IsDated.
	Time time.Time `json:"-"`
	// Excerpt is set where a report was asked for the input's own lines.
	Excerpt *Excerpt `json:"-"`
}

// Excerpt is the line that evidence cites, among its neighbours, as they stand in the input.
type Excerpt struct {
	// First is the number of the first of the Lines.
	First int
	Lines []string
	// Verbatim means that the evidence's text is in the cited line, rather than an account of what stands there.
	Verbatim bool
}

// IsDated reports whether t is a real date. Times from logs without a year, or
// counted from boot, can be subtracted from each other but mean nothing alone.
func IsDated(t time.Time) bool {
	const start2010 = 1262304000
	return t.Unix() >= start2010
}

// Lasted reports whether something that began at since is at least d old.
// It is true when no age can be known, since a threshold must not hide a fault.
func (b *Bundle) Lasted(since time.Time, d time.Duration) bool {
	age, known := b.Age(since)
	return !known || age >= d
}

// Age returns how long before Now something happened, and whether that can be known.
func (b *Bundle) Age(since time.Time) (time.Duration, bool) {
	if !IsDated(since) || !IsDated(b.Now.Time) {
		return 0, false
	}
	return max(b.Now.Time.Sub(since), 0), b.Now.Firm || b.counted[since.Unix()]
}

// Collection is what our own collector recorded about its run.
type Collection struct {
	Complete bool
	// Interrupted says why the collection ended early, if it did.
	Interrupted string
	// APIServer is the address that the collector tried, and APIError why it could not be used.
	APIServer string
	APIError  Evidence
	// Pieces are those that did not simply arrive: failed, cut, skipped, absent, or fetched by a fallback route.
	Pieces []Piece
	// Path is the manifest's own.
	Path string
	// LogPeriod is how far back logs were asked for, or 0 for no limit.
	LogPeriod time.Duration
	// LeftOut are the cluster's namespaces that were not collected.
	LeftOut []LeftOutNamespace
}

// LeftOutNamespace is a namespace of which the collector only counted the pods.
type LeftOutNamespace struct {
	Name          string
	UnhealthyPods int
	Evidence      Evidence
}

// Piece is one item of the collector's manifest.
type Piece struct {
	Path, Host string
	// Source is "api", "ssh" or "pod"; Status is "ok", "truncated", "failed", "absent" or "skipped".
	Source, Status string
	Reason         Evidence
}

// Etcd is what etcd said about itself when asked.
type Etcd struct {
	Endpoints []EtcdEndpoint
	Members   []EtcdMember
	// Alarms hold the alarm's name, such as NOSPACE, as their text.
	Alarms []Evidence
	// AlarmsListed tells "no alarms" from "not asked".
	AlarmsListed bool
}

// EtcdEndpoint is one member's answer to a health probe.
type EtcdEndpoint struct {
	URL      string
	Healthy  bool
	Evidence Evidence
}
