// Package etcd checks the cluster's etcd: its members, its quorum, its disks and its quota.
package etcd

import (
	"embed"
	"slices"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var files embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return rules.MustParseFS(files, certMissingAddress(), memberFailed(), noSpace(), quorumLost(), slowDisk(), staleMember())
}

const namespace = "openshift-etcd"

func isMemberContainer(inNamespace, name string) bool {
	return (name == "etcd" || name == "etcd-member") && slices.Contains([]string{"", namespace, "kube-system"}, inNamespace)
}

// isMemberLog reports whether the cluster's own etcd is known to have written a log.
func isMemberLog(log *bundle.Log) bool {
	return isMemberContainer(log.Namespace, log.Container) || log.Unit == "etcd"
}

// byMember also accepts a loose log, and a server that embeds etcd, for patterns whose words only etcd uses.
func byMember(s *bundle.Signal) bool {
	return s.Log != nil && (isMemberLog(s.Log) || s.Medium == bundle.InOtherLog || s.Unit == "k3s")
}

// isMaster counts an arbiter too, since it runs a member.
func isMaster(h *bundle.Host) bool {
	return h.Role == bundle.Master || h.Node != nil && h.Node.Arbiter()
}

var memberLogs = []bundle.Medium{bundle.InContainerLog, bundle.InJournal}

func needMemberLog() lint.Input { return lint.NeedLog("etcd log", isMemberLog) }

func needOperator() lint.Input {
	return lint.Input{Name: "etcd operator", Present: func(b *bundle.Bundle) bool { return b.Object(bundle.KindClusterOperator, "", "etcd") != nil }}
}
