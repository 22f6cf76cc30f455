package storage

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	kindCSINode = bundle.Kind{Group: storageGroup, Name: "CSINode"}

	driverAbsent = sift.Lazy(`driver name (?P<driver>\S+) not found in the list of registered CSI drivers|CSINode \S+ does not contain driver (?P<driver>[\w.-]*\w)`)
	attachedAway = sift.Lazy(`(?:for volume "(?P<volume>[^"]+)" )?Volume is already (?:exclusively attached|used by)`)
	mountError   = sift.Lazy(`(?:Attach|Mount|Map)Volume\.\w+ (?:check |initialization )?failed for volume "(?P<volume>[^"]+)"|` +
		`Plugin from volumeSpec for volume "(?P<volume>[^"]+)"|Setting volume ownership for .* is taking longer`)
	// These are errors of the pod's configuration, of the kubelet's caches, or of an absent driver.
	notOfStorage = sift.Lazy(`(?:secret|configmap)s? "[^"]*" not found|non-existent|failed to sync \w+ cache|not registered|failed to fetch token|` +
		`"kube-api-access-|registered CSI drivers|does not contain driver|couldn't propagate object cache`)
	mayPass = sift.Lazy(`(?i)time(?:d )?out|deadline exceeded|already exists|in use|being used|\bbusy\b|ownership|no \w+ disk found|not (?:yet )?attached|Unavailable`)
)

// stuckFinder gives a rule the pods that are held up by such words, one finding for each value of the captures in per.
func stuckFinder(id, captures string, words func() *sift.Regexp, match func(*bundle.Bundle, pods.Stuck) finder.Match, per ...string) finder.Finder {
	return finder.Finder{ID: id, Needs: pods.Needs(), Captures: pods.Captures + captures, Find: func(p *lint.Pass, report finder.Report) {
		stuck := sift.Where(pods.Saying(p.Bundle, words), func(s pods.Stuck) bool { return s.Namespace != registryNamespace })
		pods.ReportPer(report, finder.Each(stuck, func(s pods.Stuck) finder.Match { return match(p.Bundle, s) }), per...)
	}}
}

func mountFailed() finder.Finder {
	return stuckFinder("storage/mount-failed", "volume", mountError, func(b *bundle.Bundle, s pods.Stuck) finder.Match {
		isConfig := slices.ContainsFunc(cmp.Or(s.Pod, &bundle.Pod{}).Spec.Volumes, func(v corev1.Volume) bool {
			return v.Name == s.Captures["volume"] && (v.Secret != nil || v.ConfigMap != nil || v.Projected != nil || v.DownwardAPI != nil)
		})
		if isConfig || notOfStorage().MatchString(s.Said.Text) {
			return finder.Match{}
		}
		m := s.Match(b, pods.Moment)
		if mayPass().MatchString(s.Said.Text) {
			m = s.Match(b, pods.Patience/2)
		}
		// The tool's own error comes last, after its command line.
		if _, output, found := strings.Cut(m.Text, "Output: "); found && strings.TrimSpace(output) != "" {
			m.Text = strings.Join(strings.Fields(output), " ")
		}
		return m
	}, "owner")
}

func multiAttach() finder.Finder {
	return stuckFinder("storage/multi-attach", "volume claim holder node sharing", attachedAway, func(b *bundle.Bundle, s pods.Stuck) finder.Match {
		// The controller forces a volume off a node six minutes after its pod has gone.
		m := s.Match(b, pods.Patience*7/10)
		for _, name := range pods.Claims(s.Pod) {
			bound := b.Topology().Follow(bundle.Reference{Kind: kindClaim.Name, Namespace: s.Namespace, Name: name}, bundle.Mounts)
			for _, holder := range pods.In(b, s.Namespace) {
				elsewhere := holder.Spec.NodeName != "" && holder.Spec.NodeName != s.Node && !holder.Finished()
				if !elsewhere || !slices.Contains(pods.Claims(holder), name) || len(bound) > 0 && bound[0].Name != cmp.Or(s.Captures["volume"], bound[0].Name) {
					continue
				}
				how := sharing(b, s.Pod, holder)
				if how != "" && how != "dead-node" {
					m = s.Match(b, 0)
				}
				m.Captures["claim"], m.Captures["holder"], m.Captures["node"], m.Captures["sharing"] = name, holder.Name, holder.Spec.NodeName, how
			}
		}
		return m
	}, "volume")
}

func sharing(b *bundle.Bundle, pod, holder *bundle.Pod) string {
	switch {
	case pods.NodeIsDown(b, holder.Spec.NodeName):
		return "dead-node"
	case !holder.Deleted.IsZero():
		return ""
	case holder.Workload() != pod.Workload() || pod.Workload().Name == "":
		return "other"
	case slices.Equal(holder.Owners, pod.Owners):
		return "replicas"
	}
	return "rollout"
}

type csiNodeFields struct {
	Spec struct{ Drivers []struct{ Name string } }
}

type daemonSetFields struct {
	Spec struct{ Template struct{ Spec corev1.PodSpec } }
}

func csiPluginAbsent() finder.Finder {
	f := stuckFinder("storage/csi-plugin-absent", "driver node gap plugin pluginNamespace pluginPod taints", driverAbsent, driverMatch, "driver", "node")
	f.Kinds = []bundle.Kind{kindCSINode}
	return f
}

func driverMatch(b *bundle.Bundle, s pods.Stuck) finder.Match {
	driver := s.Captures["driver"]
	var registered []string
	for _, o := range bundle.All[csiNodeFields](b, kindCSINode) {
		if slices.Contains(o.Fields.Spec.Drivers, struct{ Name string }{driver}) {
			registered = append(registered, o.Name)
		}
	}
	m := s.Match(b, 2*pods.Moment)
	node := cmp.Or(b.Host(s.Node), &bundle.Host{}).Node
	plugin, found := pluginOf(b, driver)
	switch m.Captures["node"] = s.Node; {
	case slices.Contains(registered, s.Node), found && node != nil && !b.Lasted(node.Condition("Ready").Since, pods.Patience/2):
		return finder.Match{}
	case !found && len(registered) == 0 && len(b.Objects(kindCSINode)) > 0:
		m.Captures["gap"] = "nowhere"
	}
	if !found || node == nil {
		return m
	}
	m.Captures["plugin"], m.Captures["pluginNamespace"] = plugin.Name, plugin.Namespace
	var taints []string
	for _, t := range pods.Barring(&plugin.Fields.Spec.Template.Spec, node) {
		taints, m.Evidence = append(taints, t.ToString()), append(m.Evidence, node.Cite(node.Name+" has the taint "+t.ToString(), "taints", t.Key))
	}
	if m.Captures["taints"] = phrase.List(taints); len(taints) > 0 && plugin.Shows("spec.template.spec.tolerations") {
		m.Captures["gap"] = "taint"
	} else if node.Shows("metadata.labels") && !pods.Selects(&plugin.Fields.Spec.Template.Spec, node) {
		m.Captures["gap"] = "selector"
	}
	for _, pod := range pods.In(b, plugin.Namespace) {
		if pod.Workload().Name == plugin.Name && pod.Spec.NodeName == s.Node {
			m.Captures["gap"], m.Captures["pluginPod"], m.Standing = "failing", pod.Name, s.Match(b, pods.Patience/2).Standing
		}
	}
	return m
}

// pluginOf finds a driver's DaemonSet by the driver's name in its template, or else by a word that their names share.
func pluginOf(b *bundle.Bundle, driver string) (plugin bundle.Typed[daemonSetFields], found bool) {
	words := sift.Where(strings.Split(driver, "."), func(word string) bool {
		return !slices.Contains([]string{"csi", "com", "io", "k8s", "org", "storage"}, word)
	})
	for _, set := range bundle.All[daemonSetFields](b, bundle.KindDaemonSet) {
		if template, err := json.Marshal(set.Fields); err == nil && strings.Contains(string(template), driver) {
			return set, true
		}
		if !found && strings.Contains(set.Name, "csi") && len(words) > 0 && sift.ContainsAny(set.Name, words[:max(1, len(words)-1)]...) {
			plugin, found = set, true
		}
	}
	return plugin, found
}

func volumeFull() finder.Finder {
	return finder.Finder{ID: "storage/volume-full", Captures: pods.Captures + "claim mount", Review: func(p *lint.Pass, found []finder.Match, report finder.Report) {
		var matches []finder.Match
		for _, said := range found {
			s, path := said.Signal, pods.PathIn(said.Text)
			pod := p.Pod(s.Namespace, s.Pod)
			if pod == nil {
				continue
			}
			m := pods.Match(p.Bundle, s.Namespace, s.Pod, s.First.Time, s.Last)
			if m.Text, m.Standing = said.Text, said.Standing; path == "" {
				m.Standing = bundle.Unproven
			}
			if m.Captures["claim"], m.Captures["mount"] = pods.ClaimAt(pod, s.Container, path); m.Captures["claim"] != "" {
				m.Signal.Container, m.Subjects = s.Container, []lint.Subject{lint.Named(kindClaim.Name, s.Namespace, m.Captures["claim"])}
				matches = append(matches, m)
			}
		}
		pods.ReportPer(report, matches, "claim")
	}}
}
