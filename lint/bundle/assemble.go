package bundle

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"sync"
	"time"

	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/scan"
)

// assembly is a Bundle while it is put together from the files, in the order of their paths.
type assembly struct {
	*Bundle
	matcher *matcher
	// finished and stamped are the collection's end by our manifest and by timestamp files.
	finished, stamped time.Time
	// yearLimit is the latest moment that a line without a year may be given.
	yearLimit time.Time
	streams   []placedStream
	// captureEnd is the moment from which the ages in tables and descriptions were counted back, or zero.
	captureEnd Now
	hits       map[messageLine][]scan.Hit
}

// placedStream joins a scanned stream to the Log that it becomes.
type placedStream struct {
	*scan.Stream
	file *logFile
	log  *Log
}

func (l *loader) assemble(name string, walked archive.Result, now time.Time) *Bundle {
	l.settleRoots()
	l.packer.compactEarly(l.objects)
	a := &assembly{matcher: l.matcher, Bundle: &Bundle{
		Name: name, Kind: string(l.families.Family()), Files: l.understood,
		wanted: l.wanted, listed: l.listed, covered: l.covered, filtered: l.filteredKinds(), hostNamed: map[string]*Host{},
		EmptyLists: slices.Sorted(slices.Values(l.emptyLists)),
	}}
	a.addPrinted(l, now)
	a.addObjects(l.objects, l.events)
	a.indexPrinted()
	a.addLosses(l.losses, walked.Unreadable)
	a.indexOperators()
	a.describeCluster(l.identities)
	a.heedClient(l.clients)
	a.addNodeHosts()
	a.aliasByJournals(l.logs)
	a.addFacts(l.facts)
	a.nameCommandedLogs(l.logs)
	a.placeLogs(l.logs)
	if a.requireManifests(l.families.OwnRoots(), l.facts); a.Collection != nil {
		a.Kind = string(layout.Own)
	}
	a.addParts(l.parts, l.obscured)
	a.finishHosts()
	a.markLeftovers()
	a.settleAlerts()
	a.resolveTime(now)
	b := a.Bundle
	b.topology, b.voices = sync.OnceValue(func() *Topology { return buildTopology(b) }), sync.OnceValue(b.indexVoices)
	b.settings, b.edits, b.banner = sync.OnceValue(l.shelf.open), sync.OnceValue(func() []Edit { return b.EditsSince(time.Time{}) }), l.banner
	a.addBoots()
	a.addLogSignals(l.crowded())
	// Only the installer's are still needed, and the rest is a tenth of a large bundle's memory.
	l.logs, a.streams = nil, sift.Where(a.streams, func(s placedStream) bool { return s.file.medium == InInstallerLog })
	// Nearly every run asks for the topology, and a core is free for it while messages are matched.
	var meanwhile sync.WaitGroup
	meanwhile.Go(func() {
		defer func() { _ = recover() }() // it is raised again in the check that asks
		b.topology()
	})
	a.addMessageSignals()
	meanwhile.Wait()
	a.findChange()
	a.Damage = faultsOf(walked.Damage)
	a.Unreadable = sortFaults(slices.Concat(faultsOf(walked.Unreadable), l.unreadable, a.Unreadable))
	return a.Bundle
}

func faultsOf(faults []archive.Fault) []Fault {
	var converted []Fault
	for _, f := range faults {
		converted = append(converted, Fault{f.Path, f.Err.Error()})
	}
	return sortFaults(converted)
}

// sortFaults also keeps one fault a file: a cut read and the parse error that follows are the same damage.
func sortFaults(faults []Fault) []Fault {
	slices.SortStableFunc(faults, func(a, b Fault) int { return cmp.Compare(a.Path, b.Path) })
	return slices.CompactFunc(faults, func(a, b Fault) bool { return a.Path == b.Path })
}

func (a *assembly) addObjects(byName objectIndex, events eventIndex) {
	objects := byName.sorted()
	a.byName, a.objects, a.podsListed = byName, map[Kind][]*Object{}, map[string]bool{}
	for rest := objects; len(rest) > 0; {
		kind := rest[0].Kind
		n := sort.Search(len(rest), func(i int) bool { return rest[i].Kind != kind })
		switch ofKind := rest[:n:n]; kind {
		case KindPod:
			decoders := sync.Pool{New: func() any { return newPodDecoder() }}
			a.pods = decodeAll(a, ofKind, func(o *Object) (*Pod, error) {
				decoder := decoders.Get().(*podDecoder)
				defer decoders.Put(decoder)
				return decoder.decode(o)
			})
		case KindNode:
			a.nodes = decodeAll(a, ofKind, decodeNode)
		case KindEvent: // decoded when it was read
			a.objects[kind] = ofKind
			events.addWhole(ofKind)
		default:
			decodeAll(a, ofKind, func(o *Object) (*Object, error) { return o, decodeCommon(o) })
		}
		rest = rest[n:]
	}
	a.events = events.sorted()
	a.podByName = make(map[podName]*Pod, len(a.pods))
	for _, pod := range a.pods {
		a.podByName[podName{pod.Namespace, pod.Name}], a.podsListed[pod.Namespace] = pod, !a.filtered[KindPod]
		if pod.Partial() {
			a.podsListed[pod.Namespace] = a.Whole(KindPod, pod.Namespace)
		}
	}
}

// decodeAll adds the objects of one kind that can be decoded, and records the others as damaged.
func decodeAll[T any](a *assembly, objects []*Object, decode func(*Object) (T, error)) (sound []T) {
	decoded, errs := make([]T, len(objects)), make([]error, len(objects))
	inParallel(len(objects), func(i int) { decoded[i], errs[i] = decode(objects[i]) })
	for i, o := range objects {
		if errs[i] == nil {
			a.objects[o.Kind], sound = append(a.objects[o.Kind], o), append(sound, decoded[i])
			continue
		}
		fault := Fault{o.Path, strings.TrimPrefix(errs[i].Error(), o.Path+":")}
		a.Unreadable, a.DamagedObjects = append(a.Unreadable, fault), append(a.DamagedObjects, fault)
		a.byName.remove(o)
	}
	return sound
}

func (a *assembly) addFacts(facts []fact) {
	for _, f := range facts {
		if f.ofBundle != nil {
			f.ofBundle(a)
		}
	}
	// Host names first: they tell which directories belong to a Node, or to each other.
	for _, f := range facts {
		if f.meaning.Content == layout.Hostname {
			a.addHostname(f)
		}
	}
	for _, f := range facts {
		if f.ofHost != nil {
			f.ofHost(a.hostOfFile(f.meaning))
		}
	}
	for _, host := range a.Hosts {
		host.orderContainers()
	}
}

// placeLogs gives each stream its host, pod and container.
func (a *assembly) placeLogs(files []*logFile) {
	for _, file := range a.withoutCopies(files) {
		m := file.meaning
		host, container := a.runtimeOf(file)
		if file.medium == InOtherLog && container == nil && !a.isLog(file) {
			continue
		}
		if file.abandoned {
			a.Unreadable = append(a.Unreadable, Fault{file.path, "only its start was read, where no line has a time: if it is a log, give it the suffix .log"})
		}
		if file.medium != InOtherLog || container != nil || file.Dated > 0 || file.matched() {
			a.Files++
		}
		for _, s := range file.Streams {
			log := &Log{Path: file.path, Lines: s.Lines, LoggedAs: s.LoggedAs, Runtime: container, Filtered: m.Filtered, Origin: Origin{
				Medium: file.medium, Host: host, Unit: s.Unit,
				Namespace: m.Namespace, Pod: m.Pod, Container: m.Container, Previous: m.Previous,
			}}
			log.text = file.text
			a.completeOrigin(log, s, m)
			if log.Host != nil {
				log.Host.Logs = append(log.Host.Logs, log)
			}
			a.Logs, a.streams = append(a.Logs, log), append(a.streams, placedStream{s, file, log})
		}
	}
}

func (a *assembly) completeOrigin(log *Log, s *scan.Stream, m layout.Meaning) {
	if c := log.Runtime; c != nil {
		log.Medium, log.Namespace, log.Pod, log.Container, log.Previous = InContainerLog, c.Namespace, c.Pod, c.Name, c.Superseded
	}
	if log.Host == nil && s.Host.Name != "" {
		log.Host = a.host(s.Host.Name, Role(m.Role))
	}
	if log.Host != nil && log.Host.Role == "" && (log.Unit == "bootkube" || log.Unit == "release-image") {
		log.Host.Role = Bootstrap
	}
	if pod := a.Pod(log.Namespace, log.Pod); pod != nil {
		log.Object = pod.Object
		if log.Host == nil {
			log.Host = a.podHost(pod)
		}
	}
	if log.Host == nil && log.Pod != "" {
		log.Host = a.hostOfStaticPod(log.Pod)
	}
}

// isLog decides about text of no known form. Beside a known layout it is more likely someone's notes or a tool's dump.
func (a *assembly) isLog(file *logFile) bool {
	return file.Dated > 0 || strings.HasSuffix(file.path, ".log") || a.Kind == string(layout.Loose) && a.Collection == nil && file.matched()
}

func (f *logFile) matched() bool {
	return slices.ContainsFunc(f.Streams, func(s *scan.Stream) bool { return len(s.Folds) > 0 })
}
