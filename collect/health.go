package collect

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"

	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
	"github.com/bundlelint/bundlelint/collect/internal/objects"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/sift"
)

// readyz takes the API server's own checks, where they can be had.
func (r *run) readyz(ctx context.Context) {
	r.sink.Text(layout.ReadyzFile, "", r.apiSource, func(w io.Writer) error {
		data, err := r.api.Bytes(ctx, kubeapi.Request{Lane: kubeapi.Probes, Path: "/readyz", Query: url.Values{"verbose": {"true"}}})
		if status, ok := errors.AsType[*kubeapi.StatusError](err); ok && status.Code == http.StatusInternalServerError {
			data, err = status.Body, nil // names the checks that fail
		}
		if err != nil {
			return sink.Skip(err)
		}
		_, err = w.Write(data)
		return err
	})
}

// fairness takes the dumps of priority and fairness, once for each API server, as must-gather lays them out.
func (r *run) fairness(ctx context.Context) {
	servers := sift.Where(r.cluster.Pods, func(p objects.Pod) bool { return p.Namespace == "openshift-kube-apiserver" && p.Runs("kube-apiserver") })
	for _, pod := range servers {
		for _, dump := range []string{"priority_levels", "queues", "requests"} {
			piece := r.sink.Piece(layout.FairnessPath(pod.Namespace, pod.Name, dump), "")
			data, err := r.api.Bytes(ctx, kubeapi.Request{Lane: kubeapi.Probes, Path: "/debug/api_priority_and_fairness/dump_" + dump})
			if err == nil && len(servers) > 1 {
				piece.Miss(r.apiSource, sink.Skip(errors.New("answered by the API server that the load balancer chose, which may be another")))
			}
			_ = piece.Fetch(r.apiSource, func(w io.Writer) error { // the piece keeps the error
				if err == nil {
					_, err = w.Write(data)
				}
				return sink.Optional(kubeapi.Classify(err))
			})
			piece.Close()
		}
	}
}

// unhealthyPods returns those worth describing. No namespace can crowd out the rest.
func unhealthyPods(pods []objects.Pod) []objects.Pod {
	const most, perNamespace = 100, 10
	var out []objects.Pod
	count := map[string]int{}
	for _, p := range pods {
		if p.Unhealthy && count[p.Namespace] < perNamespace && len(out) < most {
			count[p.Namespace]++
			out = append(out, p)
		}
	}
	return out
}

func (r *run) unhealthyNodes() []objects.Node {
	var out []objects.Node
	for _, n := range r.nodes {
		if n.Trouble != "" && n.chosen.Load() {
			out = append(out, n.Node)
		}
	}
	return out
}
