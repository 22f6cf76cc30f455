package kubetable

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// volume is a PersistentVolume, a claim or a StorageClass.
type volume struct {
	Metadata metav1.ObjectMeta
	Spec     struct{ StorageClassName string }
	Status   struct{ Phase string }
}

func volumePhase(v *volume, _ time.Time) string {
	if v.Metadata.DeletionTimestamp != nil {
		return "Terminating"
	}
	return v.Status.Phase
}

func storageClass(v *volume, _ time.Time) string {
	if class, ok := v.Metadata.Annotations[corev1.BetaStorageClassAnnotation]; ok {
		return class
	}
	return v.Spec.StorageClassName
}

func className(class *volume, _ time.Time) string {
	for _, prefix := range []string{"storageclass", "storageclass.beta"} {
		if class.Metadata.Annotations[prefix+".kubernetes.io/is-default-class"] == "true" {
			return class.Metadata.Name + " (default)"
		}
	}
	return class.Metadata.Name
}

func accessModes(modes []string) string {
	var short []string
	for _, mode := range [][2]string{{"ReadWriteOnce", "RWO"}, {"ReadOnlyMany", "ROX"}, {"ReadWriteMany", "RWX"}, {"ReadWriteOncePod", "RWOP"}} {
		if slices.Contains(modes, mode[0]) {
			short = append(short, mode[1])
		}
	}
	return strings.Join(short, ",")
}
