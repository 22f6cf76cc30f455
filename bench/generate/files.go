package main

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"strings"
	"text/template"
	"time"
)

//go:embed objects.tmpl
var objectTemplates string

// A gatherer lays a cluster out as must-gather does, and keeps the first error.
type gatherer struct {
	*cluster
	out       output
	templates *template.Template
	err       error
}

func (c *cluster) write(out output) error {
	g := &gatherer{cluster: c, out: out}
	g.templates = template.Must(template.New("").Funcs(template.FuncMap{
		"uid":     func() string { return uid(c.random) },
		"digest":  func(length int) string { return digest(c.random, length) },
		"version": func() int { return 1e6 + c.random.IntN(8e6) },
		"ago": func(minutes int) string {
			return collected.Add(-time.Duration(minutes) * time.Minute).Format(`"` + time.RFC3339 + `"`)
		},
	}).Parse(objectTemplates))
	g.add("timestamp", []byte(collected.String()+" m=+0.100000000\n"))
	for _, n := range c.Nodes {
		g.add("cluster-scoped-resources/core/nodes/"+n.Name+".yaml", render(g, "node", n))
	}
	g.add("cluster-scoped-resources/config.openshift.io/clusterversions/version.yaml", render(g, "version", c))
	for _, name := range strings.Fields("authentication console dns etcd image-registry ingress kube-apiserver kube-controller-manager " +
		"kube-scheduler machine-config monitoring network node-tuning openshift-apiserver service-ca storage") {
		g.add("cluster-scoped-resources/config.openshift.io/clusteroperators/"+name+".yaml", render(g, "operator", c.operator(name)))
	}
	for _, ns := range c.Namespaces {
		g.addNamespace(ns)
	}
	return g.err
}

type operator struct {
	Name string
	// Waits is the DaemonSet that it cannot complete, if it has one.
	Waits *workload
}

func (c *cluster) operator(name string) operator {
	for _, ns := range c.Namespaces {
		if ns.Name == "openshift-"+name || ns.Name == "openshift-"+name+"-operator" || name == "network" && ns.Name == "openshift-multus" {
			return operator{name, ns.Workloads[0]}
		}
	}
	return operator{Name: name}
}

func (g *gatherer) addNamespace(ns *namespace) {
	dir := "namespaces/" + ns.Name + "/"
	var pods, events, owners, replicaSets, services, endpoints [][]byte
	for _, w := range ns.Workloads {
		owners, services, endpoints = append(owners, render(g, w.Kind, w)), append(services, render(g, "service", w)), append(endpoints, render(g, "endpoints", w))
		if w.Hash != "" {
			replicaSets = append(replicaSets, render(g, "replicaset", w))
		}
		for _, p := range w.Pods {
			pods = append(pods, render(g, "pod", p))
			for _, e := range g.eventsOf(p) {
				events = append(events, render(g, "event", e))
			}
		}
	}
	g.add(dir+"apps/"+strings.ToLower(ns.Workloads[0].Kind)+"s.yaml", list("apps/v1", ns.Workloads[0].Kind, owners))
	g.add(dir+"apps/replicasets.yaml", list("apps/v1", "ReplicaSet", replicaSets))
	g.add(dir+"core/endpoints.yaml", list("v1", "Endpoints", endpoints))
	g.add(dir+"core/events.yaml", list("v1", "Event", events))
	g.add(dir+"core/pods.yaml", list("v1", "Pod", pods))
	g.add(dir+"core/services.yaml", list("v1", "Service", services))
	for _, w := range ns.Workloads {
		for _, p := range w.Pods {
			g.addPod(dir+"pods/"+p.Name+"/", p, pods[0])
			pods = pods[1:]
		}
	}
}

func (g *gatherer) addPod(dir string, p *pod, object []byte) {
	g.add(dir+p.Name+".yaml", object)
	if p.Node == nil || p.Node.Dead || p.Of.Fault == cannotPull {
		return
	}
	logs := fmt.Sprintf("%s%s/%[2]s/logs/", dir, p.Of.Name)
	g.add(logs+"current.log", g.logOf(p))
	if p.Crashing() {
		g.add(logs+"previous.log", g.logOf(p))
	}
}

func (g *gatherer) add(name string, content []byte) {
	if g.err == nil {
		g.err = g.out.add("must-gather/"+name, content)
	}
}

func render[T any](g *gatherer, name string, data T) []byte {
	var text bytes.Buffer
	g.err = errors.Join(g.err, g.templates.ExecuteTemplate(&text, name, data))
	return text.Bytes()
}

func list(apiVersion, kind string, objects [][]byte) []byte {
	text := fmt.Appendf(nil, "---\napiVersion: %s\nitems:", apiVersion)
	if len(objects) == 0 {
		text = append(text, " []"...)
	}
	for _, object := range objects {
		text = append(append(text, "\n- "...), bytes.ReplaceAll(bytes.TrimSpace(object), []byte("\n"), []byte("\n  "))...)
	}
	return fmt.Appendf(text, "\nkind: %sList\nmetadata:\n  resourceVersion: \"9000000\"\n", kind)
}
