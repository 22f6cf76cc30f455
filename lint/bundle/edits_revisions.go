package bundle

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/fields"
	"github.com/bundlelint/bundlelint/internal/sift"
)

// revision places one of the copies that controllers keep of each state of a workload, a static pod's ConfigMap or a pool.
type revision struct {
	// objectKey is what it is a revision of.
	objectKey
	number int64
}

var (
	numbered     = sift.Lazy(`^(.+)-(\d+)$`)
	renderedPool = sift.Finder(`^rendered-(.+)-[0-9a-f]+$`)
)

const revisionStatus = "revision-status"

// seriesOf returns a zero revision for an object that is none.
func (s *settings) seriesOf(o *Object) revision {
	var owner Owner
	if len(o.Owners) > 0 {
		owner = o.Owners[0]
	}
	annotated := func(group, key string) revision {
		number, _ := strconv.ParseInt(o.Annotations[key], 10, 64) // without it, the order is that of creation
		return revision{objectKey{Kind{group, owner.Kind}, o.Namespace, owner.Name}, number}
	}
	switch o.Kind.Name {
	case "ReplicaSet":
		return annotated(KindDeployment.Group, "deployment.kubernetes.io/revision")
	case "ReplicationController":
		return annotated("apps.openshift.io", "openshift.io/deployment-config.latest-version")
	case "ControllerRevision":
		var wire struct{ Revision int64 }
		_ = o.Decode(&wire) // likewise
		return revision{objectKey{Kind{KindDeployment.Group, owner.Kind}, o.Namespace, owner.Name}, wire.Revision}
	case kindMachineConfig.Name:
		return revision{objectKey: objectKey{KindPool, "", renderedPool(o.Name)}}
	case kindConfigMap.Name, kindSecret.Name:
		if parts := numbered().FindStringSubmatch(o.Name); parts != nil && IsPlatform(o.Namespace) {
			number, _ := strconv.ParseInt(parts[2], 10, 64) // too many digits are no revision
			if strings.HasPrefix(owner.Name, revisionStatus) || s.byName[objectKey{kindConfigMap, o.Namespace, revisionStatus + "-" + parts[2]}] != nil {
				return revision{objectKey{o.Kind, o.Namespace, parts[1]}, number}
			}
		}
	}
	return revision{}
}

// rollouts compares each revision with the one before.
func (s *settings) rollouts(b *Bundle, installed time.Time) []Edit {
	type copied struct {
		*Object
		of revision
	}
	var copies []copied
	for _, o := range s.objects {
		if of := s.seriesOf(o); of.name != "" && of.name != revisionStatus {
			copies = append(copies, copied{o, of})
		}
	}
	var edits []Edit
	for _, series := range sift.Group(copies, func(c copied) objectKey { return c.of.objectKey }) {
		slices.SortStableFunc(series, func(a, b copied) int {
			return cmp.Or(cmp.Compare(a.of.number, b.of.number), a.Created.Compare(b.Created))
		})
		for i, now := range series[1:] {
			e := Edit{Time: now.Created, Kind: now.of.kind, Namespace: now.of.namespace, Name: now.of.name, Action: RolledOut, Revision: now.Name}
			if e.Evidence = citeTime(now.Object, "creationTimestamp", now.Created); now.Created.Before(series[i].Created) {
				e.Time = b.firstPodOf(now.Object) // a rollback takes an old copy into use again
			}
			if now.of.number > 0 {
				e.Revision = strconv.FormatInt(now.of.number, 10)
			}
			if !e.Time.After(installed) {
				continue
			}
			if e.Fields = tellingFirst(asFields(contentsOf(now.Object).Since(contentsOf(series[i].Object)))); len(e.Fields) > 0 {
				edits = append(edits, e)
			}
		}
	}
	return edits
}

// contentsOf returns what a revision keeps, under the names that it has in the original.
func contentsOf(o *Object) *fields.Set {
	var wire struct{ Spec, Data map[string]any }
	_ = o.Decode(&wire) // a part of another type holds no settings
	switch o.Kind.Name {
	case "ReplicaSet", "ReplicationController":
		return fields.Of(o.Kind.Name, map[string]any{"spec": map[string]any{"template": wire.Spec["template"]}})
	case "ControllerRevision":
		return fields.Of(o.Kind.Name, wire.Data)
	}
	return fields.Of(o.Kind.Name, map[string]any{"spec": wire.Spec, "data": wire.Data})
}

func (b *Bundle) firstPodOf(o *Object) (first time.Time) {
	for _, pod := range b.pods {
		hash := cmp.Or(pod.Labels["pod-template-hash"], pod.Labels["controller-revision-hash"])
		if pod.Namespace == o.Namespace && hash != "" && strings.HasSuffix(o.Name, hash) {
			first = earliest(first, pod.Created)
		}
	}
	return first
}

// mergeRollouts makes one edit of a write and the revision that it led to: the first knows who, the second what.
func mergeRollouts(edits, rollouts []Edit) []Edit {
	// A controller may be behind with its work.
	const delay = 30 * time.Second
	byObject := map[objectKey][]int{}
	for i, e := range edits {
		key := objectKey{e.Kind, e.Namespace, e.Name}
		byObject[key] = append(byObject[key], i)
	}
	for _, r := range slices.Backward(rollouts) {
		writes := byObject[objectKey{r.Kind, r.Namespace, r.Name}]
		at := slices.IndexFunc(writes, func(i int) bool {
			lag := r.Time.Sub(edits[i].Time)
			return edits[i].Action == Modified && -sameMoment <= lag && lag <= delay && (r.Kind == KindPool || shareField(edits[i].Fields, r.Fields))
		})
		if at < 0 {
			edits = append(edits, r)
			continue
		}
		w := &edits[writes[at]]
		r.Author, r.ByHand = w.Author, w.ByHand
		*w = r
	}
	return edits
}

func shareField(a, b []Field) bool {
	return slices.ContainsFunc(a, func(f Field) bool {
		return slices.ContainsFunc(b, func(other Field) bool { return other.Name == f.Name })
	})
}
