package kubeserver

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Beside testscript's commands, the scripts have these. An answer goes to stdout, and its status and warnings to stderr.
// With "!", a request must fail.
//
//	serve PATH               serves a bundle
//	token TEXT               sends this token from now on
//	get PATH                 asks as `kubectl get -o json` does
//	aside PATH               asks as `kubectl describe` does on the side
//	table PATH               asks as `kubectl get` does, and prints the cells with | between them
//	send METHOD PATH BODY
//	unquote-go FILE          replaces a file with the Go string that it holds, for bytes that txtar cannot
func TestScripts(t *testing.T) {
	type ts = *testscript.TestScript
	of := func(ts ts) *client { return ts.Value(client{}).(*client) }
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Values[client{}] = &client{}
			return nil
		},
		Cmds: map[string]func(ts, bool, []string){
			"serve": func(ts ts, _ bool, args []string) { of(ts).connect(ts, args[0]) },
			"token": func(ts ts, _ bool, args []string) { of(ts).token = args[0] },
			"get":   func(ts ts, fails bool, args []string) { of(ts).ask(ts, fails, "application/json", "GET", args[0], "") },
			"aside": func(ts ts, fails bool, args []string) {
				of(ts).ask(ts, fails, "application/json, */*", "GET", args[0], "")
			},
			"table": func(ts ts, fails bool, args []string) { of(ts).ask(ts, fails, asTable, "GET", args[0], "") },
			"send": func(ts ts, fails bool, args []string) {
				of(ts).ask(ts, fails, "application/json", args[0], args[1], args[2])
			},
			"unquote-go": func(ts ts, _ bool, args []string) {
				var text string
				_, err := fmt.Sscanf(ts.ReadFile(args[0]), "%q", &text)
				ts.Check(err)
				ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o600))
			},
		},
	})
}

const asTable = "application/json;as=Table;v=v1;g=meta.k8s.io,application/json"

// client knows only what the kubeconfig says.
type client struct {
	http          *http.Client
	server, token string
}

func (c *client) connect(ts *testscript.TestScript, path string) {
	b, err := bundle.Open(context.Background(), ts.MkAbs(path), ReadOptions())
	ts.Check(err)
	ts.Defer(b.Close)
	server, err := Start(b)
	ts.Check(err)
	ts.Defer(server.Close)
	file := ts.MkAbs(path + ".kubeconfig")
	ts.Check(server.WriteKubeconfig(file))
	var config struct {
		Clusters []struct {
			Cluster struct {
				Server    string
				Authority []byte `json:"certificate-authority-data"`
			}
		}
		Users []struct{ User struct{ Token string } }
	}
	ts.Check(yaml.Unmarshal([]byte(ts.ReadFile(file)), &config))
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(config.Clusters[0].Cluster.Authority)
	*c = client{&http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}}, config.Clusters[0].Cluster.Server, config.Users[0].User.Token}
}

func (c *client) ask(ts *testscript.TestScript, fails bool, accept, method, path, body string) {
	request, err := http.NewRequest(method, c.server+path, strings.NewReader(body))
	ts.Check(err)
	request.Header.Set("Accept", accept)
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	response, err := c.http.Do(request)
	ts.Check(err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	ts.Check(err)
	if fails == (response.StatusCode == http.StatusOK) {
		ts.Fatalf("%s: %s", response.Status, answer)
	}
	for _, line := range slices.Concat([]string{response.Status}, response.Header.Values("Warning")) {
		fmt.Fprintln(ts.Stderr(), line)
	}
	if accept != asTable || fails {
		fmt.Fprint(ts.Stdout(), string(answer))
		return
	}
	var table metav1.Table
	ts.Check(json.Unmarshal(answer, &table))
	fmt.Fprint(ts.Stdout(), "")
	for _, row := range table.Rows {
		for _, cell := range row.Cells {
			fmt.Fprint(ts.Stdout(), cell, "|")
		}
		fmt.Fprintln(ts.Stdout())
	}
}
