package pseudonym

import (
	"cmp"
	"crypto/rand"
	"net/netip"
	"regexp"
	"slices"
	"strings"
)

func (a *assigner) addresses(found map[netip.Addr]bool) {
	nodes := map[netip.Prefix]bool{}
	for _, text := range slices.Concat(a.found[NodeAddress], a.found[Host]) {
		for _, m := range findAddresses(text) {
			nodes[subnetOf(m.prefix.Addr())] = true
			for _, network := range knowledge().DefaultNetworks {
				if network.Contains(m.prefix.Addr()) && !slices.Contains(a.content.Opened, network) {
					a.content.Opened = append(a.content.Opened, network)
				}
			}
		}
	}
	if a.content.AddressKey == "" {
		a.content.AddressKey = a.keyApartFrom(found, nodes)
	}
	p := a.permutation()
	for address := range found {
		if p.stays(address) {
			continue
		}
		pseudonym := p.apply(single(address), false)
		if a.content.Addresses[address] = pseudonym; found[pseudonym] {
			a.gaps.Coinciding++
		}
	}
}

// keyApartFrom looks for a key under which no subnet becomes one that is in use, least of all by nodes.
// A reader of the result then cannot take a pseudonym for a real address.
func (a *assigner) keyApartFrom(found map[netip.Addr]bool, nodes map[netip.Prefix]bool) (best string) {
	const maxWork, nodeWeight = 200_000, 1000
	subnets := map[netip.Prefix]bool{}
	for address := range found {
		if !a.permutation().stays(address) {
			subnets[subnetOf(address)] = true
		}
	}
	fewest := -1
	for try := 0; fewest != 0 && try <= min(500, maxWork/(1+len(subnets))); try++ {
		key, clashes := rand.Text(), 0
		p := newPermutation(key, a.content.Opened)
		for subnet := range subnets {
			if to := subnetOf(p.apply(subnet, false)); nodes[to] {
				clashes += nodeWeight
			} else if subnets[to] {
				clashes++
			}
		}
		if fewest < 0 || clashes < fewest {
			best, fewest = key, clashes
		}
	}
	return best
}

// domains keeps the hierarchy of names, so that a wildcard or a no-proxy entry covers what it did.
func (a *assigner) domains() {
	known := knowledge()
	site := a.found[SiteDomain]
	slices.SortStableFunc(site, func(x, y string) int { return cmp.Compare(strings.Count(x, "."), strings.Count(y, ".")) })
	for _, name := range site {
		name = strings.ToLower(name)
		domain, _ := registered(name)
		switch isPlatforms := strings.HasSuffix(domain, ".internal") || strings.HasSuffix(domain, ".local"); {
		case domain == "" || a.rootOf(name) != "" || !isDomain(name) && a.isCutShort(name):
		case !known.PublicDomains[domain]:
			a.root(domain, true)
		case name != domain && !isPlatforms:
			a.root(name, false)
		}
	}
	for _, name := range a.found[Domain] {
		if domain, _ := registered(name); a.rootOf(name) == "" && !known.TenantSuffix.MatchString(name) {
			a.root(domain, false)
		}
	}
	for _, address := range a.found[Email] {
		_, name, _ := strings.Cut(strings.ToLower(address), "@")
		if domain, _ := registered(name); domain != "" && a.rootOf(name) == "" && !known.PublicDomains[domain] {
			a.root(domain, false)
		}
	}
	for _, name := range slices.Concat(site, a.found[Domain], a.found[dotted]) {
		a.labels(strings.ToLower(name))
	}
}

// isCutShort reports a name that is the beginning of others, as where a message was shortened.
func (a *assigner) isCutShort(name string) bool {
	return slices.ContainsFunc(slices.Concat(a.found[dotted], a.found[Domain]), func(other string) bool {
		_, rest, _ := strings.Cut(other, name)
		return rest != "" && strings.Contains(rest, ".") && !strings.Contains(rest, name)
	})
}

// rootOf returns the shortest end of a name that has a pseudonym as a domain, or is one.
func (a *assigner) rootOf(name string) string {
	for i := len(name) - 1; i >= 0; i-- {
		if known := a.named[name[i:]]; (i == 0 || name[i-1] == '.') && (known != nil && known.Kind == Domain || a.given[name[i:]]) && strings.Contains(name[i:], ".") {
			return name[i:]
		}
	}
	return ""
}

// root replaces a whole domain. The label of the site's own is its owner's name, which is replaced wherever it stands.
func (a *assigner) root(domain string, isSites bool) {
	owner, _, _ := strings.Cut(domain, ".")
	_, suffix := cutLast(domain)
	if !knowledge().PrivateSuffixes[suffix] {
		suffix = "example"
	}
	a.give(Domain, domain, false, func() string {
		if isSites && !a.isGeneric(owner) || a.named[owner] != nil {
			if name := a.give(Domain, owner, !isSites, a.numbered("domain%04d")) + "." + suffix; !a.given[name] {
				return name
			}
		}
		// The number is that of no owner and of no domain with another suffix.
		label := a.numbered("domain%04d")
		for {
			if name := label(); !slices.ContainsFunc(a.content.Names, func(n *Name) bool { return strings.HasPrefix(n.Pseudonym, name) }) {
				a.given[name] = true
				return name + "." + suffix
			}
		}
	})
}

var apiVersion = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?$`)

// labels replaces the labels before a name's domain, but for those that any cluster has, such as api-int and apps.
func (a *assigner) labels(name string) {
	root := a.rootOf(name)
	if root == "" {
		root = strings.TrimPrefix(knowledge().TenantSuffix.FindString(name), ".")
	}
	if root == "" || a.given[root] {
		return
	}
	for rest := root; len(rest) < len(name); {
		_, label := cutLast(name[:len(name)-len(rest)-1])
		parent := rest
		rest = label + "." + parent
		isClusters := slices.Contains(a.found[Cluster], label)
		isCommon := a.isGeneric(label) || strings.Contains(label, "openshift-") || apiVersion.MatchString(label) || slices.Contains(a.found[apiGroup], rest)
		if a.replacer.Replace(label) != label || isCommon && !isClusters {
			continue
		}
		kind, format := Host, "name%04d"
		if isClusters {
			kind, format = Cluster, "cluster%04d"
		}
		pseudonym := a.give(kind, label, true, a.numbered(format))
		a.give(Domain, rest, false, func() string { return pseudonym + "." + a.replacer.Replace(parent) })
	}
}
