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
	"github.com/bundlelint/bundlelint/internal/sift"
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
	configs := bundle.All[configFields](pass.Bundle, kindRegistryConfig)
	if slices.ContainsFunc(configs, unmanaged) {
		return nil
	}
	operator := lint.Operator(registryOperator)
	f := lint.Finding{Subjects: []lint.Subject{operator}}
	var why string
	for _, config := range configs {
		if types := storageTypes(config.Fields); len(types) > 1 {
			f.Variant, why = "several-types", "its configuration names "+phrase.List(types)+", but only one storage type is allowed"
			f.Evidence = append(f.Evidence, config.Cite("storage: "+strings.Join(types, ", "), "spec", "storage"))
		}
	}
	lasts := bundle.Persistence{For: provisioning, Final: true}
	for _, s := range append(pass.Ongoing(storageRejected, lasts), sift.Where(pass.Ongoing(storageUnusable, lasts), ofRegistry)...) {
		f.Explains(s)
		if why == "" {
			why = strings.TrimSuffix(s.Capture("why"), ", requeuing")
			f.Variant = variantOf(why)
			f.Quotes(operator, why)
		}
	}
	for _, claim := range unboundClaims(pass.Bundle) {
		phase := claim.Fields.Status.Phase
		f.Evidence = append(f.Evidence, claim.Cite(claim.Name+" is "+phase, "status", "phase"))
		f.Variant, why = cmp.Or(f.Variant, "no-volume"), cmp.Or(why, "its claim "+claim.Name+" has no volume ("+phase+")")
	}
	if why == "" {
		return nil
	}
	f.Stops(operator, lint.Named(bundle.KindDeployment.Name, registryNamespace, registryOperator))
	for _, pod := range pass.Pods() {
		if pod.Namespace == registryNamespace && pod.Workload().Name == registryOperator {
			f.Stops(lint.Pod(pod.Namespace, pod.Name))
		}
	}
	if f.Variant == "other" { // an object store's refusal
		f.Lacks = append(f.Lacks, lint.Need{Capability: lint.Running, Of: lint.Operator("cloud-credential"), From: operator})
	}
	f.Summary = "the image registry has no usable storage: " + errtext.Quote(why)
	f.Steps = []lint.Step{
		{Text: "See which storage is configured.", Command: "oc get configs.imageregistry.operator.openshift.io cluster -o jsonpath={.spec.storage}"},
		fixFor(f.Variant),
		{Text: "Confirm that the registry becomes available.", Command: "oc get clusteroperator image-registry"},
	}
	pass.Report(f)
	return nil
}

func variantOf(errorText string) string {
	switch says := func(parts ...string) bool { return sift.ContainsAny(errorText, parts...) }; {
	case says("exactly one storage type"):
		return "several-types"
	case says("not configured"):
		return "not-configured"
	case says("PersistentVolumeClaims", `persistentvolumeclaim "`, "provision volume", "no persistent volumes"):
		return "no-volume"
	case says("Multi-Attach", "access mode"):
		return "not-shared"
	case says("filesystem: mkdir"):
		return "not-writable"
	}
	return "other"
}

func fixFor(variant string) lint.Step {
	const edit, claims = "oc edit configs.imageregistry.operator.openshift.io cluster", "oc -n openshift-image-registry describe pvc"
	return map[string]lint.Step{
		"several-types":  {Text: "Leave exactly one storage type.", Command: edit, Risk: "Images in the old storage are not carried over to a new one."},
		"not-configured": {Text: "Name a claim or an object store under spec.storage.", Command: edit},
		"no-volume":      {Text: "Create the claim if it is missing. Otherwise give it a storage class that works, or a volume that fits.", Command: claims},
		"not-shared":     {Text: "Use a ReadWriteMany volume, or set replicas to 1 and rolloutStrategy to Recreate.", Command: edit},
		"not-writable":   {Text: "Make the volume writable for the registry's group, or give it more space, as the error says.", Command: claims},
		"other": {Text: "Read the storage's whole answer, which says whether the credentials, the bucket or the server is at fault.",
			Command: "oc describe clusteroperator image-registry"},
	}[variant]
}

type configFields struct {
	Spec struct {
		ManagementState string
		Storage         map[string]json.RawMessage
	}
}

func unmanaged(config bundle.Typed[configFields]) bool {
	return config.Fields.Spec.ManagementState == "Removed" || config.Fields.Spec.ManagementState == "Unmanaged"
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
