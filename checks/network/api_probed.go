package network

import (
	"net/http"

	"github.com/bundlelint/bundlelint/internal/probe"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// noAPIServerReady reports whether the probes asked the API servers directly and found none ready, which clears their balancer.
func noAPIServerReady(b *bundle.Bundle) bool {
	asked := false
	for _, host := range b.Hosts {
		for _, c := range host.Probes.Connections {
			if c.Of == probe.APIServer && !c.Outcome.Failed() && c.Status < http.StatusInternalServerError {
				return false
			}
			asked = asked || c.Of == probe.APIServer
		}
	}
	return asked
}
