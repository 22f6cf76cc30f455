package collect

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/bundlelint/bundlelint/collect/internal/host"
	"github.com/bundlelint/bundlelint/collect/internal/hostpod"
	"github.com/bundlelint/bundlelint/collect/internal/hostshell"
	"github.com/bundlelint/bundlelint/collect/internal/inpod"
	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
	"github.com/bundlelint/bundlelint/collect/internal/objects"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/collect/internal/stall"
	"github.com/bundlelint/bundlelint/internal/layout"
)

// podStartTimeout allows for pulling the image.
const podStartTimeout = 2 * time.Minute

// fromPod takes what only the host itself can give. Its logs come through the kubelet, as the pod's output does.
func (r *run) fromPod(ctx context.Context, h *host.Host) {
	defer r.await("the files of " + h.Name)()
	var probes sync.WaitGroup
	defer probes.Wait()
	r.startProbes(ctx, &probes, h, "")
	h.Facts(ctx)
	h.Trees(ctx)
	h.Extras(ctx)
	if h.Role == layout.RoleMaster {
		r.etcdHealth(ctx, h)
	}
}

func (r *run) hostThrough(shell hostpod.Shell, n *node) *host.Host {
	return &host.Host{Name: n.Name, Role: n.Role, Runner: shell, Source: layout.SourcePod, Sink: r.sink, Since: r.opts.Since, Patience: r.opts.StallTimeout}
}

// visitByPod starts a pod on a master, for the files that the API cannot serve.
func (r *run) visitByPod(ctx context.Context, n *node) {
	err := r.withHostPod(ctx, n, func(h *host.Host) { r.fromPod(ctx, h) })
	if err == nil {
		return
	}
	if kubeapi.Code(err) == http.StatusForbidden {
		err = sink.Skip(err)
	}
	for _, path := range host.KeyFiles(n.Role, n.Name) {
		r.sink.Record(path, n.Name, layout.SourcePod, err)
	}
}

func (r *run) withHostPod(ctx context.Context, n *node, use func(*host.Host)) error {
	// Exec goes through the kubelet, so without it a pod would be started in vain.
	if n.kubelet.ProxyError(ctx) != nil && n.kubelet.Unreachable() != nil {
		return n.kubelet.Unreachable()
	}
	if r.config == nil {
		return errors.New("pods are started only with the collector's own credentials")
	}
	starting, cancel := context.WithTimeoutCause(ctx, podStartTimeout, fmt.Errorf("waited %s", podStartTimeout))
	defer cancel()
	namespace, ownName, _ := strings.Cut(r.opts.HostPodsLike, "/")
	pod, err := hostpod.New(starting, r.api.Paced(r.config), namespace, ownName, n.Name)
	if err != nil {
		return err
	}
	defer func() {
		if err := pod.Remove(ctx); err != nil && kubeapi.Code(err) != http.StatusForbidden {
			r.notify(n.Name, "%v", err)
		}
	}()
	if err := pod.Create(starting); err != nil {
		return err
	}
	use(r.hostThrough(pod.Shell(), n))
	return nil
}

// shellOn returns a way to run commands on a node: SSH, and else its machine-config daemon, which has the host's root.
func (r *run) shellOn(ctx context.Context, n *node) (*host.Host, error) {
	m, err := r.fleet.reach(ctx, n.candidate())
	if err == nil {
		return m.Host, nil
	}
	const namespace, container = "openshift-machine-config-operator", "machine-config-daemon"
	i := slices.IndexFunc(r.cluster.Pods, func(p objects.Pod) bool { return p.Node == n.Name && p.Namespace == namespace && p.Runs(container) })
	if i < 0 || !r.canExec(ctx, n) {
		return nil, err
	}
	shell := hostpod.Shell{Config: r.execConfig, Namespace: namespace, Pod: r.cluster.Pods[i].Name, Container: container, Root: "/rootfs"}
	var try hostshell.Output
	if hostshell.Run(ctx, shell, r.opts.StallTimeout/3, []hostshell.Command{try.Capture("true")}); try.Err != nil {
		r.notify(n.Name, "no host files through the machine-config daemon: %v", try.Err)
		return nil, err
	}
	return r.hostThrough(shell, n), nil
}

// canExec is false where the kubelet, through which exec goes, is known not to answer.
func (r *run) canExec(ctx context.Context, n *node) bool {
	if !r.opts.mayExec() || r.execConfig == nil || r.api.Stale() != nil {
		return false
	}
	return n.kubelet.ProxyError(ctx) == nil || n.kubelet.Unreachable() == nil
}

// insidePods takes what must-gather copies out of the platform's pods.
func (r *run) insidePods(ctx context.Context, pods []objects.Pod) {
	defer r.await("answers from the platform's pods")()
	collector := inpod.Collector{Sink: r.sink, Source: r.apiSource, Get: r.askPod, Enter: r.enter, Off: r.opts.off}
	collector.Take(ctx, pods)
}

func (r *run) askPod(ctx context.Context, pod objects.Pod, port int, path string) ([]byte, error) {
	if err := r.api.Stale(); err != nil {
		return nil, err
	}
	target, err := url.Parse(path)
	if err != nil {
		return nil, err
	}
	return r.api.Bytes(ctx, kubeapi.Request{
		Lane: kubeapi.Probes, Patience: r.opts.StallTimeout / 3, Query: target.Query(),
		Path: fmt.Sprintf("/api/v1/namespaces/%s/pods/%s:%d/proxy%s", pod.Namespace, pod.Name, port, target.Path),
	})
}

// enter leads into a container: by the API's exec where that is allowed, else by the node's runtime over SSH.
func (r *run) enter(ctx context.Context, pod objects.Pod, container string) (inpod.Shell, error) {
	n := r.nodeNamed(pod.Node)
	if r.canExec(ctx, n) {
		return inpod.Shell{Source: layout.SourcePod, Run: func(commands ...hostshell.Command) {
			for _, c := range commands {
				r.execInPod(ctx, hostpod.Command{Namespace: pod.Namespace, Pod: pod.Name, Container: container, Argv: c.Argv}, c)
			}
		}}, nil
	}
	m, err := r.fleet.reach(ctx, n.candidate())
	if err != nil && !r.opts.mayExec() {
		err = fmt.Errorf("%w; --exec runs the command through the API instead", err)
	}
	if err != nil {
		return inpod.Shell{}, err
	}
	run, err := m.Enter(ctx, pod.Name, container)
	return inpod.Shell{Source: m.Source, Run: run}, err
}

func (r *run) execInPod(ctx context.Context, where hostpod.Command, c hostshell.Command) {
	ctx, dog := stall.Watch(ctx, r.opts.StallTimeout)
	defer dog.Stop()
	out, err := hostpod.Exec(ctx, r.execConfig, where)
	if err != nil {
		hostshell.Fail([]hostshell.Command{c}, err)
		return
	}
	defer out.Close()
	c.Handle(dog.Reader(out))
}
