package kubetable

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	corev1 "k8s.io/api/core/v1"
)

// operatorMessage is that of the gravest condition.
func operatorMessage(operator *withConditions, _ time.Time) string {
	for _, grave := range []condition{{Type: "Available", Status: "False"}, {Type: "Degraded", Status: "True"}, {Type: "Progressing", Status: "True"}} {
		if c := operator.Status.Conditions.find(grave.Type); c.Status == grave.Status {
			return cmp.Or(c.Message, c.Reason)
		}
	}
	return ""
}

type route struct {
	Spec struct {
		Host              string
		To                backend
		AlternateBackends []backend
		TLS               struct{ Termination, InsecureEdgeTerminationPolicy string }
	}
	Status struct {
		Ingress []struct {
			Host       string
			Conditions conditions
		}
	}
}

type backend struct {
	Name   string
	Weight *int
}

func routeHost(r *route, _ time.Time) string {
	var admitted, refusals []string
	for _, router := range r.Status.Ingress {
		switch c := router.Conditions.find("Admitted"); c.Status {
		case corev1.ConditionTrue:
			admitted = append(admitted, router.Host)
		case corev1.ConditionFalse:
			refusals = append(refusals, c.Reason)
		}
	}
	host := r.Spec.Host
	if len(admitted) > 0 && !slices.Contains(admitted, host) {
		host = admitted[len(admitted)-1]
	}
	switch {
	case len(admitted) == 0 && len(refusals) > 0:
		return refusals[len(refusals)-1]
	case len(refusals) > 0:
		return fmt.Sprintf("%s ... %d rejected", host, len(refusals))
	case len(admitted) > 1:
		return fmt.Sprintf("%s ... %d more", host, len(admitted)-1)
	case len(admitted) == 0 && r.Status.Ingress != nil:
		return "Pending"
	}
	return host
}

func routeServices(r *route, _ time.Time) string {
	backends, total := append([]backend{r.Spec.To}, r.Spec.AlternateBackends...), 0
	for _, b := range backends {
		if b.Weight != nil {
			total += *b.Weight
		}
	}
	var names []string
	for _, b := range backends {
		if b.Weight != nil && (len(backends) > 1 || total == 0) {
			b.Name += fmt.Sprintf("(%d%%)", *b.Weight*100/max(total, 1))
		}
		names = append(names, b.Name)
	}
	return strings.Join(names, ",")
}

func routeTermination(r *route, _ time.Time) string {
	if tls := r.Spec.TLS; tls.InsecureEdgeTerminationPolicy != "" {
		return cmp.Or(tls.Termination, "default") + "/" + tls.InsecureEdgeTerminationPolicy
	}
	return r.Spec.TLS.Termination
}

type trigger struct {
	Type              string
	ImageChangeParams struct {
		Automatic bool
		From      reference
	}
}

func triggers(all []trigger) string {
	var names []string
	for _, t := range all {
		switch {
		case t.Type == "ConfigChange":
			names = append(names, "config")
		case t.Type != "ImageChange":
			names = append(names, t.Type)
		case t.ImageChangeParams.Automatic:
			names = append(names, "image("+t.ImageChangeParams.From.Name+")")
		}
	}
	return sortedSet(names)
}

type repositories struct{ PublicDockerImageRepository, DockerImageRepository string }

func repository(r repositories) string {
	return cmp.Or(r.PublicDockerImageRepository, r.DockerImageRepository)
}

type imageStream struct {
	Status struct{ Tags []imageTag }
}

type imageTag struct {
	Tag   string
	Items []struct{ Created time.Time }
}

// newestFirst leaves out the tags that were never imported.
func (s *imageStream) newestFirst() []imageTag {
	imported := slices.DeleteFunc(slices.Clone(s.Status.Tags), func(t imageTag) bool { return len(t.Items) == 0 })
	slices.SortStableFunc(imported, func(a, b imageTag) int { return b.Items[0].Created.Compare(a.Items[0].Created) })
	return imported
}

func tags(s *imageStream, _ time.Time) string {
	const room = 40
	var names []string
	fitting := 1
	for _, t := range s.newestFirst() {
		if names = append(names, t.Tag); len(strings.Join(names, ",")) < room {
			fitting = len(names)
		}
	}
	return atMost(fitting, names, ",")
}

func tagsUpdated(s *imageStream, now time.Time) string {
	if imported := s.newestFirst(); len(imported) > 0 {
		return ago(imported[0].Items[0].Created, now)
	}
	return ""
}

func ago(then, now time.Time) string {
	if then.IsZero() || now.IsZero() {
		return ""
	}
	return humanize.RelTime(then, now, "ago", "from now")
}

// build is a Build or a BuildConfig.
type build struct {
	Spec struct {
		Source struct {
			Binary     *struct{}
			Dockerfile *string
			Git        *struct{ Ref string }
		}
		Revision struct{ Git struct{ Commit string } }
	}
	Status struct {
		Phase, Reason  string
		StartTimestamp time.Time
		Duration       time.Duration
	}
}

var commitHash = regexp.MustCompile(`^([[:xdigit:]]{7})[[:xdigit:]]{14,}$`)

func buildSource(b *build, _ time.Time) string {
	var kinds []string
	source, revision := b.Spec.Source, b.Spec.Revision.Git.Commit
	if source.Dockerfile != nil {
		kinds = append(kinds, "Dockerfile")
	}
	if source.Git != nil {
		kinds, revision = append(kinds, "Git"), cmp.Or(revision, source.Git.Ref)
	}
	if source.Binary != nil {
		kinds = []string{"Binary"}
	}
	return joinFilled("@", strings.Join(kinds, ","), commitHash.ReplaceAllString(revision, "$1"))
}

func buildStatus(b *build, _ time.Time) string {
	if b.Status.Reason == "" {
		return b.Status.Phase
	}
	return b.Status.Phase + " (" + b.Status.Reason + ")"
}

func buildStarted(b *build, now time.Time) string { return ago(b.Status.StartTimestamp, now) }

func buildDuration(b *build, _ time.Time) string {
	if b.Status.Duration == 0 {
		return ""
	}
	return b.Status.Duration.String()
}
