// Package prober asks a host the questions that decide a cause: what resolves, connects, fits and answers from there.
// It contacts only the cluster's own hosts and the endpoints that the host's configuration names, and writes nothing.
package prober

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/bundlelint/bundlelint/collect/internal/host"
	"github.com/bundlelint/bundlelint/collect/internal/hostshell"
	"github.com/bundlelint/bundlelint/collect/internal/sink"
	"github.com/bundlelint/bundlelint/collect/internal/table"
	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/probe"
)

const (
	// Limit bounds all probes of one host, and commandLimit each of them.
	Limit        = 15 * time.Second
	commandLimit = 6 * time.Second
)

//go:embed commands.yaml
var commandsFile []byte

type command struct{ Tool, Script string }

var commands = table.Lazy[struct {
	Settings, Resolve, Ask, Readyz, Connect, Ping, OwnAddress, OtherAddress, Time, Etcd, Handshake command
}](commandsFile)

// Cluster is what the host cannot know of its cluster by itself. Any field may be empty.
type Cluster struct {
	// API is the URL by which hosts use the API. Unless it names api-int, that of the host's kubelet is taken.
	API        string
	AppsDomain string
	// Self is the host's own address among the cluster's, and Suspects those of nodes that may not answer for themselves.
	Self, Bootstrap   string
	Masters, Suspects []string
}

// An answer is what a command printed, on either stream, and its exit status.
type answer struct {
	text   string
	status int
}

const timedOut = 124

// A batch is commands that run at once.
type batch struct {
	commands []hostshell.Command
}

// argv takes pairs of variables and values.
func (c command) argv(variables ...string) []string {
	argv := []string{"probe", fmt.Sprint(commandLimit.Seconds()), c.Tool, c.Script}
	for i := 0; i < len(variables); i += 2 {
		argv = append(argv, variables[i]+"="+variables[i+1])
	}
	return argv
}

// add runs c with its variables. Unless the tool is absent or the host lost, use gets its answer.
func (b *batch) add(c command, use func(answer), variables ...string) *error {
	var failure error
	b.commands = append(b.commands, hostshell.Command{Argv: c.argv(variables...), Handle: hostshell.Whole(func(data []byte, err error) {
		switch exit, exited := errors.AsType[*hostshell.ExitError](err); {
		case err == nil:
			use(answer{text: string(data)})
		case hostshell.NotFound(err):
			failure = sink.Absent(err)
		case exited:
			use(answer{string(data), exit.Status})
		default:
			failure = err
		}
	})})
	return &failure
}

// A file gathers the results of one kind.
type file[T any] struct {
	batch    *batch
	results  []T
	failures []*error
}

func (f *file[T]) add(c command, use func(answer), variables ...string) {
	f.failures = append(f.failures, f.batch.add(c, use, variables...))
}

func (f *file[T]) keep(result T) { f.results = append(f.results, result) }

// store writes a result to a line, so that evidence can point at it. With none, it says why.
func (f *file[T]) store(h *host.Host, kind, otherwise string) {
	path := layout.ProbePath(h.Role, h.Name, kind)
	if len(f.results) == 0 {
		var err error
		for _, failure := range f.failures {
			err = cmp.Or(err, *failure)
		}
		h.Sink.Record(path, h.Name, h.Source, sink.Optional(cmp.Or(err, sink.Absent(errors.New(otherwise)))))
		return
	}
	var lines [][]byte
	for _, result := range f.results {
		line, _ := json.Marshal(result) // holds nothing that can fail
		lines = append(lines, line)
	}
	h.Sink.Document(path, h.Name, h.Source, fmt.Appendf(nil, "[\n%s\n]\n", bytes.Join(lines, []byte(",\n"))))
}

// Run probes from one host, and stores the results. No failure of it makes a bundle incomplete.
// It calls planned once it knows what to ask, if it gets that far.
func Run(ctx context.Context, h *host.Host, c Cluster, planned func()) {
	ctx, cancel := context.WithTimeoutCause(ctx, Limit, fmt.Errorf("the probes did not end within %s", Limit))
	defer cancel()
	var first batch
	p := plan{cluster: c.valid(), role: h.Role}
	// That no other machine has an address shows only in a second's silence, so those probes start first, and by themselves.
	var own headStart
	if ip, _ := netip.ParseAddr(c.Self); ip.Is4() && isTarget(c.Self) {
		own.begin(ctx, h.Runner, commands().OwnAddress.argv("ADDRESS", c.Self))
	}
	defer own.running.Wait()
	failure := first.add(commands().Settings, func(a answer) { p.site = parseSite(a.text) }, "PEERS", strings.Join(addressesAmong(p.cluster.Masters), " "))
	if hostshell.Together(ctx, h.Runner, Limit, first.commands); *failure != nil {
		h.Sink.Record(layout.ProbesPath(h.Role, h.Name), h.Name, h.Source, sink.Optional(*failure))
		return
	}
	p.findEndpoints()
	addresses := p.addresses()
	listening := len(p.batch.commands)
	names, reach, mtu := p.names(), p.reach(), p.mtu()
	clock, disk, certificates := p.clock(), p.etcdDisk(), p.certificates()
	var others sync.WaitGroup
	others.Go(func() {
		planned()
		hostshell.Together(ctx, h.Runner, Limit, p.batch.commands[listening:])
	})
	own.runWith(ctx, h.Runner, p.batch.commands[:listening])
	others.Wait()

	names.store(h, probe.KindNames, "the host's configuration holds no name to look up")
	reach.store(h, probe.KindReach, "no master or endpoint is known")
	mtu.store(h, probe.KindMTU, "no other master is known")
	addresses.store(h, probe.KindAddresses, "the host has no IPv4 address on a shared link")
	clock.store(h, probe.KindTime, "chronyd does not answer")
	disk.store(h, probe.KindEtcdDisk, "the host is no master, or its etcd gave no metrics")
	certificates.store(h, probe.KindCertificates, "no master or endpoint is known")
}
