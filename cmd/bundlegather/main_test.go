package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"sigs.k8s.io/yaml"

	"github.com/bundlelint/bundlelint/internal/layout"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"bundlegather": main})
}

func TestScripts(t *testing.T) {
	cluster, err := filepath.Abs("testdata/cluster.yaml")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("CLUSTER", cluster)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "refuses": refuses, "items": items, "serve": serve, "unpacked": unpacked},
	})
}

// exits STATUS ARG... runs bundlegather and demands the status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got, want := fmt.Sprint(ts.Exec("bundlegather", args[1:]...)), "exit status "+args[0]
	if got != want && (got != "<nil>" || args[0] != "0") {
		ts.Fatalf("got %s, want %s", got, want)
	}
}

// refuses TEXT STATUS ARG... demands no output but one line that holds the text.
func refuses(ts *testscript.TestScript, _ bool, args []string) {
	exits(ts, false, args[1:])
	if said := ts.ReadFile("stderr"); ts.ReadFile("stdout") != "" || strings.Count(said, "\n") != 1 || !strings.Contains(said, args[0]) {
		ts.Fatalf("want only one line, with %q", args[0])
	}
}

// items DIR prints the status, path and reason of each item in a bundle's manifest.
func items(ts *testscript.TestScript, _ bool, args []string) {
	var m layout.Manifest
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(filepath.Join(args[0], layout.ManifestFile))), &m))
	for _, item := range m.Items {
		fmt.Fprintln(ts.Stdout(), item.Status, item.Path, item.Reason)
	}
}

// An answer is a Text or a JSON value, after which the server may Hang.
type answer struct {
	Code int
	Text string
	JSON json.RawMessage
	Hang bool
}

func (a answer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(cmp.Or(a.Code, http.StatusOK))
	fmt.Fprint(w, a.Text, string(a.JSON))
	if a.Hang {
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}
}

// serve FILE... starts an API server at $SERVER, and logs its requests to the file "requests". Each FILE maps
// patterns of http.ServeMux to answers, and overrides those before it. Without any, the port is closed.
func serve(ts *testscript.TestScript, _ bool, files []string) {
	answers, mux := map[string]answer{}, http.NewServeMux()
	for _, file := range files {
		ts.Check(yaml.UnmarshalStrict([]byte(ts.ReadFile(file)), &answers))
	}
	for pattern, a := range answers {
		mux.Handle(pattern, a)
	}
	requests, err := os.Create(ts.MkAbs("requests"))
	ts.Check(err)
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintln(requests, r.URL)
		mux.ServeHTTP(w, r)
	}))
	ts.Defer(func() { server.Close(); _ = requests.Close() })
	if len(files) == 0 {
		server.Close()
	}
	ts.Setenv("SERVER", server.URL)
}

func TestByteSize(t *testing.T) {
	for text, want := range map[string]byteSize{"0": 0, "512": 512, "2k": 2000, "500MB": 500e6, "100Mi": 100 << 20, "1.5GiB": 3 << 29} {
		var got byteSize
		if err := got.Set(text); err != nil || got != want {
			t.Errorf("%s: got %d, %v", text, got, err)
		}
	}
}
