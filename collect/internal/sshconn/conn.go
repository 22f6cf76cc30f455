package sshconn

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"
)

// A Conn is a login on one host.
type Conn struct {
	// HostKey is the SHA256 fingerprint of the host's key.
	HostKey string

	client   *ssh.Client
	raw      *watchedConn
	sessions chan struct{}
	idle     chan *shell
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
	c := &Conn{raw: &watchedConn{Conn: raw}, sessions: make(chan struct{}, mostSessions), idle: make(chan *shell, mostSessions)}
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
