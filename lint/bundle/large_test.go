package bundle

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/bundlelint/bundlelint/internal/archive"
	"github.com/bundlelint/bundlelint/internal/layout"
)

func TestLoansOfAnArenaNeverOverlap(t *testing.T) {
	a := newArena(100)
	var borrowers sync.WaitGroup
	for mark := range byte(6) {
		borrowers.Go(func() {
			for range 2000 {
				l := a.borrow(rand.IntN(60))
				want := bytes.Repeat([]byte{mark}, len(l.bytes))
				if copy(l.bytes, want); !bytes.Equal(l.bytes, want) {
					t.Error("another borrower wrote to the loan")
				}
				a.giveBack(l)
			}
		})
	}
	if borrowers.Wait(); len(a.loans) > 0 {
		t.Errorf("%d loans are still out", len(a.loans))
	}
}

// assembleFrom gives a loader its files without an archive.
func assembleFrom(t *testing.T, l *loader, files map[string]io.Reader) *Bundle {
	t.Helper()
	for path, body := range files {
		if err := l.parse(file{path: path, size: -1, meaning: layout.Classify(path), body: body}); err != nil {
			t.Fatal(err)
		}
	}
	return l.assemble("large", archive.Result{}, Now{}.Time)
}

func loaderWith(t *testing.T, patterns ...*Pattern) *loader {
	t.Helper()
	l, err := newLoader(Options{Patterns: patterns})
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestAPackedObjectIsDecodedAndCitedLikeAnyOther(t *testing.T) {
	pod := "apiVersion: v1\nkind: Pod\nmetadata:\n  name: web\n  namespace: shop\n  annotations:\n    note: " +
		strings.Repeat("long ", 400) + "\nspec:\n  nodeName: w0\nstatus:\n  phase: Pending\n"
	l := loaderWith(t)
	l.packer.seenJSON.Store(plainJSON)
	got := assembleFrom(t, l, map[string]io.Reader{
		"namespaces/shop/core/pods.yaml": strings.NewReader(pod), "namespaces/shop/pods/web/web.yaml": strings.NewReader(pod),
	}).Pod("shop", "web")
	if got.stored == nil {
		t.Fatal("it was not packed")
	}
	if cited := got.Cite("Pending"); got.Spec.NodeName != "w0" || cited.Line != 11 || cited.Path != "namespaces/shop/pods/web/web.yaml" {
		t.Errorf("node %q, cited at %s:%d", got.Spec.NodeName, cited.Path, cited.Line)
	}
}

func TestALogIsTheSameInMemoryAndStreamed(t *testing.T) {
	var text []byte
	for i := range 9000 {
		line := map[int]string{8960: "boom once", 8990: strings.Repeat("word ", 60<<10) + "boom", 8995: strings.Repeat("x ", 1500) + "password=hunter2hunter2"}[i]
		text = fmt.Appendf(text, "2024-05-01T10:00:00Z line %d %s\n", i, line)
	}
	boom := &Pattern{Literals: []string{"boom"}}
	read := func(body io.Reader) (*Log, *Signal) {
		b := assembleFrom(t, loaderWith(t, boom), map[string]io.Reader{"namespaces/shop/pods/web/app/app/logs/current.log": body})
		return b.Logs[0], b.Signals(boom)[0]
	}
	held := bytes.Clone(text)
	log, signal := read(bytes.NewBuffer(held))
	clear(held)
	streamedLog, streamedSignal := read(iotest.HalfReader(bytes.NewReader(text)))
	if !reflect.DeepEqual(log.Tail, streamedLog.Tail) || !reflect.DeepEqual(signal.Last, streamedSignal.Last) {
		t.Errorf("in memory:\n%.300v\nstreamed:\n%.300v", log.Tail, streamedLog.Tail)
	}
	if last := log.Tail[len(log.Tail)-1]; last.Line != 9000 || signal.Count != 2 || signal.First.Line != 8961 || strings.Contains(fmt.Sprint(log.Tail), "hunter2") {
		t.Errorf("the tail ends in %+v; %d matches from line %d", last, signal.Count, signal.First.Line)
	}
}

func TestAmongManyLogsThoseOfEndedRunsKeepTheirTails(t *testing.T) {
	l := loaderWith(t)
	l.streams[ofCurrentRuns] = 100_000
	text := "fatal: the cause\n" + strings.Repeat("shutting down a part\n", 20)
	b := assembleFrom(t, l, map[string]io.Reader{
		"namespaces/shop/pods/web/app/app/logs/current.log":  strings.NewReader(text),
		"namespaces/shop/pods/web/app/app/logs/previous.log": strings.NewReader(text),
	})
	if current, previous := b.Logs[0].Tail, b.Logs[1].Tail; len(current) != 2 || len(previous) != 21 {
		t.Errorf("%d lines of the current run and %d of the previous, want 2 and 21", len(current), len(previous))
	}
}

func TestAnEventIsFoundByItsName(t *testing.T) {
	files := map[string]io.Reader{}
	for _, namespace := range []string{"a", "b"} {
		files["namespaces/"+namespace+"/core/events.yaml"] = strings.NewReader(
			fmt.Sprintf("items:\n- metadata: {name: z, namespace: %s}\n- metadata: {name: x, namespace: %[1]s}\nkind: EventList\n", namespace))
	}
	b := assembleFrom(t, loaderWith(t), files)
	if o := b.Object(KindEvent, "b", "x"); o == nil || o.Namespace != "b" || o.Name != "x" || b.Object(KindEvent, "b", "y") != nil {
		t.Errorf("got %+v", o)
	}
}

func TestAnEventIsReadWithTheFieldNamesOfPython(t *testing.T) {
	e := decodeEvent(&Object{json: []byte(`{"involved_object":{"kind":"Pod","name":"web"},"last_timestamp":"2024-05-01 10:00:00+00:00","Count":3}`)}, nil)
	if e.About != (Reference{Kind: "Pod", Name: "web"}) || e.Last.Hour() != 10 || e.Count != 3 {
		t.Errorf("got %+v", e)
	}
}
