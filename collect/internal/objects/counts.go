package objects

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"text/tabwriter"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// A tally is a file that says how many objects of some kinds the whole cluster has.
type tally struct {
	Path  string
	Lines []struct{ Of, Label string }
}

func (c *Collector) resource(name string) (kubeapi.Resource, bool) {
	i := slices.IndexFunc(c.resources, func(r kubeapi.Resource) bool { return is(r, name) })
	if i < 0 {
		return kubeapi.Resource{}, false
	}
	return c.resources[i], true
}

// Figures writes must-gather's counts of objects, and what OVN's pods use.
func (c *Collector) Figures(ctx context.Context) {
	for _, t := range kinds().Tallies {
		text, err := c.count(ctx, t)
		c.figure(t.Path, text, err)
	}
	const ovn = "openshift-ovn-kubernetes"
	if metrics, ok := c.resource("pods.metrics.k8s.io"); ok && c.scope[ovn] {
		text, err := c.usage(ctx, metrics, ovn)
		c.figure(layout.OVNUsageFile, text, err)
	}
}

func (c *Collector) figure(path string, text []byte, err error) {
	if err != nil {
		c.Sink.Record(path, "", c.Source, sink.Optional(err))
	} else if len(text) > 0 {
		c.Sink.Document(path, "", c.Source, text)
	}
}

func (c *Collector) count(ctx context.Context, t tally) (text []byte, err error) {
	for _, line := range t.Lines {
		if r, ok := c.resource(line.Of); ok {
			n, err := c.API.Count(ctx, r)
			if err != nil {
				return nil, err
			}
			text = fmt.Appendf(text, "%s amount: %d\n", line.Label, n)
		}
	}
	return text, nil
}

// usage is `oc adm top pods --containers`.
func (c *Collector) usage(ctx context.Context, metrics kubeapi.Resource, namespace string) ([]byte, error) {
	var text bytes.Buffer
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "POD\tNAME\tCPU(cores)\tMEMORY(bytes)")
	err := c.API.List(ctx, metrics, namespace, "", func(item kubeapi.Item) {
		var pod struct {
			Containers []struct {
				Name  string
				Usage corev1.ResourceList
			}
		}
		_ = json.Unmarshal(item.JSON, &pod) // it then has no rows
		for _, container := range pod.Containers {
			fmt.Fprintf(table, "%s\t%s\t%dm\t%dMi\n", item.Name, container.Name, container.Usage.Cpu().MilliValue(), container.Usage.Memory().Value()>>20)
		}
	})
	_ = table.Flush() // a buffer takes all
	return text.Bytes(), err
}
