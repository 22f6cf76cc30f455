// Package host knows what to take from a cluster's machine, given any way to run commands on it.
package host

import (
	"context"
	"errors"
	"io"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bundlelint/bundlelint/collect/internal/hostshell"
	"github.com/bundlelint/bundlelint/collect/internal/podlog"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// A Host is a machine that has been reached. Its methods may be called concurrently.
type Host struct {
	Name   string
	Role   layout.Role
	Runner hostshell.Runner
	Source layout.Source
	Sink   *sink.Sink
	Since  time.Time
	// Patience is how long a daemon on the host may take to answer.
	Patience time.Duration

	listOnce sync.Once
	logDirs  map[string]*logDir
	listErr  error
	// containers is the runtime's last answer.
	containers atomic.Pointer[containerList]
}

func (h *Host) run(ctx context.Context, commands ...hostshell.Command) {
	// journalctl may search for a long time before its first line. A dead host is noticed sooner, by the route.
	hostshell.Run(ctx, h.Runner, 4*h.Patience, commands)
}

func (h *Host) path(elements ...string) string {
	return path.Join(layout.HostPath(h.Role, h.Name), path.Join(elements...))
}

func (h *Host) within(argv ...string) []string { return hostshell.Within(h.Patience*2/3, argv...) }

func (h *Host) missed(path string, err error) { h.Sink.Record(path, h.Name, h.Source, classify(err)) }

// classify marks a program or file that the host does not have as absent.
func classify(err error) error {
	if hostshell.NotFound(err) {
		return sink.Absent(err)
	}
	return err
}

// text is a command whose output is a file in the bundle.
func (h *Host) text(path string, argv ...string) hostshell.Command {
	return h.converted(path, argv, plain)
}

func (h *Host) converted(path string, argv []string, convert func(io.Writer, io.Reader) error) hostshell.Command {
	return hostshell.Command{Argv: argv, Handle: func(r io.Reader) {
		h.Sink.Text(path, h.Name, h.Source, func(w io.Writer) error { return classify(convert(w, r)) })
	}}
}

func plain(w io.Writer, r io.Reader) error {
	_, err := io.Copy(w, r)
	return err
}

func unzipped(w io.Writer, r io.Reader) error {
	in, err := podlog.Gunzip(r)
	if err != nil {
		return err
	}
	return plain(w, in)
}

// anyStatus is for programs whose exit status describes their subject, and whose complaints are evidence.
func anyStatus(w io.Writer, r io.Reader) error {
	n, err := io.Copy(w, r)
	if exit, ok := errors.AsType[*hostshell.ExitError](err); ok && n > 0 && exit.Status < 124 {
		return nil
	}
	return err
}

// orComplaint keeps a program's error message in place of its output.
func orComplaint(w io.Writer, r io.Reader) error {
	err := anyStatus(w, r)
	if exit, ok := errors.AsType[*hostshell.ExitError](err); ok && exit.Status < 124 {
		_, err = io.WriteString(w, exit.Error()+"\n")
	}
	return err
}

// document is a command whose output is JSON or YAML.
func (h *Host) document(path string, argv ...string) hostshell.Command {
	return hostshell.Command{Argv: argv, Handle: func(r io.Reader) {
		if data, err := hostshell.ReadAll(r); err != nil {
			h.missed(path, err)
		} else if strings.HasSuffix(path, ".inspect") {
			h.Sink.Document(path, h.Name, h.Source, withoutEnvValues(data))
		} else {
			h.Sink.Document(path, h.Name, h.Source, data)
		}
	}}
}

// find lists the files below dir with their times, and fails as not found if there is no such directory.
func find(dir string, tests ...string) []string {
	const script = `[ -d "$1" ] || { echo "the host has no $1" >&2; exit 127; }; exec find -L "$@" -type f -printf '%T@ %P\0'`
	return append([]string{"sh", "-c", script, "sh", dir, "-ignore_readdir_race"}, tests...)
}

type file struct{ modified, name string }

func parseFind(out []byte) []file {
	var files []file
	for entry := range strings.SplitSeq(string(out), "\x00") {
		if modified, name, ok := strings.Cut(entry, " "); ok {
			files = append(files, file{modified, name})
		}
	}
	return files
}

func escapePath(name string) string {
	parts := strings.Split(name, "/")
	for i, p := range parts {
		parts[i] = layout.EscapeName(p)
	}
	return strings.Join(parts, "/")
}
