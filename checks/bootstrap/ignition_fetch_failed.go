package bootstrap

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// The outcomes of a request for a config.
const (
	fetched = "fetched"
	// noPath and refusedConfig are faults that no other check reads.
	noPath        = "no-path"
	noNetwork     = "no-network"
	refusedConfig = "refused"
	serverError   = "server-error"
	// aborted is any other stage's failure, which ends the boot.
	aborted    = "aborted"
	otherError = "other"
)

var configURL = sift.Finder(`(https?://[^\s"?]+?)(?:[?"]|: |$)`)

var fetch = &bundle.Pattern{
	Literals: []string{"GET error: ", "GET result: ", "failed to fetch config: ", "fetched referenced config", "Ignition failed: "},
	In:       []bundle.Medium{bundle.InSerialLog, bundle.InJournal},
	Key:      fetchOutcome,
}

func fetchOutcome(text string) (string, bool) {
	e, failed := neterr.Parse(text)
	switch {
	case strings.Contains(text, "resource requires networking"):
		return "", false
	case strings.Contains(text, "Ignition failed: ") && !strings.Contains(text, "failed to fetch config"):
		return aborted, true
	case sift.ContainsAny(text, "GET result: OK", "fetched referenced config"):
		return fetched, true
	case sift.ContainsAny(text, "GET result: Internal Server Error", "GET result: Service Unavailable", "GET result: Bad Gateway"):
		return serverError, true
	case !strings.Contains(text, "GET error: "):
		return refusedConfig, true
	case failed && e.Layer == neterr.Connect && e.Fault == neterr.NetworkUnreachable:
		return noNetwork, true
	case !failed, e.Layer == neterr.Lookup:
	case e.Fault == neterr.NoRoute, e.Fault == neterr.Timeout:
		return noPath, true
	}
	return otherError, true
}

// lastFetches returns, for each log, the last outcome of Ignition's requests if it is a failure that goes on.
func lastFetches(b *bundle.Bundle) []*bundle.Signal {
	all := b.Signals(fetch)
	return sift.Where(all, func(s *bundle.Signal) bool {
		superseded := slices.ContainsFunc(all, func(later *bundle.Signal) bool {
			return later.Log == s.Log && later.LinesAfter < s.LinesAfter && later.Key != aborted
		})
		byIgnition := s.Unit == "" || strings.HasPrefix(s.Unit, "ignition")
		if !byIgnition || s.Key == fetched || superseded {
			return false
		}
		standsOut := final(s) || s.Count >= 3 || b.Judge(s, lastWord).Counts()
		return s.State == bundle.Failing && standsOut
	})
}

// final reports whether Ignition has given up.
func final(s *bundle.Signal) bool { return s.Key == refusedConfig || s.Key == aborted }

// retried reports whether Ignition has given up, or has tried for so long.
func retried(b *bundle.Bundle, s *bundle.Signal, d time.Duration) bool {
	return final(s) || b.Judge(s, bundle.Persistence{For: d, Times: 3}).Counts()
}

// askedFor returns the address of the config, which Ignition logs before each outcome.
func askedFor(s *bundle.Signal) string {
	address := configURL(s.Last.Text)
	for _, line := range slices.Backward(s.Last.Before) {
		address = cmp.Or(address, configURL(line))
	}
	return address
}

// awaitsControlPlane is true for a worker, which is refused its config until the masters serve it.
func awaitsControlPlane(s *bundle.Signal) bool {
	worker := s.Host != nil && s.Host.Role == bundle.Worker
	return s.Key == serverError && (worker || strings.HasSuffix(askedFor(s), "/worker"))
}

func ignitionFetchFailed() finder.Finder {
	return finder.Finder{
		ID: "bootstrap/ignition-fetch-failed", Captures: "outcome url why bootstrap",
		Patterns: []*bundle.Pattern{bootstrapStep, serviceExit, fetch}, Find: findFailedFetches,
	}
}

func findFailedFetches(p *lint.Pass, report finder.Report) {
	var found []finder.Match
	serverDown := readInstall(p.Bundle).stoppedEarly()
	for _, s := range lastFetches(p.Bundle) {
		if awaitsControlPlane(s) || serverDown && s.Key != noNetwork {
			continue
		}
		e, _ := neterr.Parse(s.Last.Text)
		m := finder.Match{Signal: s, Standing: bundle.Unproven, Captures: finder.Captures{
			"outcome": s.Key, "url": askedFor(s), "why": cmp.Or(e.Cause, errtext.Clue(s.Last.Text)), "bootstrap": bootstrapHost(p.Bundle).Name,
		}}
		if retried(p.Bundle, s, 2*time.Minute) {
			m.Standing = bundle.Lasting
		}
		found = append(found, m)
	}
	report(found...)
}
