package sshconn

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bundlelint/bundlelint/collect/internal/hostshell"

	"golang.org/x/crypto/ssh"
)

// A Conn is a login on one host.
type Conn struct {
	// HostKey is the SHA256 fingerprint of the host's key.
	HostKey string

	client *ssh.Client
	raw    *watchedConn
	// sessions keeps below sshd's default MaxSessions.
	sessions chan struct{}
}

// A watchedConn notes that the other side is alive.
type watchedConn struct {
	net.Conn
	heard, silent atomic.Bool
}

func (w *watchedConn) Read(p []byte) (int, error) {
	n, err := w.Conn.Read(p)
	w.heard.Store(true)
	return n, err
}

func handshake(raw net.Conn, t target, keys []key, known *hostKeys) (*Conn, error) {
	c := &Conn{raw: &watchedConn{Conn: raw}, sessions: make(chan struct{}, 6)}
	var signers []ssh.Signer
	for _, k := range keys {
		signers = append(signers, k.signer)
	}
	var verified atomic.Pointer[string]
	conn, channels, requests, err := ssh.NewClientConn(c.raw, t.address(), &ssh.ClientConfig{
		User: t.user, Auth: []ssh.AuthMethod{ssh.PublicKeys(signers...)}, HostKeyAlgorithms: known.algorithms(),
		HostKeyCallback: func(_ string, _ net.Addr, key ssh.PublicKey) error {
			verified.Store(new(ssh.FingerprintSHA256(key)))
			return known.verify(key)
		},
	})
	switch {
	case err == nil:
		c.client, c.HostKey = ssh.NewClient(conn, channels, requests), *verified.Load()
		return c, nil
	case strings.Contains(err.Error(), "unable to authenticate"), strings.Contains(strings.ToLower(err.Error()), "too many authentication failures"):
		return nil, ErrDenied
	case errors.Is(err, io.EOF):
		return nil, errors.New("the host closed the connection during the handshake")
	case errors.Unwrap(err) != nil:
		return nil, errors.Unwrap(err) // without "ssh: handshake failed"
	}
	return nil, err
}

// keepAlive closes the connection once the host has been silent for limit, which ends all that waits on it.
func (c *Conn) keepAlive(limit time.Duration) {
	closed := make(chan struct{})
	go func() { _ = c.client.Wait(); close(closed) }()
	const steps = 4
	tick := time.NewTicker(limit / steps)
	defer tick.Stop()
	for quiet := 0; quiet < steps; quiet++ {
		select {
		case <-closed:
			return
		case <-tick.C:
		}
		if c.raw.heard.Swap(false) {
			quiet = -1
			go func() { _, _, _ = c.client.SendRequest("keepalive@openssh.com", true, nil) }()
		}
	}
	c.raw.silent.Store(true)
	c.Close()
}

// Close ends the login.
func (c *Conn) Close() { _ = c.raw.Close() }

// DialContext opens a TCP connection from the host.
func (c *Conn) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	return c.client.DialContext(ctx, network, address)
}

// asRoot is all that the login shell sees. The script comes on standard input.
const asRoot = `sh -c 'if [ "$(id -u)" != 0 ] && sudo -n true 2>/dev/null; then exec sudo -n bash -s; else exec bash -s; fi'`

// Start runs a bash script, as root if sudo allows, and returns its standard output.
func (c *Conn) Start(ctx context.Context, script string) (io.ReadCloser, error) {
	select {
	case c.sessions <- struct{}{}:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	return hostshell.Stream(ctx, func(ctx context.Context, out io.Writer) error {
		// Not deferred, since a session on a dead connection heeds neither a context nor Close.
		context.AfterFunc(ctx, func() { <-c.sessions })
		err := c.run(ctx, script, out)
		if c.raw.silent.Load() {
			return errors.New("ssh: timed out: the host stopped answering")
		}
		return err
	}), nil
}

func (c *Conn) run(ctx context.Context, script string, stdout io.Writer) error {
	session, err := c.client.NewSession()
	if err != nil {
		return fmt.Errorf("ssh: opening a session: %w", err)
	}
	defer session.Close()
	defer context.AfterFunc(ctx, func() { _ = session.Close() })()
	var stderr firstBytes
	session.Stdin, session.Stdout, session.Stderr = strings.NewReader(script), stdout, &stderr
	if err := session.Run(asRoot); err != nil {
		if _, lost := errors.AsType[*ssh.ExitMissingError](err); lost {
			return errors.New("ssh: the connection was lost")
		}
		return fmt.Errorf("ssh: %w %s", err, stderr.String())
	}
	return nil
}
