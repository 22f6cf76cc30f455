package bundle

import (
	"bytes"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/textfile"
)

// linesOf returns the lines of a small text file that are not blank.
func linesOf(path string, data []byte) []Evidence {
	var lines []Evidence
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if text := strings.TrimRight(string(textfile.StripEscapes(line)), " \t\n"); text != "" {
			lines = append(lines, Evidence{Path: path, Line: number, Text: text})
		}
	}
	return lines
}

// parseHostText reads the files that hold a command's output or a host's configuration.
func parseHostText(content layout.Content, lines []Evidence, path string) func(*Host) {
	switch content {
	case layout.ResolvConf:
		return func(h *Host) { h.Resolver = parseResolvConf(path, lines) }
	case layout.Sockets:
		return parseSockets(path, lines)
	case layout.HAProxyConfig:
		return func(h *Host) { h.HAProxy = parseHAProxy(path, lines) }
	case layout.FailedUnits:
		return func(h *Host) { h.FailedUnits = parseFailedUnits(path, lines) }
	case layout.Interfaces:
		return func(h *Host) { h.Interfaces = lines; h.addAddresses(interfaceAddresses(lines)...) }
	case layout.Routes:
		return func(h *Host) { h.Routes = lines }
	case layout.OSTreeStatus:
		return func(h *Host) { h.OSTreeStatus = lines }
	case layout.Hostname:
		if len(lines) == 1 && !strings.Contains(lines[0].Text, " ") {
			return func(h *Host) { h.Hostname, h.HostnameEvidence = lines[0].Text, lines[0] }
		}
	}
	return nil
}

func parseResolvConf(path string, lines []Evidence) *Resolver {
	resolver := &Resolver{Path: path}
	for _, line := range lines {
		fields := strings.Fields(line.Text)
		switch {
		case len(fields) == 0:
		case hasPrefixAny(fields[0], "#", ";"):
			resolver.Comments = append(resolver.Comments, line.Text)
		case fields[0] == "nameserver" && len(fields) > 1:
			if address, err := netip.ParseAddr(fields[1]); err == nil {
				resolver.Nameservers = append(resolver.Nameservers, Nameserver{address.WithZone("").Unmap(), line})
			}
		}
	}
	return resolver
}

// parseSockets returns nil for a file that holds only an error, such as "netstat: command not found".
func parseSockets(path string, lines []Evidence) func(*Host) {
	sockets := &Listeners{Path: path}
	for _, line := range lines {
		if listener, ok := parseSocket(line); ok {
			sockets.List = append(sockets.List, listener)
		}
	}
	if len(sockets.List) == 0 {
		return nil
	}
	return func(h *Host) {
		// Of two listings, the one that names owners is worth more.
		if h.Sockets == nil || slices.ContainsFunc(sockets.List, func(l Listener) bool { return l.Process != "" }) {
			h.Sockets = sockets
		}
	}
}

// parseSocket reads a row of ss or netstat, with any choice of their columns.
func parseSocket(line Evidence) (Listener, bool) {
	fields := strings.Fields(line.Text)
	if len(fields) < 5 {
		return Listener{}, false
	}
	line.Text = strings.Join(fields, " ")
	listener := Listener{Protocol: "tcp", Evidence: line}
	local := slices.IndexFunc(fields, func(field string) bool { return strings.Contains(field, ":") })
	if local < 3 || local > 4 || local+1 >= len(fields) {
		return Listener{}, false
	}
	switch protocol := strings.TrimSuffix(fields[0], "6"); {
	case protocol == "udp" && strings.HasSuffix(fields[local+1], ":*"), protocol == "UNCONN":
		listener.Protocol = "udp"
	case protocol == "LISTEN", protocol == "tcp" && slices.Contains(fields, "LISTEN"):
	default:
		return Listener{}, false
	}
	var ok bool
	listener.Address, listener.Port, ok = splitListenAddress(fields[local])
	listener.Process = socketOwner(fields[local+2:])
	return listener, ok
}

func socketOwner(fields []string) string {
	if _, users, ok := strings.Cut(strings.Join(fields, " "), `(("`); ok {
		name, _, _ := strings.Cut(users, `"`)
		return name
	}
	for _, field := range fields {
		if pid, name, ok := strings.Cut(field, "/"); ok && pid != "" && strings.Trim(pid, "0123456789") == "" {
			return strings.TrimSuffix(name, ":")
		}
	}
	return ""
}

// splitListenAddress reads "*:80", ":::80", "[::1]:80" or "127.0.0.53%lo:53". A wildcard gives the invalid address.
func splitListenAddress(text string) (netip.Addr, int, bool) {
	cut := strings.LastIndexByte(text, ':')
	port, err := strconv.Atoi(text[cut+1:])
	if cut < 0 || err != nil || port < 1 || port > 65535 {
		return netip.Addr{}, 0, false
	}
	host, _, _ := strings.Cut(text[:cut], "%")
	if host == "localhost" {
		host = "127.0.0.1"
	}
	address, _ := netip.ParseAddr(strings.Trim(host, "[]"))
	if address = address.Unmap(); address.IsUnspecified() {
		address = netip.Addr{}
	}
	return address, port, true
}

func parseHAProxy(path string, lines []Evidence) *Listeners {
	binds := &Listeners{Path: path}
	for _, line := range lines {
		fields := strings.Fields(line.Text)
		if len(fields) < 2 || fields[0] != "bind" {
			continue
		}
		line.Text = strings.TrimSpace(line.Text)
		for spec := range strings.SplitSeq(fields[1], ",") {
			spec = spec[strings.IndexByte(spec, '@')+1:] // ipv4@ and the like
			if address, port, ok := splitListenAddress(spec); ok {
				binds.List = append(binds.List, Listener{"tcp", address, port, "haproxy", line})
			}
		}
	}
	return binds
}

func parseFailedUnits(path string, lines []Evidence) *Units {
	units := &Units{Path: path}
	for _, line := range lines {
		fields := strings.Fields(strings.TrimLeft(line.Text, "*●× "))
		if len(fields) >= 4 && strings.Contains(fields[0], ".") && fields[2] == "failed" {
			line.Text = strings.Join(fields, " ")
			units.List = append(units.List, Unit{strings.TrimSuffix(fields[0], ".service"), line})
		}
	}
	return units
}

func interfaceAddresses(lines []Evidence) []netip.Addr {
	var addresses []netip.Addr
	for _, line := range lines {
		fields := strings.Fields(line.Text)
		at := slices.IndexFunc(fields, func(field string) bool { return field == "inet" || field == "inet6" })
		if at < 0 || at+1 == len(fields) {
			continue
		}
		if prefix, err := netip.ParsePrefix(fields[at+1]); err == nil && prefix.Addr().IsGlobalUnicast() {
			addresses = append(addresses, prefix.Addr())
		}
	}
	return addresses
}
