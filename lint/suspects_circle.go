package lint

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/internal/peers"
)

// circle is all that is near one root, by how near.
type circle struct {
	*inquiry
	*scene
	subjects map[Subject]float64
	// within holds the namespaces in which everything counts, and governed those whose policies do.
	within, governed, pools, operators map[string]float64
	related                            []relatedObject
	// born is when the youngest of the failing workloads was created, else their first pod.
	born time.Time
	// ofCluster marks a root that is about no part in particular.
	ofCluster bool
}

type relatedObject struct {
	Group, Resource, Namespace, Name string
	near                             float64
}

func raise[K comparable](weights map[K]float64, key K, weight float64) {
	weights[key] = max(weights[key], weight)
}

func (q *inquiry) circleOf(s *scene) *circle {
	c := &circle{
		inquiry: q, scene: s, subjects: map[Subject]float64{},
		within: map[string]float64{}, governed: map[string]float64{}, pools: map[string]float64{}, operators: map[string]float64{},
	}
	for _, subject := range s.Subjects {
		c.add(subject, own)
	}
	onHost := map[*bundle.Host]float64{}
	for _, m := range s.failing {
		if m.Pod != nil && m.Host != nil {
			c.add(Pod(m.Pod.Namespace, m.Pod.Name), own)
			onHost[m.Host] += beneath / float64(len(s.failing))
			raise(c.pools, peers.PoolOf(m.Host), ambient)
		}
	}
	if c.born.IsZero() && len(s.failing) > 0 && s.failing[0].Pod != nil {
		c.born = s.failing[0].Pod.Created
	}
	for _, m := range s.working {
		delete(onHost, m.Host) // a host on which a peer works is not at fault
	}
	for host, near := range onHost {
		raise(c.subjects, Host(host.Name), near)
	}
	for _, text := range s.errors {
		named := q.Topology().NamedIn(text)
		for _, request := range q.read(text).Requests {
			named = append(named, q.peerOf(s.Subjects[0], request).reference())
		}
		for _, r := range named {
			c.addCalled(subjectOf(r))
		}
	}
	return c
}

// addCalled takes in what an error names, and the pods behind it.
func (c *circle) addCalled(subject Subject) {
	if c.subjects[subject] > 0 || subject.kind() == "peer" || subject.kind() == "address" {
		return
	}
	c.add(subject, beneath)
	if ready, unready := c.backends(subject); len(ready)+len(unready) > 0 {
		pod := append(unready, ready...)[0]
		c.add(Pod(pod.Namespace, pod.Name), governing)
	}
}

func (c *circle) add(subject Subject, near float64) {
	if c.subjects[subject] >= near {
		return
	}
	c.subjects[subject] = near
	kind, namespace, name := subject.Split()
	switch kind {
	case "unit":
		c.add(Host(namespace), near)
		return
	case "host":
		c.addHost(name, near)
	case "machineconfigpool":
		raise(c.pools, name, near*used)
	case "operator":
		c.addOperator(name, near)
	case "clusterversion", string(Cluster):
		c.ofCluster = true
	case "pod":
		if pod := c.Pod(namespace, name); pod != nil {
			c.addPod(pod, near)
		}
	default:
		c.addTemplate(subject, near)
	}
	for _, owner := range c.follow(subject, bundle.OwnedBy) {
		if owner.kind() != "host" && owner.kind() != "clusterversion" { // those own much that they do not shape
			c.add(owner, near)
		}
	}
	if namespace != "" {
		raise(c.governed, namespace, near*governing)
		raise(c.subjects, Namespace(namespace), near*governing)
		if operator := c.component(subject); operator != "" && near == own {
			c.addSettingsOf(operator, beneath)
		}
	}
}

func (c *circle) addHost(name string, near float64) {
	if host := c.Host(name); host != nil {
		raise(c.pools, peers.PoolOf(host), near*used)
		raise(c.pools, string(host.Role), near*used) // a custom pool also takes the workers' configs
	}
	for _, machine := range c.Topology().Back(Host(name).reference(), bundle.Becomes) {
		raise(c.subjects, subjectOf(machine), near*used)
	}
}

func (c *circle) addOperator(name string, near float64) {
	c.addSettingsOf(name, near*used)
	for _, namespace := range c.Topology().Back(Operator(name).reference(), bundle.ManagedBy) {
		raise(c.within, namespace.Name, near*beneath)
	}
}

func (c *circle) addSettingsOf(operator string, near float64) {
	if c.operators[operator] >= near {
		return
	}
	c.operators[operator] = near
	var wire struct {
		Status struct{ RelatedObjects []relatedObject }
	}
	if o := c.Object(bundle.KindClusterOperator, "", operator); o != nil && o.Decode(&wire) == nil {
		for _, r := range wire.Status.RelatedObjects {
			if r.near = near; r.Resource != "namespaces" && r.Resource != "nodes" {
				c.related = append(c.related, r)
			}
		}
	}
}

func (c *circle) addPod(pod *bundle.Pod, near float64) {
	c.addUsed(pod.Namespace, &pod.Spec, near*used)
	for _, r := range c.Topology().Follow(pod.Reference(), bundle.Mounts) {
		raise(c.subjects, subjectOf(r), near*used)
	}
	for _, r := range c.Topology().Follow(pod.Reference(), bundle.Serves) {
		raise(c.subjects, subjectOf(r), near*ambient)
	}
	// A static pod reads its namespace's ConfigMaps and Secrets from the disk.
	if pod.Workload().Name == "" && bundle.IsPlatform(pod.Namespace) {
		raise(c.within, pod.Namespace, near*beneath)
	}
}

// addTemplate is for a workload, which may have no pod to go by.
func (c *circle) addTemplate(subject Subject, near float64) {
	name, namespace, workload := subject.Split()
	for _, kind := range []bundle.Kind{bundle.KindDeployment, bundle.KindDaemonSet, bundle.KindStatefulSet} {
		var wire struct {
			Spec struct{ Template corev1.PodTemplateSpec }
		}
		if o := c.Object(kind, namespace, workload); o != nil && strings.EqualFold(kind.Name, name) && o.Decode(&wire) == nil {
			if c.addUsed(namespace, &wire.Spec.Template.Spec, near*used); near == own && o.Created.After(c.born) {
				c.born = o.Created
			}
		}
	}
}

func (c *circle) addUsed(namespace string, spec *corev1.PodSpec, near float64) {
	for _, r := range referencesIn(spec) {
		raise(c.subjects, Named(r.Kind, namespace, r.Name), near)
	}
	for _, grant := range c.grantsTo(Named("ServiceAccount", namespace, cmp.Or(spec.ServiceAccountName, "default"))) {
		raise(c.subjects, grant, near*governing)
	}
}

// grantsTo returns the bindings that name a service account, and their roles.
func (q *inquiry) grantsTo(account Subject) []Subject {
	if q.grants != nil {
		return q.grants[account]
	}
	q.grants = map[Subject][]Subject{}
	for _, o := range q.Settings() {
		var binding struct {
			Subjects []bundle.Reference
			RoleRef  bundle.Reference
		}
		if !strings.HasSuffix(o.Kind.Name, "RoleBinding") || o.Decode(&binding) != nil {
			continue
		}
		if binding.RoleRef.Kind == "Role" {
			binding.RoleRef.Namespace = o.Namespace
		}
		for _, to := range binding.Subjects {
			q.grants[subjectOf(to)] = append(q.grants[subjectOf(to)], SubjectOf(o), subjectOf(binding.RoleRef))
		}
	}
	return q.grants[account]
}

// referencesIn returns the ConfigMaps, Secrets and service account that a pod reads.
func referencesIn(spec *corev1.PodSpec) []bundle.Reference {
	all := []bundle.Reference{{Kind: "ServiceAccount", Name: spec.ServiceAccountName}}
	configMap := func(name string) { all = append(all, bundle.Reference{Kind: "ConfigMap", Name: name}) }
	secret := func(name string) { all = append(all, bundle.Reference{Kind: "Secret", Name: name}) }
	for _, pull := range spec.ImagePullSecrets {
		secret(pull.Name)
	}
	for _, v := range spec.Volumes {
		configMap(orZero(v.ConfigMap).Name)
		secret(orZero(v.Secret).SecretName)
		for _, source := range orZero(v.Projected).Sources {
			configMap(orZero(source.ConfigMap).Name)
			secret(orZero(source.Secret).Name)
		}
	}
	for _, container := range slices.Concat(spec.InitContainers, spec.Containers) {
		for _, from := range container.EnvFrom {
			configMap(orZero(from.ConfigMapRef).Name)
			secret(orZero(from.SecretRef).Name)
		}
		for _, env := range container.Env {
			configMap(orZero(orZero(env.ValueFrom).ConfigMapKeyRef).Name)
			secret(orZero(orZero(env.ValueFrom).SecretKeyRef).Name)
		}
	}
	return all
}

func orZero[T any](p *T) *T { return cmp.Or(p, new(T)) }
