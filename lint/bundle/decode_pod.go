package bundle

import (
	"slices"

	fastjson "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bundlelint/bundlelint/lint/bundle/internal/documents"
)

// podDecoder lets replicas, which follow one another, share the parts that they have in common.
// Those are most of a pod's memory and of the time to decode it. It is not safe for concurrent use.
type podDecoder struct{ options fastjson.Options }

func newPodDecoder() *podDecoder {
	return &podDecoder{fastjson.JoinOptions(documents.LikeStandardJSON, fastjson.WithUnmarshalers(fastjson.JoinUnmarshalers(
		sharing[map[string]string](), sharing[[]Owner](), sharing[[]string](), sharing[metav1.Time](),
		sharing[corev1.ResourceRequirements](), sharing[corev1.ResourceList](), sharing[[]corev1.EnvVar](), sharing[[]corev1.ContainerPort](),
		sharing[*corev1.Probe](), sharing[*corev1.SecurityContext](), sharing[*corev1.PodSecurityContext](), sharing[*corev1.ProjectedVolumeSource](),
		sharing[[]corev1.Toleration](), sharing[*corev1.Affinity](),
		fitted[corev1.Container](), fitted[corev1.ContainerStatus](), fitted[corev1.PodCondition](),
		fitted[corev1.Volume](), fitted[corev1.VolumeMount](), fitted[corev1.VolumeMountStatus](),
	)))}
}

// sharing decodes equal texts of one type once.
func sharing[T any]() *fastjson.Unmarshalers {
	const remembered = 256
	known := map[string]T{}
	return fastjson.UnmarshalFromFunc(func(decoder *jsontext.Decoder, value *T) error {
		text, err := decoder.ReadValue()
		if err != nil {
			return err
		}
		decoded, seen := known[string(text)]
		if !seen {
			if len(known) == remembered {
				clear(known)
			}
			if decoded, err = decodeAs[T](text); err != nil {
				return err
			}
			known[string(text)] = decoded
		}
		*value = decoded
		return nil
	})
}

// fitted gives a list no more room than it needs. One that grows by doubling wastes a third, and leaves as much again as garbage.
func fitted[T any]() *fastjson.Unmarshalers {
	type growing []T
	var list growing
	return fastjson.UnmarshalFromFunc(func(decoder *jsontext.Decoder, value *[]T) error {
		clear(list[:cap(list)])
		err := fastjson.UnmarshalDecode(decoder, &list)
		*value = slices.Clone(list)
		return err
	})
}

func decodeAs[T any](text []byte) (value T, err error) {
	err = fastjson.Unmarshal(text, &value, documents.LikeStandardJSON)
	return value, err
}

type wirePod struct {
	Metadata wireMetadata      `json:"metadata"`
	Spec     *corev1.PodSpec   `json:"spec"`
	Status   *corev1.PodStatus `json:"status"`
}

func (d *podDecoder) decode(o *Object) (pod *Pod, err error) {
	pod = &Pod{Object: o}
	wire := wirePod{Spec: &pod.Spec, Status: &pod.Status}
	o.withJSON(func(text []byte) { err = fastjson.Unmarshal(text, &wire, d.options) })
	if err != nil { // anew, since the lenient decoder would write into what is shared
		pod = &Pod{Object: o}
		wire = wirePod{Spec: &pod.Spec, Status: &pod.Status}
		err = decodeLeniently(o, &wire)
	}
	wire.Metadata.fill(o)
	o.Conditions = slices.Grow(o.Conditions, len(pod.Status.Conditions))
	for _, c := range pod.Status.Conditions {
		o.Conditions = append(o.Conditions, Condition{string(c.Type), string(c.Status), c.Reason, c.Message, c.LastTransitionTime.UTC()})
	}
	return pod, err
}
