package runtime

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bundlelint/bundlelint/checks/internal/ongoing"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// podMention matches the ways in which the kubelet and the runtime name a pod:
// name_namespace(uid), k8s_[container_]name_namespace_uid_attempt, and pod="namespace/name".
var podMention = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([a-z0-9][a-z0-9.-]*)_([a-z0-9-]+)[(_][0-9a-f-]{32,36}|pod=\\*"([a-z0-9-]+)/([a-z0-9.-]+)`)
})

// podKey returns "namespace/name" for the pod that a line is about, or "".
func podKey(text string) string {
	switch m := podMention().FindStringSubmatch(text); {
	case m == nil:
		return ""
	case m[1] != "":
		return m[2] + "/" + m[1]
	default:
		return m[3] + "/" + m[4]
	}
}

// podOf is podKey for a signal whose key it is. An event or status is about its own pod.
func podOf(s *bundle.Signal) string {
	if s.Pod != "" && s.Log == nil {
		return s.Namespace + "/" + s.Pod
	}
	return s.Key
}

func podNamed(b *bundle.Bundle, key string) *bundle.Pod {
	namespace, name, _ := strings.Cut(key, "/")
	return b.Pod(namespace, name)
}

// started reports whether the pod's object shows that the runtime did its work in the end.
// A pod that has been ready all through an error that keeps coming shows nothing: it may be a restart that fails.
func started(b *bundle.Bundle, s *bundle.Signal) bool {
	pod := podNamed(b, podOf(s))
	if pod == nil || !pod.Deleted.IsZero() {
		return false
	}
	if pod.Ready() && pod.Condition("Ready").Since.After(s.First.Time) {
		return true
	}
	return pod.Finished() || (pod.Ready() || ongoing.Created(pod)) && !ongoing.Insists(b, s)
}

// victims are the pods that one fault holds up, and the hosts that they are on.
type victims struct {
	pods  []string
	hosts []*bundle.Host
}

func (v *victims) add(f *lint.Finding, s *bundle.Signal) {
	f.Observe(s)
	if namespace, name, named := strings.Cut(podOf(s), "/"); named && !slices.Contains(v.pods, podOf(s)) {
		v.pods, f.Subjects = append(v.pods, podOf(s)), append(f.Subjects, lint.Pod(namespace, name))
		f.Stops(lint.Pod(namespace, name))
	}
	v.addHost(f, s.Host)
}

func (v *victims) addHost(f *lint.Finding, host *bundle.Host) {
	if host != nil && !slices.Contains(v.hosts, host) {
		v.hosts, f.Subjects = append(v.hosts, host), append(f.Subjects, lint.Host(host.Name))
	}
}

func (v *victims) subjects() []lint.Subject {
	var subjects []lint.Subject
	for _, host := range v.hosts {
		subjects = append(subjects, lint.Host(host.Name))
	}
	return subjects
}

// host returns the host for commands, or nil.
func (v *victims) host() *bundle.Host {
	if len(v.hosts) == 0 {
		return nil
	}
	return v.hosts[0]
}

// where returns " on master-0", or "" when no host is known.
func (v *victims) where() string {
	if len(v.hosts) == 0 {
		return ""
	}
	return " on " + phrase.Hosts(v.hosts)
}

// who returns "pod a/b" or "3 pods (a/b, ...)".
func (v *victims) who() string {
	switch len(v.pods) {
	case 0:
		return "pods"
	case 1:
		return "pod " + v.pods[0]
	}
	return phrase.Count(len(v.pods), "pod") + " (" + slices.Min(v.pods) + " and others)"
}

// confirm is the last step of a remedy.
func (v *victims) confirm() lint.Step {
	if len(v.pods) == 0 {
		return lint.Step{Text: "Confirm that pods start.", Command: "oc get pods -A -o wide --field-selector status.phase=Pending"}
	}
	namespace, _, _ := strings.Cut(v.pods[0], "/")
	return lint.Step{Text: "Confirm that the pods start or go away.", Command: lint.Shell("oc -n %s get pods -o wide", namespace)}
}

// aboutNodes are the media in which the kubelet's and the runtime's words turn up first-hand.
func aboutNodes() []bundle.Medium {
	return []bundle.Medium{bundle.InJournal, bundle.InSerialLog, bundle.InOtherLog, bundle.InEvent, bundle.InStatus}
}

// nodeVoices are the inputs in which the kubelet reports on the runtime.
func nodeVoices() []lint.Input {
	return []lint.Input{lint.NeedJournal("kubelet", "crio"), lint.NeedObjects(bundle.KindEvent)}
}

func restartRuntime(host *bundle.Host) lint.Step {
	return lint.Step{
		Text:    "Restart the runtime, on one host at a time. Running containers stay up.",
		Command: lint.OnHost(host, "sudo systemctl restart crio"),
	}
}
