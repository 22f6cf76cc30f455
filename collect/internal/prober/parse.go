package prober

import (
	"math"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bundlelint/bundlelint/internal/probe"
	"github.com/bundlelint/bundlelint/internal/sift"
)

// firstGroups returns the expression's first group in each match.
func firstGroups(expression *regexp.Regexp, text string) []string {
	groups := []string{}
	for _, m := range expression.FindAllStringSubmatch(text, -1) {
		groups = append(groups, m[1])
	}
	return groups
}

func distinct(values []string) []string {
	slices.Sort(values)
	return slices.Compact(values)
}

var getentAddress = regexp.MustCompile(`(?m)^([0-9a-f.:]+)\s+STREAM`)

func parseGetent(l probe.Lookup, a answer) probe.Lookup {
	const notFound = 2
	switch l.Addresses = distinct(firstGroups(getentAddress, a.text)); {
	case len(l.Addresses) > 0:
		l.Outcome = probe.OK
	case a.status == notFound:
		l.Outcome = probe.Unresolved
	case a.status == timedOut:
		l.Outcome = probe.Timeout
	default:
		l.Outcome = probe.Unknown
	}
	return l
}

var digAddress = regexp.MustCompile(`(?m)^[^;\s]+\s+\d+\s+IN\s+(?:A|AAAA)\s+([0-9a-f.:]+)`)

// parseDig reads the answers for both kinds of address. One that is empty says nothing while the other is missing.
func parseDig(l probe.Lookup, server string, a answer) probe.Lookup {
	l.Server, l.Addresses = server, distinct(firstGroups(digAddress, a.text))
	switch {
	case len(l.Addresses) > 0:
		l.Outcome = probe.OK
	case strings.Contains(a.text, "status: NXDOMAIN"), strings.Count(a.text, "status: NOERROR") == 2:
		l.Outcome = probe.NoRecord
	case sift.ContainsAny(a.text, "status: SERVFAIL", "status: REFUSED"):
		l.Outcome = probe.ServerFails
	default:
		l.Outcome = networkFault(a.text)
	}
	return l
}

// networkFault reads the system's words for an error, which all tools pass on.
func networkFault(text string) probe.Outcome {
	switch text = strings.ToLower(text); {
	case sift.ContainsAny(text, "could not resolve", "resolving timed out", "name or service not known", "in name resolution", "no address associated"):
		return probe.Unresolved
	case strings.Contains(text, "connection refused"):
		return probe.Refused
	case sift.ContainsAny(text, "no route to host", "unreachable"):
		return probe.Unreachable
	case sift.ContainsAny(text, "timed out", "connection timeout", "no servers could be reached"):
		return probe.Timeout
	}
	return probe.Unknown
}

var (
	curlStatus  = sift.Finder(`(?m)^status (\d+)`)
	curlAddress = sift.Finder(`Trying \[([0-9a-f:]+)\]:\d+\.\.\.|Trying ([0-9.]+)(?::\d+)?\.\.\.`)
)

func parseCurl(c probe.Connection, a answer) probe.Connection {
	const tlsFailed, timeLimit, emptyReply, receiveFailed = 35, 28, 52, 56
	c.Address, c.Status = curlAddress(a.text), number(curlStatus(a.text))
	switch {
	case c.Status != 0:
		c.Outcome = probe.OK
	case a.status == tlsFailed, a.status == emptyReply, a.status == receiveFailed:
		c.Outcome = probe.Closed
	case a.status == timeLimit && sift.ContainsAny(a.text, "Connected to ", "Client hello"):
		c.Outcome = probe.Silent
	default:
		c.Outcome = networkFault(a.text)
	}
	return c
}

func parseConnect(c probe.Connection, a answer) probe.Connection {
	switch {
	case !strings.HasPrefix(a.text, "connecting"): // a host that is too busy to start it shows no dropped packets
		c.Outcome = probe.Unknown
	case a.status == 0:
		c.Outcome = probe.OK
	case a.status == timedOut:
		c.Outcome = probe.Timeout
	default:
		c.Outcome = networkFault(a.text)
	}
	return c
}

var (
	pingsReceived = sift.Finder(`(\d+) received`)
	reportedMTU   = sift.Finder(`mtu ?[=:] ?(\d+)`)
)

func answeredPings(text string) int { return number(pingsReceived(text)) }

// parsePings reads one run of ping for each size, the largest first.
func parsePings(p probe.Path, headers int, a answer) probe.Path {
	for _, run := range strings.Split("\n"+a.text, "\nsize ")[1:] {
		size, _, _ := strings.Cut(run, "\n")
		switch {
		case pingsReceived(run) == "": // it did not end
		case answeredPings(run) > 0:
			p.Passed = number(size) + headers
		default:
			p.Lost = number(size) + headers
		}
	}
	p.Reported = number(reportedMTU(a.text))
	return p
}

var arpReply = regexp.MustCompile(`reply from \S+ \[([0-9A-Fa-f:]+)\]`)

// parseArping returns false if arping could not ask, as without privileges.
func parseArping(text string) (macs []string, ran bool) {
	return distinct(firstGroups(arpReply, strings.ToLower(text))), strings.Contains(text, "Sent ")
}

// parseChrony reads lines of: mode, state, address, stratum, poll, reach in octal, last sample's age, offset and more.
func parseChrony(text string) probe.Clock {
	clock := probe.Clock{Sources: []probe.TimeSource{}}
	for line := range strings.Lines(text) {
		fields := strings.Split(line, ",")
		if len(fields) < 9 {
			continue
		}
		reach, err := strconv.ParseUint(fields[5], 8, 8)
		if offset, ok := finite(fields[7]); err == nil && ok {
			clock.Sources = append(clock.Sources, probe.TimeSource{
				Address: fields[2], Answered: bits.OnesCount64(reach), Selected: fields[1] == "*", OffsetSeconds: offset,
			})
		}
	}
	return clock
}

func finite(text string) (float64, bool) {
	f, err := strconv.ParseFloat(text, 64)
	return f, err == nil && !math.IsInf(f, 0) && !math.IsNaN(f)
}

var bucket = regexp.MustCompile(`(?m)^etcd_disk_(wal_fsync|backend_commit)_duration_seconds_bucket\{le="([^"]+)"\} (\S+)`)

// parseHistograms reads buckets, each of which counts all that took no longer than its bound. The last has no bound.
func parseHistograms(text string) (latencies []probe.Latency) {
	for _, buckets := range sift.Group(bucket.FindAllStringSubmatch(text, -1), func(m []string) string { return m[1] }) {
		last := buckets[len(buckets)-1]
		total, ok := finite(last[3])
		if !ok || last[2] != "+Inf" {
			continue
		}
		l := probe.Latency{Operation: last[1], Count: int64(total)}
		for _, b := range buckets {
			bound, bounded := finite(b[2])
			if within, ok := finite(b[3]); bounded && ok && within < 0.99*total {
				l.P99AboveSeconds = bound
			}
		}
		latencies = append(latencies, l)
	}
	return latencies
}
