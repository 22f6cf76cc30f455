// Package inpod takes what only a program inside one of the platform's pods can tell. All of it is optional.
package inpod

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/bundlelint/bundlelint/collect/internal/hostshell"
	"github.com/bundlelint/bundlelint/collect/internal/objects"
	"github.com/bundlelint/bundlelint/collect/internal/parallel"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/collect/internal/table"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/sift"
)

//go:embed sources.yaml
var sourcesFile []byte

// A source is an entry of sources.yaml, which explains the fields.
type source struct {
	Container, Prefer, With, Archive string
	AnyNamespace                     bool
	Port                             int
	Files                            []file
}

type file struct {
	Path, Get, ArchivesIn, Withheld, Container string
	Run                                        []string
}

var sources = table.Lazy[[]source](sourcesFile)

const podsAtOnce = 4

// A Shell runs commands in one container.
type Shell struct {
	Source layout.Source
	Run    func(...hostshell.Command)
}

// A Collector has the ways into a pod.
type Collector struct {
	Sink   *sink.Sink
	Source layout.Source // of Get
	// Get asks a pod's port through the API server.
	Get   func(ctx context.Context, pod objects.Pod, port int, path string) ([]byte, error)
	Enter func(ctx context.Context, pod objects.Pod, container string) (Shell, error)
	// Off returns why the extra of this name is not wanted, or nil.
	Off func(name string) error
}

// Take collects from those of the pods that are sources.
func (c *Collector) Take(ctx context.Context, pods []objects.Pod) {
	parallel.Each(podsAtOnce, sources(), func(s source) {
		if found := s.podsAmong(pods); len(found) > 0 {
			c.take(ctx, s, found)
		}
	})
}

// podsAmong passes over users' pods, whatever their containers are called.
func (s source) podsAmong(pods []objects.Pod) []objects.Pod {
	pods = sift.Where(pods, func(p objects.Pod) bool {
		return p.Runs(s.Container) && (s.AnyNamespace || strings.HasPrefix(p.Namespace, "openshift-"))
	})
	if preferred := sift.Where(pods, func(p objects.Pod) bool { return p.Namespace == s.Prefer }); len(preferred) > 0 {
		return preferred
	}
	return pods
}

func (f file) pathFor(pod objects.Pod) string {
	return strings.NewReplacer("{pod}", layout.EscapeName(pod.Name), "{namespace}", layout.EscapeName(pod.Namespace),
		"{controller}", layout.EscapeName(cmp.Or(pod.IngressController, "default"))).Replace(f.Path)
}

func (f file) anyPath() string {
	return strings.NewReplacer("{pod}", "*", "{namespace}", "*", "{controller}", "*").Replace(f.Path)
}

func (c *Collector) take(ctx context.Context, s source, pods []objects.Pod) {
	var once, each []file
	for _, f := range s.Files {
		switch {
		case f.Withheld != "":
			c.Sink.Record(f.anyPath(), "", c.Source, sink.Optional(errors.New("withheld: "+f.Withheld)))
		case s.With != "" && c.Off(s.With) != nil:
			c.Sink.Record(cmp.Or(s.Archive, f.anyPath()), "", c.Source, c.Off(s.With))
		case strings.Contains(f.Path, "{pod}"):
			each = append(each, f)
		default:
			once = append(once, f)
		}
	}
	if s.Archive != "" && len(each) > 0 {
		c.archive(ctx, s, pods)
		return
	}
	const tries = 2
	for _, pod := range pods[:min(len(pods), tries)] {
		v := visit{Collector: c, source: s, pod: pod}
		once = slices.DeleteFunc(once, func(f file) bool { return v.take(ctx, f) })
	}
	parallel.Each(podsAtOnce, pods, func(pod objects.Pod) {
		v := visit{Collector: c, source: s, pod: pod}
		for _, f := range each {
			v.take(ctx, f)
		}
	})
}

// A visit is to one pod.
type visit struct {
	*Collector
	source source
	pod    objects.Pod
	// closed is why the pod's port cannot be asked from outside.
	closed error
}

// take reports whether it got the file.
func (v *visit) take(ctx context.Context, f file) bool {
	path := f.pathFor(v.pod)
	if f.Get != "" && v.closed == nil {
		data, err := v.Get(ctx, v.pod, v.source.Port, f.Get)
		if err == nil && json.Valid(data) {
			v.Sink.Document(path, "", v.Source, data)
			return true
		}
		v.closed = cmp.Or(err, errors.New("the pod's answer is not JSON"))
	}
	if f.Get != "" {
		// OpenShift's monitoring listens only on localhost.
		f.Run = []string{"curl", "--silent", "--show-error", "--fail", "--max-time", "20", fmt.Sprintf("http://localhost:%d%s", v.source.Port, f.Get)}
	}
	shell, err := v.Enter(ctx, v.pod, v.source.Container)
	switch {
	case err != nil:
	case f.ArchivesIn != "":
		err = v.storedArchives(shell, f)
	default:
		var out hostshell.Output
		if shell.Run(out.Capture(f.Run...)); out.Err == nil {
			v.Sink.Document(path, "", shell.Source, out.Data)
		}
		err = out.Err
	}
	if err != nil {
		v.Sink.Record(path, "", cmp.Or(shell.Source, v.Source), sink.Optional(err))
	}
	return err == nil
}

// archive streams the files, which can be large.
func (c *Collector) archive(ctx context.Context, s source, pods []objects.Pod) {
	archive := c.Sink.Archive(s.Archive)
	var first error
	var once sync.Once
	parallel.Each(podsAtOnce, pods, func(pod objects.Pod) {
		for _, f := range s.Files {
			shell, err := c.Enter(ctx, pod, cmp.Or(f.Container, s.Container))
			if err == nil {
				shell.Run(hostshell.Command{Argv: f.Run, Handle: func(r io.Reader) { err = archive.Text(f.pathFor(pod), shell.Source, r) }})
			}
			if err != nil {
				once.Do(func() { first = fmt.Errorf("%s: %w", pod.Name, err) })
			}
		}
	})
	archive.Close(c.Source, first)
}
