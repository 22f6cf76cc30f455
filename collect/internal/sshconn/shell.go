package sshconn

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/bundlelint/bundlelint/collect/internal/hostshell"
)

const (
	// mostSessions is below sshd's default MaxSessions.
	mostSessions = 6
	// idleFor is how long a shell waits for another script. A new one costs two round trips and eight programs.
	idleFor = 2 * time.Second
)

// asRoot is all that the login shell sees. The scripts come on standard input.
const asRoot = `sh -c 'if [ "$(id -u)" != 0 ] && sudo -n true 2>/dev/null; then exec sudo -n bash -s; else exec bash -s; fi'`

// A shell is a session that runs one script after another.
type shell struct {
	in     io.Writer
	out    io.Reader
	end    context.CancelCauseFunc
	expiry *time.Timer // runs while it is idle
}

// Start runs a bash script, as root if sudo allows, and returns its standard output. That does not end with the script.
func (c *Conn) Start(ctx context.Context, script string) (io.ReadCloser, error) {
	sh, err := c.shell(ctx)
	if err != nil {
		return nil, err
	}
	go func() { _, _ = io.WriteString(sh.in, script+"\n") }() // reading tells of a failure
	return &output{Reader: sh.out, conn: c, shell: sh, detach: context.AfterFunc(ctx, func() { sh.end(context.Cause(ctx)) })}, nil
}

// shell takes an idle one before it opens another.
func (c *Conn) shell(ctx context.Context) (*shell, error) {
	for {
		var sh *shell
		select {
		case sh = <-c.idle:
		default:
			select {
			case sh = <-c.idle:
			case c.sessions <- struct{}{}:
				return c.open(), nil
			case <-ctx.Done():
				return nil, context.Cause(ctx)
			}
		}
		if sh.expiry.Stop() {
			return sh, nil
		}
	}
}

func (c *Conn) open() *shell {
	ctx, end := context.WithCancelCause(context.Background())
	stdin, in := io.Pipe()
	// Not when the session returns, since one on a dead connection heeds neither a context nor Close.
	context.AfterFunc(ctx, func() {
		_ = in.Close()
		<-c.sessions
	})
	return &shell{in: in, end: end, out: hostshell.Stream(ctx, func(ctx context.Context, out io.Writer) error {
		err := c.run(ctx, stdin, out)
		if c.raw.silent.Load() {
			return errors.New("ssh: timed out: the host stopped answering")
		}
		return err
	})}
}

func (c *Conn) run(ctx context.Context, stdin io.Reader, stdout io.Writer) error {
	session, err := c.client.NewSession()
	if err != nil {
		return fmt.Errorf("ssh: opening a session: %w", err)
	}
	defer session.Close()
	defer context.AfterFunc(ctx, func() { _ = session.Close() })()
	var stderr firstBytes
	session.Stdin, session.Stdout, session.Stderr = stdin, stdout, &stderr
	if err := session.Run(asRoot); err != nil {
		if _, lost := errors.AsType[*ssh.ExitMissingError](err); lost {
			return errors.New("ssh: the connection was lost")
		}
		return fmt.Errorf("ssh: %w %s", err, stderr.String())
	}
	return nil
}

// An output is one script's use of a shell.
type output struct {
	io.Reader
	conn     *Conn
	shell    *shell
	detach   func() bool
	finished bool
}

func (o *output) Finished() { o.finished = true }

func (o *output) Close() error {
	sh := o.shell
	if o.detach() && o.finished {
		sh.expiry = time.AfterFunc(idleFor, func() { sh.end(nil) })
		select {
		case o.conn.idle <- sh:
			return nil
		default: // full of expired ones
		}
	}
	sh.end(nil)
	return nil
}
