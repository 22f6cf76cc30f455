package host

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/collect/internal/hostshell"
)

// crictlTimeout is a little under our own limit. By itself crictl gives each call 2 s, which a loaded node misses.
func (h *Host) crictlTimeout() string {
	return "--timeout=" + max(h.Patience*2/3, time.Second).Truncate(time.Second).String()
}

func (h *Host) crictl(args ...string) []string {
	return h.within(append([]string{"crictl", h.crictlTimeout()}, args...)...)
}

type containerList struct {
	containers []container
	at         time.Time
}

// recentContainers spares the runtime a question that it has just answered.
func (h *Host) recentContainers(ctx context.Context) ([]container, error) {
	if last := h.containers.Load(); last != nil && time.Since(last.at) < 3*time.Second {
		return last.containers, nil
	}
	var list hostshell.Output
	if h.run(ctx, list.Capture(h.crictl("ps", "--output=json")...)); list.Err != nil {
		return nil, classify(list.Err)
	}
	containers := parseContainers(list.Data)
	h.containers.Store(&containerList{containers, time.Now()})
	return containers, nil
}

// Enter returns a way to run commands in one of the platform's running containers. An empty pod is any.
func (h *Host) Enter(ctx context.Context, pod, name string) (func(...hostshell.Command), error) {
	containers, err := h.recentContainers(ctx)
	if err != nil {
		return nil, err
	}
	for _, c := range containers {
		if c.State != "CONTAINER_RUNNING" || c.Metadata.Name != name || !strings.HasPrefix(c.Labels.Namespace, "openshift-") || pod != "" && c.Labels.Pod != pod {
			continue
		}
		return func(commands ...hostshell.Command) {
			for _, command := range commands {
				command.Argv = hostshell.Within(4*h.Patience, append([]string{"crictl", h.crictlTimeout(), "exec", c.ID}, command.Argv...)...)
				h.run(ctx, command)
			}
		}, nil
	}
	return nil, classify(&hostshell.ExitError{Status: 127, Stderr: fmt.Sprintf("no %s container runs on %s", name, h.Name)})
}
