package host

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/bundlelint/bundlelint/collect/internal/hostshell"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// optional is a command without whose output a bundle is whole.
func (h *Host) optional(path string, argv ...string) hostshell.Command {
	return hostshell.Command{Argv: argv, Handle: hostshell.Whole(func(data []byte, err error) {
		if err != nil {
			h.Sink.Record(path, h.Name, h.Source, sink.Optional(classify(err)))
			return
		}
		h.Sink.Text(path, h.Name, h.Source, func(w io.Writer) error { return plain(w, bytes.NewReader(data)) })
	})}
}

// Extras takes the times of recent edits, and what must-gather has of a node's kernel and hardware.
func (h *Host) Extras(ctx context.Context) {
	commands := []hostshell.Command{h.optional(h.path(layout.EditTimesFile), h.editTimes().argv...)}
	if h.Role != layout.RoleBootstrap {
		commands = append(commands,
			h.optional(layout.NodePath(h.Name, "dmesg"), h.within("journalctl", "--no-pager", "--quiet", "--dmesg", "--output=short-monotonic", "--no-hostname")...),
			h.optional(layout.NodePath(h.Name, "lscpu"), h.within("lscpu", "--extended")...),
			h.optional(layout.NodePath(h.Name, "lspci"), h.within("lspci", "-nvv")...),
			h.optional(layout.NodePath(h.Name, "proc_cmdline"), hostshell.Cat("/proc/cmdline")...))
		h.Sink.Record(layout.AnyNode+"/*_affinities.json", "", h.Source,
			sink.Optional(errors.New("withheld: affinities, pod resources and sysinfo need the tuning operator's programs on every node")))
	}
	h.run(ctx, commands...)
}

// Glance takes the few facts by which a host is compared with its peers.
func (h *Host) Glance(ctx context.Context) {
	compared := []string{layout.ResolvConfFile, layout.SocketsFile, layout.AddressesFile, layout.RoutesFile, layout.FailedUnitsFile, layout.EditTimesFile}
	var commands []hostshell.Command
	for _, f := range append(h.facts(), h.failedUnits(), h.editTimes()) {
		if slices.Contains(compared, f.file) {
			commands = append(commands, h.optional(h.path(f.file), f.argv...))
		}
	}
	h.run(ctx, commands...)
}
