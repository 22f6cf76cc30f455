package collect_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"time"

	"github.com/bundlelint/bundlelint/collect"
)

func ExampleRun() {
	cluster := startCluster()
	defer cluster.Close()
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		fmt.Println(err)
		return
	}
	defer os.RemoveAll(dir)

	opts := collect.Options{
		Kubeconfig: os.DevNull, // leave this empty for kubectl's usual search
		DestDir:    filepath.Join(dir, "bundle"),
		SSH:        collect.SSHOptions{Mode: "never"},
		Timeout:    5 * time.Minute,
	}
	opts.KubeOverrides.ClusterInfo.Server = cluster.URL
	result, err := collect.Run(context.Background(), opts)
	if err != nil {
		fmt.Println(err)
		return
	}
	_, err = os.Stat(filepath.Join(result.Path, "namespaces", "openshift-dns", "openshift-dns.yaml"))
	fmt.Println("complete:", result.Complete())
	fmt.Println("has the namespace:", err == nil)
	// Output:
	// complete: true
	// has the namespace: true
}

// startCluster stands in for an API server that has one namespace and nothing else.
func startCluster() *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		http.ServeFile(w, r, filepath.Join("testdata", "cluster", r.URL.Path+".json"))
	}))
}
