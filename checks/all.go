// Package checks is the list of all built-in checks.
package checks

import (
	"slices"
	"strings"
	"sync"

	"github.com/bundlelint/bundlelint/checks/agent"
	"github.com/bundlelint/bundlelint/checks/apiserver"
	"github.com/bundlelint/bundlelint/checks/auth"
	"github.com/bundlelint/bundlelint/checks/bootstrap"
	"github.com/bundlelint/bundlelint/checks/cloud"
	"github.com/bundlelint/bundlelint/checks/collection"
	"github.com/bundlelint/bundlelint/checks/controlplane"
	"github.com/bundlelint/bundlelint/checks/dns"
	"github.com/bundlelint/bundlelint/checks/etcd"
	"github.com/bundlelint/bundlelint/checks/image"
	"github.com/bundlelint/bundlelint/checks/install"
	"github.com/bundlelint/bundlelint/checks/logs"
	"github.com/bundlelint/bundlelint/checks/machine"
	"github.com/bundlelint/bundlelint/checks/mco"
	"github.com/bundlelint/bundlelint/checks/monitoring"
	"github.com/bundlelint/bundlelint/checks/network"
	"github.com/bundlelint/bundlelint/checks/node"
	"github.com/bundlelint/bundlelint/checks/olm"
	"github.com/bundlelint/bundlelint/checks/operator"
	"github.com/bundlelint/bundlelint/checks/probes"
	"github.com/bundlelint/bundlelint/checks/runtime"
	"github.com/bundlelint/bundlelint/checks/service"
	"github.com/bundlelint/bundlelint/checks/storage"
	"github.com/bundlelint/bundlelint/checks/tls"
	"github.com/bundlelint/bundlelint/checks/update"
	"github.com/bundlelint/bundlelint/checks/workload"
	"github.com/bundlelint/bundlelint/lint"
)

// All returns every built-in check, sorted by id.
func All() []*lint.Check {
	areas := []func() []*lint.Check{
		agent.Checks, auth.Checks, install.Checks, machine.Checks, olm.Checks,
		apiserver.Checks, bootstrap.Checks, cloud.Checks, collection.Checks, dns.Checks, etcd.Checks, image.Checks, logs.Checks,
		mco.Checks, network.Checks, node.Checks, operator.Checks, probes.Checks, runtime.Checks, storage.Checks, tls.Checks, workload.Checks,
		monitoring.Checks, update.Checks,
		controlplane.Checks, service.Checks,
	}
	// Parsing the rules is most of the time that a small bundle takes.
	loaded := make([][]*lint.Check, len(areas))
	var loading sync.WaitGroup
	for i, load := range areas {
		loading.Go(func() { loaded[i] = load() })
	}
	loading.Wait()
	all, alerts := slices.Concat(loaded...), alertsByCheck()
	for _, check := range all {
		check.AdaptCommands, check.Alerts = true, alerts[check.ID]
	}
	slices.SortFunc(all, func(a, b *lint.Check) int { return strings.Compare(a.ID, b.ID) })
	return all
}
