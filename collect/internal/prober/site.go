package prober

import (
	"crypto/x509"
	"encoding/base64"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A site is a host's own settings, as far as they say what to probe.
type site struct {
	links       map[string]link
	addresses   []address
	routes      map[string]route // by destination
	gateway     string
	neighbours  map[string]string // addresses to MAC addresses
	vips        []string
	nameservers []string
	localDNS    bool

	apiURLs []string
	apiCAs  *x509.CertPool // nil if there is none

	// image is one of the release's, and mirrors has the first mirror of each repository.
	image      string
	mirrors    []mirror
	inMirror   bool
	insecure   bool
	ownCAs     []string // registries that the system's trust store does not speak for
	httpsProxy string
	noProxy    string
}

type link struct {
	mtu int
	mac string
}

type address struct {
	prefix netip.Prefix
	device string
}

type route struct {
	device string
	mtu    int // 0 unless one is configured
}

type mirror struct{ source, location string }

// A setting is one kind of line in the output of the settings command.
type setting struct {
	line *regexp.Regexp
	read func(s *site, m []string)
}

func on(line string, read func(*site, []string)) setting {
	return setting{regexp.MustCompile(line), read}
}

func number(text string) int {
	n, _ := strconv.Atoi(text) // 0 for none
	return n
}

func networkSettings() []setting {
	routeMTU := regexp.MustCompile(` mtu (?:lock )?(\d+)`)
	return []setting{
		on(`^\d+: ([^:@ ]+)\S*: <.* mtu (\d+) (?:.*link/ether (\S+))?`, func(s *site, m []string) { s.links[m[1]] = link{number(m[2]), m[3]} }),
		on(`^\d+: (\S+) +inet6? (\S+)`, func(s *site, m []string) {
			if prefix, err := netip.ParsePrefix(m[2]); err == nil {
				s.addresses = append(s.addresses, address{prefix, m[1]})
			}
		}),
		on(`^default via (\S+)`, func(s *site, m []string) {
			if s.gateway == "" {
				s.gateway = m[1]
			}
		}),
		on(`^(\S+) dev \S+ lladdr (\S+)`, func(s *site, m []string) { s.neighbours[m[1]] = m[2] }),
		on(`^([0-9a-f.:]+) (?:.* )?dev (\S+) .*src .*`, func(s *site, m []string) {
			r := route{device: m[2]}
			// An MTU that expires was learned from the path, and is what is being asked about.
			if mtu := routeMTU.FindStringSubmatch(m[0]); mtu != nil && !strings.Contains(m[0], " expires ") {
				r.mtu = number(mtu[1])
			}
			s.routes[m[1]] = r
		}),
		on(`^\s*([0-9.]+)/\d+`, func(s *site, m []string) { s.vips = append(s.vips, m[1]) }),
		on(`^nameserver\s+(\S+)`, func(s *site, m []string) {
			const mostAsked = 3 // by glibc
			if _, err := netip.ParseAddr(m[1]); err == nil && len(s.nameservers) < mostAsked && !slices.Contains(s.nameservers, m[1]) {
				s.nameservers = append(s.nameservers, m[1])
			}
		}),
		on(`^/etc/coredns/Corefile`, func(s *site, _ []string) { s.localDNS = true }),
	}
}

func endpointSettings() []setting {
	return []setting{
		on(`^ *server: *"?([^"\s]+)`, func(s *site, m []string) { s.apiURLs = append(s.apiURLs, m[1]) }),
		on(`^ *certificate-authority-data: *"?([^"\s]+)`, (*site).addCAs),
		on(`^ *(?:pause_image *|RELEASE_IMAGE)= *["']?([^"'\s]+)`, func(s *site, m []string) { s.image = m[1] }),
		on(`^ *\[\[registry(\.mirror)?\]\]`, func(s *site, m []string) { s.inMirror = m[1] != "" }),
		on(`^ *location *= *["']([^"']+)`, (*site).addLocation),
		on(`^ *insecure *= *true`, func(s *site, _ []string) { s.insecure = true }),
		on(`^/etc/\w+/certs\.d/(.+)`, func(s *site, m []string) { s.ownCAs = append(s.ownCAs, m[1]) }),
		on(`^(?:export )?HTTPS_PROXY=["']?([^"'\s]+)`, func(s *site, m []string) { s.httpsProxy = m[1] }),
		on(`^(?:export )?NO_PROXY=["']?([^"'\s]+)`, func(s *site, m []string) { s.noProxy = m[1] }),
	}
}

func parseSite(text string) site {
	s := site{links: map[string]link{}, routes: map[string]route{}, neighbours: map[string]string{}}
	settings := append(networkSettings(), endpointSettings()...)
	for line := range strings.SplitSeq(text, "\n") {
		for _, setting := range settings {
			if m := setting.line.FindStringSubmatch(line); m != nil {
				setting.read(&s, m)
				break
			}
		}
	}
	return s
}

func (s *site) addCAs(m []string) {
	pool := s.apiCAs
	if pool == nil {
		pool = x509.NewCertPool()
	}
	if certificates, err := base64.StdEncoding.DecodeString(m[1]); err == nil && pool.AppendCertsFromPEM(certificates) {
		s.apiCAs = pool
	}
}

func (s *site) addLocation(m []string) {
	if last := len(s.mirrors) - 1; !s.inMirror {
		s.mirrors = append(s.mirrors, mirror{source: m[1]})
	} else if last >= 0 && s.mirrors[last].location == "" {
		s.mirrors[last].location = m[1]
	}
}

// registry is the one that the host asks first for the release's images, or "".
func (s *site) registry() string {
	best := mirror{location: s.image}
	for _, m := range s.mirrors {
		if m.location != "" && strings.HasPrefix(s.image, m.source) && len(m.source) > len(best.source) {
			best = m
		}
	}
	registry, _, _ := strings.Cut(best.location, "/")
	if !strings.ContainsAny(registry, ".:") {
		return ""
	}
	return registry
}

// linkTo returns the device that has the address, or else the one on whose link it lies.
func (s *site) linkTo(ip netip.Addr) (device string, isOwn bool) {
	for _, a := range s.addresses {
		if a.prefix.Addr() == ip {
			return a.device, true
		}
		if a.prefix.Contains(ip) && device == "" {
			device = a.device
		}
	}
	return device, false
}

func (s *site) hasMAC(mac string) bool {
	for _, l := range s.links {
		if l.mac == mac {
			return true
		}
	}
	return false
}
