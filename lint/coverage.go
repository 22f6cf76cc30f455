package lint

import (
	"slices"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// Tally counts the members of a set, and those of them that are well.
type Tally struct {
	Well int `json:"well"`
	All  int `json:"all"`
}

func (t *Tally) count(well bool) {
	if t.All++; well {
		t.Well++
	}
}

// surveyControlPlane takes etcd's own answer where it was asked, and else the word of its pods.
func surveyControlPlane(o *Overview, b *bundle.Bundle) {
	for _, endpoint := range b.Etcd.Endpoints {
		o.EtcdMembers.count(endpoint.Healthy)
	}
	for _, pod := range b.Pods() {
		static := pod.Workload().Name == "" && bundle.IsPlatform(pod.Namespace) && !pod.Rendered
		for _, status := range pod.Status.ContainerStatuses {
			if static && status.Name == "etcd" && len(b.Etcd.Endpoints) == 0 {
				o.EtcdMembers.count(status.Ready && pod.Ready())
			} else if static && status.Name == "kube-apiserver" {
				o.APIServers.count(status.Ready && pod.Ready())
			}
		}
	}
	o.APIAnswered = b.Collection != nil && b.Collection.APIError.Text == "" && len(b.Nodes()) > 0
}

func surveyCoverage(o *Overview, b *bundle.Bundle) {
	namespaces := map[string]bool{}
	for _, pod := range b.Pods() {
		if !pod.Rendered {
			namespaces[pod.Namespace] = true
		}
	}
	o.Namespaces = len(namespaces)
	for _, log := range b.Logs {
		o.Logs += min(log.Lines, 1)
	}
	for _, host := range b.Hosts {
		if slices.ContainsFunc(host.Logs, func(log *bundle.Log) bool { return log.Medium == bundle.InJournal && log.Lines > 0 }) {
			o.HostsWithJournals++
		}
	}
}
