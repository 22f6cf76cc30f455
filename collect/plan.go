package collect

import (
	"context"
	"fmt"
	"strings"

	"github.com/bundlelint/bundlelint/collect/internal/sink"
)

// Plan describes what Run would collect. It lists a few kinds over the API, logs in nowhere and writes nothing.
func Plan(ctx context.Context, opts Options) (string, error) {
	r, err := newRun(opts)
	if err != nil {
		return "", err
	}
	defer r.fleet.close()
	if r.sink, err = sink.Open(sink.Options{}); err != nil {
		return "", err
	}
	var b strings.Builder
	line := func(format string, args ...any) { b.WriteString(oneLine(fmt.Sprintf(format, args...)) + "\n") }
	dest := r.destination()
	line("Would write %s%s", dest.File, dest.Dir)
	hosts := r.namedHosts()
	if err := r.connectDirectly(ctx); err != nil {
		line("API: %v", err)
		line("Namespaces: %s", strings.Join(opts.namespacePatterns(), " "))
		if hosts = append(hosts, r.serverAsHost()...); len(hosts) == 0 {
			return "", fmt.Errorf("%w: API: %s", sink.ErrEmpty, oneLine(err.Error()))
		}
	} else {
		r.survey(ctx, nil)
		line("API: %s", r.apiState.Server)
		line("Namespaces (%d): %s", len(r.cluster.Namespaces), strings.Join(r.cluster.Namespaces, " "))
		hosts = append(hosts, r.otherHosts()...)
	}
	for _, n := range r.sortedNodes() {
		what := fmt.Sprintf("logs of %d containers", len(n.containers))
		switch {
		case n.chosen.Load() && opts.SSH.Mode == sshNever:
			what += ", journals"
		case n.chosen.Load():
			what += ", journals, host files over SSH"
		case len(n.containers) == 0:
			continue
		}
		line("Node %s (%s): %s", n.Name, strings.TrimSuffix(string(n.Role)+", "+n.Trouble, ", "), what)
	}
	for _, c := range hosts {
		line("Host %s (%s): journals, container logs and host files over SSH", c.label(), c.role)
	}
	if !opts.NoProbes && (opts.SSH.Mode != sshNever || opts.mayExec()) {
		line("Probes: from each host whose files are taken, and from one healthy worker")
	}
	return b.String(), nil
}
