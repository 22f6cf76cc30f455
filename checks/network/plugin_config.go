package network

import "github.com/bundlelint/bundlelint/lint/bundle"

const ovnKubernetes = "OVNKubernetes"

// networkSettings has the fields of the Network objects of both API groups.
type networkSettings struct {
	ClusterNetwork []struct {
		CIDR       string
		HostPrefix int
	}
	ServiceNetwork []string
	NetworkType    string
	DefaultNetwork struct {
		Type                string
		OpenShiftSDNConfig  struct{ MTU int }
		OVNKubernetesConfig struct {
			MTU              int
			V4InternalSubnet string
			IPv4             struct{ InternalJoinSubnet, InternalTransitSwitchSubnet string }
		}
	}
	Migration *struct{ MTU *struct{} }
}

// settingsOf returns the cluster's Network object of that kind, which may be nil, and its spec.
func settingsOf(b *bundle.Bundle, kind bundle.Kind) (*bundle.Object, networkSettings) {
	for _, network := range bundle.All[struct{ Spec networkSettings }](b, kind) {
		if network.Name == "cluster" {
			return network.Object, network.Fields.Spec
		}
	}
	return nil, networkSettings{}
}
