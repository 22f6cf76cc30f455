package clustertest

import (
	"bytes"
	"io"
	"net"
	"time"
)

// delayed gives each connection a round trip, by holding back what the client sends. Its bandwidth stays that of loopback.
type delayed struct {
	net.Listener
	roundTrip time.Duration
}

func (d delayed) Accept() (net.Conn, error) {
	conn, err := d.Listener.Accept()
	if err != nil || d.roundTrip == 0 {
		return conn, err
	}
	type packet struct {
		data []byte
		due  time.Time
	}
	packets := make(chan packet, 1024)
	go func() {
		defer close(packets)
		// The first also waits for TCP's handshake.
		for buf, delay := make([]byte, 4<<10), 2*d.roundTrip; ; delay = d.roundTrip {
			n, err := conn.Read(buf)
			if err != nil {
				return
			}
			packets <- packet{bytes.Clone(buf[:n]), time.Now().Add(delay)}
		}
	}()
	// Unlike io.Pipe it has deadlines, by which an HTTP server ends its reads.
	near, far := net.Pipe()
	go func() {
		defer far.Close()
		for p := range packets {
			time.Sleep(time.Until(p.due))
			_, _ = far.Write(p.data) // after Close it is dropped
		}
	}()
	return &delayedConn{near, conn}, nil
}

type delayedConn struct {
	net.Conn
	out io.WriteCloser
}

func (c *delayedConn) Write(p []byte) (int, error) { return c.out.Write(p) }

func (c *delayedConn) Close() error {
	_ = c.Conn.Close()
	return c.out.Close()
}
