package printed

import (
	"slices"
	"strconv"
	"strings"
)

const (
	// mostContainers bounds what a made-up READY cell can make us write.
	mostContainers = 64
	// manyRestarts is more than a few reboots of its node give a pod.
	manyRestarts = 5
)

// podRow is the cells READY, STATUS and RESTARTS, into which the server folds a pod's status.
type podRow struct {
	ready, containers, restarts int
	status                      string
	inInit                      bool
	// restarted is the age of the last restart, or "".
	restarted string
}

func readPodRow(c cursor, row *entry) {
	var p podRow
	ready, containers, _ := strings.Cut(row.valueOf("READY"), "/")
	restarts, ago, _ := strings.Cut(row.valueOf("RESTARTS"), "(")
	p.ready, _ = strconv.Atoi(ready) // the cells have been matched against their forms
	p.containers, _ = strconv.Atoi(containers)
	p.restarts, _ = strconv.Atoi(strings.TrimSpace(restarts))
	p.restarted, _, _ = strings.Cut(ago, " ")
	p.status, p.inInit = strings.CutPrefix(row.valueOf("STATUS"), "Init:")
	p.write(c)
}

func (p podRow) write(c cursor) {
	c.setText("status.phase", p.phase())
	c = c.inferring()
	isReady := map[bool]string{true: "True", false: "False"}[p.ready == p.containers && p.phase() == "Running"]
	c.setText("status.conditions[type=Ready].status", isReady)
	switch {
	case p.status == "Terminating": // since when is not shown, so no check may take it for long
		slot{typeName: "age"}.store(c, "metadata.deletionTimestamp", "0s")
	case p.status == "SchedulingGated":
		c.setText("status.conditions[type=PodScheduled].status", "False")
		c.setText("status.conditions[type=PodScheduled].reason", p.status)
	case p.rejected():
		c.setText("status.reason", p.status)
	case p.status != "Pending":
		p.writeContainers(c)
	}
}

// rejected reports whether the status is the kubelet's reason for not running the pod at all.
func (p podRow) rejected() bool {
	return strings.HasPrefix(p.status, "OutOf") || slices.Contains([]string{
		"Evicted", "NodeAffinity", "NodeShutdown", "Shutdown", "Terminated", "UnexpectedAdmissionError", "TopologyAffinityError", "DeadlineExceeded",
		"Preempting", "NodePorts", "SysctlForbidden", "Failed",
	}, p.status)
}

// exited reports whether the status is the reason why a container ended.
func (p podRow) exited() bool {
	return strings.HasPrefix(p.status, "ExitCode:") || strings.HasPrefix(p.status, "Signal:") ||
		slices.Contains([]string{"Completed", "Error", "OOMKilled", "StartError", "ContainerCannotRun", "ContainerStatusUnknown"}, p.status)
}

func (p podRow) runs() bool {
	return p.status == "Running" || p.status == "NotReady" || p.inInit && strings.Contains(p.status, "/")
}

func (p podRow) phase() string {
	ended := p.exited() && p.ready == 0 && (p.restarts == 0 || p.status == "ContainerStatusUnknown")
	switch {
	case p.status == "Succeeded", p.status == "Completed" && p.ready == 0:
		return "Succeeded"
	case p.rejected(), ended:
		return "Failed"
	case p.status == "Unknown", p.status == "NodeLost":
		return "Unknown"
	case p.inInit:
		return "Pending"
	case p.runs(), p.exited(), p.restarts > 0, p.status == "Terminating", p.status == "CrashLoopBackOff":
		return "Running"
	}
	return "Pending"
}

// writeContainers gives the status and the restarts to the first container, since the row does not say whose they are.
func (p podRow) writeContainers(c cursor) {
	if p.inInit {
		p.writeState(c.in("status.initContainerStatuses[]"), false)
		return
	}
	count := min(p.containers, mostContainers)
	for i := range count {
		container, ready := c.in("status.containerStatuses[]"), i >= count-p.ready
		if i == 0 {
			p.writeState(container, ready)
		} else if container.set("ready", value{literal: strconv.FormatBool(ready)}); ready || p.runs() {
			container.in("state.running")
		}
	}
}

func (p podRow) writeState(c cursor, ready bool) {
	// Checks take -1 for an exit code that is not known.
	exitCode := map[string]string{"Completed": "0", "OOMKilled": "137"}[p.status]
	if code, stated := strings.CutPrefix(p.status, "ExitCode:"); stated {
		exitCode = code
	} else if exitCode == "" {
		exitCode = "-1"
	}
	c.set("ready", value{literal: strconv.FormatBool(ready)})
	c.set("restartCount", value{literal: strconv.Itoa(p.restarts)})
	switch {
	case p.exited():
		c.setText("state.terminated.reason", p.status)
		slot{typeName: "int"}.store(c, "state.terminated.exitCode", exitCode)
		if p.status == "Completed" && p.restarted != "" { // only this tells a loop of clean exits from a job that is done
			c.set("lastState.terminated.exitCode", value{literal: "-1"})
			slot{typeName: "age"}.store(c, "lastState.terminated.finishedAt", p.restarted)
		}
	case !p.runs():
		c.setText("state.waiting.reason", p.status)
	default:
		if c.in("state.running"); p.restarted == "" {
			return
		}
		slot{typeName: "age"}.store(c, "state.running.startedAt", p.restarted)
		if !ready && p.restarts >= manyRestarts {
			c.set("lastState.terminated.exitCode", value{literal: exitCode})
			slot{typeName: "age"}.store(c, "lastState.terminated.finishedAt", p.restarted)
		}
	}
}
