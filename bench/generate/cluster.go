package main

import (
	"fmt"
	"math/rand/v2"
	"time"
)

const (
	fewestNodes = 13
	masters     = 3
	racks       = 10
	// With the DaemonSets, these make 20 pods for each node.
	deploymentsPerNode, replicas = 2, 6
	deploymentsPerNamespace      = 5
)

var collected = time.Date(2025, 3, 11, 10, 0, 0, 0, time.UTC)

// A cluster lost one rack of ten 50 minutes ago. A twelfth of its applications fail for reasons of their own.
type cluster struct {
	random     *rand.Rand
	Nodes      []*node
	Dead       []*node
	Namespaces []*namespace
}

type node struct {
	Name, Role, Rack, Address string
	Dead                      bool
	pods                      int
}

type namespace struct {
	Name      string
	Workloads []*workload
}

// A fault is why a workload's own pods fail. Its value is the reason that their containers show.
type fault string

const (
	crashes     fault = "Error"
	outOfMemory fault = "OOMKilled"
	cannotPull  fault = "ImagePullBackOff"
)

type workload struct {
	Kind, Namespace, Name, Image string
	// Hash is that of a Deployment's ReplicaSet.
	Hash  string
	Fault fault
	// LastWords are what it says when it crashes.
	LastWords string
	Pods      []*pod
}

type pod struct {
	Of                 *workload
	Name, UID, Address string
	// Node is nil for a pod that fits nowhere.
	Node *node
}

// Ready counts the pods that serve.
func (w *workload) Ready() (count int) {
	for _, p := range w.Pods {
		if p.Ready() {
			count++
		}
	}
	return count
}

// Ready reports whether the pod serves.
func (p *pod) Ready() bool { return p.Node != nil && !p.Node.Dead && p.Of.Fault == "" }

// Crashing reports whether a live kubelet restarts the pod's container over and over.
func (p *pod) Crashing() bool {
	return p.Node != nil && !p.Node.Dead && (p.Of.Fault == crashes || p.Of.Fault == outOfMemory)
}

func planCluster(nodes int, random *rand.Rand) *cluster {
	c := &cluster{random: random}
	for i := range nodes {
		n := &node{Role: "worker", Rack: fmt.Sprint("rack-", i%racks), Address: fmt.Sprintf("10.0.%d.%d", i/250, i%250+2), Dead: i%racks == masters}
		if i < masters {
			n.Role = "master"
		}
		n.Name = fmt.Sprintf("%s-%d.lab.example.com", n.Role, i)
		if c.Nodes = append(c.Nodes, n); n.Dead {
			c.Dead = append(c.Dead, n)
		}
	}
	c.addDaemonSets()
	for i := range nodes * deploymentsPerNode {
		if i%deploymentsPerNamespace == 0 {
			c.Namespaces = append(c.Namespaces, &namespace{Name: "team-" + word(random, 6)})
		}
		ns := c.Namespaces[len(c.Namespaces)-1]
		ns.Workloads = append(ns.Workloads, c.planDeployment(ns.Name, [...]string{"web", "api", "worker", "cache", "search"}[i%deploymentsPerNamespace]))
	}
	return c
}

func (c *cluster) addDaemonSets() {
	for _, set := range [...]struct{ namespace, name string }{
		{"openshift-dns", "dns-default"}, {"openshift-ovn-kubernetes", "ovnkube-node"}, {"openshift-multus", "multus"},
		{"openshift-monitoring", "node-exporter"}, {"openshift-machine-config-operator", "machine-config-daemon"},
		{"openshift-cluster-node-tuning-operator", "tuned"}, {"openshift-image-registry", "node-ca"},
		{"openshift-network-diagnostics", "network-check-target"},
	} {
		w := &workload{Kind: "DaemonSet", Namespace: set.namespace, Name: set.name, Image: "registry.example.com/release@sha256:" + digest(c.random, 64)}
		for _, n := range c.Nodes {
			c.place(w, set.name, n)
		}
		c.Namespaces = append(c.Namespaces, &namespace{set.namespace, []*workload{w}})
	}
}

func (c *cluster) planDeployment(ns, name string) *workload {
	w := &workload{Kind: "Deployment", Namespace: ns, Name: name, Hash: word(c.random, 10)}
	w.Image = fmt.Sprintf("registry.example.com/%s/%s:1.%d", ns, name, c.random.IntN(40))
	switch c.random.IntN(60) {
	case 0:
		w.Fault, w.LastWords = crashes, "panic: runtime error: invalid memory address or nil pointer dereference"
	case 1:
		w.Fault, w.LastWords = crashes, "fatal: open /etc/"+name+"/settings.yaml: no such file or directory"
	case 2:
		w.Fault, w.LastWords = crashes, "fatal: cannot reach the database: dial tcp "+pick(c.random, c.Dead).Address+":5432: connect: no route to host"
	case 3:
		w.Fault = outOfMemory
	case 4:
		w.Fault = cannotPull
	}
	for range replicas {
		n := pick(c.random, c.Nodes[masters:])
		if n.Dead && c.random.IntN(2) == 0 { // evicted, with no room for its replacement
			n = nil
		}
		c.place(w, name+"-"+w.Hash, n)
	}
	return w
}

func (c *cluster) place(w *workload, owner string, n *node) {
	p := &pod{Of: w, Name: owner + "-" + word(c.random, 5), UID: uid(c.random), Node: n}
	if n != nil {
		n.pods++
		p.Address = fmt.Sprintf("10.%d.%d.%d", 128+c.random.IntN(32), c.random.IntN(256), n.pods%250+2)
	}
	w.Pods = append(w.Pods, p)
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func spell(random *rand.Rand, alphabet string, length int) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(text)
}

// word is spelt as Kubernetes spells the suffixes of names.
func word(random *rand.Rand, length int) string {
	return spell(random, "bcdfghjklmnpqrstvwxz2456789", length)
}

func digest(random *rand.Rand, length int) string { return spell(random, hexDigits, length) }

func uid(random *rand.Rand) string {
	d := digest(random, 32)
	return d[:8] + "-" + d[8:12] + "-" + d[12:16] + "-" + d[16:20] + "-" + d[20:]
}
