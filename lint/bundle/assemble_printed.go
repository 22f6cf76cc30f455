package bundle

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/logline"
	"github.com/bundlelint/bundlelint/internal/printed"
)

const (
	endOfCapture = "where the capture ends"
	endOfUndated = "the end of the capture, which has no date"
	// nominalYear holds the end of a capture without a date. No object is that old: the API's first release came after it.
	nominalYear = 2014
)

// Nominal reports whether the input gives only ages. Time is then a stand-in from which they count back, and no time may be shown.
func (n Now) Nominal() bool { return n.Source == endOfUndated }

func newPrintedReader(wanted map[Kind]bool) *printed.Reader {
	plurals := map[printed.Type]string{}
	for kind := range wanted {
		plurals[printed.Type{Group: kind.Group, Kind: kind.Name}] = kind.resource()
	}
	return printed.NewReader(plurals)
}

func kindOfType(t printed.Type) Kind { return Kind{t.Group, t.Kind} }

// addPrinted turns tables and descriptions into objects, where the input has none that are whole.
func (a *assembly) addPrinted(l *loader, given time.Time) {
	if a.Kind != string(layout.Loose) {
		l.blocks = slices.DeleteFunc(l.blocks, func(b printed.Block) bool { return isPodsOwn(b.Path) })
	}
	if len(l.blocks) == 0 {
		return
	}
	for _, held := range l.events.sorted() { // printed ones will join them
		l.keep(held.event().Object)
	}
	clear(l.events)
	rest := l.withoutPrinted()
	var full []printed.Full
	for o := range l.objects.all() {
		known := printed.Full{Type: printed.Type{Group: o.Kind.Group, Kind: o.Kind.Name}, Namespace: o.Namespace, Name: o.Name}
		if decoded := rest.byName.get(o.key()); decoded != nil {
			known.Created = decoded.Created
		}
		full = append(full, known)
	}
	merged := printed.Merge(l.blocks, full)
	a.captureEnd = endOf(merged, rest, l.logs)
	end := cmp.Or(given, rest.finished, rest.stamped, a.captureEnd.Time)
	objects, counted := merged.Objects(end)
	if a.counted = counted; len(counted) == 0 && merged.End.IsZero() {
		a.captureEnd = Now{}
	}
	a.keepPartial(l, objects, merged.Whole)
	a.Files++
}

// withoutPrinted returns as much of a bundle as tells the time without the tables and descriptions.
func (l *loader) withoutPrinted() *assembly {
	rest := &assembly{Bundle: &Bundle{}}
	for _, f := range l.facts {
		if f.meaning.Content == layout.Timestamp || f.meaning.Content == layout.BundleManifest {
			f.ofBundle(rest)
		}
	}
	if rest.finished.IsZero() && rest.stamped.IsZero() {
		copies := objectIndex{}
		for o := range l.objects.all() {
			copies.put(new(*o.loaded()))
		}
		rest.addObjects(copies, eventIndex{})
	}
	return rest
}

// endOf returns the moment from which a capture's ages count back. It is firm if its dates can be judged against it too.
func endOf(merged *printed.Merged, rest *assembly, logs []*logFile) Now {
	const halfYear = 183 * 24 * time.Hour
	changed, reported := rest.statusEnds()
	var yearless logline.Stamp
	for _, log := range logs {
		if end := log.end(); end.Clock == logline.Dated && IsDated(end.Time) {
			reported = latest(reported, end.Time)
		} else if end.Clock == logline.Yearless && end.Time.After(yearless.Time) {
			yearless = end
		}
	}
	now := Now{Time: latest(merged.End, latest(changed, reported)), Source: endOfCapture, Firm: merged.Pinned || IsDated(reported)}
	if !IsDated(now.Time) {
		now = Now{Time: time.Date(nominalYear, time.December, 31, 0, 0, 0, 0, time.UTC), Source: endOfUndated, Firm: true}
		if yearless.Clock == logline.Yearless {
			now.Time = yearless.Near(now.Time.AddDate(0, 0, 1))
		}
	} else if logged := yearless.Near(now.Time.Add(halfYear)); logged.After(now.Time) {
		now.Time, now.Firm = logged, true
	}
	now.Time = now.Time.Truncate(time.Second)
	return now
}

// keepPartial adds the objects of which there is no whole copy, and which no whole list of such copies denies.
func (a *assembly) keepPartial(l *loader, objects []printed.Object, whole []printed.Scope) {
	type utterance struct {
		about           Reference
		reason, message string
	}
	said := map[utterance]bool{}
	for o := range l.objects.all() {
		if e := o.event; e != nil {
			said[utterance{e.About, e.Reason, e.Message}] = true
		}
	}
	var kept []*Object
	a.unread = map[Reference]bool{}
	for _, p := range objects {
		o := &Object{Kind: kindOfType(p.Type), Namespace: p.Namespace, Name: p.Name, json: p.JSON}
		o.Path, o.line, o.partial = p.Marks[0].Path, p.Marks[0].Line, &partial{p.Shown, p.Cells, p.Marks, p.Described}
		known := l.objects.get(o.key())
		denied := o.Kind != KindEvent && a.Kind != string(layout.Loose) && (a.covered[scope{o.Kind, o.Namespace}] || a.covered[scope{o.Kind, ""}])
		if !l.wanted[o.Kind] && !l.keepsAny(o.Kind) {
			a.unread[o.Reference()] = true
			continue
		}
		if known != nil && !known.Rendered || denied {
			continue
		}
		if e := o.settle(nil).event; e == nil || !said[utterance{e.About, e.Reason, e.Message}] {
			kept = append(kept, o)
		}
	}
	for _, s := range whole {
		a.covered[scope{kindOfType(s.Type), s.Namespace}], a.listed[kindOfType(s.Type)] = true, true
	}
	for _, o := range kept {
		l.objects.put(o)
		if !a.covered[scope{o.Kind, o.Namespace}] && !a.covered[scope{o.Kind, ""}] && !l.whole[o.Kind] {
			a.filtered[o.Kind] = true
		}
	}
}

// nameCommandedLogs finds the namespace and container that `oc logs POD` left to the client.
func (a *assembly) nameCommandedLogs(files []*logFile) {
	var byName map[string]*Pod
	for _, f := range files {
		m := &f.meaning
		if !f.commanded || m.Pod == "" {
			continue
		}
		if byName == nil {
			byName = map[string]*Pod{}
			for _, pod := range a.pods {
				byName[pod.Name] = pod
			}
		}
		if pod := byName[m.Pod]; pod != nil && m.Namespace == "" {
			m.Namespace = pod.Namespace
		}
		m.Namespace = cmp.Or(m.Namespace, printed.UnknownNamespace)
		if pod := a.Pod(m.Namespace, m.Pod); pod != nil && m.Container == "" && len(pod.Spec.Containers) > 0 {
			m.Container = cmp.Or(pod.Annotations["kubectl.kubernetes.io/default-container"], pod.Spec.Containers[0].Name)
		} else if pod != nil && pod.Tabled() {
			m.Container = "" // a row names none
		}
	}
}

// heedClient takes a cluster for plain Kubernetes if its user types only kubectl, and nothing speaks of OpenShift.
func (a *assembly) heedClient(clients map[string]bool) {
	if !clients["kubectl"] && !clients["k"] || clients["oc"] || clients["omc"] || a.Kind != string(layout.Loose) || a.Cluster.Runtime == "cri-o" {
		return
	}
	for key := range a.byName {
		if strings.HasPrefix(key.namespace, "openshift") || strings.HasSuffix(key.kind.Group, "openshift.io") {
			return
		}
	}
	a.Cluster.PlainKubernetes = a.Cluster.PlainKubernetes || len(a.partials) > 0
}
