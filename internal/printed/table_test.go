package printed_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/duration"
	"k8s.io/cli-runtime/pkg/printers"
	"pgregory.net/rapid"

	"github.com/bundlelint/bundlelint/internal/printed"
	"github.com/bundlelint/bundlelint/internal/testcase"
)

var end = time.Date(2025, 1, 1, 12, 0, 0, 0, time.UTC)

// textCase is a text, and what it must give.
type textCase struct {
	Request printed.Request
	Text    string
	// Want holds some fields of each object. Shows and Hides are fields of the first.
	Want         []map[string]any
	Shows, Hides []string
	// Whole holds scopes such as "Pod/shop", and Unread the lines that are in no block.
	Whole  []string
	Unread []int
	// End is when it was printed, with "~" if that is only a lower bound.
	End string
}

func TestTexts(t *testing.T) {
	testcase.Run(t, "texts.yaml", func(t *testing.T, c textCase) {
		lines := strings.Split(c.Text, "\n")
		blocks, used := newReader().Read(printed.Place{Path: "paste", Line: 1}, lines, c.Request)
		var unread []int
		for i, line := range lines {
			if !used[i] && line != "" {
				unread = append(unread, i+1)
			}
		}
		merged := printed.Merge(blocks, nil)
		var whole []string
		for _, scope := range merged.Whole {
			whole = append(whole, scope.Kind+"/"+scope.Namespace)
		}
		if slices.Sort(whole); !slices.Equal(unread, c.Unread) || !slices.Equal(slices.Compact(whole), c.Whole) {
			t.Errorf("unread lines %v, whole %q", unread, whole)
		}
		if got := merged.End.Format(time.RFC3339) + map[bool]string{false: "~"}[merged.Pinned]; c.End != "" && got != c.End {
			t.Errorf("it ends at %s", got)
		}
		objects, _ := merged.Objects(end)
		if len(objects) != len(c.Want) {
			t.Fatalf("got %d objects", len(objects))
		}
		for i, o := range objects {
			if path := lacking(c.Want[i], decode[any](t, objects[i:], o.Kind)); path != "" {
				t.Errorf("%s differs in %s", path, o.JSON)
			}
		}
		for _, field := range slices.Concat(c.Shows, c.Hides) {
			shown := slices.ContainsFunc(objects[0].Shown, func(path string) bool { return strings.HasPrefix(path, field) || strings.HasPrefix(field, path+".") })
			if shown != slices.Contains(c.Shows, field) {
				t.Errorf("%s is shown: %v", field, shown)
			}
		}
	})
}

// The server makes the cells, and kubectl's printer lays them out.
func TestAnyTableOfPodsIsReadBack(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		options := printers.PrintOptions{
			Wide: rapid.Bool().Draw(r, "wide"), WithNamespace: rapid.Bool().Draw(r, "all namespaces"), ShowLabels: rapid.Bool().Draw(r, "labels"),
			NoHeaders: rapid.Bool().Draw(r, "no headers"), WithKind: rapid.Bool().Draw(r, "kind"), Kind: schema.GroupKind{Kind: "Pod"},
		}
		table := &metav1.Table{ColumnDefinitions: []metav1.TableColumnDefinition{{Name: "Name", Type: "string", Format: "name"}}}
		for i, name := range []string{"Ready", "Status", "Restarts", "Age", "IP", "Node", "Nominated Node", "Readiness Gates"} {
			table.ColumnDefinitions = append(table.ColumnDefinitions, metav1.TableColumnDefinition{Name: name, Priority: int32(i / 4)})
		}
		want := several(r, 1, func(name string) string {
			age := rapid.SampledFrom([]time.Duration{0, 119 * time.Second, 192 * time.Minute, 41 * 24 * time.Hour}).Draw(r, "age")
			pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: name, Namespace: "shop", Labels: anyLabels.Draw(r, "labels")}}
			restarts, node := rapid.IntRange(0, 999).Draw(r, "restarts"), anyName.Draw(r, "node")
			ago := rapid.SampledFrom([]string{"", " (2m3s ago)", " (<invalid> ago)"}).Draw(r, "ago")
			table.Rows = append(table.Rows, metav1.TableRow{Object: runtime.RawExtension{Object: pod}, Cells: []any{
				name, "0/1", "CrashLoopBackOff", fmt.Sprint(restarts, ago), duration.HumanDuration(age), "<none>", node, "<none>", "<none>",
			}})
			return fmt.Sprint("shop/", name, end.Add(-age), restarts, only(options.Wide, node), only(options.ShowLabels, fmt.Sprint(pod.Labels)))
		})
		var out strings.Builder
		if err := printers.NewTablePrinter(options).PrintObj(table, &out); err != nil {
			r.Fatal(err)
		}
		// A web page shrinks the gaps, and a spreadsheet makes tabs of them.
		text := regexp.MustCompile(` {2,}`).ReplaceAllString(out.String(), rapid.SampledFrom([]string{"$0", " ", "\t"}).Draw(r, "gap"))
		request := printed.Request{Resources: []string{"po"}, Namespace: "shop", AllNamespaces: options.WithNamespace, Wide: options.Wide, Labels: options.ShowLabels}
		var got []string
		for i, o := range read(r, text, request, end) {
			pod := decode[corev1.Pod](r, []printed.Object{o}, "Pod")
			got = append(got, fmt.Sprint(pod.Namespace, "/", pod.Name, pod.CreationTimestamp.UTC(), int(pod.Status.ContainerStatuses[0].RestartCount),
				pod.Spec.NodeName, only(options.ShowLabels, fmt.Sprint(pod.Labels))))
			if row := strings.Split(text, "\n")[o.Marks[0].Line-1]; !strings.Contains(row, pod.Name) {
				r.Fatalf("pod %d is cited at %q", i, row)
			}
		}
		if !slices.Equal(got, want) {
			r.Fatalf("got %q, want %q from\n%s", got, want, text)
		}
	})
}

func only(wanted bool, text string) string {
	if wanted {
		return text
	}
	return ""
}

func FuzzRead(f *testing.F) {
	for _, object := range testcase.Load[map[string]any](f, "described.yaml") {
		f.Add(describeWithKubectl(f, object), "")
	}
	f.Add("NAME READY STATUS RESTARTS AGE\nweb 0/1 Init:0/2 3 (1m ago) 2d\n\nLAST SEEN TYPE REASON OBJECT MESSAGE\n1s Warning FailedScheduling pod/web no\n", "pods")
	f.Add("NAME   VERSION   AVAILABLE   PROGRESSING   DEGRADED   SINCE\ndns              True\nNo resources found\n", "all")
	f.Add("  Warning  Failed  3s (x2 over 1m)  kubelet  Error: no such thing\n", "rs")
	reader := newReader()
	f.Fuzz(func(t *testing.T, text, resource string) {
		lines := strings.Split(text, "\n")
		blocks, _ := reader.Read(printed.Place{Line: 1}, lines, printed.Request{Resources: strings.Fields(resource), Ended: true})
		objects, _ := printed.Merge(blocks, nil).Objects(end)
		for _, o := range objects {
			outside := slices.ContainsFunc(o.Marks, func(m printed.Mark) bool { return m.Line < 1 || m.Line > len(lines) })
			if !json.Valid(o.JSON) || outside || o.Marks[0].Offset != 0 {
				t.Fatalf("%s is marked %v", o.JSON, o.Marks)
			}
		}
	})
}
