package hostparse

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

// Listener is a bound port. Address is invalid for a wildcard.
type Listener struct {
	Protocol string
	Address  netip.Addr
	Port     int
	Process  string
}

// Nameserver reads a line of a resolv.conf.
func Nameserver(line string) (netip.Addr, bool) {
	fields := strings.Fields(line)
	if len(fields) < 2 || fields[0] != "nameserver" {
		return netip.Addr{}, false
	}
	address, err := netip.ParseAddr(fields[1])
	return address.WithZone("").Unmap(), err == nil
}

// Socket reads a row of ss or netstat, with any choice of their columns.
func Socket(line string) (Listener, bool) {
	fields := strings.Fields(line)
	if len(fields) < 5 {
		return Listener{}, false
	}
	listener := Listener{Protocol: "tcp"}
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

// Binds reads the ports that a line of a haproxy.cfg binds.
func Binds(line string) (binds []Listener) {
	fields := strings.Fields(line)
	if len(fields) < 2 || fields[0] != "bind" {
		return nil
	}
	for spec := range strings.SplitSeq(fields[1], ",") {
		spec = spec[strings.IndexByte(spec, '@')+1:] // ipv4@ and the like
		if address, port, ok := splitListenAddress(spec); ok {
			binds = append(binds, Listener{"tcp", address, port, "haproxy"})
		}
	}
	return binds
}

// FailedUnit returns a row of `systemctl --failed` without its padding, and the unit's name, or "".
func FailedUnit(line string) (row, name string) {
	fields := strings.Fields(strings.TrimLeft(line, "*●× "))
	if len(fields) < 4 || !strings.Contains(fields[0], ".") || fields[2] != "failed" {
		return "", ""
	}
	return strings.Join(fields, " "), strings.TrimSuffix(fields[0], ".service")
}

// Addresses finds the global addresses in the output of `ip addr`.
func Addresses(lines []Line) []netip.Addr {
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
