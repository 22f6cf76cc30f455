package hostpod

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"k8s.io/client-go/rest"

	"github.com/bundlelint/bundlelint/internal/testcase"
)

// The lab shows a pod that runs. These are the ways in which one does not.
func TestPodThatDoesNotStartIsExplainedAndRemoved(t *testing.T) {
	type start struct {
		Status json.RawMessage
		Error  string
	}
	testcase.Run(t, "starts.yaml", func(t *testing.T, tc start) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var created, deleted atomic.Bool
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch {
			case r.Method == http.MethodPost:
				created.Store(true)
			case r.Method == http.MethodDelete:
				deleted.Store(strings.HasPrefix(r.URL.Path, "/api/v1/namespaces/temporary/pods/bundlegather-host-"))
			case created.Load():
				cancel() // it is waiting
			}
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprintf(w, `{"apiVersion": "v1", "kind": "Pod", "metadata": {"namespace": "temporary"},
					"spec": {"containers": [{"name": "gather", "image": "ours"}]}, "status": %s}`, tc.Status)
		}))
		defer server.Close()
		pod, err := New(ctx, &rest.Config{Host: server.URL}, "temporary", "must-gather-x", "master-0")
		if err != nil {
			t.Fatal(err)
		}
		if err := pod.Create(ctx); err == nil || !strings.Contains(err.Error(), tc.Error) {
			t.Errorf("got %v", err)
		}
		if err := pod.Remove(ctx); err != nil || !deleted.Load() {
			t.Errorf("not removed: %v", err)
		}
	})
}
