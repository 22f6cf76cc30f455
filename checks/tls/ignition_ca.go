package tls

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

func ignitionCAMismatch() *lint.Check {
	return &lint.Check{
		ID:    "tls/ignition-ca-mismatch",
		Title: "A host does not trust the cluster's API or machine-config server",
		Doc: "Ignition, a kubelet, bootkube or the installer keeps finding an unknown authority on port 22623 or 6443: the machines carry " +
			"files from different installer runs, or a load balancer ends TLS itself. A certificate for another name on port 22623 counts too. " +
			"Registries, pods' requests and bursts of less than five minutes, as in a rotation, are passed over.",
		Layer:    lint.LayerTLS,
		Needs:    request.Inputs(),
		Patterns: []*bundle.Pattern{bundle.FailedRequests},
		Run:      runIgnitionCAMismatch,
	}
}

func runIgnitionCAMismatch(p *lint.Pass) error {
	failures := request.Ongoing(p.Bundle, rotationPatience, func(s request.Failure) bool {
		// The bootstrap host goes on asking after the masters have taken over with certificates of their own.
		handedOver := s.Host != nil && s.Host.Role == bundle.Bootstrap && !duringInstall(p.Bundle, s)
		rejected := s.Err.Fault == neterr.UnknownAuthority || s.Err.Fault == neterr.WrongName && s.Err.Port == ignitionPort
		return rejected && toOwnAPI(s) && !handedOver && (s.OfHost() || s.Medium == bundle.InInstallerLog)
	})
	if len(failures) == 0 {
		return nil
	}
	f, e := failures.Finding(), failures[0].Err
	f.Lacks = append(failures.Needs(lint.Trust, lint.API), failures.Needs(lint.Trust, lint.Ignition)...)
	f.Breaks = append(f.Breaks, f.Lacks...)
	f.Stops(request.Stranded(failures.Hosts())...)
	server, files := "API server", "credentials"
	if e.Port == ignitionPort {
		server, files = "machine-config server", "Ignition file"
	}
	why := fmt.Sprintf("its %s and the server come from different installer runs, or a load balancer ends TLS", files)
	if e.Authority != "" {
		why = fmt.Sprintf("the %s in its %s has the signer's name but another key, so the two come from different installer runs", errtext.Quote(e.Authority), files)
	}
	reason := string(e.Fault)
	if e.Fault == neterr.WrongName {
		f.Confidence, reason = lint.Likely, errtext.Quote(e.Cause)
	}
	f.Summary = fmt.Sprintf("%s does not trust the %s (%s): %s", failures.Who(), server, reason, why)
	fix := "Take the machines of earlier attempts out of the load balancer, and let it pass TLS through. If that is not it, " +
		"generate the Ignition files once, in an empty directory, and install every host from those."
	if !p.Change.Bootstrapping && len(p.Nodes()) > 0 {
		fix = "Let the load balancer pass TLS through, to this cluster's masters only. Give new hosts the cluster's " +
			"current Ignition file, which is in the secret worker-user-data of openshift-machine-api."
	}
	f.Steps = []lint.Step{
		{
			Text:    "See who answers, and when its certificate was made.",
			Command: showCertificate(cmp.Or(e.Host, "api-int."+cmp.Or(p.Cluster.Domain, "CLUSTER_DOMAIN")), strconv.Itoa(cmp.Or(e.Port, apiPort))),
		},
		{Text: fix},
		{Text: "Confirm that the hosts join.", Command: "oc get nodes"},
	}
	p.Report(f)
	return nil
}
