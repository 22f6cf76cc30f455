package bundle

import (
	"cmp"
	"net/netip"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/scan"
)

func (a *assembly) addNodeHosts() {
	for _, node := range a.nodes {
		host := &Host{Name: node.Name, Role: Worker, Node: node}
		if node.Master() {
			host.Role = Master
		}
		a.Hosts, a.hostNamed[node.Name] = append(a.Hosts, host), host
	}
	for _, host := range a.Hosts {
		a.alias(host, host.Name)
		for _, address := range host.Node.Status.Addresses {
			a.alias(host, address.Address)
			if ip, err := netip.ParseAddr(address.Address); err == nil && address.Type != corev1.NodeHostName {
				host.addAddresses(ip)
			}
		}
	}
}

// alias lets a host be found by another name, and by the short form of it, unless that is taken.
func (a *assembly) alias(host *Host, name string) {
	for _, alias := range []string{name, scan.ShortName(name)} {
		if a.hostNamed[alias] == nil && alias != "" && !scan.IsLocalhost(alias) {
			a.hostNamed[alias] = host
		}
	}
}

// find also takes a full name for the short one that is known, but not for another full one.
func (a *assembly) find(name string) *Host {
	if host := a.hostNamed[name]; host != nil {
		return host
	}
	if host := a.hostNamed[scan.ShortName(name)]; host != nil && (host.Name == scan.ShortName(name) || scan.ShortName(host.Name) != scan.ShortName(name)) {
		return host
	}
	return nil
}

// host returns the host of that name, which it adds if it is new. There is one bootstrap host.
func (a *assembly) host(name string, role Role) *Host {
	host := a.find(name)
	if host == nil && role == Bootstrap {
		host = a.hostNamed[string(Bootstrap)]
	}
	if host == nil {
		host = &Host{Name: name}
		a.Hosts, a.hostNamed[name] = append(a.Hosts, host), host
		if address, err := netip.ParseAddr(name); err == nil {
			host.addAddresses(address)
		}
	}
	a.alias(host, name)
	if host.Role = cmp.Or(host.Role, role); host.Role == Bootstrap {
		a.alias(host, string(Bootstrap))
	}
	return host
}

func (a *assembly) addHostname(f fact) {
	var named Host
	f.ofHost(&named)
	if known := a.find(named.Hostname); known != nil && known.Node != nil && a.find(f.meaning.Host) == nil && !scan.IsLocalhost(named.Hostname) {
		a.alias(known, f.meaning.Host)
	}
	a.alias(a.hostOfFile(f.meaning), named.Hostname)
}

// aliasByJournals joins a directory named for an address to the Node whose name its journals carry.
func (a *assembly) aliasByJournals(files []*logFile) {
	slices.SortStableFunc(files, func(a, b *logFile) int { return cmp.Compare(a.path, b.path) })
	for _, file := range files {
		for _, s := range file.Streams {
			if known := a.find(s.LoggedAs); known != nil && file.meaning.Host != "" && file.meaning.Role != layout.RoleBootstrap &&
				a.find(file.meaning.Host) == nil && !scan.IsLocalhost(s.LoggedAs) {
				a.alias(known, file.meaning.Host)
			}
			if file.meaning.Host == "" && len(s.Host.FormerNames) > 0 {
				a.joinNames(append([]string{s.Host.Name}, s.Host.FormerNames...))
			}
		}
	}
}

// joinNames makes the names of a renamed host lead to one Host: the one that is known already, or else one of the first name.
func (a *assembly) joinNames(names []string) {
	known := slices.IndexFunc(names, func(name string) bool { return a.find(name) != nil })
	host := a.host(names[max(known, 0)], "")
	for _, name := range names {
		a.alias(host, name)
	}
}

// hostOfFile returns the host that a small file describes.
func (a *assembly) hostOfFile(m layout.Meaning) *Host {
	if m.Host == "" && m.Pod != "" { // taken inside a host-network pod
		if i := slices.IndexFunc(a.pods, func(p *Pod) bool { return p.Name == m.Pod && p.Spec.NodeName != "" }); i >= 0 {
			return a.podHost(a.pods[i])
		}
		return a.host("host of "+m.Pod, "")
	}
	if m.Content == layout.ServiceRecords && m.Host == "" {
		return a.host(string(Bootstrap), Bootstrap)
	}
	return a.host(cmp.Or(m.Host, UnknownHost), Role(m.Role))
}

func (a *assembly) podHost(pod *Pod) *Host {
	if pod.Spec.NodeName == "" {
		return nil
	}
	return a.host(pod.Spec.NodeName, "")
}

// hostOfStaticPod uses the rule that a static pod's name ends in its node's.
func (a *assembly) hostOfStaticPod(pod string) *Host {
	for rest, more := pod, true; more; {
		if _, rest, more = strings.Cut(rest, "-"); a.hostNamed[rest] != nil {
			return a.hostNamed[rest]
		}
	}
	return nil
}

// runtimeOf returns a log's host if its path names one, and the container that the runtime knows it by.
func (a *assembly) runtimeOf(file *logFile) (*Host, *Container) {
	m := file.meaning
	var host *Host
	hosts := a.Hosts
	if m.Host != "" {
		host = a.host(m.Host, Role(m.Role))
		hosts = []*Host{host}
	}
	id := m.ContainerID
	if file.medium == InOtherLog { // `docker logs ID > ID.log`
		id, _, _ = strings.Cut(path.Base(file.path), ".")
		id = id[strings.LastIndexAny(id, "-_")+1:]
	}
	if id == "" {
		return host, nil
	}
	for _, h := range hosts {
		if i := slices.IndexFunc(h.Containers, func(c *Container) bool { return sameContainerID(c.ID, id) }); i >= 0 {
			return h, h.Containers[i]
		}
	}
	return host, nil
}

func (a *assembly) finishHosts() {
	for _, pod := range a.pods {
		a.podHost(pod)
	}
	for _, event := range a.events {
		// Beside a list of Nodes, an event about another one is about a deleted one.
		if len(a.nodes) == 0 && event.about.Kind == KindNode.Name && event.about.Name != "" {
			a.host(event.about.Name, "")
		}
	}
	slices.SortFunc(a.Hosts, func(a, b *Host) int { return cmp.Compare(a.Name, b.Name) })
	for _, host := range a.Hosts {
		for _, address := range host.Addresses {
			if !slices.Contains(a.Cluster.APIVIPs, address) && !slices.Contains(a.Cluster.IngressVIPs, address) {
				a.alias(host, address.String())
			}
		}
	}
	// With the API down, only the runtimes know where a pod's logs came from.
	hostOfPod := map[[2]string]*Host{}
	for _, host := range a.Hosts {
		for _, c := range host.Containers {
			hostOfPod[[2]string{c.Namespace, c.Pod}] = host
		}
	}
	for _, log := range a.Logs {
		if host := hostOfPod[[2]string{log.Namespace, log.Pod}]; log.Host == nil && log.Pod != "" && host != nil {
			log.Host, host.Logs = host, append(host.Logs, log)
		}
	}
}

func (h *Host) addAddresses(addresses ...netip.Addr) {
	for _, address := range addresses {
		if !slices.Contains(h.Addresses, address) {
			h.Addresses = append(h.Addresses, address)
		}
	}
}
