package bundle

import (
	"cmp"
	"encoding/json"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/bundlelint/bundlelint/internal/sift"
)

// Cluster is what the cluster is and how it was set up. Unknown fields are zero.
type Cluster struct {
	Version string
	// Requested is a release that the cluster has been asked for and has not begun to move to.
	Requested string
	// Platform is spelled as in the Infrastructure object, such as "VSphere" or "None".
	Platform string
	// PlatformEvidence is where Platform and the VIPs were read.
	PlatformEvidence Evidence
	// Domain is the cluster's own, so that its API is api.Domain.
	Domain               string
	APIVIPs, IngressVIPs []netip.Addr
	// UserManagedLB means that the VIPs belong to a load balancer outside the cluster.
	UserManagedLB bool
	// HostedDNS means that a cloud cluster serves its own API names.
	HostedDNS  bool
	SingleNode bool
	// AgentBased means that the bundle shows an agent-based install.
	AgentBased bool
	// PlainKubernetes means that the bundle shows a cluster that is not OpenShift. One that does not say is taken for OpenShift.
	PlainKubernetes bool
	// Runtime is the container runtime of all Linux nodes, as they name it: "cri-o", "containerd" or "docker".
	Runtime string
	// Install is the installer's configuration, or nil.
	Install *InstallConfig
	// Identities has one entry for each different cluster ID or infrastructure
	// name, if there are several: the files then come from different clusters.
	Identities []Evidence
}

// OnCloud reports whether the cluster's provider runs its DNS and load balancers.
func (c *Cluster) OnCloud() bool {
	return slices.Contains([]string{"AWS", "AlibabaCloud", "Azure", "GCP", "IBMCloud", "PowerVS"}, c.Platform)
}

// InstallConfig is the part of install-config.yaml that bears on a diagnosis.
type InstallConfig struct {
	MachineNetworks, ClusterNetworks, ServiceNetworks []netip.Prefix
	// Masters and Workers are the numbers asked for, or -1.
	Masters, Workers int
	// Arbiters run an etcd member and nothing else of the control plane.
	Arbiters int
	Evidence Evidence
}

// platformFields has the names that Infrastructure and install-config use for the same things.
type platformFields struct {
	APIServerInternalIP  string
	APIServerInternalIPs []string
	IngressIP            string
	IngressIPs           []string
	APIVIP               string   `yaml:"apiVIP"`
	APIVIPs              []string `yaml:"apiVIPs"`
	IngressVIP           string   `yaml:"ingressVIP"`
	IngressVIPs          []string `yaml:"ingressVIPs"`
	UserProvisionedDNS   string   `yaml:"userProvisionedDNS"`

	LoadBalancer            struct{ Type string } `yaml:"loadBalancer"`
	CloudLoadBalancerConfig struct{ DNSType string }
}

func (c *Cluster) setPlatform(f platformFields) {
	c.APIVIPs = parseAll(netip.ParseAddr, slices.Concat(f.APIServerInternalIPs, f.APIVIPs, []string{f.APIServerInternalIP, f.APIVIP}))
	c.IngressVIPs = parseAll(netip.ParseAddr, slices.Concat(f.IngressIPs, f.IngressVIPs, []string{f.IngressIP, f.IngressVIP}))
	c.UserManagedLB = f.LoadBalancer.Type == "UserManaged"
	c.HostedDNS = f.CloudLoadBalancerConfig.DNSType == "ClusterHosted" || f.UserProvisionedDNS == "Enabled"
}

// parseAll returns the values that parse, each once.
func parseAll[T comparable](parse func(string) (T, error), texts []string) []T {
	var values []T
	for _, text := range texts {
		if value, err := parse(text); err == nil && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

func (a *assembly) describeCluster(identities []*Object) {
	if config := a.byName.get(objectKey{kindConfigMap, installConfigNamespace, installConfigName}); config != nil {
		a.Cluster.readInstallConfig(config)
	}
	if infrastructure := a.Object(KindInfrastructure, "", "cluster"); infrastructure != nil {
		a.Cluster.readInfrastructure(infrastructure)
	}
	for _, version := range All[struct {
		Spec   struct{ DesiredUpdate struct{ Version string } }
		Status struct{ Desired struct{ Version string } }
	}](a.Bundle, KindClusterVersion) {
		a.Cluster.Version = version.Fields.Status.Desired.Version
		if requested := version.Fields.Spec.DesiredUpdate.Version; requested != a.Cluster.Version {
			a.Cluster.Requested = requested
		}
	}
	a.Cluster.Identities = differingIdentities(identities)
	a.describeDistribution()
}

// describeDistribution rests on what OpenShift's Linux nodes have in common: CRI-O on a system of Red Hat's family.
func (a *assembly) describeDistribution() {
	runtimes, foreign := map[string]bool{}, false
	for _, node := range a.nodes {
		info := node.Status.NodeInfo
		runtime, _, _ := strings.Cut(info.ContainerRuntimeVersion, "://")
		if runtime == "" || runtime == "Unknown" || info.OperatingSystem == "windows" {
			continue
		}
		otherSystem := info.OSImage != "" && !sift.ContainsAny(info.OSImage, "Red Hat", "CoreOS", "CentOS", "OpenShift")
		runtimes[runtime], foreign = true, foreign || runtime != "cri-o" || otherSystem
		a.Cluster.Runtime = runtime
	}
	if len(runtimes) > 1 {
		a.Cluster.Runtime = ""
	}
	ownKinds := len(a.objects[KindClusterVersion]) + len(a.objects[KindClusterOperator]) + len(a.objects[KindInfrastructure])
	ownPods := slices.ContainsFunc(a.pods, func(pod *Pod) bool { return strings.HasPrefix(pod.Namespace, "openshift-") })
	a.Cluster.PlainKubernetes = foreign && ownKinds == 0 && !ownPods
}

func (c *Cluster) readInfrastructure(o *Object) {
	var wire struct {
		Status struct {
			Platform, APIServerURL, APIServerInternalURI, ControlPlaneTopology string
			PlatformStatus                                                     map[string]json.RawMessage
		}
	}
	_ = o.Decode(&wire) // fields of an unexpected type stay unknown
	status := wire.Status
	platform := cmp.Or(strings.Trim(string(status.PlatformStatus["type"]), `"`), status.Platform)
	if platform != "" {
		c.Platform, c.PlatformEvidence = platform, o.Cite("platform: "+platform, "status", "platformStatus")
	}
	var fields platformFields
	if raw := status.PlatformStatus[strings.ToLower(platform)]; raw != nil && json.Unmarshal(raw, &fields) == nil {
		c.setPlatform(fields)
	}
	if len(c.APIVIPs) > 0 {
		c.PlatformEvidence.Text += ", API VIP " + c.APIVIPs[0].String()
	}
	if server, err := url.Parse(cmp.Or(status.APIServerInternalURI, status.APIServerURL)); err == nil && strings.HasPrefix(server.Hostname(), "api") {
		_, c.Domain, _ = strings.Cut(server.Hostname(), ".")
	}
	c.SingleNode = c.SingleNode || status.ControlPlaneTopology == "SingleReplica"
}

func (c *Cluster) readInstallConfig(o *Object) {
	var configMap struct{ Data map[string]string }
	type pool struct{ Replicas *int }
	type network struct{ CIDR string }
	var config struct {
		BaseDomain   string `yaml:"baseDomain"`
		Metadata     struct{ Name string }
		ControlPlane pool `yaml:"controlPlane"`
		Arbiter      pool
		Compute      []pool
		Platform     map[string]platformFields
		Networking   struct {
			MachineCIDR    string    `yaml:"machineCIDR"`
			MachineNetwork []network `yaml:"machineNetwork"`
			ClusterNetwork []network `yaml:"clusterNetwork"`
			ServiceNetwork []string  `yaml:"serviceNetwork"`
		}
	}
	if o.Decode(&configMap) != nil || yaml.Unmarshal([]byte(configMap.Data["install-config"]), &config) != nil || len(config.Platform) != 1 {
		return
	}
	prefixes := func(networks []network, more ...string) []netip.Prefix {
		for _, n := range networks {
			more = append(more, n.CIDR)
		}
		return parseAll(netip.ParsePrefix, more)
	}
	c.Install = &InstallConfig{
		MachineNetworks: prefixes(config.Networking.MachineNetwork, config.Networking.MachineCIDR),
		ClusterNetworks: prefixes(config.Networking.ClusterNetwork),
		ServiceNetworks: prefixes(nil, config.Networking.ServiceNetwork...),
		Masters:         *cmp.Or(config.ControlPlane.Replicas, new(-1)), Workers: -1,
		Arbiters: *cmp.Or(config.Arbiter.Replicas, new(0)),
		Evidence: o.Cite("install-config", "install-config"),
	}
	for _, compute := range config.Compute {
		if compute.Replicas != nil {
			c.Install.Workers = max(c.Install.Workers, 0) + *compute.Replicas
		}
	}
	c.SingleNode = c.Install.Masters == 1
	if config.Metadata.Name != "" && config.BaseDomain != "" {
		c.Domain = config.Metadata.Name + "." + config.BaseDomain
	}
	for name, fields := range config.Platform {
		c.Platform, c.PlatformEvidence = platformName(name), o.Cite("platform: "+name, "install-config")
		c.setPlatform(fields)
	}
}

// platformName turns install-config's spelling into Infrastructure's.
func platformName(lower string) string {
	for _, name := range []string{
		"AWS", "AlibabaCloud", "Azure", "BareMetal", "External", "GCP", "IBMCloud", "Libvirt", "None", "Nutanix",
		"OpenStack", "oVirt", "PowerVS", "VSphere",
	} {
		if strings.EqualFold(name, lower) {
			return name
		}
	}
	return lower
}

func differingIdentities(objects []*Object) []Evidence {
	slices.SortFunc(objects, func(a, b *Object) int { return cmp.Compare(a.Path, b.Path) })
	seen := map[Kind][]Evidence{}
	for _, o := range objects {
		var wire struct {
			Spec   struct{ ClusterID string }
			Status struct{ InfrastructureName string }
		}
		_ = o.Decode(&wire) // an object without these fields says nothing
		id := cmp.Or(wire.Spec.ClusterID, wire.Status.InfrastructureName)
		if id != "" && !slices.ContainsFunc(seen[o.Kind], func(e Evidence) bool { return e.Text == id }) {
			seen[o.Kind] = append(seen[o.Kind], o.Cite(id))
		}
	}
	for _, kind := range []Kind{KindClusterVersion, KindInfrastructure} {
		if len(seen[kind]) > 1 {
			return seen[kind]
		}
	}
	return nil
}
