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

	kindClaim = bundle.Kind{Name: "PersistentVolumeClaim"}
	// Only the registry and its operator use these words.
	storageRejected = &bundle.Pattern{
		Literals: []string{"storage backend not configured", "unable to sync storage configuration", "exactly one storage type"},
		Regexp:   `unable to sync storage configuration: (?P<why>.*)|(?P<why>storage backend not configured|exactly one storage type.*)`,
	}
	// Any pod can have these, so they count only in the registry's namespace.
	storageUnusable = &bundle.Pattern{
		Literals: []string{
			"unbound immediate PersistentVolumeClaims", "unbound PersistentVolumeClaims", `persistentvolumeclaim "`, "failed to provision volume",
			"no persistent volumes available", "Multi-Attach error", "mount failed: exit status", "authentication failed: ", "filesystem: mkdir /registry", "panic: ",
		},
		Regexp: `(?P<why>pod has unbound (?:immediate )?PersistentVolumeClaims|persistentvolumeclaim "[^"]+" not found|failed to provision volume.*|no persistent volumes available.*` +
			`|Multi-Attach error.*|mount failed: exit status.*|Swift authentication failed.*|filesystem: mkdir /registry.*?(?:permission denied|read-only file system|no space left on device)` +
			`|panic: .*(?i:storage|swift|s3|azure|bucket).*)`,
	}
)

func registryStorage() finder.Finder {
	return finder.Finder{
		ID: "storage/registry-storage",
		Needs: []lint.Input{
			lint.NeedObjects(kindRegistryConfig),
			{Name: "registry claim", Present: func(b *bundle.Bundle) bool {
				return slices.ContainsFunc(b.Objects(kindClaim), func(o *bundle.Object) bool { return o.Namespace == registryNamespace })
			}},
			{Name: "image-registry operator", Present: func(b *bundle.Bundle) bool { return b.Object(bundle.KindClusterOperator, "", registryOperator) != nil }},
		},
		Kinds:    []bundle.Kind{kindRegistryConfig, kindClaim},
		Patterns: []*bundle.Pattern{storageRejected, storageUnusable},
		Captures: "types claim phase",
		Find:     findUnusableStorage,
	}
}

func findUnusableStorage(p *lint.Pass, report finder.Report) {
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
	lasts := bundle.Persistence{For: provisioning, Final: true}
	for _, s := range append(p.Ongoing(storageRejected, lasts), sift.Where(p.Ongoing(storageUnusable, lasts), ofRegistry)...) {
		if len(matches) == 0 { // the first error decides the fix
			matches = append(matches, finder.Match{Part: lint.Operator(registryOperator), Text: strings.TrimSuffix(s.Capture("why"), ", requeuing")})
		}
		matches = append(matches, finder.Match{Signal: s})
	}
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

func ofRegistry(s *bundle.Signal) bool {
	if s.Object != nil && s.Object.Kind == bundle.KindClusterOperator {
		return s.Object.Name == registryOperator
	}
	return s.Namespace == registryNamespace && !strings.HasPrefix(s.Pod, "node-ca") && !strings.HasPrefix(s.Pod, "image-pruner")
}
