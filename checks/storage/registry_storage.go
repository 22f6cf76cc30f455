package storage

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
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

func registryStorage() *lint.Check {
	return &lint.Check{
		ID:    "storage/registry-storage",
		Title: "The internal registry's storage is missing, contradictory or inaccessible",
		Doc: "Reports a managed registry whose configuration names several storage types, whose operator rejects its storage, or whose pods " +
			"cannot get or use it. It passes over a registry that is Removed, and pods that only wait for a node.",
		Layer: lint.LayerWorkload,
		Needs: []lint.Input{
			lint.NeedObjects(kindRegistryConfig),
			{Name: "registry claim", Present: func(b *bundle.Bundle) bool {
				return slices.ContainsFunc(b.Objects(kindClaim), func(o *bundle.Object) bool { return o.Namespace == registryNamespace })
			}},
			{Name: "image-registry operator", Present: func(b *bundle.Bundle) bool { return b.Object(bundle.KindClusterOperator, "", registryOperator) != nil }},
		},
		Kinds:    []bundle.Kind{kindRegistryConfig, kindClaim},
		Patterns: []*bundle.Pattern{storageRejected, storageUnusable},
		Run:      runRegistryStorage,
	}
}

func runRegistryStorage(pass *lint.Pass) error {
	f := lint.Finding{Subjects: []lint.Subject{lint.Operator(registryOperator)}}
	var why string
	for _, s := range slices.Concat(pass.Ongoing(storageRejected, bundle.Persistence{For: provisioning, Final: true}), registrySignals(pass.Bundle)) {
		f.Explains(s)
		why = cmp.Or(why, strings.TrimSuffix(s.Capture("why"), ", requeuing"))
	}
	for _, claim := range unboundClaims(pass.Bundle) {
		phase := claim.Fields.Status.Phase
		f.Evidence = append(f.Evidence, claim.Cite(claim.Name+" is "+phase, "status", "phase"))
		why = cmp.Or(why, "its claim "+claim.Name+" has no volume ("+phase+")")
	}
	for _, config := range bundle.All[struct {
		Spec struct {
			ManagementState string
			Storage         map[string]json.RawMessage
		}
	}](pass.Bundle, kindRegistryConfig) {
		spec := config.Fields.Spec
		if spec.ManagementState == "Removed" || spec.ManagementState == "Unmanaged" {
			return nil
		}
		types := slices.DeleteFunc(slices.Sorted(maps.Keys(spec.Storage)), func(key string) bool { return key == "managementState" || string(spec.Storage[key]) == "null" })
		if len(types) > 1 {
			why = "its configuration names " + phrase.List(types) + ", but only one storage type is allowed"
			f.Evidence = append(f.Evidence, config.Cite("storage: "+strings.Join(types, ", "), "spec", "storage"))
		}
	}
	if why == "" {
		return nil
	}
	f.Stops(lint.Operator(registryOperator), lint.Named(bundle.KindDeployment.Name, registryNamespace, registryOperator))
	for _, pod := range pass.Pods() {
		if pod.Namespace == registryNamespace && pod.Workload().Name == registryOperator {
			f.Stops(lint.Pod(pod.Namespace, pod.Name))
		}
	}
	f.Quotes(lint.Operator(registryOperator), why)
	f.Summary = "the image registry has no usable storage: " + errtext.Quote(why)
	f.Steps = []lint.Step{
		{Text: "See which storage is configured, and whether its claim is bound.",
			Command: "oc get configs.imageregistry.operator.openshift.io cluster -o jsonpath={.spec.storage} && oc -n openshift-image-registry get pvc"},
		{Text: "Leave exactly one storage type that works. Several replicas on a claim need ReadWriteMany.",
			Command: "oc edit configs.imageregistry.operator.openshift.io cluster", Risk: "Images in the old storage are not carried over to a new one."},
		{Text: "Confirm that the registry becomes available.", Command: "oc get clusteroperator image-registry"},
	}
	pass.Report(f)
	return nil
}

type claimFields struct{ Status struct{ Phase string } }

// unboundClaims leaves out claims that nothing uses, and those that wait for their pod to find a node.
func unboundClaims(b *bundle.Bundle) []bundle.Typed[claimFields] {
	return slices.DeleteFunc(slices.Clone(bundle.All[claimFields](b, kindClaim)), func(claim bundle.Typed[claimFields]) bool {
		phase := claim.Fields.Status.Phase
		if claim.Namespace != registryNamespace || phase != "Pending" && phase != "Lost" || !b.Lasted(claim.Created, provisioning) {
			return true
		}
		pods := slices.DeleteFunc(slices.Clone(b.Pods()), func(pod *bundle.Pod) bool { return pod.Namespace != registryNamespace })
		if len(pods) == 0 {
			return !slices.ContainsFunc(b.Operators(registryNamespace), (*bundle.Object).Unwell)
		}
		return !slices.ContainsFunc(pods, func(pod *bundle.Pod) bool { return waitsForClaim(pod, claim.Name) })
	})
}

func waitsForClaim(pod *bundle.Pod, claim string) bool {
	obstacle := strings.ToLower(pod.Condition("PodScheduled").Message)
	return !pod.Ready() && (obstacle == "" || strings.Contains(obstacle, "volume")) && slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool {
		return v.PersistentVolumeClaim != nil && v.PersistentVolumeClaim.ClaimName == claim
	})
}

func registrySignals(b *bundle.Bundle) []*bundle.Signal {
	return slices.DeleteFunc(b.Ongoing(storageUnusable, bundle.Persistence{For: provisioning, Final: true}), func(s *bundle.Signal) bool {
		ofOperator := s.Object != nil && s.Object.Kind == bundle.KindClusterOperator && s.Object.Name == registryOperator
		return s.Namespace != registryNamespace && !ofOperator || strings.HasPrefix(s.Pod, "node-ca") || strings.HasPrefix(s.Pod, "image-pruner")
	})
}
