package bundle

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/lint/bundle/internal/logline"
)

// leasedName matches a name that DHCP or reverse DNS makes of an address.
var leasedName = regexp.MustCompile(`^dhcp|\d+-\d+-\d+`)

// switchHost follows a line that names another host than the one before: a second machine, or the same under a new name.
func (s *scanner) switchHost(line logline.Line) {
	name := string(line.Host)
	switch known := s.hosts[name]; {
	case known != nil:
		s.host = known
	case s.meaning.Host != "", s.hostName != "" && s.renamed(line):
		delete(s.hosts, s.hostName)
		s.host.rename(name)
	case len(s.byKey) < streamsPerFile:
		s.host = &hostClock{name: name, key: strconv.Itoa(len(s.byKey) + 1)}
	default:
		return
	}
	s.hosts[name], s.hostName = s.host, name
}

func (c *hostClock) rename(name string) {
	const mostNames = 8
	if c.name != "" && isLocalhost(name) {
		return
	}
	if c.name != "" && !isLocalhost(c.name) && len(c.formerNames) < mostNames {
		c.formerNames = append(c.formerNames, c.name)
	}
	c.name = name
}

// renamed reports whether a line under a name not seen before is from the machine that wrote the last one.
func (s *scanner) renamed(line logline.Line) bool {
	// In the merged journals of several hosts, none has many lines before the next one's first.
	const settled = 5
	before, after := shortName(s.hostName), shortName(string(line.Host))
	switch {
	case line.Stamp.Time.Before(s.host.end.Time): // journals that follow each other in one file
		return false
	case isLocalhost(before), before == after && (before == s.hostName || after == string(line.Host)):
		return true
	case len(s.hosts) > 1 || s.meaning.Family != "" || areSiblings(before, after):
		return false
	case isLocalhost(after) && s.rebooted, bytes.HasPrefix(line.Message, []byte("Hostname set to <")):
		return true
	}
	return s.host.lines >= settled && (leasedName.MatchString(before) && !leasedName.MatchString(after) || s.ranBefore(line.Process))
}

// ranBefore reports whether a process wrote under the last name too. Every host has a process 1.
func (s *scanner) ranBefore(process []byte) bool {
	if !bytes.Contains(process, []byte("[")) || bytes.Contains(process, []byte("[1]")) {
		return false
	}
	return slices.ContainsFunc(s.streams, func(other *stream) bool { return bytes.Equal(other.process, process) })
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

func isLocalhost(name string) bool { return shortName(name) == "localhost" }
