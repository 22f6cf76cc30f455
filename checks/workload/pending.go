package workload

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/checks/internal/cascade"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	// startPatience covers a slow pull, a volume that moves between nodes, and a drain.
	startPatience = 10 * time.Minute
	// quietPatience is for a delay without any error in a cluster that is well: a long
	// collection ends much later than it read the status of a pod that had just been created.
	quietPatience = time.Hour
)

// obstacle is what keeps a pod from starting, worded to follow its name.
type obstacle string

const (
	unschedulable obstacle = "cannot be scheduled"
	noImage       obstacle = "cannot pull its image"
	noVolume      obstacle = "cannot mount a volume"
	noSandbox     obstacle = "cannot get a sandbox"
	noContainer   obstacle = "cannot create its container"
	unexplained   obstacle = "does not start"
)

// wait is a pod that does not start.
type wait struct {
	pod      podName
	obstacle obstacle
	since    time.Time
	// evidence has the reason as its text.
	evidence bundle.Evidence
}

func pending() *lint.Check {
	return &lint.Check{
		ID:    "workload/pending",
		Title: "A pod stays unschedulable, or cannot pull, mount or start",
		Doc: "A pod has waited for more than ten minutes. The reason comes from its status and its latest warning event, and pods with the same reason are one finding. " +
			"It is an error in the platform's namespaces and a warning elsewhere. Pods on a node that is joining or rebooting for an update are passed over.",
		Layer:   lint.LayerWorkload,
		General: true,
		Needs:   []lint.Input{lint.NeedObjects(bundle.KindPod), lint.NeedObjects(bundle.KindEvent)},
		Run: func(p *lint.Pass) error {
			warnings := warningsByPod(p.Bundle)
			for _, group := range sift.Group(append(waitingPods(p.Bundle, warnings), waitsByEvents(p.Bundle, warnings)...), wait.reason) {
				p.Report(pendingFinding(p.Bundle, group))
			}
			return nil
		},
	}
}

func waitingPods(b *bundle.Bundle, warnings map[podName][]*bundle.Event) []wait {
	var waits []wait
	lag := collectionLag(b)
	for _, pod := range b.Pods() {
		if !live(pod) || pod.Ready() || cascade.InTransit(b, b.Host(pod.Spec.NodeName)) {
			continue
		}
		w, waiting := waitOf(pod, warnings[nameOf(pod)])
		patience := startPatience + lag
		if w.obstacle == unexplained && b.AllWell() {
			patience = quietPatience
		}
		if waiting && b.Lasted(w.since, patience) {
			waits = append(waits, w)
		}
	}
	return waits
}

func waitOf(pod *bundle.Pod, warnings []*bundle.Event) (wait, bool) {
	w := wait{pod: nameOf(pod), since: cmp.Or(pod.Condition("Ready").Since, pod.Created)}
	if scheduled := pod.Condition("PodScheduled"); scheduled.Status == "False" {
		w.obstacle, w.evidence = unschedulable, pod.Cite(cmp.Or(scheduled.Message, scheduled.Reason))
		return w, scheduled.Reason != "SchedulingGated"
	}
	for _, status := range pod.Statuses() {
		if waiting := status.State.Waiting; waiting != nil && obstacleOfState(waiting.Reason) != "" {
			w.obstacle, w.evidence = obstacleOfState(waiting.Reason), pod.Cite(cmp.Or(waiting.Message, waiting.Reason))
			// A back-off does not say why the pull failed.
			if e := telling(warnings); e != nil && obstacleOfEvent(e) == w.obstacle && strings.HasPrefix(waiting.Message, "Back-off") {
				w.evidence = e.Evidence()
			}
			return w, true
		}
	}
	if pod.Status.Phase != corev1.PodPending || slices.ContainsFunc(pod.Statuses(), hasRun) {
		return w, false
	}
	w.obstacle, w.evidence = unexplained, pod.Cite("phase: Pending", "status", "Pending")
	if e := telling(warnings); e != nil && (obstacleOfEvent(e) != unschedulable || pod.Spec.NodeName == "") {
		w.obstacle, w.evidence = obstacleOfEvent(e), e.Evidence()
	}
	return w, true
}

// hasRun is true for an init container that is at work or crashing: the pod has started.
func hasRun(status corev1.ContainerStatus) bool {
	ended := status.State.Terminated
	return status.State.Running != nil || backingOff(status) || ended != nil && ended.ExitCode != 0
}

func obstacleOfState(reason string) obstacle {
	switch reason {
	case "ImagePullBackOff", "ErrImagePull", "ErrImageNeverPull", "InvalidImageName", "ImageInspectError", "RegistryUnavailable", "SignatureValidationFailed":
		return noImage
	case "CreateContainerConfigError", "CreateContainerError", "RunContainerError":
		return noContainer
	}
	return ""
}

func obstacleOfEvent(e *bundle.Event) obstacle {
	switch e.Reason {
	case "FailedScheduling":
		return unschedulable
	case "FailedMount", "FailedAttachVolume", "FailedMapVolume":
		return noVolume
	case "FailedCreatePodSandBox", "NetworkNotReady":
		return noSandbox
	case "Failed":
		if strings.HasPrefix(e.Message, "Failed to pull image") {
			return noImage
		}
	}
	return ""
}

// telling returns the latest event that names an obstacle, or nil. The kubelet follows
// a volume's own error with a timeout that lists all volumes, which says less.
func telling(warnings []*bundle.Event) *bundle.Event {
	var timeout *bundle.Event
	for _, e := range warnings {
		switch found := obstacleOfEvent(e); {
		case found == noVolume && strings.HasPrefix(e.Message, "Unable to "):
			timeout = cmp.Or(timeout, e)
		case found == noVolume, found != "" && timeout == nil:
			return e
		}
	}
	return timeout
}

// waitsByEvents is for a bundle that has a namespace's events but not its pods.
func waitsByEvents(b *bundle.Bundle, warnings map[podName][]*bundle.Event) []wait {
	var waits []wait
	listed := namespacesWithPods(b)
	for _, e := range b.Events() {
		pod := podName{cmp.Or(e.About.Namespace, e.Namespace), e.About.Name}
		if b.AllWell() || listed[pod.namespace] || b.Pod(pod.namespace, pod.name) != nil || telling(warnings[pod]) != e {
			continue
		}
		if age, _ := b.Age(e.Last); age <= recently && e.Last.Sub(e.First) >= startPatience {
			waits = append(waits, wait{pod, obstacleOfEvent(e), e.First, e.Evidence()})
		}
	}
	return waits
}

// cause returns the error without the scheduler's remarks on preemption.
func (w wait) cause() string {
	if w.obstacle == unexplained {
		return "the cause is not established, since no event in the bundle gives one"
	}
	text, _, _ := strings.Cut(w.evidence.Text, " preemption: ")
	return errtext.Clue(text)
}

// reason is equal for waits that are one fault.
func (w wait) reason() string {
	key := string(severityIn(w.pod.namespace)) + string(w.obstacle)
	if w.obstacle == unexplained {
		return key + w.pod.namespace
	}
	// A sandbox's error names its pod many times, and its cause last.
	text := strings.NewReplacer(w.pod.name, "", w.pod.namespace, "").Replace(w.evidence.Text)
	return key + errtext.Fingerprint(errtext.Clue(text))
}

func pendingFinding(b *bundle.Bundle, group []wait) lint.Finding {
	first := group[0]
	f := lint.Finding{Severity: severityIn(first.pod.namespace)}
	var pods []podName
	for _, w := range group {
		pods, f.Subjects, f.Evidence = append(pods, w.pod), append(f.Subjects, w.pod.subject()), append(f.Evidence, w.evidence)
		f.Periods = append(f.Periods, lint.Period{Subject: w.pod.subject(), From: w.since, To: b.Now.Time})
		if w.obstacle == unexplained {
			f.Fails(w.pod.subject(), "")
		} else {
			f.Fails(w.pod.subject(), w.evidence.Text)
		}
	}
	if first.obstacle == unexplained {
		f.Confidence = lint.Likely
	}
	waited := ""
	if age := phrase.For(b.Age(first.since)); age != "" {
		waited = " and has waited" + age
	}
	f.Summary = fmt.Sprintf("%s %s%s: %s", podsPhrase(pods), first.obstacle, waited, errtext.Quote(first.cause()))
	if taints := unnamedTaints(b, first); len(taints) > 0 {
		var keys []string
		for _, t := range taints {
			keys, f.Evidence = append(keys, t.key), append(f.Evidence, t.evidence)
		}
		f.Summary = strings.TrimSuffix(f.Summary, ".") + "; it does not tolerate " + phrase.List(keys)
	}
	f.Steps = []lint.Step{
		{Text: "Read the pod's events.", Command: lint.Shell("oc -n %s describe pod %s", first.pod.namespace, first.pod.name)},
		first.fix(),
	}
	return f
}

func (w wait) fix() lint.Step {
	switch w.obstacle {
	case unschedulable:
		return lint.Step{Text: "Add or free a node that fits the pod, or relax what the pod asks for.", Command: "oc describe nodes"}
	case noImage:
		return lint.Step{Text: "Correct the image's name, or the pull secret or mirror for its registry. The kubelet tries again by itself."}
	case noVolume:
		return lint.Step{Text: "Create or repair the claim, secret or config map that it names.", Command: lint.Shell("oc -n %s get pvc,secrets,configmaps", w.pod.namespace)}
	case noContainer:
		return lint.Step{Text: "Supply or correct what the error names. The kubelet tries again by itself."}
	}
	return lint.Step{Text: "Look at the runtime and the network plugin on its node.", Command: lint.Shell("oc -n %s get pod %s -o wide", w.pod.namespace, w.pod.name)}
}
