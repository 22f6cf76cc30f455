package collect

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/bundlelint/bundlelint/collect/internal/host"
	"github.com/bundlelint/bundlelint/collect/internal/objects"
	"github.com/bundlelint/bundlelint/collect/internal/podlog"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// namedHosts are those of the flags, and of the install directory for a role that no flag names.
func (r *run) namedHosts() []candidate {
	if r.opts.SSH.Mode == sshNever {
		return nil
	}
	var all []candidate
	add := func(role layout.Role, addresses ...string) {
		all = append(all, candidate{origin: fromUser, role: role, addresses: addresses})
	}
	switch {
	case r.opts.Bootstrap != "":
		add(layout.RoleBootstrap, r.opts.Bootstrap)
	case r.install.BootstrapBehindAPI && r.serverHost() != "":
		add(layout.RoleBootstrap, append(slices.Clone(r.install.Bootstrap), r.serverHost())...)
	case r.install.Bootstrap != nil:
		add(layout.RoleBootstrap, r.install.Bootstrap...)
	}
	for _, address := range r.opts.Masters {
		add(layout.RoleMaster, address)
	}
	if len(r.opts.Masters) == 0 {
		for _, addresses := range r.install.Masters {
			add(layout.RoleMaster, addresses...)
		}
	}
	for _, address := range r.opts.Workers {
		add(layout.RoleWorker, address)
	}
	return all
}

// serverAsHost guesses that the API's address is a master's, unless masters were named.
func (r *run) serverAsHost() []candidate {
	if r.serverHost() == "" || r.opts.SSH.Mode == sshNever || len(r.opts.Masters) > 0 {
		return nil
	}
	return []candidate{{origin: fromServer, role: layout.RoleMaster, addresses: []string{r.serverHost()}}}
}

type unreached struct {
	candidate
	err error
}

// visit reaches a host and starts to take what only the host itself can give. It returns nil if that fails.
func (r *run) visit(ctx context.Context, c candidate) *machine {
	m, err := r.fleet.reach(ctx, c)
	if err != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.unreached = append(r.unreached, unreached{c, err})
		return nil
	}
	if r.first("visit " + m.identity.ID) {
		if m.via != "" {
			r.notify(m.Name, "not directly reachable; going through %s", m.via)
		}
		r.tasks.Go(func() { r.gatherHost(ctx, m) })
	}
	return m
}

// loginSoon waits a little for the login on a node that is visited anyway. It returns nil if there is none by then.
func (r *run) loginSoon(ctx context.Context, n *node, limit time.Duration) *machine {
	if m := r.fleet.find(func(m *machine) bool { return r.nodeOf(m) == n }); m != nil || r.opts.HostPodsLike != "" {
		return m
	}
	reached := make(chan *machine, 1)
	go func() {
		m, _ := r.fleet.reach(ctx, n.candidate()) // the visit shares the login, and reports its error
		reached <- m
	}()
	select {
	case m := <-reached:
		return m
	case <-time.After(limit):
		return nil
	}
}

// takeTurn keeps a worker waiting while hostsAtOnce others are visited.
func (r *run) takeTurn(role layout.Role) (done func()) {
	if role != layout.RoleWorker {
		return func() {}
	}
	return r.visitSlots.Take()
}

func (r *run) gatherHost(ctx context.Context, m *machine) {
	defer r.takeTurn(m.Role)()
	defer r.await("the files of " + m.Name)()
	var work sync.WaitGroup
	defer work.Wait()
	if !m.identity.Root {
		r.sink.Record(layout.HostPath(m.Role, m.Name), m.Name, m.Source, errors.New("sudo asks for a password, so only what the SSH user may read was collected"))
	}
	r.startProbes(ctx, &work, m.Host, m.identity.Primary)
	factsTaken := make(chan struct{})
	work.Go(func() { m.Facts(ctx); close(factsTaken) })
	if m.Role != layout.RoleBootstrap {
		<-r.surveyed
	}
	if r.waitForRoom(); r.sink.Tight() {
		<-factsTaken
	}
	work.Go(func() {
		<-factsTaken
		m.Trees(ctx)
		m.Extras(ctx)
	})
	work.Go(func() {
		defer r.await("the journals of " + m.Name)()
		if n := r.nodeOf(m); n != nil {
			r.nodeJournals(ctx, n)
		} else {
			journals := r.seekJournals(m.Role, m.Name)
			m.Journals(ctx, journals)
			closeJournals(journals)
			files := r.seekFiles(objects.Node{Name: m.Name, Role: m.Role})
			m.LogFiles(ctx, files)
			closeFiles(files)
		}
		m.WholeJournal(ctx)
	})
	if m.Role == layout.RoleBootstrap {
		m.Containers(ctx, host.Scope{})
		return
	}
	for _, peer := range m.peers() {
		if r.nodeAt(peer.addresses...) == nil {
			r.tasks.Go(func() { r.visit(ctx, peer) })
		}
	}
	m.Containers(ctx, r.scope())
	if m.Role == layout.RoleMaster {
		r.etcdHealth(ctx, m.Host)
	}
}

func (r *run) scope() host.Scope {
	reason := errors.New("the API listed no such pod")
	if r.api == nil {
		reason = errors.New("the API cannot be used: " + r.apiState.Reason)
	}
	return host.Scope{
		Selects: func(ns string) bool { return r.opts.selects(ns) || slices.Contains(r.cluster.Namespaces, ns) },
		Claim:   r.claimLogs, Reason: sink.Skip(reason),
	}
}

func (r *run) claimLogs(c podlog.Container) (uid string, won bool) {
	key := layout.ContainerLogPath(c.Namespace, c.Pod, c.Name, "")
	r.mu.Lock()
	defer r.mu.Unlock()
	if uid, taken := r.logOwners[key]; taken {
		return uid, false
	}
	r.logOwners[key] = c.UID
	return c.UID, true
}

// settleHosts lists each host once, and records what is missing from those that were not reached.
// That waits until the end, since a host that fails under one name may be reached under another.
func (r *run) settleHosts(manifest *layout.Manifest) {
	if r.install.BootstrapGone && r.opts.Bootstrap == "" {
		r.sink.Record(layout.HostPath(layout.RoleBootstrap, ""), "", layout.SourceSSH, sink.Absent(errors.New("the installer has destroyed the bootstrap host")))
	}
	hosts := map[string]layout.Host{}
	reached := map[string]bool{}
	for _, n := range r.nodes {
		if n.chosen.Load() {
			hosts[n.Name] = layout.Host{Name: n.Name, Role: n.Role, Addresses: n.Addresses}
		}
	}
	for _, m := range r.fleet.reached() {
		h := layout.Host{Name: m.Name, Role: m.Role, Addresses: m.identity.Addresses, Via: m.via, ClockOffsetSeconds: m.identity.ClockOffset}
		if m.conn != nil {
			h.HostKey = m.conn.HostKey
		}
		if n := r.nodeOf(m); n != nil {
			h.Addresses = n.Addresses
		}
		if n := r.nodeOf(m); slices.Contains(r.sampled, n) && !n.chosen.Load() && r.first("visit "+m.identity.ID) {
			manifest.SampledHosts = append(manifest.SampledHosts, h)
			continue
		}
		hosts[m.Name], reached[m.Name] = h, true
		for _, address := range m.identity.Addresses {
			reached[address] = true
		}
	}
	// By origin, so that what the user named is told of under that name.
	slices.SortStableFunc(r.unreached, func(a, b unreached) int { return cmp.Compare(a.origin, b.origin) })
	for _, u := range r.unreached {
		h := r.identifyUnreached(u.candidate)
		names := append([]string{h.Name}, h.Addresses...)
		if slices.ContainsFunc(names, func(name string) bool { return reached[name] }) || u.origin == fromServer && len(hosts) > 0 && h.Name == u.label() && hasMaster(hosts) {
			continue
		}
		hosts[h.Name], reached[h.Name] = h, true
		paths := host.KeyFiles(h.Role, h.Name)
		if r.nodes[h.Name] == nil {
			paths = append(paths, layout.JournalPath(h.Role, h.Name, "kubelet"))
		}
		for _, path := range paths {
			r.sink.Record(path, h.Name, layout.SourceSSH, u.err)
		}
	}
	manifest.Hosts = slices.SortedFunc(maps.Values(hosts), func(a, b layout.Host) int { return cmp.Or(cmp.Compare(a.Role, b.Role), cmp.Compare(a.Name, b.Name)) })
}

func hasMaster(hosts map[string]layout.Host) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(hosts)), func(h layout.Host) bool { return h.Role == layout.RoleMaster })
}

func (r *run) identifyUnreached(c candidate) layout.Host {
	h := layout.Host{Name: c.label(), Role: c.role, Addresses: slices.Clone(c.addresses)}
	if c.origin == fromNode || r.fleet.dialer == nil {
		return h
	}
	for i, address := range h.Addresses {
		h.Addresses[i] = r.fleet.dialer.HostOf(address)
	}
	if c.role == layout.RoleBootstrap {
		h.Name = "bootstrap"
	} else if n := cmp.Or(r.nodes[h.Name], r.nodeAt(h.Addresses...)); n != nil {
		h.Name, h.Role = n.Name, n.Role
	}
	return h
}
