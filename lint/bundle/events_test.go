package bundle

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func eventsFrom(t *testing.T, opts Options) *Bundle {
	t.Helper()
	const event = `- metadata: {name: %s, namespace: %s, resourceVersion: "%d", creationTimestamp: "2024-05-01T09:00:00Z"}
  involvedObject: {kind: Pod, name: web-%[1]s}
  source: {host: w0}
  type: Warning
  reason: Reason%[1]s
  message: version %[3]d
  series: {count: 4, lastObservedTime: "2024-05-01T10:00:00.123456Z"}
`
	list := func(namespace string, version int) io.Reader {
		return strings.NewReader("items:\n" + fmt.Sprintf(event, "z", namespace, version) + fmt.Sprintf(event, "x", namespace, version) + "kind: EventList\n")
	}
	l, err := newLoader(opts)
	if err != nil {
		t.Fatal(err)
	}
	return assembleFrom(t, l, map[string]io.Reader{
		"namespaces/a/core/events.yaml": list("a", 1), "namespaces/b/core/events.yaml": list("b", 1), "namespaces/b/events.k8s.io/events.yaml": list("b", 2),
	})
}

func TestEventsAreTheSameWithAndWithoutTheirJSON(t *testing.T) {
	held, whole := eventsFrom(t, Options{}), eventsFrom(t, Options{Kinds: []Kind{KindEvent}})
	var got []string
	for _, e := range held.Events() {
		got = append(got, fmt.Sprint(e.Namespace, "/", e.Name, " ", e.Message, " at ", e.Evidence().Line))
	}
	if diff := cmp.Diff([]string{"a/x version 1 at 14", "a/z version 1 at 7", "b/x version 2 at 14", "b/z version 2 at 7"}, got); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(whole.Events(), held.Events(), cmp.AllowUnexported(Event{}), cmpopts.IgnoreUnexported(Object{})); diff != "" {
		t.Error(diff)
	}
}

func TestEveryWayToAnEventGivesTheSameOne(t *testing.T) {
	b := eventsFrom(t, Options{})
	found := b.EventsWhere(func(e *Event) bool { return e.Namespace == "b" && e.Reason == "Reasonx" })
	if len(found) != 1 || found[0] != b.Events()[2] || found[0].Object != b.Object(KindEvent, "b", "x") || found[0].Object != b.Objects(KindEvent)[2] {
		t.Errorf("got %+v", found)
	}
	if b.Object(KindEvent, "b", "y") != nil {
		t.Error("an event that does not exist was found")
	}
}

func TestAnEventIsReadWithTheFieldNamesOfPython(t *testing.T) {
	e := (&Object{Kind: KindEvent, json: []byte(`{"involved_object":{"kind":"Pod","name":"web"},"last_timestamp":"2024-05-01 10:00:00+00:00","Count":3}`)}).settle(nil).event
	if e.About != (Reference{Kind: "Pod", Name: "web"}) || e.Last.Hour() != 10 || e.Count != 3 {
		t.Errorf("got %+v", e)
	}
}
