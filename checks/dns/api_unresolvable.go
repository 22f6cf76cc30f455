package dns

import (
	"strconv"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/request"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// recordPatience lets a local CoreDNS start, or a new record spread.
const recordPatience = 5 * time.Minute

func apiIntUnresolvable() finder.Finder {
	return request.Finder("dns/api-int-unresolvable", findFailedLookups, "servedLocally")
}

func apiLookups(b *bundle.Bundle) request.Failures {
	return request.Ongoing(b, recordPatience, func(s request.Failure) bool {
		// These poll from boot on, so they fail for as long as anything else keeps the local CoreDNS from starting.
		polls := s.Unit == "progress" || s.Unit == "approve-csr"
		if polls && (b.Cluster.Platform == "" || hasLocalDNS(b, bundle.Bootstrap)) {
			return false
		}
		return answered(s.Err) && isOwnAPI(b, s, s.Err.Name) && s.OfPlatform()
	})
}

func findFailedLookups(b *bundle.Bundle) (matches []finder.Match) {
	all := apiLookups(b)
	lookups := sift.Where(all, func(f request.Failure) bool { return f.Outside() == all[0].Outside() })
	host := lookups.Host()
	servedLocally := host != nil && hasLocalDNS(b, host.Role) && lookups[0].Unit != "ignition"
	misdirected := false
	if servedLocally {
		_, misdirected = misdirection(b, host, lookups)
	}
	for _, lookup := range lookups {
		if servedLocally && !misdirected {
			lookup.Standing = bundle.Unproven
		}
		matches = append(matches, lookup.Match(finder.Captures{"servedLocally": strconv.FormatBool(servedLocally)}))
	}
	return matches
}
