package scan

import (
	"bytes"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/logline"
)

// leasedName matches a name that DHCP or reverse DNS makes of an address.
var leasedName = regexp.MustCompile(`^dhcp|\d+-\d+-\d+`)

// switchHost follows a line that names another host than the one before: a second machine, or the same under a new name.
func (s *Scanner) switchHost(line logline.Line) {
	name := string(line.Host)
	switch known := s.hosts[name]; {
	case known != nil:
		s.host = known
	case s.meaning.Host != "", s.hostName != "" && s.renamed(line):
		delete(s.hosts, s.hostName)
		s.host.rename(name)
	case len(s.byKey) < streamsPerFile:
		s.host = &Host{Name: name, key: strconv.Itoa(len(s.byKey) + 1)}
	default:
		return
	}
	s.hosts[name], s.hostName = s.host, name
}

func (c *Host) rename(name string) {
	const mostNames = 8
	if c.Name != "" && IsLocalhost(name) {
		return
	}
	if c.Name != "" && !IsLocalhost(c.Name) && len(c.FormerNames) < mostNames {
		c.FormerNames = append(c.FormerNames, c.Name)
	}
	c.Name = name
}

// renamed reports whether a line under a name not seen before is from the machine that wrote the last one.
func (s *Scanner) renamed(line logline.Line) bool {
	// In the merged journals of several hosts, none has many lines before the next one's first.
	const settled = 5
	before, after := ShortName(s.hostName), ShortName(string(line.Host))
	switch {
	case line.Stamp.Time.Before(s.host.End.Time): // journals that follow each other in one file
		return false
	case IsLocalhost(before), before == after && (before == s.hostName || after == string(line.Host)):
		return true
	case len(s.hosts) > 1 || s.meaning.Family != "" || areSiblings(before, after):
		return false
	case IsLocalhost(after) && s.rebooted, bytes.HasPrefix(line.Message, []byte("Hostname set to <")):
		return true
	}
	return s.host.lines >= settled && (leasedName.MatchString(before) && !leasedName.MatchString(after) || s.ranBefore(line.Process))
}

// ranBefore reports whether a process wrote under the last name too. Every host has a process 1.
func (s *Scanner) ranBefore(process []byte) bool {
	if !bytes.Contains(process, []byte("[")) || bytes.Contains(process, []byte("[1]")) {
		return false
	}
	return slices.ContainsFunc(s.Streams, func(other *Stream) bool { return bytes.Equal(other.process, process) })
}

// areSiblings knows names such as "master-0" and "master-1", whose machines boot alike and so share process ids.
func areSiblings(a, b string) bool {
	stem := func(name string) string {
		if cut := strings.LastIndexByte(name, '-'); cut >= 0 {
			return name[:cut]
		}
		return strings.TrimRight(name, "0123456789")
	}
	return stem(a) == stem(b)
}

// ShortName returns a host name without its domain, and an address as it is.
func ShortName(name string) string {
	if _, err := netip.ParseAddr(name); err == nil {
		return name
	}
	short, _, _ := strings.Cut(name, ".")
	return short
}

// IsLocalhost reports whether name is that of a host that was given none.
func IsLocalhost(name string) bool { return ShortName(name) == "localhost" }
