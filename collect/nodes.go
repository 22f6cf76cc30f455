package collect

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/bundlelint/bundlelint/collect/internal/kubelet"
	"github.com/bundlelint/bundlelint/collect/internal/objects"
	"github.com/bundlelint/bundlelint/collect/internal/podlog"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
)

const (
	// Up to fewWorkers unhealthy workers are all taken; of more, samplePerTrouble for each kind of failure.
	fewWorkers       = 10
	samplePerTrouble = 3
	// containersAtOnce bounds the memory that logs take on their way. The client's lanes bound the requests.
	containersAtOnce  = 384
	containersPerNode = 12
	// hostsAtOnce bounds the workers that are read from over SSH. One takes its place only once it has let us in.
	hostsAtOnce     = 32
	journalsPerNode = 3
)

// A node is a Node object, or a name that pods are scheduled to.
type node struct {
	objects.Node
	kubelet    *kubelet.Node
	containers []podlog.Container
	// chosen means that its journals and host files are wanted too.
	chosen   atomic.Bool
	journals sync.Once
}

func (n *node) candidate() candidate {
	return candidate{origin: fromNode, name: n.Name, role: n.Role, addresses: n.Addresses}
}

func (r *run) newNode(o objects.Node) *node {
	patience := r.opts.StallTimeout / 2
	if o.Trouble != "" {
		patience /= 2
	}
	return &node{Node: o, kubelet: &kubelet.Node{API: r.api, Source: r.apiSource, Name: o.Name, Since: r.opts.Since, Patience: patience, TwoBoots: o.TwoBoots}}
}

// nodeNamed also serves for a node that only a late pod tells of.
func (r *run) nodeNamed(name string) *node {
	return cmp.Or(r.nodes[name], r.newNode(objects.Node{Name: name, Role: layout.RoleWorker}))
}

// planNodes decides what is taken from each node.
func (r *run) planNodes() {
	known := slices.Concat(r.cluster.Nodes, impliedNodes(r.cluster))
	for _, o := range known {
		r.nodes[o.Name] = r.newNode(o)
	}
	for _, pod := range r.cluster.Pods {
		for _, c := range pod.Containers {
			r.claimLogs(c)
			r.nodes[pod.Node].containers = append(r.nodes[pod.Node].containers, c)
		}
	}
	selector, _ := labels.Parse(r.opts.NodeSelector) // Validate has checked it
	sampled, anySelected := sample(known), false
	for _, n := range r.nodes {
		selected := r.opts.NodeSelector != "" && selector.Matches(labels.Set(n.Labels))
		anySelected = anySelected || selected
		n.chosen.Store(selected || slices.Contains(r.opts.Nodes, n.Name) || sampled[n.Name] || r.opts.off(withAllNodes) == nil)
		if n.Trouble != "" && !n.chosen.Load() {
			r.sink.Record(layout.HostPath(n.Role, n.Name), n.Name, r.apiSource,
				sink.Skip(fmt.Errorf("other workers that fail in the same way (%s) were sampled; --node adds one", n.Trouble)))
		}
	}
	r.sampled = r.soundWorkers()
	r.checkNodes(anySelected)
}

// impliedNodes are those that only their pods tell of, as for a user who may not list Nodes.
func impliedNodes(cluster objects.Cluster) []objects.Node {
	implied := map[string]objects.Node{}
	for _, pod := range cluster.Pods {
		n := implied[pod.Node]
		n.Name, n.Role = pod.Node, cmp.Or(n.Role, layout.RoleWorker)
		if pod.HostIP != "" {
			n.Addresses = []string{pod.HostIP}
		}
		if pod.Name == "kube-apiserver-"+pod.Node || pod.Name == "etcd-"+pod.Node {
			n.Role = layout.RoleMaster
		}
		implied[pod.Node] = n
	}
	delete(implied, "")
	for _, n := range cluster.Nodes {
		delete(implied, n.Name)
	}
	return slices.Collect(maps.Values(implied))
}

// sample returns the names of all masters and of some workers for each kind of trouble.
func sample(nodes []objects.Node) map[string]bool {
	chosen := map[string]bool{}
	var troubled []objects.Node
	for _, n := range nodes {
		if n.Role == layout.RoleMaster {
			chosen[n.Name] = true
		} else if n.Trouble != "" {
			troubled = append(troubled, n)
		}
	}
	count := map[string]int{}
	for _, n := range troubled {
		if count[n.Trouble]++; len(troubled) <= fewWorkers || count[n.Trouble] <= samplePerTrouble {
			chosen[n.Name] = true
		}
	}
	return chosen
}

func (r *run) nodeOf(m *machine) *node {
	if m.Role == layout.RoleBootstrap {
		return nil
	}
	return r.nodes[m.Name]
}

func (r *run) nodeAt(addresses ...string) *node {
	for _, n := range r.nodes {
		if slices.ContainsFunc(n.Addresses, func(a string) bool { return slices.Contains(addresses, a) }) {
			return n
		}
	}
	return nil
}

// sortedNodes puts masters first and the unhealthy last, so that those that hang are asked last.
func (r *run) sortedNodes() []*node {
	return slices.SortedFunc(maps.Values(r.nodes), func(a, b *node) int {
		return cmp.Or(cmp.Compare(a.Role, b.Role), cmp.Compare(a.Trouble, b.Trouble), cmp.Compare(a.Name, b.Name))
	})
}

// otherHosts are those that the API knows of, or hints at, but that are not Nodes.
func (r *run) otherHosts() []candidate {
	var others []candidate
	sampled := sample(r.cluster.Machines)
	for _, m := range r.cluster.Machines {
		if sampled[m.Name] && r.nodeAt(m.Addresses...) == nil {
			others = append(others, candidate{origin: fromCluster, name: m.Name, role: m.Role, addresses: m.Addresses})
		}
	}
	if len(r.nodes) == 0 {
		others = append(others, r.serverAsHost()...)
	}
	return others
}

// loginToMasters is done early, since their probes take a second however fast all else is. The visit gets the outcome.
func (r *run) loginToMasters(ctx context.Context, nodes []objects.Node) {
	for _, o := range nodes {
		if n := (&node{Node: o}); o.Role == layout.RoleMaster && r.opts.HostPodsLike == "" {
			r.tasks.Go(func() { _, _ = r.fleet.reach(ctx, n.candidate()) })
		}
	}
}

func (r *run) gatherNodes(ctx context.Context) {
	for _, c := range r.otherHosts() {
		r.tasks.Go(func() { r.visit(ctx, c) })
	}
	for _, n := range r.sampled {
		if !n.chosen.Load() {
			r.tasks.Go(func() { r.sampleWorker(ctx, n) })
		}
	}
	shares := sharesOf(r.cluster.Pods)
	for _, n := range r.sortedNodes() {
		if n.chosen.Load() {
			r.choose(ctx, n)
		} else {
			r.sink.Record(layout.AnyNode+"/dmesg", "", r.apiSource, r.opts.off(withAllNodes))
		}
		r.tasks.Go(func() { r.nodeLogs(ctx, n, shares[n.Name]) })
	}
}

// choose takes a node's journals and host files.
func (r *run) choose(ctx context.Context, n *node) {
	if n.Windows() {
		return // its log files, which are all that it has, come with its pods' logs
	}
	r.tasks.Go(func() { r.nodeJournals(ctx, n) })
	r.tasks.Go(func() {
		if r.opts.HostPodsLike != "" && n.Role == layout.RoleMaster {
			r.visitByPod(ctx, n)
		} else if h, err := r.shellOn(ctx, n); err == nil && h.Source == layout.SourcePod {
			defer r.takeTurn(h.Role)()
			r.fromPod(ctx, h)
		} else {
			r.visit(ctx, n.candidate())
		}
	})
}

// fallBack reaches a node whose logs the API did not give, and tells the user why.
func (r *run) fallBack(ctx context.Context, n *node) (*machine, error) {
	why := n.kubelet.Unreachable()
	// A kubelet that does not answer is a kind of trouble that the Node object may not show.
	if why != nil && n.Trouble == "" && r.api.Down() == nil && !n.chosen.Load() && r.silentSampled.Add(1) <= samplePerTrouble && !n.chosen.Swap(true) {
		r.choose(ctx, n)
	}
	m, err := r.fleet.reach(ctx, n.candidate())
	if err == nil && why != nil && r.first("fallback notice "+n.Name) {
		r.notify(n.Name, "no logs through the API (%v); fetching them over SSH", why)
	}
	return m, err
}
