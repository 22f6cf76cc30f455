package host

import (
	"cmp"
	"context"
	"encoding/pem"
	"io"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/collect/internal/hostshell"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// Identity is what a machine says about itself.
type Identity struct {
	// ID is the same under every name and address of the machine. Clones share a machine ID, but not a boot ID.
	ID       string
	Hostname string
	// NodeName is the name in the kubelet's certificate, if it has one.
	NodeName string
	// Role is empty if the machine does not look like part of a cluster.
	Role      layout.Role
	Addresses []string
	// Primary is the one on the interface of the default route.
	Primary string
	// Peers are the masters that its load balancer and etcd know.
	Peers       []string
	Root        bool
	ClockOffset *float64
}

// Identify asks a machine who it is.
func Identify(ctx context.Context, runner hostshell.Runner, patience time.Duration) (Identity, error) {
	var id Identity
	var name, ids, uid, role, addresses, gateway, cert, peers hostshell.Output
	hostshell.Run(ctx, runner, patience, []hostshell.Command{
		{Argv: []string{"date", "+%s.%N"}, Handle: func(r io.Reader) { id.ClockOffset = clockOffset(r) }},
		ids.Capture("cat", "/etc/machine-id", "/proc/sys/kernel/random/boot_id"),
		uid.Capture("id", "-u"),
		role.Capture("role"),
		addresses.Capture("ip", "-o", "addr", "show", "scope", "global"),
		gateway.Capture("sh", "-c", "ip -o route show default; ip -o -6 route show default"),
		cert.Capture("certificates", "/var/lib/kubelet/pki/kubelet-client-current.pem"),
		peers.Capture("peers"),
		name.Capture("uname", "-n"),
	})
	if name.Err != nil {
		return id, name.Err
	}
	id.Hostname = strings.TrimSpace(string(name.Data))
	id.ID = id.Hostname + "\n" + string(ids.Data)
	id.Root = strings.TrimSpace(string(uid.Data)) == "0"
	id.Role = layout.Role(strings.TrimSpace(string(role.Data)))
	id.Addresses, id.Peers = parseAddresses(string(addresses.Data)), parsePeers(string(peers.Data))
	id.Primary = primaryAddress(string(addresses.Data), string(gateway.Data))
	if block, _ := pem.Decode(cert.Data); block != nil {
		if c := parseCertificate(block); c != nil && strings.HasPrefix(c.Subject.CommonName, "system:node:") {
			id.NodeName = strings.TrimPrefix(c.Subject.CommonName, "system:node:")
		}
	}
	return id, nil
}

// clockOffset is off by the time that the answer spent on its way.
func clockOffset(r io.Reader) *float64 {
	data, _ := hostshell.ReadAll(r)
	theirs, err := strconv.ParseFloat(strings.TrimSpace(string(data)), 64)
	if err != nil || !(theirs >= 0 && theirs < 1e12) {
		return nil
	}
	return new(float64(int64(theirs*1000)-time.Now().UnixMilli()) / 1000)
}

var interfaceAddress = regexp.MustCompile(`inet6? ([0-9a-f.:]+)/(\d+)`)

// parseAddresses leaves out host routes where there are others: keepalived adds the VIPs as such, and they move.
func parseAddresses(out string) []string {
	var own, single []string
	for _, m := range interfaceAddress.FindAllStringSubmatch(out, -1) {
		if m[2] == "32" || m[2] == "128" {
			single = append(single, m[1])
		} else {
			own = append(own, m[1])
		}
	}
	if len(own) == 0 {
		return single
	}
	return own
}

var routeDevice = regexp.MustCompile(` dev (\S+)`)

func primaryAddress(addresses, defaultRoutes string) string {
	var onDevice string
	if m := routeDevice.FindStringSubmatch(defaultRoutes); m != nil {
		for line := range strings.Lines(addresses) {
			if strings.Contains(line, ": "+m[1]+" ") {
				onDevice += line
			}
		}
	}
	return cmp.Or(append(parseAddresses(onDevice), parseAddresses(addresses)...)...)
}

func parsePeers(out string) []string {
	var peers []string
	for line := range strings.Lines(out) {
		line = strings.TrimSpace(line)
		address := line[strings.LastIndexAny(line, " /")+1:]
		if colon := strings.LastIndex(address, ":"); colon > 0 {
			address = strings.Trim(address[:colon], "[]")
		}
		if !IsLocal(address) && !strings.ContainsAny(address, "${") && !slices.Contains(peers, address) {
			peers = append(peers, address)
		}
	}
	return peers
}

// IsLocal reports whether an address means a different machine on every host.
func IsLocal(address string) bool {
	ip, err := netip.ParseAddr(address)
	return address == "" || address == "localhost" || err == nil && (ip.IsLoopback() || ip.IsUnspecified() || ip.IsLinkLocalUnicast())
}
