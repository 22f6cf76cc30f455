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
	"time"

	corev1 "k8s.io/api/core/v1"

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

func TestPackedNeighboursAreReadInAnyOrder(t *testing.T) {
	const count = 40
	list := "kind: DeploymentList\napiVersion: apps/v1\nitems:\n"
	for i := range count {
		list += fmt.Sprintf("- metadata: {name: d%02d, namespace: shop, labels: {number: n%[1]d}}\n  spec: {note: %s, replicas: %[1]d}\n", i, strings.Repeat("x", blockBytes/7))
	}
	l := loaderWith(t)
	l.packer.seenJSON.Store(plainJSON)
	objects := assembleFrom(t, l, map[string]io.Reader{"namespaces/shop/apps/deployments.yaml": strings.NewReader(list)}).Objects(KindDeployment)
	if len(objects) != count || objects[0].stored.block != objects[1].stored.block || objects[0].stored.block == objects[count-1].stored.block {
		t.Fatalf("%d objects, which should be packed in several blocks", len(objects))
	}
	for _, i := range rand.Perm(count) {
		var got struct{ Spec struct{ Replicas int } }
		if err := objects[i].Decode(&got); err != nil || got.Spec.Replicas != i || objects[i].Labels["number"] != fmt.Sprint("n", i) {
			t.Errorf("object %d has %d replicas and the labels %v: %v", i, got.Spec.Replicas, objects[i].Labels, err)
		}
	}
}

func TestAPodsOwnFileSharesTheBlockOfItsListIfTheyAgree(t *testing.T) {
	pod := func(name, node string) string {
		return `{"apiVersion":"v1","kind":"Pod","metadata":{"name":"` + name + `","namespace":"shop"},"spec":{"nodeName":"` + node + `"},"status":{"phase":"Pending"}}`
	}
	l := loaderWith(t)
	l.packer.seenJSON.Store(plainJSON)
	b := assembleFrom(t, l, map[string]io.Reader{
		"namespaces/shop/core/pods.yaml": strings.NewReader(`{"kind":"PodList","items":[` + pod("a", "w0") + "," + pod("b", "w0") + "," + pod("c", "w0") + "]}"),
		"namespaces/shop/pods/b/b.yaml":  strings.NewReader(pod("b", "w0")),
		"namespaces/shop/pods/c/c.yaml":  strings.NewReader(pod("c", "w1")),
	})
	if same := b.Pod("shop", "b"); same.stored.block != b.Pod("shop", "a").stored.block || same.Cite("Pending").Path != "namespaces/shop/pods/b/b.yaml" {
		t.Errorf("the equal copy has a block of its own, or is cited at %s", same.Cite("Pending").Path)
	}
	if node := b.Pod("shop", "c").Spec.NodeName; node != "w1" {
		t.Errorf("the copy that differs is on %s", node)
	}
}

func TestWhatCameFirstIsPackedOnlyInALargeBundle(t *testing.T) {
	for later, wantPacked := range map[int64]bool{plainJSON: false, 2 * plainJSON: true} {
		l := loaderWith(t)
		const path, pod = "namespaces/shop/core/pods.yaml", "{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop}, spec: {nodeName: w0}, status: {phase: Pending}}"
		if err := l.parse(file{path: path, size: -1, meaning: layout.Classify(path), body: strings.NewReader("---\n" + pod + "\n")}); err != nil {
			t.Fatal(err)
		}
		l.packer.seenJSON.Add(later)
		if got := assembleFrom(t, l, nil).Pod("shop", "web"); (got.stored != nil) != wantPacked || got.Spec.NodeName != "w0" {
			t.Errorf("after %d more bytes, it is on %q and stored as %v", later, got.Spec.NodeName, got.stored)
		}
	}
}

func TestAPodKeepsNothingOfTheOneDecodedBeforeIt(t *testing.T) {
	d := newPodDecoder()
	decode := func(containers string) []corev1.Container {
		pod, err := d.decode(&Object{json: []byte(`{"spec":{"containers":[` + containers + `]}}`)})
		if err != nil {
			t.Fatal(err)
		}
		return pod.Spec.Containers
	}
	first, second := decode(`{"name":"a","image":"x"},{"name":"b"}`), decode(`{"name":"c"}`)
	if !reflect.DeepEqual(first, []corev1.Container{{Name: "a", Image: "x"}, {Name: "b"}}) || !reflect.DeepEqual(second, []corev1.Container{{Name: "c"}}) {
		t.Errorf("got %v and %v", first, second)
	}
}

func TestACrowdedBundleKeepsTheNeighboursThatMatter(t *testing.T) {
	const pod = "apiVersion: v1\nkind: Pod\nmetadata: {name: web, namespace: shop}\nspec: {containers: [{name: app}]}\n" +
		"status: {phase: Running, containerStatuses: [{name: app, ready: true, state: {running: {}}}]}\n"
	text := "2024-05-01T08:00:00Z before\n2024-05-01T08:00:00Z boom\n" + strings.Repeat("2024-05-01T10:00:00Z working\n", 20) +
		"2024-05-01T10:00:00Z reading manifest v1 in registry.example.com/shop/web: errors:\n2024-05-01T10:00:00Z unauthorized: authentication required\n"
	boom := &Pattern{Literals: []string{"boom"}}
	for folds, wantBeforeBoom := range map[int]int{0: 1, mostWithContext: 0} {
		l := loaderWith(t, boom, FailedRequests)
		l.folds = folds
		b := assembleFrom(t, l, map[string]io.Reader{
			"namespaces/shop/core/pods.yaml": strings.NewReader(pod), "namespaces/shop/pods/web/app/app/logs/current.log": strings.NewReader(text),
		})
		if got := b.Signals(boom)[0].Last.Before; len(got) != wantBeforeBoom {
			t.Errorf("among %d signals, an old one has the lines %q before it", folds, got)
		}
		if pull := b.Signals(FailedRequests)[0]; pull.State != Lingering || pull.request().Host != "registry.example.com" {
			t.Errorf("among %d signals, the pull is in state %d and from %q", folds, pull.State, pull.request().Host)
		}
	}
}

func TestACrowdedBundleKeepsTheNeighboursOfWhatIsRecentAtAGivenTime(t *testing.T) {
	text := "2024-05-01T09:58:00Z before\n2024-05-01T09:59:00Z boom\n" + strings.Repeat("2024-05-01T12:00:00Z working\n", 20)
	boom := &Pattern{Literals: []string{"boom"}}
	opts := Options{Patterns: []*Pattern{boom}, Now: time.Date(2024, 5, 1, 10, 0, 0, 0, time.UTC)}
	l, err := newLoader(opts)
	if err != nil {
		t.Fatal(err)
	}
	l.folds = mostWithContext
	const path = "namespaces/shop/pods/web/app/app/logs/current.log"
	if err := l.parse(file{path: path, size: -1, meaning: layout.Classify(path), body: strings.NewReader(text)}); err != nil {
		t.Fatal(err)
	}
	if got := l.assemble("large", archive.Result{}, opts.Now).Signals(boom)[0]; len(got.Last.Before) != 1 {
		t.Errorf("a signal in state %d has the lines %q before it", got.State, got.Last.Before)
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
