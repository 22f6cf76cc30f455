package runtime

import (
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// A sandbox call times out after about four minutes, and the kubelet cleans up within seconds.
const leftoverPatience, retryPatience = 5 * time.Minute, 10 * time.Minute

// podMention matches the ways in which the kubelet and the runtime name a pod:
// name_namespace(uid), k8s_[container_]name_namespace_uid_attempt, and pod="namespace/name".
var podMention = sift.Lazy(`([a-z0-9][a-z0-9.-]*)_([a-z0-9-]+)[(_][0-9a-f-]{32,36}|pod=\\*"([a-z0-9-]+)/([a-z0-9.-]+)`)

// byPod returns a pattern whose key is the pod that a line names, if any. The line must hold one of the literals and one of the words.
func byPod(literals []string, words ...string) *bundle.Pattern {
	firstHand := []bundle.Medium{bundle.InJournal, bundle.InSerialLog, bundle.InOtherLog, bundle.InEvent, bundle.InStatus}
	return &bundle.Pattern{Literals: literals, In: firstHand, Key: func(text string) (string, bool) {
		if !sift.ContainsAny(text, words...) {
			return "", false
		}
		// Most such lines name only a container, and the expression is slow.
		if _, message, _ := strings.Cut(text, ".go:"); message != "" && !sift.ContainsAny(message, "_", "pod=") {
			return "", true
		}
		if m := podMention().FindStringSubmatch(text); m != nil {
			return string(lint.Pod(m[2]+m[3], m[1]+m[4])), true
		}
		return "", true
	}}
}

// podOf returns "" for a line that names no pod. An event or status is about its own.
func podOf(s *bundle.Signal) lint.Subject {
	if s.Pod != "" && s.Log == nil {
		return lint.Pod(s.Namespace, s.Pod)
	}
	return lint.Subject(s.Key)
}

type sandboxPatterns struct{ timeout, leftover, reserved *bundle.Pattern }

func sandboxStuck() finder.Finder {
	c := sandboxPatterns{
		timeout: byPod([]string{"code = DeadlineExceeded"}, "CreatePodSandbox", "create pod sandbox", "create sandbox for pod"),
		leftover: byPod([]string{
			"container with ID starting with", "is terminated, but some containers are still running", "KillPodSandboxError",
		}, "pod", "Pod"),
		reserved: byPod([]string{"name is reserved", "Kubelet may be retrying requests that are timing out"}, "reserv", "retrying"),
	}
	return finder.Finder{
		ID:       "runtime/sandbox-stuck",
		Needs:    []lint.Input{lint.NeedJournal("kubelet", "crio"), lint.NeedObjects(bundle.KindEvent)},
		Patterns: []*bundle.Pattern{c.timeout, c.leftover, c.reserved},
		Captures: "stuck",
		Find:     c.find,
	}
}

func (c sandboxPatterns) find(p *lint.Pass, report finder.Report) {
	var stuck []finder.Match
	add := func(s *bundle.Signal, standing bundle.Standing) {
		m := finder.Match{Signal: s, Standing: standing, Part: podOf(s)}
		if m.Part != "" {
			m.Subjects, m.Captures = []lint.Subject{m.Part}, finder.Captures{"stuck": strings.Replace(string(m.Part), "/", " ", 1)}
		}
		stuck = append(stuck, m)
	}
	for _, timeout := range sift.Where(p.Signals(c.timeout), func(s *bundle.Signal) bool { return !started(p.Bundle, s) }) {
		samePod := func(s *bundle.Signal) bool { return s.State != bundle.History && podOf(s) == podOf(timeout) }
		leftovers := sift.Where(p.Signals(c.leftover), func(s *bundle.Signal) bool {
			cleanUp := bundle.Signal{First: timeout.First, Last: s.Last}
			overdue := cleanUp.Lasted(leftoverPatience) && !s.Last.Time.Before(timeout.First.Time)
			return podOf(s) != "" && samePod(s) && overdue
		})
		repeats := p.Judge(timeout, bundle.Persistence{For: retryPatience, Times: 3, DespiteHealth: true}).Counts()
		// Retries that collide with the first attempt show a runtime that is slow, not hung.
		if len(leftovers) > 0 || repeats && !slices.ContainsFunc(p.Signals(c.reserved), samePod) {
			add(timeout, bundle.Unproven)
		}
		for _, s := range leftovers {
			add(s, bundle.Lasting)
		}
	}
	report(stuck...)
}

// started reports whether the pod's object shows that the runtime did its work in the end.
func started(b *bundle.Bundle, s *bundle.Signal) bool {
	_, namespace, name := podOf(s).Split()
	pod := b.Pod(namespace, name)
	if pod == nil || !pod.Deleted.IsZero() {
		return false
	}
	return pod.Finished() || pod.Ready() || pod.ContainersCreated()
}
