package tls

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

func controlPlaneCertExpired() *lint.Check {
	return &lint.Check{
		ID:    "tls/control-plane-cert-expired",
		Title: "A certificate of the control plane has expired",
		Doc: "A certificate file in use on a master ends before the time of collection, or requests to the API server, etcd or " +
			"an aggregated API keep failing on an expired certificate, the collector's own included. Old revisions, and expired " +
			"members of a CA bundle that also holds a valid one, are passed over. A file that no error bears out is a warning, " +
			"and so is an API server that keeps turning an expired client away, unless it is otherwise seen to be well.",
		Layer:    lint.LayerTLS,
		Needs:    []lint.Input{lint.NeedAnyLog(), needCertificates()},
		Patterns: []*bundle.Pattern{bundle.FailedRequests},
		Run:      runControlPlaneCertExpired,
	}
}

func toControlPlane(s request.Failure) bool {
	const etcdClient, etcdPeer = 2379, 2380
	e := s.Err
	switch {
	case e.Registry || !s.OfPlatform():
		return false
	case toOwnAPI(s), e.Port == etcdClient, e.Port == etcdPeer, strings.HasPrefix(e.Host, "kubernetes.default"), e.Host == "172.30.0.1":
		return true
	case e.Host == "":
		// What an API server says of a client's certificate may be about anyone's old kubeconfig.
		return s.Medium == bundle.InCollection || s.Namespace == "openshift-etcd" || sift.ContainsAny(s.Last.Text, ":2379", "error trying to reach service")
	}
	return strings.HasPrefix(e.Path, "/apis/") && !e.ForRoute() && !strings.Contains(e.Host, "webhook")
}

// toOtherCluster recognises the calls that GitOps and fleet operators make to the clusters that they manage.
func toOtherCluster(b *bundle.Bundle, s request.Failure) bool {
	return s.Pod != "" && strings.HasPrefix(s.Err.Host, "api.") && !strings.HasSuffix(s.Err.Host, b.Cluster.Domain)
}

func inUseByControlPlane(c bundle.Certificate) bool {
	_, resource, _ := strings.Cut(c.File, "/static-pod-resources/")
	revision := strings.Contains(resource, "-pod-")
	return !c.Rendered && !revision && !sift.ContainsAny(c.File, "/var/lib/kubelet/", "/opt/openshift/")
}

func runControlPlaneCertExpired(p *lint.Pass) error {
	failures := request.Ongoing(p.Bundle, rotationPatience, func(s request.Failure) bool {
		return maybeExpired(s.Err) && toControlPlane(s) && !toOtherCluster(p.Bundle, s) && !duringInstall(p.Bundle, s)
	})
	f := lint.Finding{Severity: lint.Warning}
	var hosts []*bundle.Host
	var expired []bundle.Certificate
	for _, host := range p.Hosts {
		if files := expiredFiles(host, p.Now.Time, inUseByControlPlane); len(files) > 0 && host.Role == bundle.Master {
			hosts, expired = append(hosts, host), append(expired, files...)
		}
	}
	if len(failures) > 0 {
		f = failures.Finding()
		f.Summary = fmt.Sprintf("%s rejects a control-plane certificate that %s %s", failures.Who(), expiry(failures[0].Err), serverOf(failures[0].Err))
	} else if len(expired) == 0 {
		reportExpiredClients(p)
		return nil
	}
	master := anyMaster(p.Bundle)
	if len(expired) > 0 {
		first := slices.MinFunc(expired, func(a, b bundle.Certificate) int { return a.NotAfter.Compare(b.NotAfter) })
		if len(failures) > 0 || p.Collection != nil && p.Collection.APIError.Text != "" {
			f.Severity = lint.Error
		}
		f.Confidence, master = lint.Confirmed, hosts[0]
		f.Summary = fmt.Sprintf("%s of the control plane expired on %s, the first (%s) on %s", phrase.Count(len(expired), "certificate"),
			phrase.Hosts(hosts), path.Join(path.Base(path.Dir(first.File)), path.Base(first.File)), date(first.NotAfter))
		for _, c := range expired {
			f.Evidence = append(f.Evidence, c.Evidence)
		}
		for _, host := range hosts {
			f.Subjects = append(f.Subjects, lint.Host(host.Name))
		}
	}
	f.Lacks = onTime(f.Subjects...)
	if f.Severity != lint.Warning {
		f.Breaks = append(f.Breaks, lint.Need{Capability: lint.Trust, Of: lint.API})
	}
	if f.Severity != lint.Warning && f.Confidence != lint.Likely {
		f.Stops(lint.Cluster, lint.Operator("kube-apiserver"))
		for _, host := range p.Hosts {
			f.Stops(lint.Host(host.Name))
		}
	}
	f.Steps = renewalSteps(master)
	p.Report(f)
	return nil
}

func serverOf(e neterr.Error) string {
	if e.Host == "" {
		return "(x509: certificate has expired or is not yet valid)"
	}
	return fmt.Sprintf("(that of %s, port %d)", e.Host, e.Port)
}

func anyMaster(b *bundle.Bundle) *bundle.Host {
	if i := slices.IndexFunc(b.Hosts, func(h *bundle.Host) bool { return h.Role == bundle.Master }); i >= 0 {
		return b.Hosts[i]
	}
	return nil
}

func renewalSteps(master *bundle.Host) []lint.Step {
	return []lint.Step{
		{
			Text:    "Check the master's clock, and whether the API server's own renewal is at work (from 4.4 on, within about ten minutes of its start).",
			Command: lint.OnHost(master, "date -u; sudo crictl ps -a --name cert-regeneration"),
		},
		{
			Text: "With the recovery kubeconfig, which needs no login, list the kubelets' requests, and approve by name those of nodes that you know. " +
				"A custom API certificate is not renewed: replace its secret in the same way.",
			Command: lint.OnHost(master, recoveryOC+" get csr"),
		},
		{Text: "Confirm that the cluster recovers.", Command: lint.OnHost(master, recoveryOC+" get nodes,clusteroperators")},
	}
}
