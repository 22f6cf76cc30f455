//go:build e2e

package e2e

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/bundlelint/bundlelint/internal/layout"
)

// daemonPod has what the machine-config daemon has: privileges, and the host's network, processes and root.
const daemonPod = `{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "daemon", "namespace": "openshift-machine-config-operator"}, "spec": {
"nodeName": "master-0", "hostNetwork": true, "hostPID": true, "terminationGracePeriodSeconds": 0, "volumes": [{"name": "v", "hostPath": {"path": "/"}}],
"containers": [{"name": "machine-config-daemon", "image": "localhost/busybox:lab", "command": ["sleep", "infinity"],
 "securityContext": {"privileged": true}, "volumeMounts": [{"name": "v", "mountPath": "/rootfs"}]}]}}`

// withoutWebSockets stands before the API server and refuses them, as servers before Kubernetes 1.30 do. It counts the upgrades to SPDY.
func withoutWebSockets(t *testing.T, spdy *atomic.Int32) string {
	t.Helper()
	config, err := clientcmd.BuildConfigFromFlags("", labFile("kubeconfig"))
	if err != nil {
		t.Fatal(err)
	}
	credentials, err := rest.TLSConfigFor(config)
	if err != nil {
		t.Fatal(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "https", Host: masterIP + ":6443"})
	proxy.Transport = &http.Transport{TLSClientConfig: credentials}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch upgrade := r.Header.Get("Upgrade"); {
		case strings.EqualFold(upgrade, "websocket"):
			http.Error(w, "no such protocol", http.StatusBadRequest)
			return
		case strings.HasPrefix(upgrade, "SPDY"):
			spdy.Add(1)
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestExecStandsInForSSHAlsoOverSPDY(t *testing.T) {
	serveAlerts(t)
	namespace(t, "openshift-machine-config-operator")
	apply(t, daemonPod)
	kubectl(t, "-n", "openshift-machine-config-operator", "wait", "pod/daemon", "--timeout=5m", "--for=condition=Ready")
	var spdy atomic.Int32
	flags := []string{"--ssh", "never", "--kubeconfig", "/dev/null", "--server", withoutWebSockets(t, &spdy)}

	b := gather(t, 0, flags...)
	wantText(t, "the summary", b.stdout, "--exec")
	if spdy.Load() != 0 {
		t.Errorf("%d commands ran without --exec", spdy.Load())
	}

	b = gather(t, 0, append(flags, "--exec")...)
	b.want(masterDir+layout.ResolvConfFile, layout.SourcePod, "search master-0.lab.test")
	b.want(masterDir+"probes/reach.json", layout.SourcePod, `"httpStatus":200`)
	b.want(layout.AlertsFile, layout.SourcePod, alerts)
	if spdy.Load() == 0 {
		t.Error("nothing came over SPDY")
	}
}
