package workload

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const hostName = `(?P<target>[a-z][a-z0-9-]*(?:\.[a-z0-9-]+)*)`

var (
	inURL       = sift.Lazy(`://(?:[^/@\s]*@)?` + hostName + `(?::(?P<asked>\d+))?(?:[/?,\s"']|$)`)
	withPort    = sift.Lazy(`(?:^|[\s=,(@])` + hostName + `:(?P<asked>\d{2,5})(?:[/,\s)]|$)`)
	inNetcat    = sift.Lazy(`\bnc(?: -[a-zA-Z]+(?: ?\d+)?)* ` + hostName + ` (?P<asked>\d+)`)
	unresolved  = sift.Lazy(`(?:bad address|can't (?:resolve|find)|resolve host:?|ENOTFOUND|translate host name|UnknownHostException:|host not found in upstream) ['"]?` + hostName)
	alone       = sift.Lazy(`^` + hostName + `$`)
	hostSetting = sift.Finder(`(?i)^(.*(?:host(?:name)?|addr(?:ess)?|server|endpoint|service))$`)
	failureWord = sift.Lazy(`(?i)fail|error|refused|timed? ?out|bad address|resolve|unreachable|no such host|host not found|not known|ENOTFOUND|can.?t|cannot|could not|unable|waiting for`)
)

// address is a peer that a container is told to use.
type address struct {
	// setting is where it stands, in words.
	setting, host, port string
	evidence            bundle.Evidence
}

func wrongAddress() finder.Finder {
	return finder.Finder{
		ID: "workload/wrong-address", Needs: []lint.Input{lint.NeedObjects(pods.KindService)}, Kinds: []bundle.Kind{kindConfigMap},
		Captures: pods.Captures + "mistake setting target in asked ports meant",
		Find: func(p *lint.Pass, report finder.Report) {
			var matches []finder.Match
			for _, pod := range p.Pods() {
				if !pods.Live(pod) || bundle.IsPlatform(pod.Namespace) || pod.Spec.HostNetwork {
					continue
				}
				for _, status := range pod.Statuses() {
					matches = append(matches, wrongAddressesOf(p.Bundle, pod, status)...)
				}
			}
			pods.ReportPer(report, matches, "target", "asked")
		},
	}
}

func wrongAddressesOf(b *bundle.Bundle, pod *bundle.Pod, status corev1.ContainerStatus) (matches []finder.Match) {
	var complaints []bundle.Evidence
	for _, log := range pods.Logs(b, pod, status.Name) {
		const lastLines = 10
		complaints = append(complaints, sift.Where(log.Tail[max(0, len(log.Tail)-lastLines):], func(line bundle.Evidence) bool {
			return log.Writer != bundle.Gone && b.Lately(line.Time) && failureWord().MatchString(line.Text)
		})...)
	}
	stuck := !status.Ready && status.State.Running != nil && b.Lasted(status.State.Running.StartedAt.Time, pods.Moment)
	fails := stuck || b.JudgeRestarts(pod, status).Standing.Counts()
	if !fails && len(complaints) == 0 {
		return nil
	}
	why, _ := b.LastError(bundle.Origin{Namespace: pod.Namespace, Pod: pod.Name, Container: status.Name})
	reading := errtext.Read(why.Text)
	addresses := addressesOf(b, pod, pods.Container(pod, status.Name))
	// What the pod's object does not show, its errors may.
	logged := func(host, port string, line bundle.Evidence) {
		if alone().MatchString(host) && !slices.ContainsFunc(addresses, func(a address) bool { return a.host == host }) {
			addresses = append(addresses, address{"a setting", host, port, line})
		}
	}
	for _, request := range reading.Requests {
		logged(request.Host, strings.TrimPrefix(pods.Number(int32(request.Port)), "0"), why.Evidence)
	}
	for _, line := range complaints {
		logged(pods.Groups(unresolved(), line.Text)["target"], "", line)
	}
	for _, a := range addresses {
		captures, clusterIP := a.mistake(b, pod)
		cited := slices.IndexFunc(complaints, func(line bundle.Evidence) bool {
			return strings.Contains(line.Text, a.host) || clusterIP != "" && strings.Contains(line.Text, clusterIP)
		})
		// A name that is nobody's may be of a peer outside the cluster, or one that the program does not use.
		if captures == nil || cited < 0 && (!fails || reading.Own || captures["mistake"] == "absent" && !strings.Contains(a.host, ".svc")) {
			continue
		}
		m := pods.Match(b, pod.Namespace, pod.Name, pod.Condition("Ready").Since, a.evidence)
		maps.Copy(m.Captures, captures)
		if m.Signal.Container, m.Standing = status.Name, bundle.Unproven; cited >= 0 {
			m.Standing, m.Evidence = bundle.Lasting, append(m.Evidence, complaints[cited])
		}
		matches = append(matches, m)
	}
	return matches
}

// addressesOf reads a container's variables, also from ConfigMaps, and its arguments.
func addressesOf(b *bundle.Bundle, pod *bundle.Pod, c corev1.Container) (found []address) {
	values, sources := variablesOf(b, pod, c)
	add := func(setting, value string, source *bundle.Object, trail string) bool {
		for _, form := range []*sift.Regexp{inURL(), inNetcat(), withPort()} {
			if said := pods.Groups(form, value); said != nil {
				cited := source.Cite(setting+": "+strings.TrimSuffix(said["target"]+":"+said["asked"], ":"), trail)
				found = append(found, address{setting, said["target"], said["asked"], cited})
				return true
			}
		}
		return false
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if value := values[name]; !sift.ContainsAny(strings.ToUpper(name), "IMAGE", "PROXY") && !add(name, value, sources[name], name) && hostSetting(name) != "" && alone().MatchString(value) {
			port := values[name[:strings.LastIndexByte(name, '_')+1]+"PORT"]
			if !strings.Contains(name, "_") {
				port = "" // PORT is the program's own
			}
			found = append(found, address{name, value, port, sources[name].Cite(name+": "+value, name)})
		}
	}
	for _, argument := range slices.Concat(c.Command, c.Args) {
		add("an argument", argument, pod.Object, argument)
	}
	return found
}

func variablesOf(b *bundle.Bundle, pod *bundle.Pod, c corev1.Container) (values map[string]string, sources map[string]*bundle.Object) {
	values, sources = map[string]string{}, map[string]*bundle.Object{}
	dataOf := func(name string) (map[string]string, *bundle.Object) {
		var fields struct{ Data map[string]string }
		o := b.Object(kindConfigMap, pod.Namespace, name)
		if o == nil || o.Decode(&fields) != nil {
			return nil, nil
		}
		return fields.Data, o
	}
	for _, from := range sift.Where(c.EnvFrom, func(from corev1.EnvFromSource) bool { return from.ConfigMapRef != nil }) {
		data, o := dataOf(from.ConfigMapRef.Name)
		for key, value := range data {
			values[from.Prefix+key], sources[from.Prefix+key] = value, o
		}
	}
	for _, v := range c.Env {
		values[v.Name], sources[v.Name] = v.Value, pod.Object
		if key := cmp.Or(v.ValueFrom, &corev1.EnvVarSource{}).ConfigMapKeyRef; key != nil {
			data, o := dataOf(key.Name)
			values[v.Name], sources[v.Name] = data[key.Key], cmp.Or(o, pod.Object)
		}
	}
	return values, sources
}

// service reads the host as the pod's resolver would. The name is empty for one outside the cluster.
func (a address) service(b *bundle.Bundle, pod *bundle.Pod) (namespace, name string) {
	short, _, inside := strings.Cut(a.host+".", ".svc.")
	labels := strings.Split(strings.TrimSuffix(short, "."), ".")
	slices.Reverse(labels)
	aliased := slices.ContainsFunc(pod.Spec.HostAliases, func(alias corev1.HostAlias) bool { return slices.Contains(alias.Hostnames, a.host) })
	switch {
	case aliased, a.host == "localhost", a.host == pod.Name, b.Host(a.host) != nil:
		return "", ""
	case len(labels) == 1:
		return pod.Namespace, labels[0]
	case inside, len(labels) == 2 && len(pods.Names(b, pods.KindService, labels[0])) > 0:
		return labels[0], labels[1]
	}
	return "", ""
}

// mistake returns nil for an address that is right, or of which the bundle cannot tell.
func (a address) mistake(b *bundle.Bundle, pod *bundle.Pod) (captures finder.Captures, clusterIP string) {
	namespace, name := a.service(b, pod)
	captures = finder.Captures{"setting": a.setting, "target": a.host, "in": namespace, "asked": a.port}
	for _, service := range pods.Objects[pods.ServiceFields](b, pods.KindService, namespace) {
		if service.Name != name {
			continue
		}
		spec := service.Fields.Spec
		var ports []string
		for _, port := range spec.Ports {
			if ports = append(ports, pods.Number(port.Port)); port.TargetPort.String() == a.port {
				captures["meant"] = pods.Number(port.Port)
			}
		}
		// Only a Service with an address of its own stands between the client and the pods' ports.
		if a.port == "" || len(ports) == 0 || slices.Contains(ports, a.port) || spec.ClusterIP == "None" || spec.ExternalName != "" {
			return nil, ""
		}
		captures["mistake"], captures["ports"] = "port", phrase.List(ports)
		return captures, spec.ClusterIP
	}
	if name == "" || !b.Whole(pods.KindService, namespace) {
		return nil, ""
	}
	captures["mistake"], captures["asked"] = "absent", ""
	for _, o := range b.Objects(pods.KindService) {
		if o.Name == name && !bundle.IsPlatform(o.Namespace) {
			captures["mistake"], captures["meant"] = "namespace", name+"."+o.Namespace+".svc"
		}
	}
	if nearest := pods.Nearest(name, pods.Names(b, pods.KindService, namespace)); nearest != "" {
		captures["mistake"], captures["meant"] = "name", nearest
	}
	return captures, ""
}
