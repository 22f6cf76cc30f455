package rules

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// match is a signal, an object or a failed unit that a rule applies to.
type match struct {
	*bundle.Signal
	bundle *bundle.Bundle
	// text is the whole error, which may be more than the evidence quotes.
	text     string
	capture  func(name string) string
	standing bundle.Standing
	// rank is greater for a match that is more telling.
	rank     int
	supports bool
	// request is zero for any other template's match.
	request neterr.Error
	// about replaces the writer as the one at fault, and waiting are those whom the match holds up besides.
	about   lint.Subject
	waiting []lint.Subject
	// proof is evidence besides the signal's.
	proof []bundle.Evidence
	// kinds are the rule's, among which the object of a subject is looked for.
	kinds []bundle.Kind
	// computed is nil unless a finder gave the match.
	computed *finder.Match
}

func matchOf(b *bundle.Bundle, s *bundle.Signal) *match {
	return &match{Signal: s, bundle: b, text: s.Last.Text, capture: func(string) string { return "" }}
}

// value is something that is known of a single match, for tests and placeholders.
type value struct {
	of func(*match) string
	// choices lists the words that it can be, if they are few.
	choices string
}

func flag(test func(*match) bool) value {
	return value{func(m *match) string { return strconv.FormatBool(test(m)) }, "true false"}
}

const (
	media = "journal container serial installer log condition event status record collection"
	roles = "bootstrap master worker"
)

var values = map[string]value{
	"host":       {of: (*match).namedHost},
	"role":       {func(m *match) string { return string(cmp.Or(m.Host, &bundle.Host{}).Role) }, roles},
	"unit":       {of: func(m *match) string { return m.Unit }},
	"namespace":  {of: func(m *match) string { return m.Namespace }},
	"pod":        {of: func(m *match) string { return m.Pod }},
	"container":  {of: func(m *match) string { return m.Container }},
	"name":       {of: func(m *match) string { return m.object().Name }},
	"kind":       {of: func(m *match) string { return m.object().Kind.Name }},
	"operator":   {of: (*match).operator},
	"condition":  {of: func(m *match) string { return m.Condition.Type }},
	"reason":     {of: func(m *match) string { return cmp.Or(m.Condition.Reason, cmp.Or(m.Event, &bundle.Event{}).Reason) }},
	"subject":    {of: func(m *match) string { return string(m.subject()) }},
	"medium":     {func(m *match) string { return string(m.Medium) }, media},
	"from":       {(*match).from, "host pod object outside"},
	"ofPlatform": flag(func(m *match) bool { return m.OfPlatform() }),
	"state":      {func(m *match) string { return m.stateOf(m.subject()) }, "well started deleting unwell"},
	"hostState":  {func(m *match) string { return m.stateOf(lint.Host(m.hostName())) }, "well unwell"},
	"writer":     {(*match).writer, "well unwell gone"},
	"proven":     flag(func(m *match) bool { return m.standing == bundle.Lasting }),
	"repeated":   flag(func(m *match) bool { return m.Count >= 3 }),

	"accountRefused": flag(func(m *match) bool { return errtext.RefusesAccount(m.text) }),

	"during":    {(*match).during, "bootstrap install update"},
	"moving":    flag(func(m *match) bool { return m.bundle.Change.Moving }),
	"platform":  {of: func(m *match) string { return m.bundle.Cluster.Platform }},
	"agent":     flag(func(m *match) bool { return m.bundle.Cluster.AgentBased }),
	"domain":    {of: func(m *match) string { return m.bundle.Cluster.Domain }},
	"apiHost":   {of: func(m *match) string { return m.inCluster("api") }},
	"routeHost": {of: func(m *match) string { return m.inCluster("oauth-openshift.apps") }},
	"version":   {of: func(m *match) string { return m.bundle.Cluster.Version }},

	"layer":      {func(m *match) string { return requestLayers[m.request.Layer] }, "lookup connect tls http"},
	"fault":      {func(m *match) string { return faults[m.request.Fault] }, faultWords()},
	"peer":       {(*match).peer, "api ignition routes kubelets registries service"},
	"server":     {of: func(m *match) string { return m.request.Host }},
	"port":       {of: func(m *match) string { return number(m.request.Port) }},
	"address":    {of: (*match).address},
	"endpoint":   {of: (*match).endpoint},
	"status":     {of: func(m *match) string { return number(m.request.Status) }},
	"lookedUp":   {of: func(m *match) string { return m.request.Name }},
	"resolver":   {of: func(m *match) string { return ip(m.request.Resolver) }},
	"dialled":    {of: func(m *match) string { return ip(m.request.Dialled.Addr()) }},
	"authority":  {of: func(m *match) string { return m.request.Authority }},
	"validFor":   {of: func(m *match) string { return strings.Join(m.request.ValidFor, " ") }},
	"image":      {of: func(m *match) string { return m.request.Image }},
	"cause":      {of: func(m *match) string { return m.request.Cause }},
	"inDomain":   flag((*match).inDomain),
	"proxy":      flag(func(m *match) bool { return m.request.Proxy }),
	"mirror":     flag(func(m *match) bool { return m.request.Mirror }),
	"neededPull": flag(func(m *match) bool { return m.request.Registry && m.bundle.NeededPull(m.Signal) }),
}

// inCluster returns a name in the cluster's domain, if that is known.
func (m *match) inCluster(name string) string {
	if m.bundle.Cluster.Domain == "" {
		return ""
	}
	return name + "." + m.bundle.Cluster.Domain
}

// value returns a capture or a value by its name, or "". Of several names with commas between them, the first that is known counts.
func (m *match) value(name string) string {
	if first, rest, several := strings.Cut(name, ","); several {
		return cmp.Or(m.value(first), m.value(rest))
	}
	if captured := m.capture(name); captured != "" {
		return captured
	}
	if v, known := values[name]; known {
		return v.of(m)
	}
	return ""
}

func (m *match) hostName() string { return cmp.Or(m.Host, &bundle.Host{}).Name }

func (m *match) namedHost() string {
	if m.hostName() == bundle.UnknownHost {
		return ""
	}
	return m.hostName()
}

func (m *match) object() *bundle.Object { return cmp.Or(m.Object, &bundle.Object{}) }

func (m *match) operator() string {
	if m.object().Kind != bundle.KindClusterOperator {
		return ""
	}
	return m.Object.Name
}

func (m *match) from() string {
	switch {
	case m.Outside():
		return "outside"
	case m.OfHost():
		return "host"
	case m.Pod != "" || m.Medium == bundle.InContainerLog:
		return "pod"
	}
	return "object"
}

func (m *match) writer() string {
	return map[bundle.Health]string{bundle.Healthy: "well", bundle.Unhealthy: "unwell", bundle.Gone: "gone"}[cmp.Or(m.Log, &bundle.Log{}).Writer]
}

func (m *match) during() string {
	if m.bundle.Change.Bootstrapping {
		return "bootstrap"
	}
	return string(m.bundle.Change.Kind)
}

// subject returns whom the match is about most narrowly, or "".
func (m *match) subject() lint.Subject {
	if m.computed != nil && m.computed.Part != "" {
		return m.computed.Part
	}
	if all := lint.SubjectsOf(m.Origin); m.about == "" && len(all) > 0 {
		return all[len(all)-1]
	}
	return m.about
}

// own returns those who fail with the match. A host is none: one of its services may fail while it works.
func (m *match) own() []lint.Subject {
	return sift.Where(append([]lint.Subject{m.subject()}, m.waiting...), func(s lint.Subject) bool {
		kind, _, _ := s.Split()
		return s != "" && kind != "host"
	})
}

// stateOf says what a subject's object shows, or "" if the bundle has none.
func (m *match) stateOf(subject lint.Subject) string {
	kind, namespace, name := subject.Split()
	word := map[bool]string{true: "well", false: "unwell"}
	if pod := m.bundle.Pod(namespace, name); kind == "pod" && pod != nil {
		return podState(pod)
	}
	if host := m.bundle.Host(name); kind == "host" && host != nil && host.Node != nil {
		return word[host.Node.Ready()]
	}
	if object := m.bundle.Object(bundle.KindMachine, namespace, name); kind == "machine" && object != nil {
		var machine struct{ Status struct{ Phase string } }
		return word[object.Decode(&machine) == nil && machine.Status.Phase == "Running"]
	}
	if m.Object != nil && lint.SubjectOf(m.Object) == subject {
		return word[!m.Object.Unwell()]
	}
	for _, k := range slices.Concat(m.kinds, []bundle.Kind{bundle.KindClusterOperator, bundle.KindPool}) {
		if object := m.bundle.Object(k, namespace, name); object != nil && lint.SubjectOf(object) == subject {
			return word[!object.Unwell()]
		}
	}
	return ""
}

func podState(pod *bundle.Pod) string {
	switch {
	case !pod.Deleted.IsZero():
		return "deleting"
	case pod.Ready() || pod.Finished():
		return "well"
	case pod.ContainersCreated():
		return "started"
	}
	return "unwell"
}
