package storage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

type volumeFields struct {
	Spec   corev1.PersistentVolumeSpec
	Status struct{ Phase string }
}

type volume = bundle.Typed[volumeFields]

var (
	volumeRefused = sift.Lazy(`Cannot bind to requested volume|already bound to a different claim|has lost (?:its|reference to) PersistentVolume`)
	volumeAway    = sift.Lazy(`volume node affinity conflict|PersistentVolume's node affinity|no available volume zone`)
)

func pvMismatch() finder.Finder {
	f := claimFinder("storage/pv-mismatch", pods.Captures+"gap volume differences place", mismatchOf)
	ofClaims := f.Find
	f.Find = func(p *lint.Pass, report finder.Report) {
		ofClaims(p, report)
		var matches []finder.Match
		for _, s := range pods.Saying(p.Bundle, volumeAway) {
			matches = append(matches, outOfReach(p.Bundle, s))
		}
		pods.ReportPer(report, matches, "volume")
	}
	return f
}

// volumesOfClass returns the volumes that the claim could have been meant for. Those of a class that makes its own are other claims'.
func (c claim) volumesOfClass() []volume {
	return sift.Where(bundle.All[volumeFields](c.b, kindVolume), func(v volume) bool {
		ofDynamicClass := v.Annotations["pv.kubernetes.io/provisioned-by"] != "" && v.Fields.Status.Phase != "Available"
		return v.Fields.Spec.StorageClassName == c.className() && !ofDynamicClass && (c.className() != "" || v.Fields.Status.Phase != "Bound")
	})
}

func mismatchOf(c claim) finder.Match {
	said := c.said(volumeRefused().MatchString)
	class, exists := c.class()
	candidates := c.volumesOfClass()
	switch named := c.Spec.VolumeName; {
	case named != "":
		candidates = sift.Where(bundle.All[volumeFields](c.b, kindVolume), func(v volume) bool { return v.Name == named })
		if len(candidates) == 0 && (c.Status.Phase == "Lost" || c.b.Whole(kindVolume, "")) {
			m := c.match("volume-missing", 0, said)
			m.Captures["volume"] = named
			return m
		}
	case c.object == nil:
	case exists && class.Fields.Provisioner != noProvisioner, class.Fields.VolumeBindingMode == "WaitForFirstConsumer" && !c.refusedByScheduler():
		return finder.Match{}
	case !exists && !c.b.Whole(kindClass, "") && c.className() != "" && c.said(func(text string) bool { return classNotFound(text) != "" }).Text == "":
		return finder.Match{} // its class may have a provisioner
	case exists && len(candidates) == 0:
		return c.match("no-volume", pods.Moment, class.Cite("provisioner: "+noProvisioner, "provisioner"))
	}
	if len(candidates) == 0 || c.object == nil {
		if said.Text == "" {
			return finder.Match{}
		}
		return c.match("refused", 0, said)
	}
	return c.closest(candidates, said)
}

func (c claim) refusedByScheduler() bool {
	return slices.ContainsFunc(c.users(), func(pod *bundle.Pod) bool {
		return strings.Contains(pod.Condition("PodScheduled").Message, "available persistent volumes")
	})
}

// closest prefers a volume that is free to one that is not, and then the one that differs least.
func (c claim) closest(candidates []volume, said bundle.Evidence) finder.Match {
	distance := func(v volume) int {
		return map[string]int{"": 0, "released": 10, "taken": 20}[c.holder(v)] + len(c.differences(v))
	}
	v := slices.MinFunc(candidates, func(x, y volume) int { return distance(x) - distance(y) })
	differences := c.differences(v)
	gap := cmp.Or(c.holder(v), "differs")
	if affinity := v.Fields.Spec.NodeAffinity; distance(v) == 0 && affinity != nil && affinity.Required != nil && c.refusedByScheduler() {
		differences = []string{"it is tied to nodes with " + pods.Terms(affinity.Required) + ", where the pod cannot run"}
	} else if distance(v) == 0 && c.object.Partial() {
		return c.unseenDifference(v, said)
	} else if distance(v) == 0 {
		return finder.Match{} // it is about to be bound
	}
	m := c.match(gap, 0, v.Cite("volume "+v.Name+" is "+v.Fields.Status.Phase, "status", "phase"), said)
	m.Captures["volume"], m.Captures["differences"] = v.Name, strings.Join(differences, "; ")
	if ref := v.Fields.Spec.ClaimRef; gap != "differs" && ref != nil {
		m.Captures["differences"] = ref.Namespace + "/" + ref.Name
	}
	return m
}

// unseenDifference is for a claim that stays pending beside a free volume, where the text does not show all that it asks for.
func (c claim) unseenDifference(v volume, said bundle.Evidence) finder.Match {
	m := c.match("refused", 0, said)
	if said.Text == "" {
		// The controller binds what fits within seconds.
		m = c.match("differs", pods.Moment, v.Cite("volume "+v.Name+" is "+v.Fields.Status.Phase, "status", "phase"))
		m.Standing = min(m.Standing, c.b.JudgeState(nil, v.Created, pods.Moment), bundle.Unproven)
		m.Captures["differences"] = "its size, access modes or selector, which only its YAML shows, must ask for what the volume lacks"
	}
	m.Captures["volume"] = v.Name
	return m
}

// holder says why a volume is not free for the claim, or "".
func (c claim) holder(v volume) string {
	switch ref := v.Fields.Spec.ClaimRef; {
	case v.Fields.Status.Phase == "Released", v.Fields.Status.Phase == "Failed":
		return "released"
	case ref != nil && (ref.Namespace != c.Namespace || ref.Name != c.Name):
		return "taken"
	}
	return ""
}

// differences compares what the input shows of both. A table has no size or modes for a claim that is pending.
func (c claim) differences(v volume) (all []string) {
	differ := func(field string, wanted, has any) {
		all = append(all, fmt.Sprintf("the claim asks for %s%v, and the volume has %v", field, wanted, has))
	}
	spec := v.Fields.Spec
	if wanted, has := c.Spec.Resources.Requests.Storage(), spec.Capacity.Storage(); !has.IsZero() && wanted.Cmp(*has) > 0 {
		differ("", wanted, has)
	}
	for _, mode := range c.Spec.AccessModes {
		if len(spec.AccessModes) > 0 && !slices.Contains(spec.AccessModes, mode) {
			differ("", mode, strings.Trim(fmt.Sprint(spec.AccessModes), "[]"))
		}
	}
	if wanted, has := c.Spec.VolumeMode, spec.VolumeMode; wanted != nil && has != nil && *wanted != *has {
		differ("the mode ", *wanted, *has)
	}
	if c.className() != spec.StorageClassName {
		differ("the class ", cmp.Or(c.className(), `""`), cmp.Or(spec.StorageClassName, "none"))
	}
	if selector, err := metav1.LabelSelectorAsSelector(c.Spec.Selector); c.Spec.Selector != nil && err == nil && v.Shows("metadata.labels") && !selector.Matches(labels.Set(v.Labels)) {
		differ("the labels ", selector, cmp.Or(labels.Set(v.Labels).String(), "none"))
	}
	return all
}

// outOfReach is for a pod whose bound volume is tied to nodes that do not take it.
func outOfReach(b *bundle.Bundle, s pods.Stuck) finder.Match {
	m := s.Match(b, pods.Moment)
	m.Captures["gap"] = "elsewhere"
	for _, name := range pods.Claims(s.Pod) {
		bound := b.Topology().Follow(bundle.Reference{Kind: kindClaim.Name, Namespace: s.Namespace, Name: name}, bundle.Mounts)
		for _, v := range bundle.All[volumeFields](b, kindVolume) {
			if affinity := v.Fields.Spec.NodeAffinity; slices.Contains(bound, v.Reference()) && affinity != nil && affinity.Required != nil {
				m.Captures["volume"], m.Captures["place"] = v.Name, "nodes with "+pods.Terms(affinity.Required)
				m.Evidence = append(m.Evidence, v.Cite("nodeAffinity: "+pods.Terms(affinity.Required), "nodeAffinity"))
				describeNodes(b, s, affinity.Required, &m)
			}
		}
	}
	return m
}

func describeNodes(b *bundle.Bundle, s pods.Stuck, required *corev1.NodeSelector, m *finder.Match) {
	known := pods.KnownNodes(b)
	nodes := sift.Where(known, func(n *bundle.Node) bool { return pods.Allows(required, n) })
	var states []string
	for _, node := range nodes {
		state := "has no room for it"
		switch {
		case !node.Ready():
			state = "is not ready"
		case node.Spec.Unschedulable:
			state = "is cordoned"
		case len(pods.Untolerated(&s.Pod.Spec, node)) > 0:
			state = "has the taint " + pods.Untolerated(&s.Pod.Spec, node)[0].Key
		case !pods.Selects(&s.Pod.Spec, node):
			state = "is not among those that the pod selects"
		}
		states = append(states, node.Name+" "+state)
		if b.InTransit(b.Host(node.Name), s.Since) || node.Annotations["machineconfiguration.openshift.io/state"] == "Working" {
			m.Standing = bundle.Planned
		}
	}
	m.Link = func(f *lint.Finding) {
		for _, node := range nodes {
			f.Awaits(lint.Host(node.Name))
		}
	}
	if m.Captures["differences"] = phrase.List(states); len(nodes) == 0 && len(known) > 0 {
		m.Captures["differences"] = "there is no such node"
	}
}
