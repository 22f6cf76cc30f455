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
		own := toControlPlane(s) && !toOtherCluster(p.Bundle, s)
		return own && maybeExpired(s.Err) && !duringInstall(p.Bundle, s)
	})
	f := lint.Finding{Severity: lint.Warning}
	if len(failures) > 0 {
		f = failures.Finding()
		f.Variant, f.Severity, f.Steps = "rejected", lint.Error, renewalSteps(hostWith(p.Bundle, bundle.Master))
		f.Summary = fmt.Sprintf("%s rejects a control-plane certificate that %s %s", failures.Who(), expiry(failures[0].Err), serverOf(failures[0].Err))
	}
	if hasFiles := addExpiredFiles(&f, p.Bundle); !hasFiles && len(failures) == 0 {
		reportExpiredClients(p)
		return nil
	}
	if p.Collection != nil && p.Collection.APIError.Text != "" {
		f.Severity = lint.Error
	}
	if f.Lacks = onTime(f.Subjects); f.Severity == lint.Error && f.Confidence != lint.Likely {
		blameCertificate(&f, p.Bundle)
	} else if f.Severity == lint.Error {
		f.Breaks = append(f.Breaks, lint.Need{Capability: lint.Trust, Of: lint.API})
	}
	p.Report(f)
	return nil
}

// addExpiredFiles lets the masters' own files speak, which say more than a client's error, and reports whether any has expired.
func addExpiredFiles(f *lint.Finding, b *bundle.Bundle) bool {
	var hosts []*bundle.Host
	var expired []bundle.Certificate
	for _, host := range b.Hosts {
		if found := expiredFiles(host, b.Now.Time, inUseByControlPlane); len(found) > 0 && host.Role == bundle.Master {
			hosts, expired, f.Subjects = append(hosts, host), append(expired, found...), append(f.Subjects, lint.Host(host.Name))
		}
	}
	if len(expired) == 0 {
		return false
	}
	for _, c := range expired {
		f.Evidence = append(f.Evidence, c.Evidence)
	}
	first := slices.MinFunc(expired, func(a, b bundle.Certificate) int { return a.NotAfter.Compare(b.NotAfter) })
	f.Variant, f.Confidence, f.Steps = "file", lint.Confirmed, renewalSteps(hosts[0])
	f.Summary = fmt.Sprintf("%s of the control plane expired on %s, the first (%s) on %s", countCertificates(expired),
		phrase.Hosts(hosts), path.Join(path.Base(path.Dir(first.File)), path.Base(first.File)), date(first.NotAfter))
	return true
}

func serverOf(e neterr.Error) string {
	if e.Host == "" {
		return "(x509: certificate has expired or is not yet valid)"
	}
	return fmt.Sprintf("(that of %s, port %d)", e.Host, e.Port)
}

func renewalSteps(master *bundle.Host) []lint.Step {
	// This works on a master without a login, the load balancer or the pod network.
	const recoveryOC = "sudo oc --kubeconfig " +
		"/etc/kubernetes/static-pod-resources/kube-apiserver-certs/secrets/node-kubeconfigs/localhost-recovery.kubeconfig"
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
