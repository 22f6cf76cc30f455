package storage

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const (
	registryOperator  = "image-registry"
	registryNamespace = "openshift-image-registry"
	// provisioning is more than a provider takes to make a bucket or volume.
	provisioning = 10 * time.Minute
)

var (
	kindRegistryConfig = bundle.Kind{Group: "imageregistry.operator.openshift.io", Name: "Config"}
	kindClaim          = bundle.Kind{Name: "PersistentVolumeClaim"}
)

func registryStorage() finder.Finder {
	return finder.Finder{
		ID: "storage/registry-storage",
		Needs: []lint.Input{
			{Name: "registry claim", Present: func(b *bundle.Bundle) bool {
				return slices.ContainsFunc(b.Objects(kindClaim), func(o *bundle.Object) bool { return o.Namespace == registryNamespace })
			}},
			{Name: "image-registry operator", Present: func(b *bundle.Bundle) bool { return b.Object(bundle.KindClusterOperator, "", registryOperator) != nil }},
		},
		Kinds:    []bundle.Kind{kindClaim},
		Captures: "types claim phase why",
		Review:   findUnusableStorage,
	}
}

func findUnusableStorage(p *lint.Pass, errors []finder.Match, report finder.Report) {
	var matches []finder.Match
	for _, config := range bundle.All[configFields](p.Bundle, kindRegistryConfig) {
		if state := config.Fields.Spec.ManagementState; state == "Removed" || state == "Unmanaged" {
			return
		}
		if types := storageTypes(config.Fields); len(types) > 1 {
			evidence := config.Cite("storage: "+strings.Join(types, ", "), "spec", "storage")
			matches = append(matches, finder.Match{Captures: finder.Captures{"types": phrase.List(types)}, Evidence: []bundle.Evidence{evidence}})
		}
	}
	if len(matches) == 0 && len(errors) > 0 { // the first error decides the fix
		matches = append(matches, finder.Match{Part: lint.Operator(registryOperator), Text: errors[0].Captures["why"]})
	}
	matches = append(matches, finder.Each(errors, func(m finder.Match) finder.Match { return finder.Match{Signal: m.Signal} })...)
	for _, claim := range unboundClaims(p.Bundle) {
		phase := claim.Fields.Status.Phase
		matches = append(matches, finder.Match{
			Captures: finder.Captures{"claim": claim.Name, "phase": phase},
			Evidence: []bundle.Evidence{claim.Cite(claim.Name+" is "+phase, "status", "phase")},
		})
	}
	if len(matches) == 0 {
		return
	}
	matches[0].Subjects, matches[0].Standing = []lint.Subject{lint.Operator(registryOperator)}, bundle.Lasting
	for _, pod := range p.Pods() {
		if pod.Namespace == registryNamespace && pod.Workload().Name == registryOperator {
			matches = append(matches, finder.Match{Part: lint.Pod(pod.Namespace, pod.Name)})
		}
	}
	report(matches...)
}

type configFields struct {
	Spec struct {
		ManagementState string
		Storage         map[string]json.RawMessage
	}
}

func storageTypes(config configFields) []string {
	storage := config.Spec.Storage
	return sift.Where(slices.Sorted(maps.Keys(storage)), func(key string) bool { return key != "managementState" && string(storage[key]) != "null" })
}

type claimFields struct{ Status struct{ Phase string } }

// unboundClaims leaves out claims that nothing uses, and those that wait for their pod to find a node.
func unboundClaims(b *bundle.Bundle) []bundle.Typed[claimFields] {
	pods := sift.Where(b.Pods(), func(pod *bundle.Pod) bool { return pod.Namespace == registryNamespace })
	return sift.Where(bundle.All[claimFields](b, kindClaim), func(claim bundle.Typed[claimFields]) bool {
		unbound := claim.Fields.Status.Phase == "Pending" || claim.Fields.Status.Phase == "Lost"
		switch {
		case claim.Namespace != registryNamespace, !unbound, !b.JudgeState(nil, claim.Created, provisioning).Counts():
			return false
		case len(pods) == 0:
			return slices.ContainsFunc(b.Operators(registryNamespace), (*bundle.Object).Unwell)
		}
		return slices.ContainsFunc(pods, func(pod *bundle.Pod) bool { return waitsForClaim(pod, claim.Name) })
	})
}

func waitsForClaim(pod *bundle.Pod, claim string) bool {
	obstacle := strings.ToLower(pod.Condition("PodScheduled").Message)
	mayWaitForVolume := !pod.Ready() && (obstacle == "" || strings.Contains(obstacle, "volume"))
	return mayWaitForVolume && slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool {
		return v.PersistentVolumeClaim != nil && v.PersistentVolumeClaim.ClaimName == claim
	})
}
