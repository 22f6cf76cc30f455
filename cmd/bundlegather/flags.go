package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/spf13/pflag"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/bundlelint/bundlelint/collect"
)

// gatherFlags are the flags of any command that collects.
type gatherFlags struct {
	opts       collect.Options
	since      time.Duration
	sinceTime  string
	anonymize  anonymizeFlags
	namespaces []string
}

func (f *gatherFlags) bind(fs *pflag.FlagSet) {
	o := &f.opts
	fs.SortFlags = false
	fs.StringVar(&o.DestFile, "dest-file", "", "write this `FILE`.tar.gz (default bundle-CLUSTER-TIME.tar.gz)")
	fs.StringVar(&o.DestDir, "dest-dir", "", "write the tree, unpacked, into `DIR`")
	fs.StringVar(&o.InstallDir, "dir", "", "take the kubeconfig, addresses and bootstrap key from openshift-install's `DIR`")
	fs.StringVar(&o.Bootstrap, "bootstrap", "", "`ADDR` of the bootstrap host")
	fs.StringSliceVar(&o.Masters, "master", nil, "`ADDR` of a master (repeatable)")
	fs.StringSliceVar(&o.Workers, "worker", nil, "`ADDR` of a worker (repeatable)")

	fs.StringVar(&o.SSH.Mode, "ssh", "auto", "`WHEN` to use SSH: auto, only or never")
	fs.StringArrayVar(&o.SSH.KeyFiles, "key", nil, "SSH private key `FILE`, tried before the agent and ~/.ssh (repeatable)")
	fs.StringVar(&o.SSH.User, "ssh-user", "", "SSH `USER` (default: the SSH configuration's, then core)")
	fs.StringVar(&o.SSH.ConfigFile, "ssh-config", "", "SSH configuration `FILE` (default ~/.ssh/config)")
	fs.StringVar(&o.SSH.Jump, "jump", "", "reach hosts, and the API if need be, through `[USER@]HOST[:PORT]`")
	fs.StringVar(&o.SSH.HostKeyCheck, "host-key-check", "", "`POLICY` for SSH host keys: accept-new, strict or off (default accept-new)")

	fs.StringSliceVar(&o.Namespaces, "include-namespace", nil, "also collect namespaces that match `PATTERN` (repeatable)")
	fs.StringSliceVarP(&f.namespaces, "namespace", "n", nil, "also collect the namespace `NAME` (repeatable)")
	fs.BoolVar(&o.UnhealthyNamespaces, "unhealthy-namespaces", false, "also collect the namespaces that have a failing pod: their objects, and those pods' logs")
	fs.BoolVarP(&o.AllNamespaces, "all-namespaces", "A", false, "collect every namespace")
	fs.StringSliceVar(&o.Nodes, "node", nil, "also take journals and host files from the node `NAME` (repeatable)")
	fs.StringVar(&o.NodeSelector, "node-selector", "", "also take them from nodes that match the label `SELECTOR`")
	fs.DurationVar(&f.since, "since", 0, "only log lines newer than this, such as 2h (default: all pod logs, 7 days of journals)")
	fs.StringVar(&f.sinceTime, "since-time", "", "only log lines from this RFC 3339 `TIME` on")
	fs.StringSliceVar(&o.With, "with", nil, "add a heavy `EXTRA`: all-nodes, etcd-count, insights, network-daemons, ovn-db, or all (default none)")
	fs.BoolVar(&o.Exec, "exec", false, "run read-only commands in the platform's pods through the API, for what otherwise needs SSH")
	fs.BoolVar(&o.NoProbes, "no-probes", false, "do not let hosts test names, ports, MTU, addresses and certificates within the cluster")

	fs.DurationVar(&o.Timeout, "timeout", 20*time.Minute, "stop after this long and keep what there is; 0 for no limit")
	fs.DurationVar(&o.StallTimeout, "stall-timeout", 30*time.Second, "give up on a transfer that is silent for this long")
	o.MaxLogSize = 100 << 20
	fs.Var((*byteSize)(&o.MaxLogSize), "max-log-size", "keep only the newest `SIZE` of each log; 0 for no limit")
	fs.Var((*byteSize)(&o.MaxSize), "max-size", "keep the bundle below `SIZE`, such as 500MiB")

	fs.StringVar(&o.Kubeconfig, "kubeconfig", "", "Path to the kubeconfig file")
	kubectl := clientcmd.RecommendedConfigOverrideFlags("")
	kubectl.ClusterOverrideFlags.APIServer.ShortName = "s"
	kubectl.ContextOverrideFlags.Namespace.LongName = "" // ours, which keeps every value
	clientcmd.BindOverrideFlags(&o.KubeOverrides, fs, kubectl)
}

// options returns what the flags ask for. Its errors are errors of usage.
func (f *gatherFlags) options() (collect.Options, error) {
	opts := f.opts
	for _, name := range f.namespaces {
		name, _ = clientcmd.RemoveNamespacesPrefix(strings.TrimSpace(name)) // it never fails
		opts.Namespaces = append(opts.Namespaces, name)
	}
	switch {
	case f.since != 0 && f.sinceTime != "":
		return opts, errors.New("--since and --since-time exclude each other")
	case f.since < 0:
		return opts, errors.New("--since cannot be negative")
	case f.since > 0:
		opts.Since = time.Now().Add(-f.since)
	case f.sinceTime != "":
		var err error
		if opts.Since, err = time.Parse(time.RFC3339, f.sinceTime); err != nil {
			return opts, fmt.Errorf("--since-time %q is not a time such as 2024-05-01T10:00:00Z", f.sinceTime)
		}
	}
	return opts, cmp.Or(opts.Validate(), f.anonymize.validate(opts))
}

// A byteSize is a number of bytes with an optional unit: 500M, 500MB, 1.5GiB.
type byteSize int64

func (s *byteSize) Set(text string) error {
	size, err := humanize.ParseBytes(text)
	if err != nil || size > math.MaxInt64 {
		return errors.New("not a size such as 500MiB or 2G")
	}
	*s = byteSize(size)
	return nil
}

func (s *byteSize) String() string {
	if *s == 0 {
		return "0" // which the help leaves out
	}
	return humanize.IBytes(uint64(*s))
}

func (*byteSize) Type() string { return "size" }
