package kubeapi_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bundlelint/bundlelint/internal/testcase"

	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
	"github.com/bundlelint/bundlelint/collect/internal/kubeapi/apitest"
)

func TestListSurvivesASickServer(t *testing.T) {
	type list struct {
		Replies []struct {
			Token string // that the request must carry
			apitest.Reply
		}
		Want, Error string
	}
	testcase.Run(t, "lists.yaml", func(t *testing.T, tc list) {
		t.Parallel()
		var n atomic.Int32
		client := apitest.Connect(t, func(w http.ResponseWriter, r *http.Request) {
			i := int(n.Add(1)) - 1
			if i >= len(tc.Replies) || r.FormValue("continue") != tc.Replies[i].Token || r.FormValue("limit") == "" {
				t.Errorf("unexpected request %d: %s", i, r.URL)
				w.WriteHeader(http.StatusTeapot)
				return
			}
			tc.Replies[i].Send(w)
		})
		got := ""
		err := client.List(t.Context(), kubeapi.Core("pods", "Pod", true), "", "", func(item kubeapi.Item) { got += item.Name })
		if got != tc.Want || (err == nil) != (tc.Error == "") || !strings.Contains(fmt.Sprint(err), tc.Error) {
			t.Errorf("got %q, %v", got, err)
		}
	})
}

func TestOneHangingResourceIsNotADeadServer(t *testing.T) {
	t.Parallel()
	client := apitest.Connect(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	_, err := client.Bytes(t.Context(), kubeapi.Request{Path: "/x", Patience: 50 * time.Millisecond})
	if err == nil || !strings.Contains(err.Error(), "timed out") || client.Down() != nil {
		t.Errorf("got %v, down: %v", err, client.Down())
	}
}

func TestStalledBodyTimesOut(t *testing.T) {
	t.Parallel()
	client := apitest.Connect(t, func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	body, err := client.Get(t.Context(), kubeapi.Request{Lane: kubeapi.Streams, Path: "/x", Patience: 500 * time.Millisecond})
	if err == nil {
		defer body.Close()
		_, err = io.ReadAll(body)
	}
	if err == nil || !strings.Contains(err.Error(), "timed out") {
		t.Errorf("got %v", err)
	}
}

func TestPartialDiscovery(t *testing.T) {
	t.Parallel()
	client := apitest.Connect(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		switch r.URL.Path {
		case "/apis":
			fmt.Fprint(w, `{"groups": [{"name": "route.openshift.io", "versions": [{"groupVersion": "route.openshift.io/v1", "version": "v1"}]}]}`)
		case "/api/v1":
			fmt.Fprint(w, `{"groupVersion": "v1", "resources": [{"name": "pods", "kind": "Pod", "verbs": ["list"]}, {"name": "bindings", "verbs": ["create"]}]}`)
		default:
			w.WriteHeader(http.StatusNotImplemented)
		}
	})
	resources, failed, err := client.Discover(t.Context())
	if err != nil || len(resources) != 1 || resources[0].Kind != "Pod" || failed["route.openshift.io"] == nil {
		t.Errorf("got %v, %v, %v", resources, failed, err)
	}
}
