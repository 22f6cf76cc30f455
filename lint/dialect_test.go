package lint

import (
	"slices"
	"testing"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

func TestCommandsOnPlainKubernetes(t *testing.T) {
	host, hostile := &bundle.Host{Name: "n1"}, `x'; oc get co && ssh core@y -u crio "`
	d := dialectOf(&bundle.Bundle{Cluster: bundle.Cluster{PlainKubernetes: true, Runtime: "containerd"}})
	for written, want := range map[Command]Command{
		"oc -n oc adm top pod adm --containers":               "kubectl -n oc top pod adm --containers",
		"oc adm drain co 2>&1 | tail":                         "kubectl drain co 2>&1 | tail",
		"oc get nodes,clusteroperators,csr":                   "kubectl get nodes,csr",
		"oc get clusteroperator network && oc get nodes":      "kubectl get nodes",
		"oc get nodes; oc adm upgrade | head && oc get csr":   "kubectl get nodes; kubectl get csr",
		"oc -n openshift-dns get pods":                        "",
		"oc -n shop logs route":                               "kubectl -n shop logs route",
		Shell("oc describe %s %s", "a,co,b c", hostile):       Shell("kubectl describe %s %s", "a,co,b c", hostile),
		OnHost(host, "sudo journalctl -u kubelet -u crio"):    "ssh n1 sudo journalctl -u kubelet -u containerd",
		OnHost(host, "rpm-ostree status; uptime"):             "ssh n1 uptime",
		OnHost(host, "rpm-ostree status"):                     "",
		OnHost(host, Shell("journalctl -g %s", hostile)):      "ssh n1 " + Command(quoteWhole(string(Shell("journalctl -g %s", hostile)))),
		OnHost(host, "sudo journalctl -u crio -g 'a|crio b'"): `ssh n1 "sudo journalctl -u containerd -g 'a|crio b'"`,
	} {
		if got := d.steps([]Step{{Command: written}}); got[0].Command != want {
			t.Errorf("%s\n got: %s\nwant: %s", written, got[0].Command, want)
		}
	}
	steps := []Step{{"verify", "oc get co", ""}, {"fix", "oc get co && oc delete pod p", "loses it"}, {"confirm", "", ""}}
	if got, want := d.steps(steps), []Step{{"fix", "", "loses it"}, steps[2]}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	b := &bundle.Bundle{Cluster: bundle.Cluster{PlainKubernetes: true}}
	if got := complete(Finding{Steps: steps}, &Check{}, b).Steps; !slices.Equal(got, steps) {
		t.Errorf("the steps of a check that did not ask for it became %v", got)
	}
}

func TestAnUnknownRuntimeIsNotGuessed(t *testing.T) {
	d := dialectOf(&bundle.Bundle{Cluster: bundle.Cluster{PlainKubernetes: true}})
	for written, want := range map[string]string{
		"ssh core@n1 sudo journalctl -u kubelet -u crio -n 9": "ssh n1 sudo journalctl -u kubelet -u containerd -u crio -n 9",
		"sudo systemctl restart crio":                         "sudo systemctl restart RUNTIME",
	} {
		if got, _ := d.line(written); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", written, got, want)
		}
	}
}
