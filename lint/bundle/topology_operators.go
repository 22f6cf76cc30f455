package bundle

import (
	"slices"
	"strings"
)

// Operators returns the ClusterOperators that run in, or manage, a namespace.
func (b *Bundle) Operators(namespace string) []*Object { return b.operators[namespace] }

// AllWell reports whether the bundle has ClusterOperators, all of them are
// available and not degraded, and every node in it is ready.
func (b *Bundle) AllWell() bool { return b.allWell }

// managedNamespaces returns the namespaces among an operator's related objects, less those that all share.
func managedNamespaces(operator *Object) []string {
	var fields struct {
		Status struct {
			RelatedObjects []struct{ Resource, Name string }
		}
	}
	_ = operator.Decode(&fields) // an operator without the field states nothing
	shared := []string{"openshift", "openshift-config", "openshift-config-managed", "kube-system", "default"}
	var namespaces []string
	for _, related := range fields.Status.RelatedObjects {
		if related.Resource == "namespaces" && !slices.Contains(shared, related.Name) {
			namespaces = append(namespaces, related.Name)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(namespaces)))
}

func (a *assembly) indexOperators() {
	a.operators = map[string][]*Object{}
	operators := a.objects[KindClusterOperator]
	var silent []*Object
	for _, operator := range operators {
		namespaces := managedNamespaces(operator)
		for _, namespace := range namespaces {
			a.operators[namespace] = append(a.operators[namespace], operator)
		}
		if len(namespaces) == 0 {
			silent = append(silent, operator)
		}
	}
	for _, operator := range silent {
		for _, namespace := range conventionalNamespaces(operator.Name) {
			a.operators[namespace] = append(a.operators[namespace], operator)
		}
	}
	a.allWell = len(operators) > 0 && !slices.ContainsFunc(operators, (*Object).Unwell) &&
		!slices.ContainsFunc(a.nodes, func(n *Node) bool { return !n.Ready() })
}

// conventionalNamespaces stand in where an operator lists none.
func conventionalNamespaces(operator string) []string {
	switch operator {
	case "storage": // openshift-storage is an add-on's
		return []string{"openshift-cluster-storage-operator", "openshift-cluster-csi-drivers"}
	case "network":
		return []string{
			"openshift-network-operator", "openshift-ovn-kubernetes", "openshift-sdn", "openshift-multus", "openshift-kuryr", "openshift-network-node-identity",
		}
	case "authentication":
		return []string{"openshift-authentication", "openshift-authentication-operator", "openshift-oauth-apiserver"}
	}
	name := strings.TrimPrefix(operator, "openshift-")
	return []string{"openshift-" + name, "openshift-" + name + "-operator", "openshift-cluster-" + name, "openshift-cluster-" + name + "-operator"}
}

// coreOperators are in every cluster, so their namespaces are known even where their objects were not collected.
func coreOperators() []string {
	return []string{
		"authentication", "cloud-controller-manager", "cloud-credential", "console", "dns", "etcd", "image-registry", "ingress", "kube-apiserver",
		"kube-controller-manager", "kube-scheduler", "machine-api", "machine-config", "monitoring", "network", "openshift-apiserver",
		"openshift-controller-manager", "service-ca", "storage",
	}
}
