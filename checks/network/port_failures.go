package network

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

var (
	bindFailed = &bundle.Pattern{
		Literals: []string{"ddress already in use", "ddress in use", "EADDRINUSE", "cannot bind socket ["},
		Key:      boundEndpoint,
	}
	portFreed  = &bundle.Pattern{Literals: []string{`+ '[' -n '' ']'`}, In: []bundle.Medium{bundle.InContainerLog}}
	portPolled = &bundle.Pattern{
		Literals:  []string{"++ ss -"},
		Regexp:    `sport = :?(?P<port>\d+)`,
		In:        []bundle.Medium{bundle.InContainerLog, bundle.InOtherLog},
		ClearedBy: portFreed,
	}
	listenerSeen = &bundle.Pattern{
		Literals:  []string{"-n 'LISTEN"},
		Regexp:    `LISTEN\s+\d+\s+\d+\s+\S*:(?P<port>\d+)\s`,
		ClearedBy: portFreed,
	}
	waitTimedOut = &bundle.Pattern{
		Literals: []string{"imed out waiting for port"},
		Regexp:   `(?:^|[^"'])[Tt]imed out waiting for ports? :?(?P<port>\d+).* released`,
	}
	noFreePorts = &bundle.Pattern{
		Literals: []string{"have free ports for the requested pod ports", "PodFitsHostPorts"},
		In:       []bundle.Medium{bundle.InCondition, bundle.InEvent, bundle.InStatus},
	}

	bindWordings = []func() *sift.Regexp{
		sift.Lazy(`listen (tcp|udp)[46]? ` + bound + `:(\d+): (?:bind|listen): address`),
		// HAProxy, nginx, httpd, Node.js, OVSDB and others put the address on either side of the error.
		sift.Lazy(`(?:(?i:(udp))\b.*)?[\s\[("'=]` + bound + `:(\d{2,5})\b[^\d]{0,60}(?:\(\d+[:)] ?)?(?:[Aa]ddress (?:already )?in use|EADDRINUSE)`),
		sift.Lazy(`(?:[Aa]ddress (?:already )?in use|EADDRINUSE)().{0,50}?[\s\[]` + bound + `:(\d{2,5})\b`),
		sift.Lazy(`(?i)(udp)?() ?\b(?:port|ptcp|pssl)[ :=]+(\d{2,5})\b.*address (?:already )?in use`),
		// Older HAProxy gives no reason.
		sift.Lazy(`cannot bind socket ()\[` + bound + `:(\d+)\]`),
		sift.Lazy(`()\('([^']*)', (\d+)\).*ddress already in use`),
	}
)

const bound = `(\[[0-9a-fA-F:.]*\]|[\w.*-]*|::)`

// boundEndpoint returns "protocol address port" for a line that says which port was taken.
func boundEndpoint(text string) (string, bool) {
	if strings.Contains(text, "listen unix") || strings.Contains(text, "dial tcp") && !strings.Contains(text, "listen ") {
		return "", false
	}
	for _, wording := range bindWordings {
		if m := wording().FindStringSubmatch(text); m != nil {
			return strings.Join(m[1:], " "), endpointOf(m[1], m[2], m[3]).port > 0
		}
	}
	return "", false
}

// loss is a program's failure to get a port.
type loss struct {
	claim
	proof []bundle.Evidence
	// seen has its times, and is nil for a clash that stands only in the table.
	seen *bundle.Signal
	// certain: the failure itself shows that another socket is bound to the port.
	certain bool
	// survived: the program runs on.
	survived bool
}

func lossOf(s *bundle.Signal, e endpoint) loss {
	program := cmp.Or(s.Container, s.Unit, s.Pod)
	if program == "" && s.Object != nil && s.Object.Kind == bundle.KindClusterOperator {
		program = "a pod of the " + s.Object.Name + " operator"
	}
	return loss{claim: claim{e, fromFailure, program, s.Origin, bundle.Evidence{}}, proof: []bundle.Evidence{s.Last}, seen: s, certain: true}
}

// bindLosses returns the programs that say themselves that their port is taken.
func (t portTable) bindLosses() []loss {
	var losses []loss
	for _, s := range t.Signals(bindFailed) {
		parts := strings.Split(s.Key, " ")
		pod := t.Pod(s.Namespace, s.Pod)
		ownNetwork := pod != nil && len(pod.Spec.Containers) > 0 && !pod.Spec.HostNetwork
		if len(parts) != 3 || ownNetwork && s.Medium != bundle.InEvent {
			continue
		}
		// A pod's phase stays Running through a crash loop, so only a container's status can show that it ran on.
		noStatus := pod != nil && statusOf(pod, s.Container).Name == ""
		lastLine := s.State == bundle.Lingering && s.Log != nil && s.LinesAfter == 0
		if endsLog := noStatus && lastLine; endsLog || t.stillFails(s) {
			l := lossOf(s, endpointOf(parts[0], parts[1], parts[2]))
			l.survived = s.State != bundle.Failing && !endsLog
			losses = append(losses, l)
		}
	}
	for _, s := range t.Failing(waitTimedOut) {
		if t.stillFails(s) {
			l := lossOf(s, endpointOf("tcp", "", s.Capture("port")))
			l.certain = false
			losses = append(losses, l)
		}
	}
	return losses
}

// stillFails takes the word of a program that died however much it printed afterwards, as many print their usage.
func (t portTable) stillFails(s *bundle.Signal) bool {
	if s.Log != nil && s.Log.Writer == bundle.Unhealthy {
		return s.State == bundle.Failing && !t.gotOver(s)
	}
	return t.Judge(s, bundle.Persistence{For: 5 * time.Minute, Times: 3, DespiteHealth: true, Final: true}).Counts() && !t.gotOver(s)
}

// gotOver reports whether a later run works, as when the previous instance was still shutting down.
func (t portTable) gotOver(s *bundle.Signal) bool {
	ofEarlierRun := s.Previous || s.Log == nil
	if h, known := t.historyOf(s.Origin); known {
		return ofEarlierRun && h.running && !h.Standing.Counts()
	}
	return s.Log != nil && s.Container != "" && slices.ContainsFunc(t.Logs, func(later *bundle.Log) bool {
		return sameContainer(later.Origin, s.Origin) && later.Start.After(s.Log.End) &&
			!slices.ContainsFunc(t.Signals(bindFailed), func(again *bundle.Signal) bool { return again.Log == later })
	})
}

// waitLosses returns the containers whose wait for a free port does not end.
func (t portTable) waitLosses() []loss {
	var losses []loss
	for _, host := range t.Hosts {
		for _, c := range t.claims[host] {
			if c.basis != fromWaitLoop || t.waitEnded(c) {
				continue
			}
			if exit, timedOut := t.timedOut(c); timedOut {
				l := loss{claim: c, proof: []bundle.Evidence{exit}, seen: &bundle.Signal{First: exit, Last: exit}}
				if pod := t.Pod(c.Namespace, c.Pod); pod != nil && !pod.Ready() {
					l.seen.First.Time = pod.Condition("Ready").Since
				}
				if seen := t.listenerSeenBy(c); seen != nil {
					l.proof, l.certain = append(l.proof, seen.Last), true
				}
				losses = append(losses, l)
			}
		}
	}
	for _, s := range t.Failing(portPolled) {
		l := lossOf(s, endpointOf("tcp", "", s.Capture("port")))
		span, _ := s.Span()
		seen := t.listenerSeenBy(l.claim)
		if l.certain = seen != nil; l.certain {
			l.proof = []bundle.Evidence{seen.Last}
		}
		diedOfIt := l.certain && s.Log.Writer == bundle.Unhealthy && s.Previous
		if !t.waitEnded(l.claim) && (span >= longestHandover || diedOfIt) {
			losses = append(losses, l)
		}
	}
	return losses
}

func sameContainer(a, b bundle.Origin) bool {
	return a.Host == b.Host && a.Pod == b.Pod && a.Container == b.Container
}

func sameWriter(s *bundle.Signal, c claim) bool {
	superseded := s.Log != nil && s.Log.Runtime != nil && s.Log.Runtime.Superseded
	return sameContainer(s.Origin, c.Origin) && !superseded
}

func (t portTable) listenerSeenBy(c claim) *bundle.Signal {
	for _, s := range t.Failing(listenerSeen) {
		if sameWriter(s, c) && endpointOf("tcp", "", s.Capture("port")).port == c.port {
			return s
		}
	}
	return nil
}

func (t portTable) waitEnded(c claim) bool {
	return slices.ContainsFunc(t.Signals(portFreed), func(s *bundle.Signal) bool { return sameWriter(s, c) && !s.Previous })
}
