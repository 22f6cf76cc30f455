package bootstrap

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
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

func tryConfig(s *bundle.Signal) lint.Step {
	return lint.Step{
		Text:    "From another machine on the host's network, see whether the config is served.",
		Command: lint.Shell("curl -kI --max-time 10 %s", cmp.Or(askedFor(s), "CONFIG_URL")),
	}
}

var confirmJoin = lint.Step{Text: "Confirm that the host joins.", Command: "oc get csr,nodes"}

// awaitsControlPlane is true for a worker, which is refused its config until the masters serve it.
func awaitsControlPlane(s *bundle.Signal) bool {
	worker := s.Host != nil && s.Host.Role == bundle.Worker
	return s.Key == serverError && (worker || strings.HasSuffix(askedFor(s), "/worker"))
}

func ignitionFetchFailed() *lint.Check {
	return &lint.Check{
		ID:    "bootstrap/ignition-fetch-failed",
		Title: "A host stays in its initramfs because Ignition cannot fetch its config",
		Doc: "Ignition's last attempts find no network or no route, time out, or get a config that it cannot use. " +
			"Failed lookups, TLS errors and refusals have checks of their own. Attempts that end in success, " +
			"workers that wait for the control plane, and hosts that wait for a failed bootstrap host are passed over.",
		Layer: lint.LayerBootstrap,
		Needs: []lint.Input{
			lint.NeedLog("serial console", func(log *bundle.Log) bool { return log.Medium == bundle.InSerialLog }),
			lint.NeedJournal("ignition"),
		},
		Patterns: []*bundle.Pattern{bootstrapStep, serviceExit, fetch},
		Run: func(p *lint.Pass) error {
			serverDown := readInstall(p.Bundle).stoppedEarly()
			failures := slices.DeleteFunc(lastFetches(p.Bundle), func(s *bundle.Signal) bool {
				return awaitsControlPlane(s) || serverDown && s.Key != noNetwork
			})
			for _, outcome := range []string{noNetwork, noPath, refusedConfig, serverError} {
				reportFetches(p, sift.Where(failures, func(s *bundle.Signal) bool { return s.Key == outcome }))
			}
			return nil
		},
	}
}

func reportFetches(p *lint.Pass, signals []*bundle.Signal) {
	if len(signals) == 0 {
		return
	}
	s := signals[0]
	finding := lint.Finding{Confidence: lint.Likely, Variant: s.Key}
	var hosts []*bundle.Host
	for _, s := range signals {
		if finding.Explains(s); s.Key != serverError && retried(p.Bundle, s, 2*time.Minute) {
			finding.Confidence = lint.Confirmed
		}
		hosts = append(hosts, s.Host)
		if s.Host != nil {
			finding.Stops(lint.Host(s.Host.Name))
		}
	}
	if s.Key != noNetwork {
		finding.Awaits(lint.Host(bootstrapHost(p.Bundle).Name), lint.Ignition)
		finding.Lacks = append(finding.Lacks, lint.Need{Capability: lint.Reach, Of: lint.Ignition})
	}
	address := askedFor(s)
	why, fix := errtext.Clue(s.Last.Text), "Open the way to that address: routes, firewalls and security groups, and the host that should answer there."
	if e, failed := neterr.Parse(s.Last.Text); failed && e.Cause != "" {
		why = errtext.Quote(e.Cause)
	}
	switch s.Key {
	case noNetwork:
		why = "it has no address or route at first boot (" + why + ")"
		fix = "Give the host an address and a gateway at first boot, by DHCP or ip= kernel arguments, and boot it again."
	case refusedConfig:
		fix = "Serve a config that exists, has not expired, and is of a version that this boot image reads; then boot the host again."
	case serverError:
		fix = "Read the machine-config-server's log on the bootstrap host, and correct what it cannot serve."
	}
	from := ""
	if address != "" {
		from = " from " + errtext.Quote(address)
	}
	finding.Summary = fmt.Sprintf("on %s, Ignition cannot fetch its config%s: %s", phrase.Hosts(hosts), from, why)
	finding.Steps = []lint.Step{
		tryConfig(s),
		{Text: fix},
		confirmJoin,
	}
	p.Report(finding)
}
