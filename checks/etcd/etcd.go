// Package etcd checks the cluster's etcd: its members, its quorum, its disks and its quota.
package etcd

import (
	"embed"
	"slices"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var files embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return append(rules.MustParseFS(files, noSpace(), slowDisk()), memberFailed(), quorumLost())
}

const namespace = "openshift-etcd"

func isMemberContainer(inNamespace, name string) bool {
	return (name == "etcd" || name == "etcd-member") && slices.Contains([]string{"", namespace, "kube-system"}, inNamespace)
}

// isMemberLog reports whether the cluster's own etcd is known to have written a log.
func isMemberLog(log *bundle.Log) bool {
	return isMemberContainer(log.Namespace, log.Container) || log.Unit == "etcd"
}

// byMember also accepts a loose log, for patterns whose words only etcd uses.
func byMember(s *bundle.Signal) bool {
	return s.Log != nil && (isMemberLog(s.Log) || s.Medium == bundle.InOtherLog)
}

func isMaster(h *bundle.Host) bool { return h.Role == bundle.Master }

// every reports whether a signal came once in each period, on average, which tells a fault from separate incidents in a long log.
func every(s *bundle.Signal, period time.Duration) bool {
	span, _ := s.Span()
	return span <= time.Duration(s.Count)*period
}

// dense is every, or so many of the log's last lines match in its last hour: an incident long before makes the average low.
func dense(s *bundle.Signal, pattern *bundle.Pattern, times int, period time.Duration) bool {
	lately := sift.Where(s.Log.Tail, func(line bundle.Evidence) bool {
		return sift.ContainsAny(line.Text, pattern.Literals...) && s.Last.Time.Sub(line.Time) < time.Hour
	})
	return every(s, period) || len(lately) >= times
}

var (
	memberLogs = []bundle.Medium{bundle.InContainerLog, bundle.InJournal}
	// insistent is what an error must show to be believed against objects that look well.
	insistent = bundle.Persistence{For: 15 * time.Minute, Times: 12, DespiteHealth: true}
)

func needMemberLog() lint.Input { return lint.NeedLog("etcd log", isMemberLog) }

func needOperator() lint.Input {
	return lint.Input{Name: "etcd operator", Present: func(b *bundle.Bundle) bool { return b.Object(bundle.KindClusterOperator, "", "etcd") != nil }}
}

// etcdctl runs in the member's pod, which has its certificates and endpoints set up.
func etcdctl(arguments string) lint.Command {
	return lint.Command("oc -n " + namespace + " rsh -c etcdctl $(oc -n " + namespace + " get pods -l app=etcd -o name | head -1) etcdctl " + arguments)
}
