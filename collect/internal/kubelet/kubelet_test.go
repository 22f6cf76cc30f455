package kubelet

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bundlelint/bundlelint/internal/testcase"

	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
	"github.com/bundlelint/bundlelint/collect/internal/kubeapi/apitest"
	"github.com/bundlelint/bundlelint/collect/internal/podlog"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// collect returns the first item that fetch leads to, and its content.
func collect(t *testing.T, handler http.HandlerFunc, fetch func(*Node, *sink.Sink)) (layout.Item, string) {
	t.Helper()
	dir := t.TempDir()
	s, err := sink.Open(sink.Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	fetch(&Node{API: apitest.Connect(t, handler), Source: layout.SourceAPI, Name: "n", Patience: time.Minute}, s)
	s.Text("z", "", layout.SourceAPI, func(io.Writer) error { return nil })
	var m layout.Manifest
	if err := s.Close(&m); err != nil {
		t.Fatal(err)
	}
	content, _ := os.ReadFile(filepath.Join(dir, m.Items[0].Path))
	return m.Items[0], string(content)
}

func journal(t *testing.T, cutAfter time.Duration, handler http.HandlerFunc) (layout.Item, string) {
	t.Helper()
	return collect(t, func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, "/pods/") {
			handler(w, r)
		}
	}, func(n *Node, s *sink.Sink) {
		n.journal.cutAfter = cutAfter
		piece := s.Piece("kubelet.log", "n")
		n.Journal(t.Context(), piece, "kubelet", time.Now().Add(-time.Hour))
		piece.Close()
	})
}

func TestJournalEndpoints(t *testing.T) {
	type endpoints struct {
		OpenShift, Upstream apitest.Reply
		Status              layout.Status
		Content             string
	}
	testcase.Run(t, "journals.yaml", func(t *testing.T, tc endpoints) {
		item, content := journal(t, 0, func(w http.ResponseWriter, r *http.Request) {
			switch {
			case strings.HasSuffix(r.URL.Path, "/journal") && r.FormValue("unit") == "kubelet":
				tc.OpenShift.Send(w)
			case r.FormValue("query") == "kubelet" && r.FormValue("sinceTime") != "":
				tc.Upstream.Send(w)
			default:
				t.Errorf("unexpected %s", r.URL)
			}
		})
		if item.Status != tc.Status || content != tc.Content {
			t.Errorf("got %+v, %q", item, content)
		}
	})
}

func TestJournalResumesWhereItWasCut(t *testing.T) {
	start := time.Now().UTC().Add(-time.Minute).Truncate(time.Second)
	at := func(i int) time.Time { return start.Add(time.Duration(i) * 400 * time.Millisecond) }
	var entries []string
	for i := range 10 {
		entries = append(entries, fmt.Sprintf("%s n kubelet[1]: entry %d\n    continued\n", at(i).Format(secondLayout+".000000"), i))
	}
	// Each answer ends after five entries and a bit.
	answer := func(r *http.Request) (string, bool) {
		since, _ := time.Parse(time.DateTime, r.FormValue("since"))
		i := 0
		for at(i).Before(since) {
			i++
		}
		if i+5 >= len(entries) {
			return "-- Logs begin --\n" + strings.Join(entries[i:], ""), false
		}
		return "-- Logs begin --\n" + strings.Join(entries[i:i+5], "") + entries[i+5][:20], true
	}
	want := strings.Join(entries, "")

	item, content := journal(t, 0, func(w http.ResponseWriter, r *http.Request) {
		body, cut := answer(r)
		apitest.Reply{Body: body, Abort: cut}.Send(w)
	})
	if item.Status != layout.StatusOK || content != want {
		t.Errorf("dying stream: %+v\n%s", item, content)
	}

	// Here every answer counts as slow, so the end is never certain.
	item, content = journal(t, time.Nanosecond, func(w http.ResponseWriter, r *http.Request) {
		body, _ := answer(r)
		fmt.Fprint(w, body)
	})
	if !item.Lost() || !strings.Contains(item.Reason, "30 s") || content != want {
		t.Errorf("silent cut: %+v\n%s", item, content)
	}
}

func TestLogRoutes(t *testing.T) {
	type routes struct {
		File, API, Unverified apitest.Reply
		Status                layout.Status
		Content               string
	}
	testcase.Run(t, "logs.yaml", func(t *testing.T, tc routes) {
		item, content := collect(t, func(w http.ResponseWriter, r *http.Request) {
			switch {
			case strings.HasSuffix(r.URL.Path, "/pods/ns_p_uid/c/0.log"):
				tc.File.Send(w)
			case r.FormValue("insecureSkipTLSVerifyBackend") != "":
				tc.Unverified.Send(w)
			case strings.HasSuffix(r.URL.Path, "/pods/p/log"):
				tc.API.Send(w)
			default:
				fmt.Fprint(w, `<pre><a href="0.log">0.log</a></pre>`)
			}
		}, func(n *Node, s *sink.Sink) {
			logs := podlog.Seek(s, "n", podlog.Container{Namespace: "ns", Pod: "p", UID: "uid", Name: "c", Running: true})
			n.Logs(t.Context(), logs)
			logs.Close()
		})
		if item.Status != tc.Status || content != tc.Content {
			t.Errorf("got %+v, %q", item, content)
		}
	})
}

func TestDeadKubeletIsNoticedOnce(t *testing.T) {
	var requests atomic.Int32
	item, _ := collect(t, func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		http.Error(w, "error trying to reach service: remote error: tls: internal error", http.StatusServiceUnavailable)
	}, func(n *Node, s *sink.Sink) {
		for i := range 20 {
			logs := podlog.Seek(s, "n", podlog.Container{Namespace: "ns", Pod: fmt.Sprint(i), Name: "c", Restarted: true})
			n.Logs(t.Context(), logs)
			logs.Close()
		}
	})
	if requests.Load() != 1 || item.Host != "n" || !strings.Contains(item.Reason, "tls: internal error") {
		t.Errorf("%d requests, %+v", requests.Load(), item)
	}
}

func TestOnlyTheServersLostConnectionIsTheKubelets(t *testing.T) {
	const lost = "http2: client connection lost"
	var ours, servers Node
	ours.noteFailure(errors.New(lost))
	servers.noteFailure(&kubeapi.StatusError{Code: http.StatusServiceUnavailable, Message: "error trying to reach service: " + lost})
	if ours.Unreachable() != nil || servers.Unreachable() == nil {
		t.Errorf("ours: %v; the server's: %v", ours.Unreachable(), servers.Unreachable())
	}
}

func TestJournalOfANodeWhoseClockIsFarBehind(t *testing.T) {
	const entry = "Jan 01 00:00:09.000001 n kubelet[1]: a\n"
	item, content := journal(t, 0, func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("since") < "2000" {
			fmt.Fprint(w, entry)
		}
	})
	if item.Status != layout.StatusOK || content != entry {
		t.Errorf("got %+v: %q", item, content)
	}
}
