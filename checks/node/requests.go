package node

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/checks/internal/csr"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const nodeUser = csr.NodeUser

// request is a kubelet's CertificateSigningRequest.
type request struct {
	*bundle.Object
	// node is empty when the request does not say.
	node string
	// serving is false for a client certificate; first marks one asked for with the bootstrap credentials.
	serving, first bool
	pending        bool
}

type requestFields struct {
	Spec struct {
		Request              []byte
		Username, SignerName string
		Usages               []string
	}
	Status struct{ Certificate string }
}

// kubeletRequests returns the requests that are pending or approved, oldest first.
func kubeletRequests(b *bundle.Bundle) []request {
	var requests []request
	for _, object := range bundle.All[requestFields](b, bundle.KindCSR) {
		spec := object.Fields.Spec
		r := request{
			Object:  object.Object,
			serving: spec.SignerName == "kubernetes.io/kubelet-serving" || slices.Contains(spec.Usages, "server auth"),
			first:   strings.HasSuffix(spec.Username, ":node-bootstrapper") || strings.HasPrefix(spec.Username, "system:bootstrap:"),
			pending: len(object.Conditions) == 0 && object.Fields.Status.Certificate == "",
		}
		name, byNode := strings.CutPrefix(spec.Username, nodeUser)
		// Nodes also ask for the certificates of their network plugins.
		namesNoSigner := spec.SignerName == "" || strings.HasSuffix(spec.SignerName, "legacy-unknown")
		byKubelet := byNode || r.first
		ofKubelet := strings.Contains(spec.SignerName, "kubelet") || namesNoSigner && byKubelet
		if !ofKubelet || object.Condition("Denied").Type != "" {
			continue
		}
		if r.node = name; !byNode {
			r.node = csr.Node(spec.Request)
		}
		requests = append(requests, r)
	}
	slices.SortStableFunc(requests, func(a, b request) int { return a.Created.Compare(b.Created) })
	return requests
}

func (r request) cite() bundle.Evidence {
	state := "approved"
	if r.pending {
		state = "pending"
	}
	text := r.Name + ": " + state + " " + r.certificate() + " request"
	if r.node != "" {
		text += " for " + nodeUser + r.node
	}
	evidence := r.Cite(text, "metadata", r.Name)
	evidence.Time = r.Created
	return evidence
}

func (r request) certificate() string {
	if r.serving {
		return "serving"
	}
	return "client"
}
