// Package dns finds names that do not resolve, or resolve to the wrong place.
package dns

import (
	"embed"
	"net/netip"
	"strings"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/rules"
)

//go:embed *.yaml
var files embed.FS

// Checks returns the area's checks.
func Checks() []*lint.Check {
	return rules.MustParseFS(files, apiIntUnresolvable(), apiWrongAddress(), missingLocalNameserver(), noResolver(), upstreamFailing())
}

// isResolvedStub reports whether an address is that of systemd-resolved, which passes queries on.
func isResolvedStub(address netip.Addr) bool {
	return address == netip.AddrFrom4([4]byte{127, 0, 0, 53})
}

// answered reports whether a lookup reached a name server, as far as its error tells.
func answered(e neterr.Error) bool {
	return e.Fault == neterr.NoSuchHost || e.Fault == neterr.ServerMisbehaving || e.Fault == neterr.LookupFailed
}

// isOwnAPI reports whether name is this cluster's api or api-int. Outside
// services and other clusters are called "api." too.
func isOwnAPI(b *bundle.Bundle, s request.Failure, name string) bool {
	domain, isAPI := strings.CutPrefix(name, "api.")
	switch {
	case !isAPI:
		return strings.HasPrefix(name, "api-int.")
	case b.Cluster.Domain != "":
		return strings.EqualFold(domain, b.Cluster.Domain)
	}
	return s.Err.ForAPI() || s.Err.Port == 0 && sift.ContainsAny(s.Last.Text, "Unable to connect to the server", "Kubernetes API")
}
