package printed_test

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"k8s.io/kubectl/pkg/describe"
	"pgregory.net/rapid"

	"github.com/bundlelint/bundlelint/internal/printed"
	"github.com/bundlelint/bundlelint/internal/testcase"
)

// oneObject answers as an API server that holds one object and its events, and opens no connection.
type oneObject struct {
	name           string
	object, events []byte
}

func (o oneObject) RoundTrip(request *http.Request) (*http.Response, error) {
	response := &http.Response{StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {"application/json"}}}
	body := []byte(`{"items":[]}`)
	switch last := path.Base(request.URL.Path); {
	case strings.Contains(request.URL.Path, "kube-node-lease"):
		response.StatusCode = http.StatusNotFound
	case last == o.name:
		body = o.object
	case last == "events":
		body = o.events
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

// describeWithKubectl returns what `kubectl describe` prints of an object.
func describeWithKubectl(t tester, object any, events ...corev1.Event) string {
	t.Helper()
	var head metav1.PartialObjectMetadata
	text, err := json.Marshal(object)
	list, listErr := json.Marshal(corev1.EventList{Items: events})
	if err != nil || listErr != nil || json.Unmarshal(text, &head) != nil {
		t.Fatalf("%v, %v", err, listErr)
	}
	config := &rest.Config{Host: "http://127.0.0.1", Transport: oneObject{head.Name, text, list}, QPS: -1}
	describer, builtIn := describe.DescriberFor(head.GroupVersionKind().GroupKind(), config)
	if !builtIn {
		resource := schema.GroupVersionResource{Group: head.GroupVersionKind().Group, Version: "v1", Resource: "things"}
		describer, _ = describe.GenericDescriberFor(&meta.RESTMapping{Resource: resource}, config)
	}
	description, err := describer.Describe(head.Namespace, head.Name, describe.DescriberSettings{ShowEvents: true})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return description
}

// lacking returns the path of a value that is in want and not in got, or "".
func lacking(want, got any) string {
	switch want := want.(type) {
	case map[string]any:
		fields, isObject := got.(map[string]any)
		if !isObject {
			return "."
		}
		for name, field := range want {
			if path := lacking(field, fields[name]); path != "" {
				return "." + name + path
			}
		}
	case []any:
		items, _ := got.([]any)
		if len(items) != len(want) {
			return "[]"
		}
		for i := range want {
			if path := lacking(want[i], items[i]); path != "" {
				return "[]" + path
			}
		}
	default:
		if want != got {
			return "."
		}
	}
	return ""
}

// Each object has only fields that kubectl prints, so all of them must come back, with no command to say what it is.
func TestWhatKubectlDescribesIsReadBack(t *testing.T) {
	for _, object := range testcase.Load[map[string]any](t, "described.yaml") {
		kind := object["kind"].(string)
		t.Run(kind, func(t *testing.T) {
			text := describeWithKubectl(t, object)
			got := decode[any](t, read(t, text, printed.Request{}, time.Now()), kind)
			if path := lacking(object, got); path != "" {
				t.Errorf("%s is not read back from\n%s\n%s", path, text, cmp.Diff(any(object), got))
			}
		})
	}
}

func TestAnyPodIsReadBack(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		want := anyPod(r)
		text := describeWithKubectl(r, want)
		// Tickets indent, and some double the line ends.
		margin := rapid.SampledFrom([]string{"", "    ", "\t"}).Draw(r, "margin")
		text = margin + strings.ReplaceAll(text, "\n", rapid.SampledFrom([]string{"\n", "  \n"}).Draw(r, "end")+margin)
		got := decode[corev1.Pod](r, read(r, text, printed.Request{}, time.Now()), "Pod")
		got.Status.QOSClass = ""
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
			r.Fatalf("%s\n%s", text, diff)
		}
	})
}

func TestAnyEventsAreReadBack(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		now := time.Now()
		var want []corev1.Event
		for i, message := range rapid.SliceOfNDistinct(rapid.StringMatching(`[A-Za-z][ a-z:"{}/0-9é]{0,80}[a-z]`), 1, 5, strings.ToLower).Draw(r, "messages") {
			// Whole hours and a half print alike however long the test takes.
			last := now.Add(-time.Duration(20-i)*time.Hour - 30*time.Minute)
			want = append(want, corev1.Event{
				Type: rapid.SampledFrom([]string{"Normal", "Warning"}).Draw(r, "type"), Reason: "Reason" + string(rune('A'+i)), Message: message,
				Count: rapid.Int32Range(2, 9000).Draw(r, "count"), LastTimestamp: metav1.NewTime(last), FirstTimestamp: metav1.NewTime(last.Add(-2 * time.Hour)),
				Source:         corev1.EventSource{Component: rapid.SampledFrom([]string{"", "kubelet"}).Draw(r, "source")},
				InvolvedObject: corev1.ObjectReference{Kind: "Pod", Namespace: "shop", Name: "web", FieldPath: rapid.SampledFrom([]string{"", "spec.containers{app}"}).Draw(r, "field")},
			})
		}
		pod := corev1.Pod{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"}, ObjectMeta: metav1.ObjectMeta{Name: "web", Namespace: "shop"}}
		pod.Status.Phase = corev1.PodPending
		text := describeWithKubectl(r, pod, want...)
		objects := slices.DeleteFunc(read(r, text, printed.Request{}, now.Add(-30*time.Minute)), func(o printed.Object) bool { return o.Kind != "Event" })
		var got []corev1.Event
		for i := range objects {
			got = append(got, decode[corev1.Event](r, objects[i:], "Event"))
		}
		sameSecond := cmp.Comparer(func(a, b metav1.Time) bool { return a.Unix() == b.Unix() })
		if diff := cmp.Diff(want, got, sameSecond, cmpopts.IgnoreFields(corev1.Event{}, "TypeMeta", "ObjectMeta")); diff != "" {
			r.Fatalf("%s\n%s", text, diff)
		}
	})
}
