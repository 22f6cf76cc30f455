package clustertest

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// emptyKinds is about as many as an OpenShift cluster has in each namespace.
const emptyKinds = 60

func (c *Cluster) api() http.Handler {
	mux := http.NewServeMux()
	c.serveObjects(mux)
	const logs = "/api/v1/nodes/{node}/proxy/logs/"
	text := func(answer string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, answer) }
	}
	mux.Handle(logs, c.kubelet(http.NotFound))
	mux.Handle(logs+"pods/{$}", c.kubelet(text("<pre></pre>")))
	mux.Handle(logs+"pods/{pod}/main/{$}", c.kubelet(text(`<pre><a href="0.log">0.log</a></pre>`)))
	mux.Handle(logs+"journal", c.kubelet(text("Nov 14 22:13:20.000001 node systemd[1]: Started.\n")))
	mux.Handle(logs+"pods/{pod}/main/0.log", c.kubelet(func(w http.ResponseWriter, r *http.Request) {
		file := c.files[lengthOf(numberIn(r.URL.Path, "_pod-"))]
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(file))
		c.served()
	}))
	mux.Handle("/api/v1/namespaces/{ns}/pods/{pod}/log", c.kubelet(func(w http.ResponseWriter, r *http.Request) {
		text := c.printed[lengthOf(numberIn(r.URL.Path, "/pod-"))]
		limit, _ := strconv.Atoi(r.FormValue("limitBytes")) // 0 for none
		_, _ = w.Write(text[:min(cmp.Or(limit, len(text)), len(text))])
		if limit != 1 { // only a greeting
			c.served()
		}
	}))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer c.enter()()
		if c.Refuses != nil && c.Refuses(r) {
			w.Header().Set("Retry-After", "0")
			http.Error(w, "Too many requests, please try again later.", http.StatusTooManyRequests)
			return
		}
		mux.ServeHTTP(w, r)
	})
}

// kubelet answers as the API server does for a node's own answer.
func (c *Cluster) kubelet(answer http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		node := numberIn(r.URL.Path, "/node-")
		if r.PathValue("node") == "" {
			node = numberIn(r.URL.Path, "/pod-") / c.PodsPerNode
		} else if c.NoProxy {
			http.Error(w, `cannot get resource "nodes/proxy"`, http.StatusForbidden)
			return
		}
		c.count(&c.counts.Kubelets[node])
		time.Sleep(c.Delay)
		fail := func(why string) {
			http.Error(w, "error trying to reach service: "+why, http.StatusServiceUnavailable)
		}
		switch {
		case c.drops(node):
			c.hang(r.Context(), "kubelet")
			fail("dial tcp 127.0.0.1:10250: i/o timeout")
		case c.IsDead(node):
			fail("dial tcp 127.0.0.1:10250: connect: connection refused")
		case c.NoCertificates:
			fail("remote error: tls: internal error")
		default:
			answer(w, r)
		}
	}
}

func (c *Cluster) serveObjects(mux *http.ServeMux) {
	document := func(pattern string, text func(*http.Request) string) {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprint(w, text(r))
		})
	}
	var kinds []string
	for i := range emptyKinds {
		kinds = append(kinds, fmt.Sprintf(`{"name": "kind%ds", "kind": "Kind%d", "namespaced": true, "verbs": ["list"]}`, i, i))
	}
	for pattern, text := range map[string]string{
		"/api":                           `{"versions": ["v1"]}`,
		"/api/v1":                        `{"groupVersion": "v1", "resources": []}`,
		"/apis":                          `{"groups": [{"name": "operator.openshift.io", "versions": [{"groupVersion": "operator.openshift.io/v1", "version": "v1"}]}]}`,
		"/apis/operator.openshift.io/v1": `{"groupVersion": "operator.openshift.io/v1", "resources": [` + strings.Join(kinds, ",") + `]}`,
		"/":                              `{"items": []}`,
	} {
		document(pattern, func(*http.Request) string { return text })
	}
	document("/api/v1/nodes/{node}", func(r *http.Request) string { return c.node(numberIn(r.URL.Path, "/node-")) })
	document("/api/v1/nodes", func(r *http.Request) string { return page(r, c.Nodes, c.node) })
	document("/api/v1/namespaces", func(r *http.Request) string {
		return page(r, platformNamespaces+userNamespaces, func(i int) string {
			if i < platformNamespaces {
				return fmt.Sprintf(`{"metadata": {"name": %q}}`, namespaceOf(i))
			}
			return fmt.Sprintf(`{"metadata": {"name": "shop-%d"}}`, i)
		})
	})
	pods := c.Nodes * c.PodsPerNode
	document("/api/v1/pods", func(r *http.Request) string {
		if r.FormValue("fieldSelector") != "" { // of kubectl describe
			return `{"items": []}`
		}
		return page(r, pods, c.pod)
	})
	document("/api/v1/namespaces/{ns}/pods", func(r *http.Request) string {
		first := numberIn(r.URL.Path, "/openshift-")
		return page(r, (pods-first+platformNamespaces-1)/platformNamespaces, func(i int) string { return c.pod(first + i*platformNamespaces) })
	})
}

func page(r *http.Request, count int, object func(int) string) string {
	from, _ := strconv.Atoi(r.FormValue("continue")) // 0 at first
	limit, _ := strconv.Atoi(r.FormValue("limit"))
	to, meta := min(from+cmp.Or(limit, count), count), ""
	if to < count {
		meta = fmt.Sprintf(`"continue": "%d", "remainingItemCount": %d`, to, count-to)
	}
	var items []string
	for i := from; i < to; i++ {
		items = append(items, object(i))
	}
	return `{"metadata": {` + meta + `}, "items": [` + strings.Join(items, ",") + `]}`
}

func roleOf(node int) string {
	if node < masters {
		return "master"
	}
	return "worker"
}

func (c *Cluster) node(node int) string {
	ready := `"True"`
	if c.IsDead(node) && node%2 == 0 {
		ready = `"Unknown", "reason": "NodeStatusUnknown"`
	}
	return fmt.Sprintf(`{"metadata": {"name": %q, "labels": {"node-role.kubernetes.io/%s": ""}},
"status": {"addresses": [{"type": "InternalIP", "address": "127.0.0.1"}], "conditions": [{"type": "Ready", "status": %s}]}}`, nodeName(node), roleOf(node), ready)
}

func (c *Cluster) pod(pod int) string {
	return fmt.Sprintf(`{"metadata": {"name": "pod-%d", "namespace": %q, "uid": "uid"}, "spec": {"nodeName": %q, "containers": [{"name": "main", "image": "x"}]},
"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}], "containerStatuses": [{"name": "main", "state": {"running": {}}}]}}`,
		pod, namespaceOf(pod), nodeName(pod/c.PodsPerNode))
}
