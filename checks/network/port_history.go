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
	// crashLoop is the number of restarts that is no accident.
	crashLoop = 3
)

// history is what a pod's status, or else its host's runtime, says about the runs of a container.
type history struct {
	bundle.Restarts
	running bool
	// failingSince is when the earliest run that is known to have failed began, and exit is the end of the last.
	failingSince time.Time
	exit         bundle.Evidence
}

func (t portTable) historyOf(o bundle.Origin) (h history, known bool) {
	if pod := t.Pod(o.Namespace, o.Pod); pod != nil {
		status := statusOf(pod, o.Container)
		h = history{Restarts: t.JudgeRestarts(pod, status), running: status.State.Running != nil}
		h.failingSince, h.exit = h.Last.Started, pod.Cite("", "status", "containerStatuses", fmt.Sprintf(":%d", h.Last.ExitCode))
		h.exit.Time = h.Last.Finished
		if since := pod.Condition("Ready").Since; !pod.Ready() && !since.IsZero() && since.Before(h.failingSince) {
			h.failingSince = since
		}
		return h, status.Name != ""
	}
	for _, run := range cmp.Or(o.Host, &bundle.Host{}).Containers {
		if run.Namespace != o.Namespace || run.Pod != o.Pod || run.Name != o.Container {
			continue
		}
		known, h.Restarts, h.running = true, o.Host.JudgeRestarts(run), run.Running
		if run.Exited {
			h.failingSince, h.exit = cmp.Or(h.failingSince, run.Started), run.Evidence
		}
	}
	return h, known
}

// mayBeHandover reports whether a container has failed so briefly that its previous instance's sockets may still be closing.
// Where the age is not known, it takes a failure that shows a listener.
func (t portTable) mayBeHandover(l loss) bool {
	h, known := t.historyOf(l.Origin)
	standing := t.JudgeState(nil, h.failingSince, longestHandover)
	brief := standing == bundle.Recent || standing == bundle.Unproven && !l.certain
	return known && h.Count < crashLoop && brief
}

// timedOut reports whether a container's wait ran out and no later attempt has got past it.
func (t portTable) timedOut(c claim) (bundle.Evidence, bool) {
	h, _ := t.historyOf(c.Origin)
	h.exit.Text = fmt.Sprintf("%s gave up waiting for %s and exited with status %d (restarts: %d)", c.Container, c.endpoint, timeoutStatus, h.Count)
	return h.exit, h.Last.ExitCode == timeoutStatus && (!h.running || h.Standing.Counts())
}
