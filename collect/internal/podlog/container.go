// Package podlog knows which files on a node are which logs of a container, and what they look like inside.
package podlog

import (
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// Root is where the kubelet keeps container logs.
const Root = "/var/log/pods"

// A Container is one that has run, and so has logs.
type Container struct {
	Namespace, Pod, Name string
	// UID is the pod's, as the kubelet knows it: for a static pod, not that of its mirror.
	UID       string
	Running   bool
	Waiting   bool
	Restarted bool
}

// Dir is the container's directory below Root.
func (c Container) Dir() string { return c.Namespace + "_" + c.Pod + "_" + c.UID + "/" + c.Name }

// ParseDir is the reverse of Dir.
func ParseDir(dir string) (Container, bool) {
	pod, name := path.Split(dir)
	parts := strings.Split(strings.TrimSuffix(pod, "/"), "_")
	if len(parts) != 3 {
		return Container{}, false
	}
	return Container{Namespace: parts[0], Pod: parts[1], UID: parts[2], Name: name}, true
}

var fileName = regexp.MustCompile(`^(\d{1,9})\.log(\.\d{8}-\d{6}(?:\.gz)?)?$`)

// Files sorts the names in a container's directory: one file for each run, newest first, and rotated files.
func Files(names []string) (runs, rotated []string) {
	for _, name := range names {
		switch m := fileName.FindStringSubmatch(name); {
		case m == nil:
		case m[2] == "":
			runs = append(runs, name)
		default:
			rotated = append(rotated, name)
		}
	}
	slices.SortFunc(runs, func(a, b string) int { return Attempt(b) - Attempt(a) })
	return runs, rotated
}

// Attempt is the number of the run that wrote a file.
func Attempt(name string) int {
	number, _, _ := strings.Cut(name, ".")
	n, _ := strconv.Atoi(number) // Files has checked it
	return n
}

// Logs are the pieces sought for one container.
type Logs struct {
	Container
	Current  *sink.Piece
	Previous *sink.Piece // nil until one is known to exist
	// Unlisted is why no route has shown the container's directory, and so whether it has rotated logs.
	Unlisted error

	sink    *sink.Sink
	host    string
	rotated map[string]*sink.Piece
	// misses are the routes that failed for the whole container, and so for the pieces found later too.
	misses []miss
}

type miss struct {
	source layout.Source
	err    error
}

// Seek starts the search for a container's logs. The caller must Close it.
func Seek(s *sink.Sink, host string, c Container) *Logs {
	l := &Logs{Container: c, sink: s, host: host, rotated: map[string]*sink.Piece{}}
	l.Current = l.piece(layout.CurrentLogFile)
	if c.Restarted {
		l.Previous = l.piece(layout.PreviousLogFile)
	}
	return l
}

func (l *Logs) piece(file string) *sink.Piece {
	return l.pieceAt(layout.ContainerLogPath(l.Namespace, l.Pod, l.Name, file))
}

func (l *Logs) pieceAt(path string) *sink.Piece {
	p := l.sink.Piece(path, l.host)
	for _, m := range l.misses {
		p.Miss(m.source, m.err)
	}
	return p
}

// A Transfer is a file to read from the node, and the piece that it becomes.
type Transfer struct {
	File    string // below Root
	Piece   *sink.Piece
	Convert func(w io.Writer, r io.Reader, since time.Time) error
}

// Transfers matches the names in the container's directory to the pieces that are still sought.
func (l *Logs) Transfers(source layout.Source, names []string) []Transfer {
	l.Unlisted = nil
	var out []Transfer
	add := func(name string, p *sink.Piece, convert func(io.Writer, io.Reader, time.Time) error) {
		if !p.Done() {
			out = append(out, Transfer{File: l.Dir() + "/" + name, Piece: p, Convert: convert})
		}
	}
	runs, rotated := Files(names)
	if len(runs) > 0 {
		add(runs[0], l.Current, ToAPIFormat)
	}
	switch {
	case len(runs) > 1:
		if l.Previous == nil {
			l.Previous = l.piece(layout.PreviousLogFile)
		}
		add(runs[1], l.Previous, ToAPIFormat)
	case len(runs) == 0 || l.Previous == nil:
	case !l.Waiting:
		l.Previous.Miss(source, sink.Absent(errors.New("the node has removed the log of the previous run")))
	default:
		// While a container waits to restart, the API too gives its last run as both.
		add(runs[0], l.Previous, ToAPIFormat)
	}
	for _, name := range rotated {
		if l.rotated[name] == nil {
			l.rotated[name] = l.pieceAt(layout.RotatedLogPath(l.Namespace, l.Pod, l.Name, name))
		}
		add(name, l.rotated[name], ToWholeLines)
	}
	return out
}

// Sought returns the pieces that no route has settled yet.
func (l *Logs) Sought() []*sink.Piece {
	pieces := []*sink.Piece{l.Current, l.Previous}
	for _, p := range l.rotated {
		pieces = append(pieces, p)
	}
	return slices.DeleteFunc(pieces, func(p *sink.Piece) bool { return p == nil || p.Done() })
}

// Done reports whether another route has nothing to add.
func (l *Logs) Done() bool { return len(l.Sought()) == 0 && l.Unlisted == nil }

// Miss notes why a route gave none of what is still sought.
func (l *Logs) Miss(source layout.Source, err error) {
	l.misses = append(l.misses, miss{source, err})
	for _, p := range l.Sought() {
		p.Miss(source, err)
	}
}

// Close ends the search.
func (l *Logs) Close() {
	for _, p := range l.Sought() {
		p.Close()
	}
}
