// Package collect gets the evidence out of a cluster, however broken, and writes it as a bundle.
// It only reads. Each piece is tried over the API and then over SSH, and is redacted before it is stored.
package collect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/client-go/rest"

	"github.com/bundlelint/bundlelint/collect/internal/installdir"
	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
	"github.com/bundlelint/bundlelint/collect/internal/objects"
	"github.com/bundlelint/bundlelint/collect/internal/parallel"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/redact"
)

// An Event is progress: a piece that was stored, or a notice for the user.
type Event struct {
	// Host is empty for the cluster's objects.
	Host   string
	Bytes  int64
	Notice string
}

// A Result is a bundle that was written.
type Result struct {
	// Path is the file or directory.
	Path     string
	manifest layout.Manifest
}

// Complete reports whether nothing was lost to a fault.
func (r *Result) Complete() bool { return r.manifest.Complete }

// Run collects a bundle. If ctx ends first, the bundle is valid and marked incomplete.
// An error means that there is no whole bundle.
func Run(ctx context.Context, opts Options) (*Result, error) {
	r, err := newRun(opts)
	if err != nil {
		return nil, err
	}
	defer r.end()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	if opts.Timeout > 0 {
		defer time.AfterFunc(opts.Timeout, func() { cancel(fmt.Errorf("stopped by --timeout after %s", opts.Timeout)) }).Stop()
	}
	dest := r.destination()
	if r.sink, err = sink.Open(dest); err != nil {
		return nil, err
	}
	r.gather(ctx)

	result := &Result{Path: cmp.Or(dest.File, dest.Dir)}
	m := &result.manifest
	r.settleHosts(m)
	m.API, m.Scope = r.apiRecord(), r.asked
	if ctx.Err() != nil {
		m.Interrupted = context.Cause(ctx).Error()
	}
	if err := r.sink.Close(m); errors.Is(err, sink.ErrEmpty) {
		return nil, fmt.Errorf("%w: %s", err, whyEmpty(m))
	} else if err != nil {
		return nil, err
	}
	return result, nil
}

// A run is one collection.
type run struct {
	opts    Options
	started time.Time
	install installdir.Dir
	sink    *sink.Sink
	fleet   *fleet
	// tasks holds all work, including that started by other work.
	tasks sync.WaitGroup
	// The containers whose logs are on their way, the workers whose logs come over SSH, and those that are visited.
	containerSlots, fallbackSlots, visitSlots parallel.Slots

	config    *rest.Config // nil if configErr is not
	configErr error
	namespace string // of the kubeconfig's context

	// surveyed is closed once the fields below it are set for good.
	surveyed   chan struct{}
	api        *kubeapi.Client // nil if there is no way to the API
	apiSource  layout.Source
	apiState   layout.API
	execConfig *rest.Config // nil unless the API takes the collector's own credentials
	cluster    objects.Cluster
	nodes      map[string]*node
	sampled    []*node // healthy workers

	asked       layout.Scope
	objectsDone chan struct{}
	// silentSampled counts the workers that looked healthy but whose kubelet did not answer.
	silentSampled atomic.Int32

	mu        sync.Mutex
	done      map[string]bool   // see first
	logOwners map[string]string // a container's log path to the UID of the pod that it is for
	unreached []unreached

	progressMu sync.Mutex
	waits      []string
	ended      bool
}

func newRun(opts Options) (*run, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	opts.StallTimeout = cmp.Or(opts.StallTimeout, 30*time.Second)
	// The pod log API takes whole seconds, and all routes must cut at the same line.
	opts.Since = opts.Since.Truncate(time.Second)
	r := &run{
		opts: opts, asked: opts.scope(), started: time.Now().UTC(), surveyed: make(chan struct{}), objectsDone: make(chan struct{}),
		nodes: map[string]*node{}, done: map[string]bool{}, logOwners: map[string]string{},
		containerSlots: make(parallel.Slots, containersAtOnce), fallbackSlots: make(parallel.Slots, hostsAtOnce), visitSlots: make(parallel.Slots, hostsAtOnce),
	}
	var err error
	if opts.InstallDir != "" {
		if r.install, err = installdir.Read(opts.InstallDir); err != nil {
			return nil, err
		}
	}
	if opts.FailedInstall != nil && opts.FailedInstall.BootstrapGone {
		r.install.ForgetBootstrap()
	}
	r.loadKubeconfig()
	r.fleet, err = newFleet(r)
	return r, err
}

func (r *run) destination() sink.Options {
	name := "bundle-" + layout.EscapeName(r.clusterName()) + "-" + r.started.Format("20060102T150405Z")
	dest := sink.Options{
		File: r.opts.DestFile, Dir: r.opts.DestDir, Root: name, Started: r.started,
		MaxLogSize: r.opts.MaxLogSize, MaxSize: r.opts.MaxSize,
		OnItem: func(item layout.Item, size int64) {
			if item.Status == layout.StatusOK || item.Status == layout.StatusTruncated {
				r.report(Event{Host: item.Host, Bytes: size})
			}
		},
	}
	if info, err := os.Stat(dest.File); dest.Dir == "" && (dest.File == "" || err == nil && info.IsDir()) {
		dest.File = filepath.Join(dest.File, name+".tar.gz")
	}
	return dest
}

func (r *run) report(e Event) {
	if r.opts.Progress != nil {
		r.progressMu.Lock()
		defer r.progressMu.Unlock()
		if !r.ended {
			r.opts.Progress(e)
		}
	}
}

func (r *run) notify(host, format string, args ...any) {
	r.report(Event{Host: host, Notice: oneLine(fmt.Sprintf(format, args...))})
}

// oneLine makes text from a cluster safe for a terminal.
func oneLine(s string) string {
	return strings.ReplaceAll(redact.Text(redact.Printable(s)), "\n", " ")
}

// first reports whether this is the first call with key.
func (r *run) first(key string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	was := r.done[key]
	r.done[key] = true
	return !was
}

// gather starts all work and waits for it. Hosts that were named do not wait for the API.
func (r *run) gather(ctx context.Context) {
	defer r.tasks.Wait()
	if r.opts.FailedInstall != nil {
		r.tasks.Go(func() { r.gatherInstaller(ctx) })
	}
	for _, c := range r.namedHosts() {
		r.tasks.Go(func() { r.visit(ctx, c) })
	}
	r.connectAPI(ctx)
	if r.api == nil {
		close(r.surveyed)
		close(r.objectsDone)
		r.askedWithoutAPI(ctx)
		return
	}
	if err := r.api.Stale(); err != nil {
		r.notify("", "%v", err)
	}
	objectsCame := r.await("objects from the API")
	collector := r.survey(ctx, func(nodes []objects.Node) { r.loginToMasters(ctx, nodes) })
	close(r.surveyed)
	r.tasks.Go(func() { r.readyz(ctx) })
	r.tasks.Go(func() { r.fairness(ctx) })
	r.tasks.Go(func() { r.insidePods(ctx, r.cluster.Pods) })
	r.tasks.Go(func() {
		r.waitForRoom()
		r.gatherNodes(ctx)
	})
	late := collector.Rest(ctx)
	late = append(late, r.otherNamespaces(ctx, collector)...)
	r.checkNamespaces(collector)
	var last sync.WaitGroup
	last.Go(func() { collector.Figures(ctx) })
	collector.Describe(ctx, unhealthyPods(slices.Concat(r.cluster.Pods, late)), r.unhealthyNodes())
	last.Wait()
	objectsCame()
	close(r.objectsDone)
	r.gatherLatePods(ctx, late)
}

// waitForRoom holds logs back when room is short, since objects explain more for their size.
func (r *run) waitForRoom() {
	if r.sink.Tight() {
		<-r.objectsDone
	}
}

func (r *run) survey(ctx context.Context, onNodes func([]objects.Node)) *objects.Collector {
	collector := &objects.Collector{
		API: r.api, Source: r.apiSource, Sink: r.sink, Selects: r.opts.selects, Fallback: r.opts.knownNamespaces(r.namespace), OnNodes: onNodes,
	}
	r.cluster = collector.Survey(ctx)
	r.planNodes()
	return collector
}

func whyEmpty(m *layout.Manifest) string {
	var causes []string
	if m.Interrupted != "" {
		return oneLine(m.Interrupted)
	}
	if m.API.Reason != "" {
		causes = append(causes, "API: "+m.API.Reason)
	}
	for _, item := range m.Items {
		if item.Reason != errSSHOff.Error() && !item.Optional {
			causes = append(causes, item.Reason)
			break
		}
	}
	for _, item := range m.Items {
		if item.Path == layout.AnyNamespace && !slices.Contains(causes, item.Reason) {
			causes = append(causes, item.Reason)
		}
	}
	if len(m.Items) == 0 {
		causes = append(causes, "to collect over SSH, name a host with --master, --bootstrap or --dir")
	}
	return oneLine(strings.Join(causes, "; "))
}
