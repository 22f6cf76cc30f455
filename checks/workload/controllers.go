package workload

import (
	"cmp"
	"fmt"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/bundlelint/bundlelint/lint/bundle"
)

// controller is a Deployment, DaemonSet or StatefulSet that lacks pods.
type controller struct {
	*bundle.Object
	// shortfall is worded to follow its name.
	shortfall string
	evidence  bundle.Evidence
	// lost means that none of its pods is ready.
	lost      bool
	podLabels labels.Set
}

type controllerFields struct {
	Spec struct {
		Replicas       *int
		Paused         bool
		Template       struct{ Metadata struct{ Labels labels.Set } }
		UpdateStrategy struct {
			Type          string
			RollingUpdate struct{ Partition int }
		}
	}
	Status *struct {
		Replicas, ReadyReplicas, AvailableReplicas, UpdatedReplicas int
		DesiredNumberScheduled, NumberReady                         int
		UpdatedNumberScheduled                                      *int
		CurrentRevision, UpdateRevision                             string
	}
}

// counts returns how many pods are wanted, ready and of the current template.
func (f controllerFields) counts(kind bundle.Kind) (desired, ready, updated int) {
	status := f.Status
	desired, ready, updated = *cmp.Or(f.Spec.Replicas, &status.Replicas), max(status.ReadyReplicas, status.AvailableReplicas), status.UpdatedReplicas
	if kind == bundle.KindDaemonSet {
		desired, ready = status.DesiredNumberScheduled, status.NumberReady
		updated = *cmp.Or(status.UpdatedNumberScheduled, &desired)
	}
	strategy := f.Spec.UpdateStrategy
	heldBack := f.Spec.Paused || strategy.Type == "OnDelete" || strategy.RollingUpdate.Partition > 0
	if heldBack || kind == bundle.KindStatefulSet && status.CurrentRevision == status.UpdateRevision {
		updated = desired
	}
	return desired, ready, updated
}

func shortControllers(b *bundle.Bundle) []controller { return bundle.Derived(b, findShortControllers) }

func findShortControllers(b *bundle.Bundle) (short []controller) {
	for _, kind := range []bundle.Kind{bundle.KindDaemonSet, bundle.KindDeployment, bundle.KindStatefulSet} {
		for _, o := range bundle.All[controllerFields](b, kind) {
			if o.Rendered || !o.Deleted.IsZero() || o.Fields.Status == nil {
				continue
			}
			desired, ready, updated := o.Fields.counts(kind)
			c := controller{Object: o.Object, lost: ready == 0 && desired > 0, podLabels: o.Fields.Spec.Template.Metadata.Labels}
			switch {
			case ready < desired:
				c.shortfall = fmt.Sprintf("has %d of %d pods ready", ready, desired)
			case updated < desired:
				c.shortfall = fmt.Sprintf("has %d of %d pods updated", updated, desired)
			case o.Fields.Status.Replicas > desired && timedOut(o.Object):
				c.shortfall = "still runs its old pods"
			default:
				continue
			}
			c.evidence = o.Cite(fmt.Sprintf("desired %d, updated %d, ready %d", desired, updated, ready), "status")
			short = append(short, c)
		}
	}
	return short
}

func timedOut(deployment *bundle.Object) bool {
	return deployment.Condition("Progressing").Reason == "ProgressDeadlineExceeded"
}
