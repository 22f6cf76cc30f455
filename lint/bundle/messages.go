package bundle

import (
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/lint/bundle/internal/scan"
)

// message is text from an object or record that patterns are matched against.
type message struct {
	Origin
	text  string
	state State
	count int
	// first and last are zero where unknown.
	first, last time.Time
	// cite is put off until a pattern matches, since finding a line costs a search.
	cite func() Evidence
}

func (a *assembly) addMessageSignals() {
	for _, kind := range a.kindsRead() {
		for _, o := range a.objects[kind] {
			a.matchConditions(o)
		}
	}
	for _, pod := range a.pods {
		a.matchPodStatus(pod)
	}
	a.matchMachines()
	a.matchEvents()
	for _, host := range a.Hosts {
		a.matchHost(host)
	}
	if c := a.Collection; c != nil {
		a.matchEvidence(Origin{Medium: InCollection}, c.APIError, Failing)
		seen := map[[2]string]bool{}
		for _, piece := range c.Pieces {
			if key := [2]string{piece.Host, piece.Reason.Text}; !seen[key] {
				seen[key] = true
				a.matchEvidence(Origin{Medium: InCollection, Host: a.Host(piece.Host)}, piece.Reason, Failing)
			}
		}
	}
}

// kindsRead returns the standard kinds, and then those that checks asked for, in a fixed order.
func (a *assembly) kindsRead() []Kind {
	standard := standardKinds()
	others := slices.SortedFunc(maps.Keys(a.objects), func(a, b Kind) int { return strings.Compare(a.String(), b.String()) })
	return append(standard, slices.DeleteFunc(others, func(kind Kind) bool { return slices.Contains(standard, kind) })...)
}

// match adds a signal for each pattern and key found in the lines of a message.
func (a *assembly) match(m message) {
	var seen []scan.Hit
	for line := range strings.SplitSeq(m.text, "\n") {
		for _, h := range a.hitsIn(messageLine{m.Medium, line}) {
			if slices.ContainsFunc(seen, func(s scan.Hit) bool { return s.Rule == h.Rule && s.Key == h.Key }) {
				continue
			}
			seen = append(seen, h)
			p := a.matcher.patterns[h.Rule]
			first := m.cite()
			first.Text, first.Time = strings.TrimSpace(h.Text), m.first
			last := first
			last.Time = m.last
			a.signals[p] = append(a.signals[p], &Signal{
				Origin: m.Origin, State: m.state, Count: max(m.count, 1), First: first, Last: last, Key: h.Key, pattern: p,
			})
		}
	}
}

type messageLine struct {
	medium Medium
	text   string
}

// hitsIn remembers its answers, since the events of many pods have the same words.
func (a *assembly) hitsIn(line messageLine) []scan.Hit {
	hits, known := a.hits[line]
	if !known && a.matcher.In(string(line.medium)).MayMatch(line.text) {
		hits = a.search(line)
		a.hits[line] = hits
	}
	return hits
}

func (a *assembly) hasHits(medium Medium, text string) bool {
	for line := range strings.SplitSeq(text, "\n") {
		if len(a.hitsIn(messageLine{medium, line})) > 0 {
			return true
		}
	}
	return false
}

func (a *assembly) search(line messageLine) []scan.Hit {
	hits := a.matcher.In(string(line.medium)).Find(nil, scan.SafeToCut([]byte(line.text)))
	for i, h := range hits {
		hits[i] = h.WithoutSecrets()
	}
	return hits
}

// learnHits finds on all cores what hitsIn will be asked about the events.
func (a *assembly) learnHits(events []*heldEvent) {
	var lines []messageLine
	for _, e := range events {
		for text := range strings.SplitSeq(e.message, "\n") {
			if line := (messageLine{InEvent, text}); a.hits[line] == nil {
				a.hits[line], lines = []scan.Hit{}, append(lines, line)
			}
		}
	}
	hits := make([][]scan.Hit, len(lines))
	inParallel(len(lines), func(i int) { hits[i] = a.search(lines[i]) })
	for i, line := range lines {
		a.hits[line] = hits[i]
	}
}

// matchEvidence is for text that says nothing about how long it has been true.
func (a *assembly) matchEvidence(origin Origin, e Evidence, state State) {
	a.match(message{Origin: origin, text: e.Text, state: state, last: e.Time, cite: func() Evidence { return e }})
}

// matchField is for a field that has held since a time, which may be zero, and still holds.
func (a *assembly) matchField(origin Origin, text string, state State, since time.Time) {
	m := message{Origin: origin, text: text, state: state, first: since}
	if a.Now.Firm {
		m.last = a.Now.Time
	}
	m.cite = func() Evidence { return origin.Object.Cite(text) }
	a.match(m)
}

func (a *assembly) originOf(medium Medium, o *Object) Origin {
	origin := Origin{Medium: medium, Object: o, Namespace: o.Namespace}
	switch o.Kind {
	case KindPod:
		origin.Pod, origin.Host = o.Name, a.Host(a.Pod(o.Namespace, o.Name).Spec.NodeName)
	case KindNode:
		origin.Host = a.Host(o.Name)
	}
	return origin
}

func (a *assembly) matchConditions(o *Object) {
	if o.Rendered || o.Kind == KindPod && a.Pod(o.Namespace, o.Name).Finished() {
		return
	}
	for _, c := range o.Conditions {
		if c.Message == "" {
			continue
		}
		state := Lingering
		if c.Bad() || a.stalled(o, c) {
			state = Failing
		}
		origin := a.originOf(InCondition, o)
		origin.Condition = c
		a.matchField(origin, c.Message, state, c.Since)
	}
}

// stalled reports whether c tells of work that does not end. Some operators give an error there and nowhere else.
func (a *assembly) stalled(o *Object, c Condition) bool {
	const patience = 30 * time.Minute
	if c.Type != "Progressing" || c.Status != "True" {
		return false
	}
	age, _ := a.Age(c.Since) // a lower bound will do
	// A Deployment stays Progressing after its rollout has ended.
	return o.Unwell() || age >= patience && o.Kind != KindDeployment
}

func stateOf(health Health) State {
	if health == Unhealthy || health == HealthUnknown {
		return Failing
	}
	return History
}

func (a *assembly) matchPodStatus(pod *Pod) {
	origin := a.originOf(InStatus, pod.Object)
	since := pod.Condition("Ready").Since
	a.matchField(origin, pod.Status.Message, stateOf(a.ContainerHealth(pod, "")), since)
	for _, status := range pod.Statuses() {
		origin.Container, origin.Previous = status.Name, false
		state := stateOf(a.ContainerHealth(pod, status.Name))
		if waiting := status.State.Waiting; waiting != nil {
			a.matchField(origin, waiting.Message, state, since)
		}
		for _, ended := range []*corev1.ContainerStateTerminated{status.State.Terminated, status.LastTerminationState.Terminated} {
			if ended != nil {
				a.matchField(origin, ended.Message, state, since)
			}
			origin.Previous = true
		}
	}
}

func (a *assembly) matchMachines() {
	for _, machine := range All[struct {
		Status struct {
			Phase, ErrorMessage string
			ProviderStatus      struct{ Conditions []Condition }
		}
	}](a.Bundle, KindMachine) {
		status, state := machine.Fields.Status, Failing
		if status.Phase == "Running" {
			state = History
		}
		origin := a.originOf(InStatus, machine.Object)
		a.matchField(origin, status.ErrorMessage, state, time.Time{})
		for _, c := range status.ProviderStatus.Conditions {
			a.matchField(origin, c.Message, state, time.Time{})
		}
	}
}

func (a *assembly) matchEvents() {
	byName := map[Reference]*Object{}
	// A reference names no group, so of two kinds with one name the standard one wins.
	for _, kind := range slices.Backward(a.kindsRead()) {
		if kind != KindEvent {
			for _, o := range a.objects[kind] {
				byName[Reference{kind.Name, o.Namespace, o.Name}] = o
			}
		}
	}
	lastWarning := map[Reference]time.Time{}
	for _, e := range a.eachEvent() {
		if e.Type == "Warning" {
			lastWarning[e.About] = latest(lastWarning[e.About], e.Last)
		}
	}
	search, matched := a.matcher.In(string(InEvent)), make([]bool, len(a.events))
	inParallel(len(a.events), func(i int) { matched[i] = search.MayMatch(a.events[i].message) })
	var events []*heldEvent
	for i, held := range a.events {
		if matched[i] {
			events = append(events, held)
		}
	}
	a.learnHits(events)
	for _, held := range events {
		if !a.hasHits(InEvent, held.message) {
			continue
		}
		e := held.event()
		origin := Origin{Namespace: e.About.Namespace, Host: a.Host(e.Host)}
		if o := byName[e.About]; o != nil {
			origin = a.originOf(InEvent, o)
		} else if e.About.Kind == KindPod.Name {
			origin.Pod = e.About.Name
		} else if e.About.Kind == KindNode.Name {
			origin.Host = a.Host(e.About.Name)
		}
		origin.Medium, origin.Event = InEvent, e
		state := a.eventState(e, origin.Object, lastWarning[e.About].Sub(e.Last) < longestBackOff)
		a.match(message{Origin: origin, text: e.Message, state: state, count: e.Count, first: e.First, last: e.Last, cite: e.Evidence})
	}
}

// eventState lets the state of the involved object, which may be nil, overrule the event.
func (a *assembly) eventState(e *Event, about *Object, lastWord bool) State {
	well := a.allWell
	switch pod := a.Pod(e.About.Namespace, e.About.Name); {
	case e.About.Kind == KindPod.Name && pod == nil && a.podsListed[e.About.Namespace]:
		return History
	case e.About.Kind == KindPod.Name && pod != nil:
		// A static pod keeps its name when it is replaced.
		if pod.Finished() || e.Last.Before(pod.Created) {
			return History
		}
		if well = pod.Ready(); !well && lastWord && e.Type == "Warning" && !e.Last.Before(pod.Condition("Ready").Since) {
			return Failing
		}
	case about != nil && len(about.Conditions) > 0:
		well = !about.Unwell()
	}
	switch {
	case !a.Lately(e.Last):
		return History
	case well:
		return Lingering
	}
	return Failing
}

func (a *assembly) matchHost(host *Host) {
	if node := host.Node; node != nil {
		const prefix = "machineconfiguration.openshift.io/"
		state := History
		if s := node.Annotations[prefix+"state"]; s == "Degraded" || s == "Unreconcilable" {
			state = Failing
		}
		a.matchField(a.originOf(InStatus, node.Object), node.Annotations[prefix+"reason"], state, time.Time{})
	}
	for _, c := range host.Containers {
		if c.Message != "" && a.Pod(c.Namespace, c.Pod) == nil {
			evidence := c.Evidence
			evidence.Text = c.Message
			origin := Origin{Medium: InStatus, Host: host, Namespace: c.Namespace, Pod: c.Pod, Container: c.Name, Previous: c.Superseded}
			state := History
			if host.healthOf(host.Latest(c)) == Unhealthy {
				state = Failing
			}
			a.matchEvidence(origin, evidence, state)
		}
	}
	for _, service := range host.Services {
		for i, record := range service.Records {
			evidence := record.Evidence
			evidence.Text = record.ErrorMessage
			state := Failing
			if slices.ContainsFunc(service.Records[i+1:], record.supersededBy) {
				state = History
			}
			a.matchEvidence(Origin{Medium: InRecord, Host: host, Unit: service.Name}, evidence, state)
		}
	}
}

// supersededBy reports whether a later record is another end of the same step, or the whole service's success.
func (r Record) supersededBy(later Record) bool {
	sameStep := later.Phase == r.Phase && later.Stage == r.Stage && later.PreCommand == r.PreCommand && later.PostCommand == r.PostCommand
	return sameStep || later.Phase == "service end" && later.Result == "success"
}
