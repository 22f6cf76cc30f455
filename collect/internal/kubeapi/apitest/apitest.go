// Package apitest serves the faults of an API server that a real one cannot be made to show.
package apitest

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"k8s.io/client-go/rest"

	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
)

// Connect returns a client of a server that passes all but the client's checks of its health to handler.
func Connect(t *testing.T, handler http.HandlerFunc) *kubeapi.Client {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/api" || r.URL.Path == "/api/v1/namespaces/default" {
			fmt.Fprint(w, `{"versions": ["v1"]}`)
			return
		}
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	client, err := kubeapi.Connect(t.Context(), &rest.Config{Host: server.URL}, 30*time.Second)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

// A Reply is a canned answer. Code 0 stands for 200, and Abort drops the connection after the body.
type Reply struct {
	Code  int
	Body  string
	Abort bool
}

// Send writes the reply.
func (r Reply) Send(w http.ResponseWriter) {
	w.WriteHeader(cmp.Or(r.Code, http.StatusOK))
	fmt.Fprint(w, r.Body)
	if r.Abort {
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	}
}
