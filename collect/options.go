package collect

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/collect/internal/sshconn"
)

// Options say what to collect, from where, and where to put it.
// The zero value collects from the current kubeconfig into the working directory, without limits.
type Options struct {
	// DestFile names a tar.gz, and DestDir a directory that gets the tree itself. At most one is set.
	DestFile, DestDir string

	// Kubeconfig replaces that of InstallDir, which replaces kubectl's usual search.
	Kubeconfig    string
	KubeOverrides clientcmd.ConfigOverrides
	// InstallDir is a directory of openshift-install.
	InstallDir string
	// FailedInstall, if set, adds the installer's own logs from InstallDir.
	FailedInstall *FailedInstall
	// HostPodsLike is the NAMESPACE/NAME of the pod that the collector runs in. If it is set, host files come
	// through a privileged pod of the same image on each master, and alerts by exec, instead of over SSH.
	HostPodsLike string

	// Bootstrap, Masters and Workers are SSH addresses: [USER@]HOST[:PORT].
	Bootstrap        string
	Masters, Workers []string
	SSH              SSHOptions

	// Namespaces are patterns, as for path.Match, that add to the platform's namespaces.
	Namespaces    []string
	AllNamespaces bool
	// UnhealthyNamespaces adds those that have a failing pod: their objects, and the logs of the pods that fail.
	UnhealthyNamespaces bool
	// Nodes and NodeSelector add to the masters and unhealthy workers whose journals and files are taken.
	Nodes        []string
	NodeSelector string
	// Since is the time of the oldest log line wanted.
	Since time.Time
	// With names heavy extras: "all-nodes", "etcd-count", "insights", "network-daemons", "ovn-db", or "all".
	With []string
	// Exec lets read-only commands run in the platform's pods through the API, in place of SSH. HostPodsLike implies it.
	Exec bool
	// NoProbes keeps the hosts from looking up and connecting to one another, their load balancer and their registry.
	NoProbes bool

	// Timeout bounds the collection. StallTimeout, 30 s if zero, bounds the silence of one transfer.
	Timeout, StallTimeout time.Duration
	// MaxLogSize and MaxSize bound one log and the whole bundle, in bytes.
	MaxLogSize, MaxSize int64

	// Progress, if set, is called for each event, one call at a time.
	Progress func(Event)
	// Waiting, if set, is told likewise what the run is waiting for, the oldest first, whenever that changes.
	Waiting func([]string)
}

// SSHOptions add to the user's SSH configuration, and override it.
type SSHOptions struct {
	// Mode is "auto" (or empty), "only" or "never".
	Mode       string
	User       string
	ConfigFile string
	KeyFiles   []string
	// Jump is a host, or a chain of them, as for ssh -J.
	Jump string
	// HostKeyCheck is "accept-new", "strict" or "off". If empty, the SSH configuration decides.
	HostKeyCheck string
	// Passphrase, if set, asks for the passphrase of a key file.
	Passphrase func(file string) ([]byte, error)
}

const (
	sshOnly  = "only"
	sshNever = "never"

	smallestLog = 1 << 10

	withAll       = "all"
	withAllNodes  = "all-nodes"
	withEtcdCount = "etcd-count"
)

func extras() []string {
	return []string{withAllNodes, withEtcdCount, "insights", "network-daemons", "ovn-db", withAll}
}

// off returns the reason for leaving out an extra, or nil if it is wanted.
func (o *Options) off(extra string) error {
	if slices.Contains(o.With, extra) || slices.Contains(o.With, withAll) {
		return nil
	}
	return sink.Optional(errors.New("heavy, and so taken only by --with " + extra))
}

func (o *Options) mayExec() bool { return o.Exec || o.HostPodsLike != "" }

// Validate reports options that make no sense, without looking at any file or host.
func (o *Options) Validate() error {
	switch {
	case o.DestFile != "" && o.DestDir != "":
		return errors.New("--dest-file and --dest-dir exclude each other")
	case !slices.Contains([]string{"", "auto", sshOnly, sshNever}, o.SSH.Mode):
		return fmt.Errorf("--ssh is auto, only or never, not %q", o.SSH.Mode)
	case !slices.Contains([]sshconn.HostKeyCheck{"", sshconn.AcceptNew, sshconn.Strict, sshconn.Off}, sshconn.HostKeyCheck(o.SSH.HostKeyCheck)):
		return fmt.Errorf("--host-key-check is accept-new, strict or off, not %q", o.SSH.HostKeyCheck)
	case o.SSH.Mode == sshNever && len(o.addresses()) > 0:
		return errors.New("--bootstrap, --master, --worker and --jump need SSH, which --ssh never turns off")
	case o.FailedInstall != nil && o.InstallDir == "":
		return errors.New("a failed install needs its directory")
	case o.Timeout < 0:
		return errors.New("--timeout cannot be negative")
	case o.StallTimeout != 0 && o.StallTimeout < 100*time.Millisecond:
		return errors.New("--stall-timeout is at least 100ms")
	case o.MaxLogSize != 0 && o.MaxLogSize < smallestLog:
		return errors.New("--max-log-size is 0 or at least 1KiB")
	case o.MaxSize != 0 && o.MaxSize < sink.SmallestBundle:
		return errors.New("--max-size is 0 or at least 256KiB")
	}
	for _, address := range o.addresses() {
		if _, _, _, err := sshconn.Split(address); err != nil {
			return err
		}
	}
	for _, extra := range o.With {
		if !slices.Contains(extras(), extra) {
			return fmt.Errorf("--with takes %s, not %q", strings.Join(extras(), ", "), extra)
		}
	}
	for _, pattern := range o.askedNamespaces() {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf("--include-namespace %q: %w", pattern, err)
		}
	}
	if _, err := labels.Parse(o.NodeSelector); err != nil {
		return fmt.Errorf("--node-selector: %w", err)
	}
	return nil
}

func (o *Options) addresses() []string {
	all := slices.Concat(o.Masters, o.Workers)
	if o.Bootstrap != "" {
		all = append(all, o.Bootstrap)
	}
	if o.SSH.Jump != "" {
		all = append(all, strings.Split(o.SSH.Jump, ",")...)
	}
	return all
}

// expectsSSH reports whether the user has said anything about SSH, so that its failure is a loss.
func (o *Options) expectsSSH() bool {
	s := o.SSH
	return s.Mode != sshNever && (s.Mode == sshOnly || len(o.addresses())+len(s.KeyFiles) > 0 || o.InstallDir+s.User+s.ConfigFile+s.HostKeyCheck != "")
}

func (o *Options) askedNamespaces() []string {
	return slices.DeleteFunc(append(slices.Clone(o.Namespaces), o.KubeOverrides.Context.Namespace), func(name string) bool { return name == "" })
}

func (o *Options) namespacePatterns() []string {
	return append([]string{"openshift*", "kube-*", "default", "assisted-installer"}, o.askedNamespaces()...)
}

func isPattern(name string) bool { return strings.ContainsAny(name, `*?[\`) }

func matches(pattern, namespace string) bool {
	ok, _ := path.Match(pattern, namespace) // Validate has checked it
	return ok
}

func (o *Options) selects(namespace string) bool {
	return o.AllNamespaces || slices.ContainsFunc(o.namespacePatterns(), func(pattern string) bool { return matches(pattern, namespace) })
}

// knownNamespaces are tried for a user who may not list namespaces.
func (o *Options) knownNamespaces(current string) []string {
	names := append(o.namespacePatterns(), "kube-system", "openshift-cluster-version", "openshift-etcd", "openshift-kube-apiserver",
		"openshift-kube-controller-manager", "openshift-kube-scheduler", "openshift-machine-config-operator", current)
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || strings.ContainsAny(name, `*?[\/`) })
}
