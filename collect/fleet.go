package collect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bundlelint/bundlelint/collect/internal/host"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/collect/internal/sshconn"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// An origin is how a host came to be known, which decides how far its name and role are trusted.
type origin int

const (
	fromUser    origin = iota // a flag or the install directory
	fromNode                  // a Node object
	fromCluster               // a Machine, or another master's configuration
	fromServer                // the kubeconfig's server, which may be a load balancer
)

// A candidate is a host to be reached.
type candidate struct {
	origin    origin
	name      string // if the cluster has one for it
	role      layout.Role
	addresses []string
}

func (c candidate) label() string {
	if c.name != "" || len(c.addresses) == 0 {
		return c.name
	}
	_, name, _, _ := sshconn.Split(c.addresses[0]) // a bad one is escaped like any name
	return cmp.Or(name, c.addresses[0])
}

// A machine is a host that has been reached, under however many names.
type machine struct {
	*host.Host
	identity host.Identity
	conn     *sshconn.Conn
	via      string
}

func (m *machine) peers() []candidate {
	var peers []candidate
	for _, address := range m.identity.Peers {
		if !slices.Contains(m.identity.Addresses, address) {
			peers = append(peers, candidate{origin: fromCluster, role: layout.RoleMaster, addresses: []string{address}})
		}
	}
	return peers
}

var errSSHOff = errors.New("needs SSH, which is turned off")

// A fleet reaches each host once.
type fleet struct {
	run    *run
	dialer *sshconn.Dialer // nil if err is not
	err    error

	mu       sync.Mutex
	attempts map[string]func() (*machine, error)
	machines []*machine
}

func newFleet(r *run) (*fleet, error) {
	f := &fleet{run: r, attempts: map[string]func() (*machine, error){}}
	o := r.opts.SSH
	if o.Mode == sshNever {
		f.err = errSSHOff
		return f, nil
	}
	home, _ := os.UserHomeDir() // without one there are just no defaults
	opts := sshconn.Options{
		Home: home, ConfigFile: o.ConfigFile, User: o.User, KeyFiles: o.KeyFiles, InstallerKey: r.install.BootstrapKey,
		Jump: o.Jump, HostKeyCheck: sshconn.HostKeyCheck(o.HostKeyCheck), Passphrase: o.Passphrase,
		ConnectTimeout: max(r.opts.StallTimeout/3, min(r.opts.StallTimeout, 5*time.Second)), StallTimeout: r.opts.StallTimeout,
	}
	f.dialer, f.err = sshconn.NewDialer(opts)
	if f.err != nil && !r.opts.expectsSSH() {
		r.notify("", "%v; going on without it", f.err)
		opts.ConfigFile = os.DevNull
		f.dialer, f.err = sshconn.NewDialer(opts)
	}
	if f.err != nil && r.opts.FailedInstall != nil {
		// Nobody is there to correct it, and the installer's own key may still open the bootstrap host.
		r.notify("", "%v; going on without --key and the SSH configuration", f.err)
		opts.ConfigFile, opts.KeyFiles = os.DevNull, nil
		f.dialer, f.err = sshconn.NewDialer(opts)
	}
	return f, f.err
}

func (f *fleet) close() {
	if f.dialer != nil {
		f.dialer.Close()
	}
}

// reach returns the machine behind a candidate. Its error is a skip unless the user counts on SSH.
func (f *fleet) reach(ctx context.Context, c candidate) (*machine, error) {
	key := fmt.Sprint(c.origin, c.name, c.addresses)
	f.mu.Lock()
	if f.attempts[key] == nil {
		f.attempts[key] = sync.OnceValues(func() (*machine, error) { return f.connect(ctx, c) })
	}
	attempt := f.attempts[key]
	f.mu.Unlock()
	m, err := attempt()
	if err != nil && c.origin == fromNode {
		// The user may have named the same machine by an address that works.
		for _, named := range f.run.namedHosts() {
			if named.role == layout.RoleBootstrap {
				continue
			}
			if other, _ := f.reach(ctx, named); other != nil && other.Name == c.name {
				return other, nil
			}
		}
	}
	if err != nil && !f.run.opts.expectsSSH() {
		err = sink.Skip(err)
	}
	return m, err
}

func (f *fleet) connect(ctx context.Context, c candidate) (*machine, error) {
	if f.err != nil {
		return nil, f.err
	}
	if m := f.find(func(m *machine) bool { return c.origin == fromNode && m.identity.NodeName == c.name }); m != nil {
		return m, nil
	}
	addresses := c.addresses
	if c.name != "" && f.dialer.HasAlias(c.name) {
		addresses = append([]string{c.name}, slices.DeleteFunc(slices.Clone(addresses), func(a string) bool { return a == f.dialer.HostOf(c.name) })...)
	}
	if len(addresses) == 0 {
		return nil, errors.New("ssh: the node has no address")
	}
	defer f.run.await("an SSH login on " + c.label())()
	conn, via, err := f.dial(ctx, c, addresses)
	if err != nil {
		return nil, err
	}
	id, err := host.Identify(ctx, conn, f.run.opts.StallTimeout)
	switch {
	case err != nil:
		err = fmt.Errorf("ssh %s: running a command: %w", addresses[0], err)
	case c.origin != fromUser && c.origin != fromCluster && id.Role == "" && id.Root:
		err = fmt.Errorf("ssh %s: %s is not a node of a cluster", addresses[0], id.Hostname)
	case c.origin == fromNode && id.NodeName != "" && id.NodeName != c.name:
		err = fmt.Errorf("ssh %s: the address leads to the node %s", addresses[0], id.NodeName)
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return f.register(c, &machine{identity: id, conn: conn, via: via}), nil
}

func (f *fleet) find(match func(*machine) bool) *machine {
	f.mu.Lock()
	defer f.mu.Unlock()
	if i := slices.IndexFunc(f.machines, match); i >= 0 {
		return f.machines[i]
	}
	return nil
}

func (f *fleet) reached() []*machine {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.machines)
}

// register names a new machine, or returns the one that it turns out to be.
func (f *fleet) register(c candidate, m *machine) *machine {
	f.mu.Lock()
	defer f.mu.Unlock()
	name, role := nameAndRole(c, m.identity)
	for _, known := range f.machines {
		if known.identity.ID == m.identity.ID {
			m.conn.Close()
			return known
		}
	}
	if slices.ContainsFunc(f.machines, func(k *machine) bool { return layout.HostPath(k.Role, k.Name) == layout.HostPath(role, name) }) {
		if name = c.label(); role == layout.RoleBootstrap {
			role = layout.RoleMaster
		}
	}
	o := f.run.opts
	m.Host = &host.Host{Name: name, Role: role, Runner: m.conn, Source: layout.SourceSSH, Sink: f.run.sink, Since: o.Since, Patience: o.StallTimeout}
	f.machines = append(f.machines, m)
	return m
}

func nameAndRole(c candidate, id host.Identity) (string, layout.Role) {
	switch {
	case c.origin == fromNode:
		return c.name, c.role
	case c.role == layout.RoleBootstrap, id.Role == layout.RoleBootstrap && id.NodeName == "":
		return "bootstrap", layout.RoleBootstrap
	}
	role := c.role
	if id.Role == layout.RoleMaster {
		role = layout.RoleMaster
	}
	if id.NodeName == "" && strings.HasPrefix(id.Hostname, "localhost") {
		return c.label(), role
	}
	return cmp.Or(id.NodeName, id.Hostname, c.label()), role
}
