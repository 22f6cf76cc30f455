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

// Enter returns a way to run commands in one of the platform's running containers. An empty pod is any.
func (h *Host) Enter(ctx context.Context, pod, name string) (func(...hostshell.Command), error) {
	var list hostshell.Output
	if h.run(ctx, list.Capture(h.crictl("ps", "--output=json")...)); list.Err != nil {
		return nil, classify(list.Err)
	}
	for _, c := range parseContainers(list.Data) {
		if c.Metadata.Name != name || !strings.HasPrefix(c.Labels.Namespace, "openshift-") || pod != "" && c.Labels.Pod != pod {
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
