//go:build e2e

package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/bundlelint/bundlelint/internal/layout"
)

// The lab's logs remember every fault, so this test is in the file that runs first.
func TestHealthyLab(t *testing.T) {
	quietPods(t)
	b := gather(t, 0, withSSH()...)
	b.want(etcdLog, layout.SourceAPI)
	b.want(masterJournal, layout.SourceAPI, " master-0 kubelet[")
	b.want("host_service_logs/masters/kubelet_service.log", layout.SourceAPI, " master-0 kubelet[")
	b.want(masterDir+layout.SocketsFile, layout.SourceSSH, `"kube-apiserver"`)
	b.want(masterDir+layout.CertificatesFile, layout.SourceSSH, "CN=kube-apiserver", "system:node:master-0", "notAfter")
	b.want(layout.ReadyzFile, layout.SourceAPI, "[+]etcd ok")
	b.want("bootstrap/"+layout.ResolvConfFile, layout.SourceSSH, "nameserver")
	b.wantStatus(masterDir+"journals/crio.log", layout.StatusAbsent)
	b.wantStatus("bootstrap/"+layout.ContainersFile, layout.StatusAbsent)
	for _, h := range b.manifest.Hosts {
		if h.HostKey == "" || h.ClockOffsetSeconds == nil || *h.ClockOffsetSeconds < -30 || *h.ClockOffsetSeconds > 1 {
			t.Errorf("want a host key and a clock offset near 0: %+v", h)
		}
	}
	r := b.lint()
	wantText(t, "the report", r.stdout, `"apiAnswered":true`, `"etcdMembers":{"well":1,"all":1}`)
	if strings.Contains(r.stdout, `"change"`) {
		t.Errorf("a bootstrap host that is left over shows no install: %s", r.outcome)
	}
	if r.status != 0 || slices.ContainsFunc(r.Findings, func(f finding) bool { return f.Severity != "info" }) {
		t.Errorf("want no error or warning: %s", r.outcome)
	}
}

func TestBootstrapNameserver(t *testing.T) {
	const check = "dns/missing-local-nameserver"
	fault(t, "onprem")
	if f, found := gather(t, 0, withSSH()...).lint().find(check); found {
		t.Errorf("reported with the nameserver in place: %+v", f)
	}
	fault(t, "nameserver")
	if f := gather(t, 0, withSSH()...).lint().want(t, check, "127.0.0.1"); !slices.Equal(f.Subjects, []string{"host/bootstrap"}) {
		t.Errorf("want the bootstrap host alone: %+v", f)
	}
}

func TestPortConflict(t *testing.T) {
	const crashing = "namespaces/openshift-kube-controller-manager/pods/recovery-controller/recovery-controller/recovery-controller/logs/"
	quietPods(t)
	fault(t, "port")
	fault(t, "csr", "master-0")

	t.Run("with a pending CSR", func(t *testing.T) {
		b := gather(t, 0, withSSH()...)
		b.want(etcdLog, layout.SourceSSH)
		b.want(masterJournal, layout.SourceSSH, "no serving certificate")
		b.want(workerLog, layout.SourceAPI, "second half")
		b.wantStatus(etcdLog, layout.StatusOK, "tls: internal error")
		b.want(masterDir+layout.HAProxyFile, layout.SourceSSH, "bind :9443")
		wantText(t, "the crashing container's logs", string(b.files[crashing+"current.log"])+string(b.files[crashing+"previous.log"]), "sport = 9443")
		wantText(t, "the progress", b.stderr, "master-0", "tls: internal error", "over SSH")

		r := b.lint()
		root := r.want(t, "network/host-port-conflict", "haproxy", "9443")
		r.want(t, "node/csr-pending")
		if loop := r.want(t, "workload/crash-loop"); r.status != 1 || !slices.Contains(loop.CausedBy, root.ID) {
			t.Errorf("want status 1, and the crash loop caused by the conflict: %s", r.outcome)
		}
	})

	t.Run("with the API down", func(t *testing.T) {
		fault(t, "api")
		b := gather(t, 3, "--ssh-config", labFile("ssh_config"))
		b.want(masterJournal, layout.SourceSSH)
		b.want(etcdLog, layout.SourceSSH)
		b.want(masterLog, layout.SourceSSH, "second half")
		wantText(t, "api.reason", b.manifest.API.Reason, "connection refused")

		r := b.lint()
		r.want(t, "network/host-port-conflict", "haproxy", "9443")
		if !slices.ContainsFunc(r.Findings, saysAPIIsDown) {
			t.Errorf("no finding says that the API server is down: %s", r.outcome)
		}
	})
}

func saysAPIIsDown(f finding) bool {
	return strings.HasPrefix(f.Check, "apiserver/") && f.Severity == "error"
}
