package bundle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/hostparse"
)

// parseHostText reads the files that hold a command's output or a host's configuration.
func parseHostText(content layout.Content, path string, read []hostparse.Line) func(*Host) {
	var lines []Evidence
	for _, line := range read {
		lines = append(lines, Evidence{Path: path, Line: line.Number, Text: line.Text})
	}
	switch content {
	case layout.ResolvConf:
		return func(h *Host) { h.Resolver = resolverOf(path, lines) }
	case layout.Sockets:
		// A file may hold only an error, such as "netstat: command not found".
		if sockets := listenersOf(path, lines); len(sockets.List) > 0 {
			return func(h *Host) { h.addSockets(sockets) }
		}
	case layout.HAProxyConfig:
		return func(h *Host) { h.HAProxy = listenersOf(path, lines) }
	case layout.FailedUnits:
		return func(h *Host) { h.FailedUnits = unitsOf(path, lines) }
	case layout.Interfaces:
		return func(h *Host) { h.Interfaces = lines; h.addAddresses(hostparse.Addresses(read)...) }
	case layout.Routes:
		return func(h *Host) { h.Routes = lines }
	case layout.FileTimes:
		return func(h *Host) { h.WrittenFiles = writtenFilesOf(lines) }
	case layout.OSTreeStatus:
		return func(h *Host) { h.OSTreeStatus = lines }
	case layout.Hostname:
		if len(lines) == 1 && !strings.Contains(lines[0].Text, " ") {
			return func(h *Host) { h.Hostname, h.HostnameEvidence = lines[0].Text, lines[0] }
		}
	}
	return nil
}

func resolverOf(path string, lines []Evidence) *Resolver {
	resolver := &Resolver{Path: path}
	for _, line := range lines {
		if address, ok := hostparse.Nameserver(line.Text); ok {
			resolver.Nameservers = append(resolver.Nameservers, Nameserver{address, line})
		} else if hasPrefixAny(strings.TrimSpace(line.Text), "#", ";") {
			resolver.Comments = append(resolver.Comments, line.Text)
		}
	}
	return resolver
}

// listenersOf reads a listing of sockets or a haproxy.cfg; no line can pass for both.
func listenersOf(path string, lines []Evidence) *Listeners {
	listeners := &Listeners{Path: path}
	for _, line := range lines {
		bound := hostparse.Binds(line.Text)
		if socket, ok := hostparse.Socket(line.Text); ok {
			bound = append(bound, socket)
		}
		line.Text = strings.Join(strings.Fields(line.Text), " ")
		for _, l := range bound {
			listeners.List = append(listeners.List, Listener{l.Protocol, l.Address, l.Port, l.Process, line})
		}
	}
	return listeners
}

func unitsOf(path string, lines []Evidence) *Units {
	units := &Units{Path: path}
	for _, line := range lines {
		if row, name := hostparse.FailedUnit(line.Text); name != "" {
			line.Text = row
			units.List = append(units.List, Unit{name, line})
		}
	}
	return units
}

// addSockets keeps, of two listings, the one that names owners.
func (h *Host) addSockets(sockets *Listeners) {
	if h.Sockets == nil || slices.ContainsFunc(sockets.List, func(l Listener) bool { return l.Process != "" }) {
		h.Sockets = sockets
	}
}

func addContainers(f file, containers []*hostparse.Container) fact {
	if len(containers) == 0 {
		return fact{}
	}
	return fact{ofHost: func(h *Host) {
		for _, c := range containers {
			h.addContainer(&Container{
				ID: c.ID, Name: c.Name, Namespace: c.Namespace, Pod: c.Pod, Attempt: c.Attempt, Command: c.Command,
				Running: c.Running, Exited: c.Exited, ExitCode: c.ExitCode, Reason: c.Reason, Message: c.Message,
				Started: c.Started, Finished: c.Finished, Evidence: Evidence{Path: f.path, Line: f.above + c.Line.Number, Text: c.Line.Text, Time: c.Finished},
			})
		}
	}}
}

func sameContainerID(a, b string) bool {
	return len(a) >= 12 && len(b) >= 12 && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a))
}

// addContainer keeps the fuller of two accounts of one container.
func (h *Host) addContainer(c *Container) {
	if c.Name == "POD" { // docker's sandbox
		return
	}
	at := slices.IndexFunc(h.Containers, func(known *Container) bool { return sameContainerID(known.ID, c.ID) })
	switch {
	case at < 0:
		h.Containers = append(h.Containers, c)
	case !c.Started.IsZero() || h.Containers[at].Started.IsZero() && c.Namespace != "":
		h.Containers[at] = c
	}
}

func (h *Host) orderContainers() {
	identity := func(c *Container) string { return c.Namespace + "/" + c.Pod + "/" + c.Name }
	running := func(c *Container) int {
		if c.Running {
			return 1
		}
		return 0
	}
	slices.SortFunc(h.Containers, func(a, b *Container) int {
		// A static pod's new revision starts counting attempts again, so times come first.
		byTime := 0
		if IsDated(a.Started) && IsDated(b.Started) {
			byTime = a.Started.Compare(b.Started)
		}
		return cmp.Or(cmp.Compare(identity(a), identity(b)), running(a)-running(b), byTime, a.Attempt-b.Attempt, cmp.Compare(a.ID, b.ID))
	})
	for i := 1; i < len(h.Containers); i++ {
		h.Containers[i-1].Superseded = identity(h.Containers[i-1]) == identity(h.Containers[i])
	}
}

// Latest returns the newest attempt of the container that c is an attempt of.
func (h *Host) Latest(c *Container) *Container {
	for _, later := range h.Containers[max(slices.Index(h.Containers, c), 0):] {
		if !later.Superseded || later.leftOver {
			return later
		}
	}
	return c
}
