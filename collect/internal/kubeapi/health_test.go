package kubeapi_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"k8s.io/client-go/rest"

	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
)

func TestLostEtcdIsKnownBeforeTheFirstList(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/readyz":
			http.Error(w, "[+]ping ok\n[-]etcd failed: reason withheld\n", http.StatusInternalServerError)
		case r.URL.Path == "/api", r.FormValue("resourceVersion") == "0":
			fmt.Fprint(w, `{"versions": ["v1"]}`)
		default:
			<-r.Context().Done()
		}
	}))
	defer server.Close()
	client, err := kubeapi.Connect(t.Context(), &rest.Config{Host: server.URL}, time.Hour)
	if err != nil || client.Stale() == nil {
		t.Fatalf("want a client that knows of it: %v", err)
	}
	if host := client.Config(t.Context(), nil).Host; !strings.HasPrefix(server.URL, host) {
		t.Errorf("errors would quote %s", host)
	}
}
