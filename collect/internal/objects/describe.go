package objects

import (
	"context"
	"io"

	"github.com/bundlelint/bundlelint/collect/internal/parallel"

	"k8s.io/client-go/kubernetes"
	"k8s.io/kubectl/pkg/describe"

	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/redact"
)

// Describe writes what `kubectl describe` prints for each pod and node.
func (c *Collector) Describe(ctx context.Context, pods []Pod, nodes []Node) {
	// The objects are redacted before kubectl sees them, while their structure still tells what is secret.
	client, clientErr := kubernetes.NewForConfig(c.API.Config(ctx, redact.JSON))
	write := func(path string, d describe.ResourceDescriber, namespace, name string) {
		c.Sink.Text(path, "", c.Source, func(w io.Writer) error {
			if clientErr != nil {
				return clientErr
			}
			text, err := d.Describe(namespace, name, describe.DescriberSettings{ShowEvents: true, ChunkSize: 500})
			if err != nil {
				return kubeapi.Classify(err)
			}
			_, err = io.WriteString(w, text)
			return err
		})
	}
	parallel.Each(listsAtOnce, nodes, func(n Node) {
		write(layout.DescribeNodePath(n.Name), &describe.NodeDescriber{Interface: client}, "", n.Name)
	})
	parallel.Each(listsAtOnce, pods, func(p Pod) {
		write(layout.DescribePodPath(p.Namespace, p.Name), &describe.PodDescriber{Interface: client}, p.Namespace, p.Name)
	})
}
