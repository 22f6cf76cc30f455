package hostpod

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/bundlelint/bundlelint/collect/internal/hostshell"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/streaming/pkg/httpstream"
)

// A Shell is a privileged container that has its node's root file system at Root.
type Shell struct {
	Config                          *rest.Config
	Namespace, Pod, Container, Root string
}

// Shell is the way onto the pod's node.
func (p *Pod) Shell() Shell {
	return Shell{Config: p.config, Namespace: p.spec.Namespace, Pod: p.spec.Name, Container: container, Root: hostRoot}
}

// Start runs a script with the node's own bash. The output comes by exec and not as
// the pod's log, which would put it on the node's disk before it is redacted.
func (s Shell) Start(ctx context.Context, script string) (io.ReadCloser, error) {
	// The script ends itself, since not every runtime passes on the end of standard input.
	return Exec(ctx, s.Config, Command{
		Namespace: s.Namespace, Pod: s.Pod, Container: s.Container,
		Argv: []string{"chroot", s.Root, "/bin/bash", "-s"}, Stdin: strings.NewReader(script + "\nexit\n"),
	})
}

// A Command is a program to run in a container. Stdin may be nil.
type Command struct {
	Namespace, Pod, Container string
	Argv                      []string
	Stdin                     io.Reader
}

// Exec returns the output of a command in any pod. A failure of the command ends the output with an error.
func Exec(ctx context.Context, config *rest.Config, command Command) (io.ReadCloser, error) {
	executor, err := executorFor(config, command)
	if err != nil {
		return nil, err
	}
	return hostshell.Stream(ctx, func(ctx context.Context, out io.Writer) error {
		if err := executor.StreamWithContext(ctx, remotecommand.StreamOptions{Stdin: command.Stdin, Stdout: out}); err != nil {
			return fmt.Errorf("exec in the pod %s: %w", command.Pod, err)
		}
		return nil
	}), nil
}

func executorFor(config *rest.Config, command Command) (remotecommand.Executor, error) {
	core, err := coreclient.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	url := core.RESTClient().Post().Namespace(command.Namespace).Resource("pods").Name(command.Pod).SubResource("exec").
		VersionedParams(&corev1.PodExecOptions{
			Container: command.Container, Command: command.Argv, Stdin: command.Stdin != nil, Stdout: true,
		}, scheme.ParameterCodec).URL()
	websocket, err := remotecommand.NewWebSocketExecutor(config, http.MethodGet, url.String())
	if err != nil {
		return nil, err
	}
	// Servers before Kubernetes 1.30 take standard input only over SPDY.
	spdy, err := remotecommand.NewSPDYExecutor(config, http.MethodPost, url)
	if err != nil {
		return nil, err
	}
	return remotecommand.NewFallbackExecutor(websocket, spdy, httpstream.IsUpgradeFailure)
}
