package collect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/bundlelint/bundlelint/collect/internal/kubeapi"
	"github.com/bundlelint/bundlelint/collect/internal/sshconn"
	"github.com/bundlelint/bundlelint/internal/layout"
)

var errNoKubeconfig = errors.New("no kubeconfig was found; pass --kubeconfig or --dir, or set KUBECONFIG")

func (r *run) loadKubeconfig() {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.MigrationRules = nil // they would write to the user's home
	rules.ExplicitPath = cmp.Or(r.opts.Kubeconfig, r.install.Kubeconfig)
	overrides := r.opts.KubeOverrides
	if r.opts.InstallDir != "" && rules.ExplicitPath == "" && overrides.ClusterInfo.Server+overrides.CurrentContext == "" {
		// The user's usual kubeconfig is for some other cluster.
		r.configErr = fmt.Errorf("%s has no auth/kubeconfig", r.opts.InstallDir)
		return
	}
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &overrides)
	config, err := loader.ClientConfig()
	switch {
	case clientcmd.IsEmptyConfig(err) && rules.ExplicitPath != "":
		r.configErr = fmt.Errorf("the kubeconfig %s names no current cluster", rules.ExplicitPath)
	case clientcmd.IsEmptyConfig(err):
		r.configErr = fmt.Errorf("%w (looked for %s)", errNoKubeconfig, strings.Join(rules.Precedence, ", "))
	case err != nil:
		r.configErr = fmt.Errorf("cannot use the kubeconfig: %w", err)
	default:
		r.config = config
		r.namespace, _, _ = loader.Namespace() // the same file has just been read
	}
}

// serverHost is the host name in the kubeconfig's server address, if there is one.
func (r *run) serverHost() string {
	if r.config == nil {
		return ""
	}
	u, _, err := rest.DefaultServerUrlFor(r.config)
	if err != nil {
		return ""
	}
	return u.Hostname()
}

func (r *run) clusterName() string {
	if r.install.ClusterName != "" {
		return r.install.ClusterName
	}
	server := r.serverHost()
	if _, err := netip.ParseAddr(server); err == nil || server == "" {
		return "cluster"
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(server, "api."), "api-int."), ".")
	return name
}

// connectAPI tries the server directly, then through the jump host, then from the cluster's own hosts.
func (r *run) connectAPI(ctx context.Context) {
	err := r.connectDirectly(ctx)
	if r.api != nil {
		return
	}
	r.apiState.Status, r.apiState.Reason = layout.StatusFailed, err.Error()
	if r.opts.SSH.Mode == sshNever {
		return
	}
	if r.config != nil && r.opts.SSH.Mode != sshOnly && kubeapi.Code(err) == 0 && r.connectByJump(ctx) {
		return
	}
	client, via, hostErr := r.connectFromHosts(ctx, err)
	switch {
	case client != nil:
		r.api, r.apiSource = client, layout.SourceSSH
		r.apiState.Status, r.apiState.Via = layout.StatusOK, via
		r.notify("", "asking the API from %s, with that host's own credentials", via)
	case hostErr != nil && (r.config == nil || r.opts.SSH.Mode == sshOnly || kubeapi.Code(err) != 0):
		// Where our own error says nothing about the server, the host's does.
		r.apiState.Reason += "; " + hostErr.Error()
	}
}

func (r *run) connectDirectly(ctx context.Context) error {
	if r.config != nil {
		r.apiState.Server = r.config.Host
	}
	if r.opts.SSH.Mode == sshOnly {
		return errors.New("not asked directly (--ssh only)")
	}
	if r.config == nil {
		return r.configErr
	}
	defer r.await("an answer from the API at " + r.config.Host)()
	client, err := kubeapi.Connect(ctx, r.config, r.opts.StallTimeout)
	if err == nil {
		r.execConfig = client.Paced(r.config)
		r.api, r.apiSource, r.apiState.Status = client, layout.SourceAPI, layout.StatusOK
	}
	return err
}

func (r *run) connectByJump(ctx context.Context) bool {
	jump, _ := r.fleet.dialer.Jump(ctx, r.serverHost()) // each host behind it reports the error
	if jump == nil {
		return false
	}
	defer r.await("an answer from the API through the jump host")()
	client, err := kubeapi.Connect(ctx, tunnelled(r.config, jump), r.opts.StallTimeout)
	if err != nil {
		r.apiState.Reason += "; through the jump host: " + err.Error()
		return false
	}
	r.api, r.apiSource = client, layout.SourceAPI
	r.apiState.Status, r.apiState.Via = layout.StatusOK, cmp.Or(r.opts.SSH.Jump, "the jump host")
	r.notify("", "the API is not directly reachable (%s); going through the jump host", r.apiState.Reason)
	return true
}

func tunnelled(config *rest.Config, conn *sshconn.Conn) *rest.Config {
	config = rest.CopyConfig(config)
	config.Proxy = func(*http.Request) (*url.URL, error) { return nil, nil }
	config.Dial = func(ctx context.Context, network, address string) (net.Conn, error) {
		c, err := conn.DialContext(ctx, network, address)
		if err != nil {
			return nil, fmt.Errorf("dial %s %s: %w", network, address, err)
		}
		return c, nil
	}
	return config
}

// connectFromHosts returns a client from the first host on which the API answers. The others are still collected from.
func (r *run) connectFromHosts(ctx context.Context, why error) (client *kubeapi.Client, via string, err error) {
	type answer struct {
		client *kubeapi.Client
		via    string
		err    error
	}
	answers, decided := make(chan answer), make(chan struct{})
	defer close(decided)
	var search sync.WaitGroup
	var try func(candidate)
	try = func(c candidate) {
		search.Go(func() {
			m := r.visit(ctx, c)
			if m == nil || !r.first("credentials of "+m.identity.ID) {
				return
			}
			if r.opts.SSH.Mode != sshOnly && r.first("API notice") {
				r.notify("", "the API cannot be used (%v); collecting over SSH", why)
			}
			for _, peer := range m.peers() {
				try(peer)
			}
			client, err := r.connectFrom(ctx, m)
			select {
			case answers <- answer{client, m.Name, err}:
			case <-decided:
			}
		})
	}
	for _, c := range append(r.namedHosts(), r.serverAsHost()...) {
		try(c)
	}
	r.tasks.Go(func() { search.Wait(); close(answers) })
	for a := range answers {
		if a.client != nil {
			return a.client, a.via, nil
		}
		err = cmp.Or(err, a.err)
	}
	return nil, "", err
}

// connectFrom returns neither client nor error if the host has no credentials.
func (r *run) connectFrom(ctx context.Context, m *machine) (*kubeapi.Client, error) {
	defer r.await("an answer from the API as " + m.Name + " asks it")()
	var first error
	for _, config := range m.Credentials(ctx) {
		client, err := kubeapi.Connect(ctx, tunnelled(config, m.conn), r.opts.StallTimeout)
		if err == nil {
			return client, nil
		}
		first = cmp.Or(first, fmt.Errorf("from %s: %w", m.Name, err))
	}
	return nil, first
}

func (r *run) apiRecord() layout.API {
	state := r.apiState
	if r.api == nil {
		return state
	}
	if err := cmp.Or(r.api.Down(), r.api.Stale()); err != nil {
		state.Status, state.Reason = layout.StatusFailed, err.Error()
	}
	return state
}
