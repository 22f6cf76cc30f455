package node

import (
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

// stoppedUnit reads systemd's line, which has the unit's name, its description, or both.
var stoppedUnit = sift.Lazy(`^Stopped (?:(?P<kubelet>kubelet\b|Kubernetes Kubelet)|(?P<crio>crio\.service|Container Runtime Interface for OCI|Open Container Initiative Daemon|CRI-O)|` +
	`(?P<containerd>containerd\b)|(?P<docker>docker\.service|Docker Application Container Engine))`)

func unitStopped() finder.Finder {
	stops := &bundle.Pattern{
		Literals: []string{
			"Stopped kubelet", "Stopped Kubernetes Kubelet", "Stopped crio.service", "Stopped Container Runtime Interface",
			"Stopped Open Container Init", "Stopped CRI-O", "Stopped containerd", "Stopped docker.service", "Stopped Docker Application",
		},
		In: []bundle.Medium{bundle.InJournal},
		Key: func(text string) (string, bool) {
			for i, group := range stoppedUnit().FindStringSubmatch(text) {
				if i > 0 && group != "" {
					return stoppedUnit().SubexpNames()[i], true
				}
			}
			return "", false
		},
	}
	shutdowns := &bundle.Pattern{
		Literals: []string{
			"System is rebooting", "System is powering down", "Reached target Shutdown", "Reached target System Shutdown",
			"initiating reboot", "Shutdown manager detected", "Stopped target Multi-User", "Stopped target multi-user",
		},
		In: []bundle.Medium{bundle.InJournal, bundle.InContainerLog},
	}
	return finder.Finder{
		ID: "node/unit-stopped", Needs: []lint.Input{lint.NeedJournal("kubelet", "crio", "containerd"), lint.NeedObjects(bundle.KindNode)},
		Patterns: []*bundle.Pattern{stops, shutdowns}, Captures: "node unseen",
		Find: func(p *lint.Pass, report finder.Report) {
			var matches []finder.Match
			for _, s := range sift.Where(p.Signals(stops), func(s *bundle.Signal) bool { return s.Host != nil && staysStopped(s) }) {
				goesDown := slices.ContainsFunc(p.Signals(shutdowns), func(down *bundle.Signal) bool {
					return down.Host == s.Host && down.Last.Time.Sub(s.Last.Time).Abs() < 5*time.Minute
				})
				if standing := judgeStop(p.Bundle, s); !goesDown && standing.Counts() {
					signal := finder.Since(p.Bundle, bundle.Origin{Host: s.Host, Unit: s.Key}, s.Last.Time)
					matches = append(matches, finder.Match{Signal: signal, Standing: standing, Evidence: []bundle.Evidence{s.Last}, Captures: finder.Captures{"node": s.Host.Name}})
				}
			}
			if len(matches) == 0 {
				matches = silentRuntimes(p.Bundle)
			}
			for _, group := range sift.Group(matches, func(m finder.Match) string { return m.Signal.Unit }) {
				report(group...)
			}
		},
	}
}

// silentRuntimes is for nodes without a journal. A kubelet that gets no answer from its runtime reports the version as unknown.
func silentRuntimes(b *bundle.Bundle) (matches []finder.Match) {
	for _, node := range b.Nodes() {
		version, host := node.Status.NodeInfo.ContainerRuntimeVersion, b.Host(node.Name)
		runtime, silent := strings.CutSuffix(version, "://Unknown")
		hasJournal := slices.ContainsFunc(host.Logs, func(log *bundle.Log) bool { return log.Medium == bundle.InJournal && log.Lines > 0 })
		// A silent kubelet's last report may be of a host that was shutting down. A row does not tell silent from not ready.
		reports := node.Ready() || node.Condition("Ready").Status == "False" && !node.Tabled()
		if silent && reports && !hasJournal && !b.Change.Moving && node.Annotations["machineconfiguration.openshift.io/state"] != "Working" {
			matches = append(matches, finder.Match{
				Signal: finder.Times(bundle.Origin{Host: host, Unit: strings.ReplaceAll(runtime, "-", "")}, nil), Standing: bundle.Unproven,
				Evidence: []bundle.Evidence{node.Cite("containerRuntimeVersion: "+version, version)}, Captures: finder.Captures{"node": node.Name, "unseen": "true"},
			})
		}
	}
	return matches
}

// staysStopped reports whether nothing is heard of a unit after it was stopped, and it was not stopped to be restarted after a failure.
func staysStopped(s *bundle.Signal) bool {
	for _, log := range s.Host.Logs {
		for i, line := range log.Tail {
			later := log == s.Log && line.Line > s.Last.Line || line.Time.After(s.Last.Time)
			ofUnit := log.Unit == s.Key && !strings.HasPrefix(line.Text, s.Key+".service: ") && !strings.HasPrefix(line.Text, "Stopped ")
			restarts := log.Unit == s.Key && i >= len(log.Tail)-4 && sift.ContainsAny(line.Text, "Scheduled restart", "scheduling restart", "Failed with result 'exit-code'")
			if later && ofUnit || restarts {
				return false
			}
		}
	}
	return !s.Log.Filtered && !s.Log.Previous
}

func judgeStop(b *bundle.Bundle, s *bundle.Signal) bundle.Standing {
	host := s.Host
	unused := s.Key != "kubelet" && b.Cluster.Runtime != "" && strings.ReplaceAll(b.Cluster.Runtime, "-", "") != s.Key
	if host.Role == bundle.Bootstrap || unused || b.InTransit(host, s.Last.Time) || b.Change.Kind == bundle.Install && b.Change.Moving {
		return bundle.Over
	}
	if node := host.Node; node != nil {
		// A node goes on saying Ready for most of a minute, and the journal may be older than the object.
		if node.Annotations["machineconfiguration.openshift.io/state"] == "Working" || node.Ready() && s.Log.Now.Sub(s.Last.Time) > readyPatience {
			return bundle.Over
		}
	}
	// A host that was read afterwards, or that went on logging, has not shut down.
	livesOn := b.Collection != nil || slices.ContainsFunc(host.Logs, func(log *bundle.Log) bool { return log.End.Sub(s.Last.Time) > time.Minute })
	if livesOn {
		return bundle.Lasting
	}
	return bundle.Unproven
}
