// Package sshconn opens SSH connections the way the user's own ssh would. It never forwards the agent.
package sshconn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/bundlelint/bundlelint/collect/internal/parallel"
)

// The failures that another path to the same host would not cure.
var (
	ErrDenied  = errors.New("permission denied")
	ErrHostKey = errors.New("host key refused")
)

// Options add to the user's SSH configuration, and override it.
type Options struct {
	Home         string
	ConfigFile   string
	User         string
	KeyFiles     []string
	InstallerKey []byte // PEM
	Jump         string // as ProxyJump
	HostKeyCheck HostKeyCheck
	// Passphrase asks for a key's passphrase. It is nil where nobody can be asked.
	Passphrase func(file string) ([]byte, error)
	// ConnectTimeout bounds reaching a host; StallTimeout, a connection's silence.
	ConnectTimeout, StallTimeout time.Duration
}

// A Dialer may be used concurrently. It owns the connections that it makes.
type Dialer struct {
	opts         Options
	config       *config
	keys         *keyring
	installerKey ssh.Signer

	// Logins under way. A dead host holds its place until the timeout, and a ProxyCommand is a process.
	logins, commands parallel.Slots

	mu    sync.Mutex
	jumps map[string]func() (*Conn, error)
	conns []*Conn
}

// NewDialer reads the configuration and the named keys, and connects to nothing.
func NewDialer(opts Options) (*Dialer, error) {
	config, err := loadConfig(opts.ConfigFile, opts.Home)
	if err != nil {
		return nil, err
	}
	d := &Dialer{
		opts: opts, config: config, jumps: map[string]func() (*Conn, error){},
		logins: make(parallel.Slots, 512), commands: make(parallel.Slots, 32),
		keys: &keyring{passphrase: opts.Passphrase, files: map[string]loaded{}, agents: map[string][]key{}},
	}
	for _, file := range opts.KeyFiles {
		// With its public half known, the agent may still hold the key.
		if l := d.keys.load(file); l.err != nil && l.public == nil {
			return nil, l.err
		}
	}
	if signer, err := ssh.ParsePrivateKey(opts.InstallerKey); err == nil {
		d.installerKey = signer
	}
	return d, nil
}

// Close ends every connection.
func (d *Dialer) Close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, c := range slices.Backward(d.conns) {
		c.Close()
	}
	d.keys.mu.Lock()
	defer d.keys.mu.Unlock()
	for _, c := range d.keys.closers {
		_ = c.Close()
	}
}

// HasAlias reports whether the configuration says where a host of this name is.
func (d *Dialer) HasAlias(name string) bool {
	return hostName.MatchString(name) && d.config.get(name, "HostName") != ""
}

// HostOf returns the host name or IP address that address stands for.
func (d *Dialer) HostOf(address string) string {
	t, _ := d.config.resolve(address) // Dial reports it
	return cmp.Or(t.host, address)
}

// Jump returns the shared connection to the jump host that the options name, or that the configuration has for address.
// Without one it returns nil and no error.
func (d *Dialer) Jump(ctx context.Context, address string) (*Conn, error) {
	t, _ := d.config.resolve(address) // the options' jump host serves any address
	if chain := cmp.Or(d.opts.Jump, t.proxyJump); chain != "" {
		return d.jump(ctx, chain, nil)
	}
	return nil, nil
}

// Dial connects to a cluster's host, through via if that is not nil.
// It connects to jump hosts under shared, since other hosts wait for them too.
func (d *Dialer) Dial(ctx, shared context.Context, address string, via *Conn) (*Conn, error) {
	t, err := d.config.resolve(address)
	if err != nil {
		return nil, err
	}
	if via == nil {
		if via, err = d.Jump(shared, address); err != nil {
			return nil, err
		}
	}
	login, _, _, _ := Split(address)
	users := []string{cmp.Or(login, d.opts.User, t.user, "core")}
	if login == "" && d.opts.User == "" && users[0] != "core" {
		users = append(users, "core") // "User" under "Host *" was not written with these hosts in mind
	}
	conn, err := d.login(ctx, t, users, via)
	if errors.Is(err, ErrDenied) {
		err = fmt.Errorf("%w; pass --key with the private half of the install-config's sshKey (the installer's own key opens only the bootstrap host)", err)
	}
	return conn, err
}

// jump returns the one connection to the last host of a comma-separated chain.
func (d *Dialer) jump(ctx context.Context, chain string, outer []string) (*Conn, error) {
	before, last := "", chain
	if i := strings.LastIndex(chain, ","); i >= 0 {
		before, last = chain[:i], chain[i+1:]
	}
	t, err := d.config.resolve(strings.TrimSpace(last))
	if err != nil {
		return nil, err
	}
	outer = append(outer, chain)
	// "ProxyJump bastion" under "Host *" applies to the bastion too.
	if before = cmp.Or(before, t.proxyJump); slices.Contains(outer, before) {
		before = ""
	}
	var via *Conn
	if before != "" {
		if via, err = d.jump(ctx, before, outer); err != nil {
			return nil, err
		}
	}
	d.mu.Lock()
	if d.jumps[chain] == nil {
		d.jumps[chain] = sync.OnceValues(func() (*Conn, error) {
			conn, err := d.login(ctx, t, []string{cmp.Or(t.user, localUser())}, via)
			if err != nil {
				// Not wrapped: the hosts behind it have denied nothing.
				return nil, errors.New("jump host: " + err.Error())
			}
			return conn, nil
		})
	}
	connect := d.jumps[chain]
	d.mu.Unlock()
	return connect()
}

// keysPerConnection is below sshd's default MaxAuthTries, at which it hangs up.
const keysPerConnection = 5

func (d *Dialer) login(ctx context.Context, t target, users []string, via *Conn) (*Conn, error) {
	keys, notes := d.keysFor(t)
	batches := slices.Collect(slices.Chunk(keys, keysPerConnection))
	if len(keys) == 0 {
		batches = [][]key{nil} // still tells whether the host is there
	}
	for _, t.user = range users {
		for _, batch := range batches {
			conn, err := d.connect(ctx, t, batch, via)
			if err == nil {
				d.mu.Lock()
				defer d.mu.Unlock()
				d.conns = append(d.conns, conn)
				return conn, nil
			}
			if !errors.Is(err, ErrDenied) {
				return nil, fmt.Errorf("ssh %s: %w", t.address(), err)
			}
		}
	}
	var names []string
	for _, k := range keys {
		names = append(names, k.name)
	}
	tried := "no key was found"
	if len(names) > 0 {
		tried = "tried " + strings.Join(names, ", ")
	}
	return nil, fmt.Errorf("ssh %s: %w for %s: %s", t.address(), ErrDenied, strings.Join(users, " and "), strings.Join(append([]string{tried}, notes...), "; "))
}

func (d *Dialer) connect(ctx context.Context, t target, keys []key, via *Conn) (*Conn, error) {
	slots := d.logins
	if via == nil && t.proxyCommand != "" {
		slots = d.commands
	}
	defer slots.Take()()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	limit := cmp.Or(t.timeout, d.opts.ConnectTimeout)
	go d.expire(ctx, limit, func() { cancel(fmt.Errorf("timed out after %s", limit)) })

	raw, err := d.transport(ctx, t, via)
	if err != nil {
		return nil, cmp.Or(context.Cause(ctx), plainNetError(err))
	}
	stop := context.AfterFunc(ctx, func() { _ = raw.Close() })
	conn, err := handshake(raw, t, keys, d.hostKeysFor(t))
	if !stop() {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		_ = raw.Close()
		if p, ok := raw.(*commandConn); ok && !errors.Is(err, ErrDenied) && !errors.Is(err, ErrHostKey) {
			return nil, fmt.Errorf("ProxyCommand failed: %s", cmp.Or(p.complaint(), err.Error()))
		}
		return nil, err
	}
	go conn.keepAlive(d.opts.StallTimeout)
	return conn, nil
}

// expire calls timeout after limit, and starts over while somebody is typing a passphrase.
func (d *Dialer) expire(ctx context.Context, limit time.Duration, timeout func()) {
	const steps = 20
	tick := time.NewTicker(limit / steps)
	defer tick.Stop()
	for step := 0; step < steps; step++ {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		}
		if d.keys.prompting.Load() > 0 {
			step = 0
		}
	}
	timeout()
}

func (d *Dialer) transport(ctx context.Context, t target, via *Conn) (net.Conn, error) {
	switch {
	case via != nil:
		return via.DialContext(ctx, "tcp", t.address())
	case t.proxyCommand != "":
		return startCommand(d.config.expand(t, t.proxyCommand))
	}
	return new(net.Dialer).DialContext(ctx, "tcp", t.address())
}

// plainNetError drops the address, which the caller names.
func plainNetError(err error) error {
	if strings.Contains(strings.ToLower(err.Error()), "refused") {
		return errors.New("connection refused")
	}
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Err
	}
	return err
}
