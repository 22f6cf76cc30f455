package bundle

import (
	"cmp"
	"maps"
	"net"
	"path"
	"slices"
	"strings"
	"time"
)

// Alert is a Prometheus alert that was firing.
type Alert struct {
	Name string
	// Severity is the alert's own: mostly "critical", "warning", "info" or "none".
	Severity string
	Labels   map[string]string
	// Description and Runbook are empty, and Since is zero, where the source has only labels.
	Description, Runbook string
	Since                time.Time
	// Suppressed means that it is silenced, or inhibited by a graver alert.
	Suppressed bool
	// About is zero where its labels name no object.
	About    Reference
	Evidence Evidence
}

// alertSubject says which labels name the object of some alerts. A label alone does not tell:
// "pod" and "instance" are mostly those of the exporter that was scraped.
type alertSubject struct{ alerts, kind, namespaceLabel, nameLabel string }

// alertSubjects is tried in order.
var alertSubjects = []alertSubject{
	{"ClusterOperator*", KindClusterOperator.Name, "", "name"},
	{"*AggregatedAPI*", KindAPIService.Name, "", "name"},
	{"MachineHealthCheck*", "MachineHealthCheck", "namespace", "name"},
	{"Machine*", KindMachine.Name, "namespace", "name"},
	{"Csv*", "ClusterServiceVersion", "exported_namespace", "name"},
	{"OperatorHubSource*", "CatalogSource", "exported_namespace", "name"},
	{"IngressController*", "IngressController", "namespace", "name"},
	{"KubePod*", KindPod.Name, "namespace", "pod"},
	{"KubeContainer*", KindPod.Name, "namespace", "pod"},
	{"*", KindDeployment.Name, "namespace", "deployment"},
	{"*", KindDaemonSet.Name, "namespace", "daemonset"},
	{"*", KindStatefulSet.Name, "namespace", "statefulset"},
	{"*", "Job", "namespace", "job_name"},
	{"*", kindClaim.Name, "namespace", "persistentvolumeclaim"},
	{"*", "PodDisruptionBudget", "namespace", "poddisruptionbudget"},
	{"*", "HorizontalPodAutoscaler", "namespace", "horizontalpodautoscaler"},
	{"*", KindNode.Name, "", "exported_node"},
	{"*", KindNode.Name, "", "node"},
	{"Node*", KindNode.Name, "", "instance"},
	{"etcd*", KindNode.Name, "", "instance"},
	{"*ControlPlane*", KindNode.Name, "", "instance"},
}

// settleAlerts makes one alert of those that several files hold, and says whom each is about.
func (a *assembly) settleAlerts() {
	// A dated copy says more.
	slices.SortStableFunc(a.Alerts, func(x, y *Alert) int {
		return cmp.Or(cmp.Compare(x.Name, y.Name), cmp.Compare(x.identity(), y.identity()), y.Since.Compare(x.Since))
	})
	var settled []*Alert
	for _, alert := range a.Alerts {
		if n := len(settled); n > 0 && settled[n-1].identity() == alert.identity() {
			settled[n-1].Suppressed = settled[n-1].Suppressed || alert.Suppressed
			continue
		}
		alert.About, settled = a.subjectOfAlert(alert), append(settled, alert)
	}
	a.Alerts = settled
}

// identity leaves out the labels that are added on the way out of Prometheus.
func (alert *Alert) identity() string {
	var identity strings.Builder
	for _, name := range slices.Sorted(maps.Keys(alert.Labels)) {
		added := slices.Contains([]string{"alertstate", "openshift_io_alert_source", "prometheus", "prometheus_replica"}, name)
		if value := alert.Labels[name]; value != "" && !added {
			identity.WriteString(name + "=" + value + "\x00")
		}
	}
	return identity.String()
}

func (a *assembly) subjectOfAlert(alert *Alert) Reference {
	for _, s := range alertSubjects {
		name := alert.Labels[s.nameLabel]
		if fits, _ := path.Match(s.alerts, alert.Name); !fits || name == "" {
			continue
		}
		if s.kind != KindNode.Name {
			return Reference{s.kind, cmp.Or(alert.Labels[s.namespaceLabel], alert.Labels[strings.TrimPrefix(s.namespaceLabel, "exported_")]), name}
		}
		if address, _, err := net.SplitHostPort(name); err == nil {
			name = address
		}
		return nodeNamed(cmp.Or(a.Host(name), &Host{Name: name}).Name)
	}
	return Reference{}
}
