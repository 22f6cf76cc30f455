package clustertest

import (
	"bufio"
	"context"
	"crypto/ed25519"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
)

// startSSH gives each node a port, and returns the configuration that leads there.
func (c *Cluster) startSSH(t testing.TB) string {
	t.Helper()
	_, key, _ := ed25519.GenerateKey(nil)
	signer, err := ssh.NewSignerFromKey(key)
	if err != nil {
		t.Fatal(err)
	}
	server := &ssh.ServerConfig{NoClientAuth: true}
	server.AddHostKey(signer)
	var config strings.Builder
	fmt.Fprintf(&config, "IdentityAgent none\nIdentitiesOnly yes\nStrictHostKeyChecking no\nUserKnownHostsFile %s\n", os.DevNull)
	for node := range c.Nodes {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = listener.Close() })
		fmt.Fprintf(&config, "Host %s\n HostName 127.0.0.1\n Port %d\n", nodeName(node), listener.Addr().(*net.TCPAddr).Port)
		go func() {
			for {
				conn, err := delayed{listener, c.Delay}.Accept()
				if err != nil {
					return
				}
				go c.login(t.Context(), node, conn, server)
			}
		}()
	}
	return config.String()
}

func (c *Cluster) login(ctx context.Context, node int, conn net.Conn, server *ssh.ServerConfig) {
	defer conn.Close()
	c.count(&c.counts.Logins[node])
	if c.drops(node) {
		c.hang(ctx, "sshd")
	}
	if c.IsDead(node) {
		return
	}
	_, channels, requests, err := ssh.NewServerConn(conn, server)
	if err != nil {
		return
	}
	go ssh.DiscardRequests(requests)
	for opened := range channels {
		session, requests, err := opened.Accept()
		if err != nil {
			return
		}
		go func() {
			for r := range requests {
				_ = r.Reply(true, nil)
			}
		}()
		go c.shell(node, session)
	}
}

// shell runs nothing. It knows the few commands that lead to the logs, and has no others.
func (c *Cluster) shell(node int, session io.ReadWriter) {
	var marker string
	for lines := bufio.NewScanner(session); lines.Scan(); {
		line := strings.TrimPrefix(lines.Text(), ": | { ")
		if text, ok := strings.CutPrefix(line, "marker="); ok {
			marker = text
		}
		command, ok := strings.CutPrefix(line, "run ")
		if !ok {
			continue
		}
		status := 0
		switch {
		case command == "true":
		case command == "'uname' '-n'":
			fmt.Fprintln(session, nodeName(node))
		case command == "'id' '-u'":
			fmt.Fprintln(session, 0)
		case command == "'role'":
			fmt.Fprintln(session, roleOf(node))
		case strings.HasPrefix(command, "'readfile' '/var/log/pods/"):
			_, _ = session.Write(c.files[lengthOf(numberIn(command, "_pod-"))])
			c.served()
		case strings.Contains(command, " '/var/log/pods' "):
			for pod := node * c.PodsPerNode; pod < (node+1)*c.PodsPerNode; pod++ {
				fmt.Fprintf(session, "1 %s_pod-%d_uid/main/0.log\x00", namespaceOf(pod), pod)
			}
		default:
			status = 127
		}
		fmt.Fprintf(session, "\n%s %d \n", marker, status)
	}
}
