package network

import (
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const systemNamespace = "kube-system"

// needSystemPods is also met by OpenShift, which is known to have no kube-proxy.
func needSystemPods() []lint.Input {
	return []lint.Input{{Name: "pods of kube-system", Present: func(b *bundle.Bundle) bool {
		return b.Whole(bundle.KindPod, systemNamespace) || len(b.Objects(bundle.KindClusterOperator)) > 0
	}}}
}

func isForAPIService(r request.Failure) bool {
	return r.Err.Layer == neterr.Connect && r.Err.Port == 443 && r.Err.Peer() == "api"
}

func kubeProxyAbsent() finder.Finder {
	return finder.Finder{
		ID: "network/kube-proxy-absent", Needs: needSystemPods(), Patterns: []*bundle.Pattern{bundle.FailedRequests},
		Captures: "lack itsPod fails", Find: findUnproxied,
	}
}

func findUnproxied(p *lint.Pass, report finder.Report) {
	daemonSet := p.Object(bundle.KindDaemonSet, systemNamespace, "kube-proxy")
	if !p.Whole(bundle.KindPod, systemNamespace) || !usesKubeProxy(p.Bundle, daemonSet) {
		return
	}
	// A node that is ready reaches the API by its real address.
	failures := request.Ongoing(p.Bundle, 2*time.Minute, func(r request.Failure) bool {
		return r.Pod != "" && isReady(r.Host) && isForAPIService(r)
	})
	var matches []finder.Match
	for _, r := range failures {
		m := r.Match(finder.Captures{"lack": "pod"})
		switch proxy := kubeProxyOn(p.Bundle, r.Host); {
		case proxy != nil && proxy.Ready():
			continue
		case proxy != nil:
			m.Captures["itsPod"], m.Evidence = proxy.Name, []bundle.Evidence{proxy.CiteCondition(proxy.Condition("Ready"))}
			if e, found := p.LastError(bundle.Origin{Namespace: systemNamespace, Pod: proxy.Name}); found {
				m.Captures["fails"] = "fails: " + e.Clue()
			}
		case daemonSet == nil:
			m.Standing, m.Captures["lack"] = bundle.Unproven, "daemonset"
		default:
			m.Evidence = []bundle.Evidence{daemonSet.Cite("DaemonSet kube-proxy has no pod on "+r.Host.Name, "status")}
		}
		matches = append(matches, m)
	}
	report(matches...)
}

// usesKubeProxy takes a cluster without the DaemonSet to need it only if kubeadm made it, with a plugin that cannot do without.
func usesKubeProxy(b *bundle.Bundle, daemonSet *bundle.Object) bool {
	runs := func(prefixes ...string) bool {
		return slices.ContainsFunc(b.Pods(), func(pod *bundle.Pod) bool {
			return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(pod.Name, prefix) })
		})
	}
	replaced := runs("cilium-", "kube-router-", "antrea-agent-", "ovnkube-", "kube-ovn-", "sdn-")
	byKubeadm := b.Cluster.PlainKubernetes && runs("kube-apiserver-") && b.Whole(bundle.KindDaemonSet, systemNamespace)
	return !replaced && (daemonSet != nil || byKubeadm)
}

func kubeProxyOn(b *bundle.Bundle, host *bundle.Host) *bundle.Pod {
	pods := sift.Where(b.Pods(), func(pod *bundle.Pod) bool {
		return pod.Namespace == systemNamespace && strings.HasPrefix(pod.Name, "kube-proxy-") && pod.Spec.NodeName == host.Name
	})
	if len(pods) == 0 {
		return nil
	}
	return pods[max(slices.IndexFunc(pods, (*bundle.Pod).Ready), 0)]
}
