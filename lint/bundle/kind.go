package bundle

import "strings"

// Kind is a type of Kubernetes object. The core group is "".
type Kind struct {
	Group, Name string
}

// The kinds that are read from every bundle. A check declares any other that it needs.
var (
	KindNode            = Kind{"", "Node"}
	KindPod             = Kind{"", "Pod"}
	KindEvent           = Kind{"", "Event"}
	KindNamespace       = Kind{"", "Namespace"}
	KindDeployment      = Kind{"apps", "Deployment"}
	KindDaemonSet       = Kind{"apps", "DaemonSet"}
	KindStatefulSet     = Kind{"apps", "StatefulSet"}
	KindAPIService      = Kind{"apiregistration.k8s.io", "APIService"}
	KindCSR             = Kind{"certificates.k8s.io", "CertificateSigningRequest"}
	KindClusterOperator = Kind{"config.openshift.io", "ClusterOperator"}
	KindClusterVersion  = Kind{"config.openshift.io", "ClusterVersion"}
	KindInfrastructure  = Kind{"config.openshift.io", "Infrastructure"}
	KindMachine         = Kind{"machine.openshift.io", "Machine"}
	KindPool            = Kind{"machineconfiguration.openshift.io", "MachineConfigPool"}
)

var kindConfigMap = Kind{"", "ConfigMap"}

// The topology is made of these too.
var (
	kindService            = Kind{"", "Service"}
	kindClaim              = Kind{"", "PersistentVolumeClaim"}
	kindVolume             = Kind{"", "PersistentVolume"}
	kindValidatingWebhooks = Kind{"admissionregistration.k8s.io", "ValidatingWebhookConfiguration"}
	kindMutatingWebhooks   = Kind{"admissionregistration.k8s.io", "MutatingWebhookConfiguration"}
)

func standardKinds() []Kind {
	return []Kind{
		KindNode, KindPod, KindEvent, KindNamespace, KindDeployment, KindDaemonSet, KindStatefulSet, KindAPIService,
		KindCSR, KindClusterOperator, KindClusterVersion, KindInfrastructure, KindMachine, KindPool,
		kindService, kindClaim, kindVolume, kindValidatingWebhooks, kindMutatingWebhooks,
	}
}

// String returns the kind as kubectl takes it, such as "Deployment.apps".
func (k Kind) String() string {
	return strings.TrimSuffix(k.Name+"."+k.Group, ".")
}

// resource returns the plural by which paths name the kind.
func (k Kind) resource() string {
	name := strings.ToLower(k.Name)
	switch {
	case name == "endpoints":
		return name
	case strings.HasSuffix(name, "s"), strings.HasSuffix(name, "x"), strings.HasSuffix(name, "ch"):
		return name + "es"
	case strings.HasSuffix(name, "y") && !strings.HasSuffix(name, "ay") && !strings.HasSuffix(name, "ey"):
		return name[:len(name)-1] + "ies"
	}
	return name + "s"
}

func kindOf(apiVersion, name string) Kind {
	group, _, grouped := strings.Cut(apiVersion, "/")
	switch {
	case !grouped:
		group = ""
	case group == "extensions" && (name == KindDeployment.Name || name == KindDaemonSet.Name):
		group = "apps"
	case group == "events.k8s.io":
		group = ""
	}
	return Kind{group, name}
}
