package bundle

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/printed"
	"github.com/bundlelint/bundlelint/internal/spool"
	"github.com/bundlelint/bundlelint/internal/textfile"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/hostparse"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/scan"
)

// largestFact bounds a command's output or a host's configuration, whose every line is kept.
const largestFact = 16 << 20

// reading is how files are read. A standby loader reads as its owner does.
type reading struct {
	limits     Limits
	matcher    *matcher
	wanted     map[Kind]bool
	byResource map[resourceName]Kind
	// keepEventJSON is set when a check wants more of an Event than its usual fields.
	keepEventJSON bool
	printer       *printed.Reader
	// nowGiven means that a log's end does not tell what is recent in it.
	nowGiven bool
	// spool is set with Options.Keep.
	spool *spool.Spool
}

// loader gathers what each file yields. Files arrive in any order and on
// several goroutines, so nothing here may depend on order; assemble sorts it out.
type loader struct {
	reading
	// shelf and banner are nil unless edits were asked for.
	shelf  *shelf
	banner *Pattern

	packer packer

	lastClassified atomic.Pointer[classified]

	mu         sync.Mutex
	understood int
	families   layout.Tally
	objects    objectIndex
	// events are not among the objects, unless they keep their JSON.
	events eventIndex
	// identities are all versions of the objects that say which cluster this is.
	identities []*Object
	listed     map[Kind]bool
	emptyLists []string
	logs       []*logFile
	// streams counts those of logs, by the budget that their tails share.
	streams [tailBudgets]int
	// folds counts the signals that the logs will give.
	folds      int
	facts      []fact
	unreadable []Fault
	losses     []loss
	blocks     []printed.Block
	parts      []part
	// clients holds the names by which a capture's commands called oc or kubectl.
	clients  map[string]bool
	obscured []Fault
	// whole tells for each kind whether some file held it unfiltered.
	whole   map[Kind]bool
	covered map[scope]bool
	// standby holds a loader for each archive that counts only if there is nothing else.
	standby map[string]*loader
}

// fact is the content of a small file, waiting until hosts are known.
type fact struct {
	path    string
	meaning layout.Meaning
	// Exactly one of these is set.
	ofHost   func(*Host)
	ofBundle func(*assembly)
}

func newLoader(opts Options) (*loader, error) {
	var banner *Pattern
	var kept *shelf
	if opts.Edits {
		banner, kept = kernelBanner(), &shelf{limits: opts.Limits.withDefaults()}
	}
	m, err := newMatcher(append(slices.Clip(opts.Patterns), banner))
	if err != nil {
		return nil, err
	}
	l := &loader{shelf: kept, banner: banner, reading: reading{
		limits: opts.Limits.withDefaults(), matcher: m, keepEventJSON: slices.Contains(opts.Kinds, KindEvent),
		wanted: map[Kind]bool{}, byResource: map[resourceName]Kind{}, nowGiven: !opts.Now.IsZero(),
	}}
	l.reset()
	for _, kind := range append(standardKinds(), opts.Kinds...) {
		l.wanted[kind] = true
		l.byResource[resourceName{kind.Group, kind.resource()}] = kind
	}
	l.printer = newPrintedReader(l.wanted)
	return l, nil
}

func (l *loader) reset() {
	l.covered, l.clients, l.events = map[scope]bool{}, map[string]bool{}, eventIndex{}
	l.objects, l.listed, l.whole, l.standby = objectIndex{}, map[Kind]bool{}, map[Kind]bool{}, map[string]*loader{}
}

func (l *loader) with(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
}

func (l *loader) visit(entry archive.Entry, pool *workers) error {
	if l.skip(entry.Path) {
		return nil
	}
	return pool.submit(file{path: entry.Path, size: entry.Size, meaning: l.classify(entry.Path), body: entry.Body})
}

// parse returns an error only for what must end the whole run.
func (l *loader) parse(f file) error {
	defer func() {
		if cause := recover(); cause != nil {
			l.reject(f.path, fmt.Errorf("internal error while parsing: %v", cause))
		}
	}()
	if l.unwantedObjects(f.meaning) {
		l.shelf.putUnread(f)
		return nil
	}
	if !l.keepsBytes(f) {
		f.body = textfile.NewReader(f.body)
	}
	switch {
	case f.meaning.Content == layout.Unknown:
		f.sniffed = true
		return l.parseUnknown(f)
	case f.meaning.Family == "" && f.meaning.Root == strings.TrimSuffix(f.path, path.Base(f.path)): // known by its name alone
		return l.parseLoose(f)
	}
	return l.parseAs(f)
}

// parseAs reads a file whose content is known, or is known to be of no known form.
func (l *loader) parseAs(f file) error {
	switch {
	case f.meaning.Content == layout.Ignored:
		return nil
	case f.meaning.Content == layout.Objects && f.sniffed:
		return l.addObjectsAndLogs(f)
	}
	if medium, isLog := mediumOf[f.meaning.Content]; isLog {
		l.addLog(f, medium)
		return nil
	}
	text, err := l.readAll(f)
	if err != nil {
		return err
	}
	switch f.meaning.Content {
	case layout.Objects, layout.RenderedObjects:
		return l.addObjects(f, text)
	case layout.InstallConfig:
		l.addInstallConfig(f, text.data)
	case layout.APIUsage:
		l.addAPIUsage(f, text.data)
	case layout.OwnVersion:
		l.with(func() { l.families.AddOwnRoot(strings.TrimSuffix(f.path, layout.VersionFile)) })
	default:
		// Half a resolv.conf or socket listing would show as missing what was only lost.
		if !text.cut || f.meaning.Content == layout.BundleManifest {
			l.addFact(f, text.data)
		}
	}
	return nil
}

func (l *loader) readAll(f file) (objectText, error) {
	held := heldText{limit: l.limits.ObjectFileSize, claim: f.size}
	if f.meaning.Content != layout.Objects && f.meaning.Content != layout.BundleManifest {
		held.limit = min(held.limit, largestFact)
	}
	if whole, inMemory := f.body.(*bytes.Buffer); inMemory && f.meaning.Content == layout.Objects && int64(whole.Len()) <= held.limit {
		return objectText{whole.Bytes(), f.above + 1, false}, nil // only the parser of objects keeps nothing of its input
	}
	err := errOverLimit
	if f.size <= held.limit {
		lines := scan.NewLines(f.body)
		defer lines.Close()
		_, err = lines.WriteTo(&held)
	}
	switch {
	case !errors.Is(err, errOverLimit):
		// The archive records a failed read; what arrived before it is still worth parsing.
		return objectText{held.take(), f.above + 1, err != nil}, nil
	case held.limit == l.limits.ObjectFileSize:
		return objectText{}, l.tooLarge(f)
	}
	l.reject(f.path, fmt.Errorf("larger than %d MiB, which no file of its sort is", largestFact>>20))
	return objectText{cut: true}, nil
}

func (l *loader) tooLarge(f file) error {
	return &LimitError{"object-file-size", l.limits.ObjectFileSize, f.path}
}

func (l *loader) reject(path string, err error) {
	l.with(func() { l.unreadable = append(l.unreadable, Fault{path, err.Error()}) })
}

func (l *loader) addFact(f file, data []byte) {
	parsed, err := parseFact(f, data)
	if err != nil {
		l.reject(f.path, err)
	}
	if parsed.ofHost == nil && parsed.ofBundle == nil {
		return
	}
	parsed.path, parsed.meaning = f.path, f.meaning
	l.with(func() {
		l.facts = append(l.facts, parsed)
		l.families.Add(f.meaning)
		if f.meaning.Content != layout.Timestamp {
			l.understood++
		}
	})
}

// parseFact returns the zero fact for a file that turns out to hold nothing of its sort.
func parseFact(f file, data []byte) (fact, error) {
	if len(bytes.TrimSpace(data)) == 0 && f.meaning.Content != layout.ResolvConf {
		return fact{}, nil
	}
	switch f.meaning.Content {
	case layout.BundleManifest:
		return parseManifest(f.path, data)
	case layout.Timestamp:
		return parseTimestamp(data), nil
	case layout.EtcdHealth:
		return parseEtcdHealth(f.path, data)
	case layout.EtcdAlarms:
		return parseEtcdAlarms(f.path, data)
	case layout.EtcdMembers:
		return parseEtcdMembers(f.path, data)
	case layout.Alerts:
		return parseAlerts(f.path, data)
	case layout.ContainerList:
		containers, err := hostparse.ContainerList(data)
		return addContainers(f, containers), err
	case layout.ContainerInspection:
		containers, err := hostparse.Inspection(data)
		return addContainers(f, containers), err
	case layout.ServiceRecords:
		return parseServiceRecords(f.path, f.meaning.Unit, data)
	case layout.Probes:
		return parseProbes(f.path, f.meaning.Unit, data)
	case layout.Certificates:
		return parseCertificateDates(f.path, data)
	case layout.RenderedCertificate:
		return parseRenderedCertificate(f.path, data), nil
	}
	lines, err := hostparse.PlainLines(f.meaning.Content, data)
	for i := range lines {
		lines[i].Number += f.above
	}
	return fact{ofHost: parseHostText(f.meaning.Content, f.path, lines)}, err
}
