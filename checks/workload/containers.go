package workload

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const sccAnnotation = "openshift.io/scc"

var (
	kindSCC = bundle.Kind{Group: "security.openshift.io", Name: "SecurityContextConstraints"}

	notCreated = sift.Lazy(`has runAsNonRoot and image|runAsUser breaks non-root|executable file .*not found|no command specified|` +
		`starting container process|unable to start container process|container create failed|memory limit .*too low|invalid (?:volume specification|mount config)|init was OOM-killed`)
	notStarted = sift.Lazy(`(?i)exec format error|\bexec \S+: (?:no such file|permission denied)|exec (?:user|container) process.*(?:no such file|permission denied)|` +
		`executable file .*not found|start(?:ing)? container process|permission denied|EACCES|operation not permitted|read-only file system`)
	switchesUser = sift.Lazy(`failed switching to|\b(?:setgroups|initgroups|set(?:res)?[ug]id|su-exec|chown)\b.*operation not permitted`)
	containerIn  = sift.Finder(`container: ([\w-]+)\)`)
	lowPort      = sift.Finder(`(?i)(?:bind|listen|make_sock).*?:(\d{1,3})\b`)
)

// containerFailures returns the containers that cannot be created or keep exiting, each with its error, which may be empty.
func containerFailures(b *bundle.Bundle) (found []finder.Match) {
	for _, s := range sift.Where(pods.Saying(b, notCreated), func(s pods.Stuck) bool { return !strings.Contains(s.Said.Text, "failed for volume") }) {
		m := s.Match(b, 0)
		m.Signal.Container = containerIn(m.Text)
		for _, status := range cmp.Or(s.Pod, &bundle.Pod{}).Status.ContainerStatuses {
			if waiting := status.State.Waiting; waiting != nil && strings.HasSuffix(waiting.Reason, "Error") {
				m.Signal.Container = cmp.Or(m.Signal.Container, status.Name)
			}
		}
		found = append(found, m)
	}
	for _, d := range diagnose(b, crashesInPods(b, func(_ corev1.ContainerStatus, r bundle.Restarts) bool { return r.Standing.Counts() })) {
		m := d.match(b)
		if m.Text == "" || d.Last.Reason == "StartError" { // the runtime's own errors have no level, and may be only in an event
			m.Text = d.lastLine.Text
			for _, e := range b.Warnings(bundle.Reference{Kind: bundle.KindPod.Name, Namespace: d.pod.namespace, Name: d.pod.name}) {
				if d.Last.Reason == "StartError" && notCreated().MatchString(e.Message) {
					m.Text, m.Evidence = e.Message, append(m.Evidence, e.Evidence())
				}
			}
			m.Text = cmp.Or(d.why.Text, m.Text)
		}
		if denial, found := deniedEarlier(b, d); found && !notStarted().MatchString(m.Text) {
			m.Text, m.Evidence = denial.Text, append(m.Evidence, denial)
		}
		if e := failedHook(b, d); e != nil {
			m.Text, m.Evidence = e.Message, append(m.Evidence, e.Evidence())
		}
		if d.Last.ExitCode == 0 && d.Last.Reason == "Completed" && d.why.Text == "" && d.Last.Finished.Sub(d.Last.Started) < pods.Moment/3 && d.Count > 1 {
			m.Captures["setting"] = "no-server"
		}
		found = append(found, m)
	}
	return found
}

// deniedEarlier returns a denial of access that is followed only by a closing line or two.
func deniedEarlier(b *bundle.Bundle, d diagnosis) (line bundle.Evidence, found bool) {
	const closing = 2
	for _, log := range b.LogsOf(bundle.Reference{Kind: bundle.KindPod.Name, Namespace: d.pod.namespace, Name: d.pod.name}) {
		if n := len(log.Tail); n > 0 && log.Tail[n-1].Path == d.why.Evidence.Path {
			for _, line := range log.Tail[max(0, n-1-closing):] {
				if text := strings.ToLower(line.Text); strings.Contains(text, "permission denied") && !strings.Contains(text, "warn") {
					return line, true
				}
			}
		}
	}
	return line, false
}

// failedHook returns the event of a postStart hook for which the kubelet has lately killed a container that has no error of its own, or nil.
func failedHook(b *bundle.Bundle, d diagnosis) *bundle.Event {
	for _, e := range b.Warnings(bundle.Reference{Kind: bundle.KindPod.Name, Namespace: d.pod.namespace, Name: d.pod.name}) {
		if e.Reason == "FailedPostStartHook" && b.Lately(e.Last) && slices.Contains([]int{0, 137, 143}, d.Last.ExitCode) && !d.outOfMemory() {
			return e
		}
	}
	return nil
}

func containerMisconfigured() finder.Finder {
	return finder.Finder{
		ID: "workload/container-misconfigured", Needs: pods.Needs(), Captures: pods.Captures + "setting path claim scc account source files limit",
		Kinds: []bundle.Kind{kindSecret, kindConfigMap},
		Find: func(p *lint.Pass, report finder.Report) {
			pods.ReportPer(report, sift.Where(containerFailures(p.Bundle), func(m finder.Match) bool {
				m.Captures["setting"] = settingAtFault(p.Bundle, p.Pod(m.Signal.Namespace, m.Signal.Pod), m)
				return m.Captures["setting"] != "" && !bundle.IsPlatform(m.Signal.Namespace)
			}), "owner", "setting")
		},
	}
}

// settingAtFault holds an error against the pod's settings, and adds the captures that its answer needs. The pod may be nil.
func settingAtFault(b *bundle.Bundle, pod *bundle.Pod, m finder.Match) string {
	text := strings.ToLower(m.Text)
	switch {
	case sift.ContainsAny(text, "runasnonroot", "non-root policy"):
		return "root"
	case strings.Contains(text, "exec format error"):
		return "architecture"
	case notCreated().MatchString(m.Text) && tooLittleMemory(pod, m):
		return "memory-limit"
	case strings.Contains(text, "poststart"), strings.Contains(text, "lifecycle hook"):
		return "hook"
	case sift.ContainsAny(text, "invalid volume spec", "invalid mount config"):
		return "mount-path"
	case notCreated().MatchString(m.Text) && sift.ContainsAny(text, "mounting ", "setrlimit", "sysctl", "cgroup", "apparmor", "running hook"):
		if strings.Contains(text, "not a directory") {
			return "mount-type"
		}
		return ""
	case notCreated().MatchString(m.Text) && sift.ContainsAny(text, "exec", "no command"), strings.HasPrefix(text, "exec ") && notStarted().MatchString(text),
		strings.Contains(text, "exec user process caused"):
		return "command"
	case pod == nil:
		return ""
	case fileNotFound().MatchString(text):
		return missingFile(b, pod, m)
	case !notStarted().MatchString(text):
		return m.Captures["setting"]
	}
	return deniedBy(pod, m)
}

// tooLittleMemory reports whether a limit is too low for the runtime's own first process, as one in the unit m always is.
func tooLittleMemory(pod *bundle.Pod, m finder.Match) bool {
	const least = 12 << 20
	for _, c := range cmp.Or(pod, &bundle.Pod{}).Spec.Containers {
		if limit := c.Resources.Limits.Memory(); !limit.IsZero() && limit.Value() < least && !strings.Contains(m.Text, "exec") {
			m.Captures["limit"] = limit.String()
		}
	}
	return m.Captures["limit"] != "" || sift.ContainsAny(m.Text, "too low", "init was OOM-killed")
}

// deniedBy is for an error of permission.
func deniedBy(pod *bundle.Pod, m finder.Match) string {
	text := strings.ToLower(m.Text)
	security := cmp.Or(pods.Container(pod, m.Signal.Container).SecurityContext, &corev1.SecurityContext{})
	m.Captures["path"], m.Captures["scc"], m.Captures["account"] = pods.PathIn(m.Text), pod.Annotations[sccAnnotation], pod.Spec.ServiceAccountName
	if m.Captures["path"] != "" {
		m.Captures["claim"], _ = pods.ClaimAt(pod, m.Signal.Container, m.Captures["path"])
	}
	switch readOnly := strings.Contains(text, "read-only file system"); {
	case readOnly && m.Captures["claim"] == "" && *cmp.Or(security.ReadOnlyRootFilesystem, new(bool)):
		return "read-only-root"
	case readOnly, sift.ContainsAny(text, "publickey", "rpc error", "vault", " for "):
		return ""
	case switchesUser().MatchString(text):
		return "switches-user"
	case lowPort(m.Text) != "":
		return "low-port"
	case m.Captures["claim"] != "":
		return "volume-owner"
	case strings.HasPrefix(m.Captures["scc"], "restricted") && m.Captures["path"] != "":
		return "arbitrary-user"
	case m.Captures["path"] != "" && cmp.Or(security.RunAsUser, cmp.Or(pod.Spec.SecurityContext, &corev1.PodSecurityContext{}).RunAsUser) != nil:
		return "other-user"
	}
	return ""
}

// shippedSCC reports whether a constraint comes with the platform.
func shippedSCC(name string) bool {
	return slices.Contains([]string{
		"anyuid", "hostaccess", "hostmount-anyuid", "hostnetwork", "machine-api-termination-handler", "nested-container", "node-exporter",
		"nonroot", "privileged", "restricted",
	}, strings.TrimSuffix(strings.TrimSuffix(name, "-v2"), "-v3"))
}

func sccPreempted() finder.Finder {
	return finder.Finder{
		ID: "workload/scc-preempted", Needs: pods.Needs(), Kinds: []bundle.Kind{kindSCC}, Captures: pods.Captures + "scc",
		Find: func(p *lint.Pass, report finder.Report) {
			var matches []finder.Match
			for _, m := range containerFailures(p.Bundle) {
				pod := p.Pod(m.Signal.Namespace, m.Signal.Pod)
				if pod == nil || !bundle.IsPlatform(pod.Namespace) {
					continue
				}
				name, asRoot := pod.Annotations[sccAnnotation], strings.Contains(m.Text, "runAsNonRoot")
				var fields struct{ Priority *int }
				scc := p.Object(kindSCC, "", name)
				outranks := scc != nil && scc.Decode(&fields) == nil && fields.Priority != nil && *fields.Priority > 0
				// anyuid has a priority of its own, and captures pods once it is granted to everyone.
				captured := name == "anyuid" && asRoot || name != "" && !shippedSCC(name) && (outranks || asRoot)
				if !captured || name == pod.Annotations["openshift.io/required-scc"] || !asRoot && !notStarted().MatchString(m.Text) {
					continue
				}
				if m.Captures["scc"], m.Standing = name, bundle.Lasting; outranks {
					m.Evidence = append(m.Evidence, scc.Cite(name+" has a priority", "priority"))
				} else {
					m.Standing = bundle.Unproven
				}
				m.Evidence = append(m.Evidence, pod.Cite(sccAnnotation+": "+name, sccAnnotation))
				matches = append(matches, m)
			}
			for _, group := range sift.Group(matches, func(m finder.Match) string { return m.Captures["scc"] }) {
				pods.Report(report, group)
			}
		},
	}
}
