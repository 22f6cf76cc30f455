package workload

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	remainingFinalizer = sift.Lazy(`(\S+) in \d+ resource instances`)
	remainingKind      = sift.Lazy(`(\S+?)\.? has \d+ resource instances`)
)

func stuckFinalizer() finder.Finder {
	kinds := []bundle.Kind{
		bundle.KindPod, bundle.KindDeployment, bundle.KindStatefulSet, bundle.KindDaemonSet, kindJob, kindConfigMap, kindSecret, pods.KindService,
		{Name: "PersistentVolumeClaim"}, {Name: "PersistentVolume"}, bundle.KindNamespace,
	}
	return finder.Finder{
		ID: "workload/stuck-finalizer", Kinds: kinds, Needs: []lint.Input{lint.NeedObjects(bundle.KindNamespace), lint.NeedObjects(bundle.KindPod)},
		Captures: "what in finalizers holders object controller",
		Find: func(p *lint.Pass, report finder.Report) {
			told := map[string]bool{}
			for _, namespace := range p.Objects(bundle.KindNamespace) {
				remaining := namespace.Condition("NamespaceFinalizersRemaining")
				if told[namespace.Name] = remaining.Status == "True"; told[namespace.Name] {
					holders := firstGroups(remainingKind().FindAllStringSubmatch(namespace.Condition("NamespaceContentRemaining").Message, -1))
					finalizers := firstGroups(remainingFinalizer().FindAllStringSubmatch(remaining.Message, -1))
					report(heldBy(p.Bundle, namespace, finalizers, holders, namespace.CiteCondition(remaining))...)
				}
			}
			for _, kind := range kinds {
				for _, o := range p.Objects(kind) {
					var fields struct{ Metadata struct{ Finalizers []string } }
					onDeadNode := kind == bundle.KindPod && pods.NodeIsDown(p.Bundle, p.Pod(o.Namespace, o.Name).Spec.NodeName)
					// Operators keep deleted objects of their own for as long as they need them.
					kept := bundle.IsPlatform(o.Namespace) && (kind == kindSecret || kind == kindConfigMap)
					if !o.Deleted.IsZero() && !told[cmp.Or(o.Namespace, o.Name)] && !onDeadNode && !kept && o.Decode(&fields) == nil {
						cited := o.Cite("finalizers: "+strings.Join(fields.Metadata.Finalizers, ", "), "finalizers")
						report(heldBy(p.Bundle, o, fields.Metadata.Finalizers, []string{strings.ToLower(kind.Name)}, cited)...)
					}
				}
			}
		},
	}
}

func firstGroups(matches [][]string) (all []string) {
	for _, groups := range matches {
		all = append(all, groups[1])
	}
	return all
}

// heldBy leaves out the finalizers that only wait for another object to go.
func heldBy(b *bundle.Bundle, o *bundle.Object, finalizers, holders []string, evidence bundle.Evidence) []finder.Match {
	finalizers = slices.DeleteFunc(finalizers, func(name string) bool {
		return slices.Contains([]string{"kubernetes.io/pvc-protection", "kubernetes.io/pv-protection", "foregroundDeletion", "orphan"}, name)
	})
	since := o.Deleted
	if since.IsZero() {
		since = o.Condition("NamespaceFinalizersRemaining").Since
	}
	m := finder.Match{
		Signal: finder.Since(b, bundle.Origin{Namespace: o.Namespace, Object: o}, since), Evidence: []bundle.Evidence{evidence},
		Standing: b.JudgeState(nil, since, pods.Patience/2), Severity: lint.Warning,
	}
	if len(finalizers) == 0 || !m.Standing.Counts() {
		return nil
	}
	m.Captures = finder.Captures{
		"what": strings.Replace(string(lint.SubjectOf(o)), "/", " ", 1), "in": o.Namespace, "finalizers": phrase.List(finalizers), "holders": strings.Join(holders, ","),
	}
	if slices.Equal(holders, []string{strings.ToLower(o.Kind.Name)}) {
		m.Captures["object"] = o.Name
	}
	if o.Kind == bundle.KindNamespace {
		m.Captures["in"] = o.Name
	}
	if controller := controllerOf(b, finalizers[0]); controller != nil {
		why, _ := b.LastError(bundle.Origin{Namespace: controller.Namespace, Pod: controller.Name})
		m.Captures["controller"], m.Text, m.Evidence = controller.Namespace+"/"+controller.Name, why.Text, append(m.Evidence, why.Evidence)
	}
	return []finder.Match{m}
}

// controllerOf returns a pod that is named after a finalizer's domain, or nil.
func controllerOf(b *bundle.Bundle, finalizer string) *bundle.Pod {
	domain, _, _ := strings.Cut(finalizer, "/")
	common := []string{"finalizer", "finalizers", "kubernetes", "openshift", "operator", "controller", "service", "cluster", "example"}
	for word := range strings.SplitSeq(domain, ".") {
		for _, pod := range b.Pods() {
			named := len(word) > 3 && !slices.Contains(common, word) && strings.Contains(pod.Name, word)
			if named && pods.Live(pod) && sift.ContainsAny(pod.Name, "operator", "controller", "manager") {
				return pod
			}
		}
	}
	return nil
}
