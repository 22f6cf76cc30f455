package printed_test

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"pgregory.net/rapid"
)

var (
	anyName   = rapid.StringMatching(`[a-z][a-z0-9-]{0,12}[a-z]`)
	anyKey    = rapid.StringMatching(`([a-z]{1,5}\.io/)?[a-zA-Z][a-z.-]{0,8}[a-z]`)
	anyLabels = rapid.MapOfN(anyKey, rapid.StringMatching(`[a-z0-9.-]{0,6}`), 0, 3)
	anyText   = rapid.StringMatching(`[a-z/-][ a-z:=,"#é/-]{0,30}[a-z]`)
	anyPort   = rapid.Int32Range(1, 65535)
	anyTime   = rapid.Map(rapid.Int64Range(1.6e9, 1.7e9), func(s int64) metav1.Time { return metav1.NewTime(time.Unix(s, 0)) })
	anyAmount = rapid.MapOfN(rapid.SampledFrom([]corev1.ResourceName{"cpu", "memory", "example.com/gpu"}),
		rapid.Map(rapid.SampledFrom([]string{"1", "250m", "64Mi", "2G"}), resource.MustParse), 0, 3)
)

// several draws up to three items, whose names are in order, as kubectl sorts some lists.
func several[T any](r *rapid.T, least int, item func(name string) T) (items []T) {
	for i := range rapid.IntRange(least, 3).Draw(r, "count") {
		items = append(items, item(fmt.Sprintf("%c%s", 'a'+i, anyName.Draw(r, "name"))))
	}
	return items
}

// anyPod has only what a description shows.
func anyPod(r *rapid.T) corev1.Pod {
	started := anyTime.Draw(r, "started")
	pod := corev1.Pod{
		TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Pod"},
		ObjectMeta: metav1.ObjectMeta{
			Name: "pod-" + anyName.Draw(r, "name"), Namespace: anyName.Draw(r, "namespace"), CreationTimestamp: started,
			Labels: anyLabels.Draw(r, "labels"), Annotations: rapid.MapOfN(anyKey, rapid.OneOf(anyText, rapid.Just("two\nlines")), 0, 3).Draw(r, "annotations"),
		},
		Spec: corev1.PodSpec{
			NodeName: anyName.Draw(r, "node"), ServiceAccountName: anyName.Draw(r, "account"), NodeSelector: anyLabels.Draw(r, "selector"),
			InitContainers: several(r, 0, func(name string) corev1.Container { return anyContainer(r, name) }),
			Containers:     several(r, 1, func(name string) corev1.Container { return anyContainer(r, name) }),
			Volumes:        several(r, 0, func(name string) corev1.Volume { return anyVolume(r, name) }),
			Tolerations:    several(r, 0, func(key string) corev1.Toleration { return anyToleration(r, key) }),
		},
		Status: corev1.PodStatus{Phase: corev1.PodRunning, StartTime: &started, HostIP: "192.0.2.1", PodIP: "10.0.0.1"},
	}
	for _, c := range pod.Spec.Containers {
		pod.Status.ContainerStatuses = append(pod.Status.ContainerStatuses, anyStatus(r, c))
	}
	for _, c := range pod.Spec.InitContainers {
		pod.Status.InitContainerStatuses = append(pod.Status.InitContainerStatuses, anyStatus(r, c))
	}
	pod.Status.Conditions = several(r, 0, func(name string) corev1.PodCondition {
		return corev1.PodCondition{Type: corev1.PodConditionType(name), Status: rapid.SampledFrom([]corev1.ConditionStatus{"True", "False"}).Draw(r, "status")}
	})
	return pod
}

func anyContainer(r *rapid.T, name string) corev1.Container {
	return corev1.Container{
		Name: name, Image: "registry.example.com:5000/" + name + ":1", Args: rapid.SliceOfN(anyText, 0, 3).Draw(r, "args"),
		Resources:     corev1.ResourceRequirements{Limits: anyAmount.Draw(r, "limits"), Requests: anyAmount.Draw(r, "requests")},
		LivenessProbe: anyProbe(r), ReadinessProbe: anyProbe(r),
		Ports: several(r, 0, func(name string) corev1.ContainerPort {
			return corev1.ContainerPort{Name: rapid.SampledFrom([]string{"", name}).Draw(r, "port name"), ContainerPort: anyPort.Draw(r, "port"), Protocol: "TCP"}
		}),
		VolumeMounts: several(r, 0, func(name string) corev1.VolumeMount {
			return corev1.VolumeMount{Name: name, MountPath: "/" + name, ReadOnly: rapid.Bool().Draw(r, "ro"), SubPath: rapid.SampledFrom([]string{"", "a/b"}).Draw(r, "sub")}
		}),
		EnvFrom: several(r, 0, func(name string) corev1.EnvFromSource {
			source := corev1.SecretEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: name}, Optional: new(false)}
			return corev1.EnvFromSource{SecretRef: &source, Prefix: rapid.SampledFrom([]string{"", "DB_"}).Draw(r, "prefix")}
		}),
		Env: several(r, 0, func(name string) corev1.EnvVar {
			of, optional := corev1.LocalObjectReference{Name: name}, new(rapid.Bool().Draw(r, "optional"))
			return rapid.SampledFrom([]corev1.EnvVar{
				{Name: name}, {Name: name, Value: anyText.Draw(r, "value")},
				{Name: name, ValueFrom: &corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: of, Key: "k", Optional: optional}}},
				{Name: name, ValueFrom: &corev1.EnvVarSource{ConfigMapKeyRef: &corev1.ConfigMapKeySelector{LocalObjectReference: of, Key: "k", Optional: optional}}},
				{Name: name, ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: "metadata.name"}}},
			}).Draw(r, "variable")
		}),
	}
}

func anyProbe(r *rapid.T) *corev1.Probe {
	port := rapid.SampledFrom([]intstr.IntOrString{intstr.FromInt32(8080), intstr.FromString("http")}).Draw(r, "probed")
	handler := rapid.SampledFrom([]corev1.ProbeHandler{
		{},
		{HTTPGet: &corev1.HTTPGetAction{Scheme: "HTTP", Port: port, Path: "/healthz?full=1"}},
		{HTTPGet: &corev1.HTTPGetAction{Scheme: "HTTPS", Host: "localhost", Port: port}},
		{TCPSocket: &corev1.TCPSocketAction{Port: port}},
		{Exec: &corev1.ExecAction{Command: []string{"test", "-e", "/ready"}}},
	}).Draw(r, "handler")
	if handler == (corev1.ProbeHandler{}) {
		return nil
	}
	return &corev1.Probe{ProbeHandler: handler, InitialDelaySeconds: anyPort.Draw(r, "delay"), TimeoutSeconds: 1, PeriodSeconds: 10, SuccessThreshold: 1, FailureThreshold: 3}
}

func anyVolume(r *rapid.T, name string) corev1.Volume {
	of := corev1.LocalObjectReference{Name: name}
	return corev1.Volume{Name: name, VolumeSource: rapid.SampledFrom([]corev1.VolumeSource{
		{Secret: &corev1.SecretVolumeSource{SecretName: name, Optional: new(true)}},
		{ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: of, Optional: new(false)}},
		{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: name}},
		{EmptyDir: &corev1.EmptyDirVolumeSource{SizeLimit: new(resource.MustParse("1Gi"))}},
		{HostPath: &corev1.HostPathVolumeSource{Path: "/var/" + name, Type: new(corev1.HostPathDirectory)}},
		{NFS: &corev1.NFSVolumeSource{Server: "nfs.example.com", Path: "/export"}},
		{Projected: &corev1.ProjectedVolumeSource{Sources: []corev1.VolumeProjection{
			{ConfigMap: &corev1.ConfigMapProjection{LocalObjectReference: of, Optional: new(true)}},
			{Secret: &corev1.SecretProjection{LocalObjectReference: of, Optional: new(false)}},
		}}},
	}).Draw(r, "source")}
}

func anyToleration(r *rapid.T, key string) corev1.Toleration {
	return rapid.SampledFrom([]corev1.Toleration{
		{Key: key, Operator: "Exists"}, {Key: key, Value: "infra", Effect: "NoSchedule"},
		{Key: key, Operator: "Exists", Effect: "NoExecute", TolerationSeconds: new(int64(300))},
	}).Draw(r, "toleration")
}

func anyStatus(r *rapid.T, c corev1.Container) corev1.ContainerStatus {
	ended := corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{
		Reason: "Error", ExitCode: rapid.Int32Range(0, 255).Draw(r, "code"), StartedAt: anyTime.Draw(r, "from"), FinishedAt: anyTime.Draw(r, "to"),
		Message: rapid.SampledFrom([]string{"", "it broke", "panic: no\nError: at the margin\n  and indented"}).Draw(r, "message"),
	}}
	return corev1.ContainerStatus{
		Name: c.Name, Image: c.Image, Ready: true, RestartCount: anyPort.Draw(r, "restarts"),
		LastTerminationState: rapid.SampledFrom([]corev1.ContainerState{{}, ended}).Draw(r, "last"),
		State: rapid.SampledFrom([]corev1.ContainerState{
			ended, {Waiting: &corev1.ContainerStateWaiting{Reason: "CrashLoopBackOff"}}, {Running: &corev1.ContainerStateRunning{StartedAt: anyTime.Draw(r, "running")}},
		}).Draw(r, "state"),
	}
}
