package network

import (
	"cmp"
	"fmt"
	"time"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

const (
	// timeoutStatus is how timeout(1) exits when its command ran too long.
	timeoutStatus = 124
	// longestHandover is more than a previous instance's shutdown and its TIME-WAIT sockets take.
	longestHandover = 170 * time.Second
	// longestWait is more than any of the platform's scripts waits for a port.
	longestWait = 4 * time.Minute
	// crashLoop is the number of restarts that is no accident.
	crashLoop = 3
)

// history is what a pod's status, or else its host's runtime, says about the runs of a container.
type history struct {
	restarts int
	running  bool
	// started is when the present run began, and failingSince when the earliest that is known to have failed did.
	started, failingSince time.Time
	// exitCode and exit are of the last run that ended.
	exitCode int
	exit     bundle.Evidence
}

func (t portTable) historyOf(o bundle.Origin) (h history, known bool) {
	if pod := t.Pod(o.Namespace, o.Pod); pod != nil {
		return historyInPod(pod, o.Container)
	}
	for _, run := range cmp.Or(o.Host, &bundle.Host{}).Containers {
		if run.Namespace != o.Namespace || run.Pod != o.Pod || run.Name != o.Container {
			continue
		}
		known, h.restarts, h.running, h.started = true, run.Attempt, run.Running, run.Started
		if run.Exited {
			h.failingSince, h.exitCode, h.exit = cmp.Or(h.failingSince, run.Started), run.ExitCode, run.Evidence
		}
	}
	return h, known
}

func historyInPod(pod *bundle.Pod, container string) (history, bool) {
	status := statusOf(pod, container)
	h := history{restarts: int(status.RestartCount), running: status.State.Running != nil}
	if h.running {
		h.started = status.State.Running.StartedAt.Time
	}
	if ended := cmp.Or(status.State.Terminated, status.LastTerminationState.Terminated); ended != nil {
		h.failingSince, h.exitCode = ended.StartedAt.Time, int(ended.ExitCode)
		h.exit = pod.Cite("", "status", "containerStatuses", fmt.Sprintf(":%d", h.exitCode))
		h.exit.Time = ended.FinishedAt.Time
	}
	if since := pod.Condition("Ready").Since; !pod.Ready() && !since.IsZero() && since.Before(h.failingSince) {
		h.failingSince = since
	}
	return h, status.Name != ""
}

// mayBeHandover reports whether a container has failed so briefly that its previous instance's sockets may still be closing.
// Where the age is not known, it takes a failure that shows a listener.
func (t portTable) mayBeHandover(l loss) bool {
	h, known := t.historyOf(l.Origin)
	standing := t.JudgeState(nil, h.failingSince, longestHandover)
	brief := standing == bundle.Recent || standing == bundle.Unproven && !l.certain
	return known && h.restarts < crashLoop && brief
}

// timedOut reports whether a container's wait ran out and no later attempt has got past it.
// A waiting container counts as running and ready, so only its age tells that it has.
func (t portTable) timedOut(c claim) (bundle.Evidence, bool) {
	h, _ := t.historyOf(c.Origin)
	age, known := t.Age(h.started)
	waitsAgain := h.restarts >= 2 && (!known || age < longestWait)
	h.exit.Text = fmt.Sprintf("%s gave up waiting for %s and exited with status %d (restarts: %d)", c.Container, c.endpoint, timeoutStatus, h.restarts)
	return h.exit, h.exitCode == timeoutStatus && (!h.running || waitsAgain)
}
