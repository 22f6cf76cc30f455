package storage

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

const (
	storageGroup  = "storage.k8s.io"
	noProvisioner = "kubernetes.io/no-provisioner"
)

var (
	kindClass  = bundle.Kind{Group: storageGroup, Name: "StorageClass"}
	kindDriver = bundle.Kind{Group: storageGroup, Name: "CSIDriver"}
	kindVolume = bundle.Kind{Name: "PersistentVolume"}

	classNotFound  = sift.Finder(`storageclass\.storage\.k8s\.io "([^"]+)" not found`)
	provisionError = sift.Lazy(`(?i)failed to provision volume|error generating accessibility|no volume plugin matched|failed to get target node`)
	awaitedDriver  = sift.Finder(`by (?:the )?external provisioner ["']([^"']+)`)
)

type claimSpec struct {
	Spec   corev1.PersistentVolumeClaimSpec
	Status struct{ Phase string }
}

type classFields struct{ Provisioner, VolumeBindingMode string }

// claim is one that has no volume.
type claim struct {
	b *bundle.Bundle
	bundle.Reference
	claimSpec
	// object is nil where the bundle has only its events.
	object *bundle.Object
	since  time.Time
	// events are the latest first.
	events []*bundle.Event
}

// claimFinder gives a rule the claims for which judge returns a match that counts.
func claimFinder(id, captures string, judge func(claim) finder.Match) finder.Finder {
	return finder.Finder{
		ID: id, Captures: "claim claims class waiting " + captures, Kinds: []bundle.Kind{kindClass, kindDriver},
		Needs: []lint.Input{lint.NeedObjects(kindClaim), lint.NeedObjects(bundle.KindEvent)},
		Find: func(p *lint.Pass, report finder.Report) {
			matches := sift.Where(finder.Each(waitingClaims(p.Bundle), judge), func(m finder.Match) bool { return m.Standing.Counts() })
			for _, group := range sift.Group(matches, func(m finder.Match) [4]string {
				return [4]string{m.Signal.Namespace, m.Captures["class"], m.Captures["gap"], m.Captures["volume"]}
			}) {
				if group[0].Captures["claims"] = "claim " + group[0].Signal.Namespace + "/" + group[0].Captures["claim"]; len(group) > 1 {
					group[0].Captures["claims"] += " (and " + phrase.Count(len(group)-1, "other") + ")"
				}
				report(group...)
			}
		},
	}
}

// waitingClaims leaves out the internal registry's, which is judged with its configuration.
func waitingClaims(b *bundle.Bundle) (found []claim) {
	events, told := map[bundle.Reference][]*bundle.Event{}, b.EventsWhere(func(e *bundle.Event) bool { return e.About.Kind == kindClaim.Name })
	for _, all := range sift.Group(told, func(e *bundle.Event) bundle.Reference { return e.About }) {
		about := all[0].About
		events[about] = all
		slices.SortStableFunc(all, func(x, y *bundle.Event) int { return y.Last.Compare(x.Last) })
		settled := slices.ContainsFunc(all, func(e *bundle.Event) bool { return e.Reason == "ProvisioningSucceeded" })
		// A waiting claim's events repeat every few seconds, or at least every five minutes.
		if age, _ := b.Age(all[0].Last); !settled && all[0].Count > 1 && age < pods.Patience && b.Object(kindClaim, about.Namespace, about.Name) == nil && !b.Whole(kindClaim, about.Namespace) {
			found = append(found, claim{b: b, Reference: about, since: all[0].First, events: all})
		}
	}
	for _, o := range bundle.All[claimSpec](b, kindClaim) {
		if phase := o.Fields.Status.Phase; (phase == "Pending" || phase == "Lost") && o.Deleted.IsZero() && !o.Rendered {
			found = append(found, claim{b, o.Reference(), o.Fields, o.Object, o.Created, events[o.Reference()]})
		}
	}
	return sift.Where(found, func(c claim) bool { return c.Namespace != registryNamespace })
}

// said returns the latest event that satisfies test, or nothing.
func (c claim) said(test func(message string) bool) bundle.Evidence {
	for _, e := range c.events {
		if test(e.Message) {
			return e.Evidence()
		}
	}
	return bundle.Evidence{}
}

func (c claim) className() string {
	name := classNotFound(c.said(func(text string) bool { return classNotFound(text) != "" }).Text)
	return *cmp.Or(c.Spec.StorageClassName, &name)
}

func (c claim) class() (class bundle.Typed[classFields], exists bool) {
	classes := bundle.All[classFields](c.b, kindClass)
	if i := slices.IndexFunc(classes, func(o bundle.Typed[classFields]) bool { return o.Name == c.className() }); i >= 0 {
		return classes[i], true
	}
	return class, false
}

func (c claim) users() []*bundle.Pod {
	return sift.Where(pods.In(c.b, c.Namespace), func(pod *bundle.Pod) bool { return pods.Live(pod) && slices.Contains(pods.Claims(pod), c.Name) })
}

// match has the pods that wait for the claim among its subjects.
func (c claim) match(gap string, patience time.Duration, evidence ...bundle.Evidence) finder.Match {
	subject := lint.Named(c.Kind, c.Namespace, c.Name)
	m := finder.Match{
		Signal: finder.Since(c.b, bundle.Origin{Namespace: c.Namespace}, c.since), Part: subject, Subjects: []lint.Subject{subject},
		Standing: pods.Judge(c.b, c.Namespace, nil, c.since, patience), Severity: lint.Warning, Evidence: evidence,
		Captures: finder.Captures{"claim": c.Name, "class": c.className(), "gap": gap},
	}
	if len(evidence) > 0 {
		m.Text = evidence[0].Text
	}
	if c.object != nil {
		m.Evidence = append(m.Evidence, c.object.Cite("phase: "+c.Status.Phase, "status", "phase"))
	}
	for _, pod := range c.users() {
		m.Subjects, m.Severity = append(m.Subjects, lint.SubjectOf(pod.Object)), pods.Severity(c.Namespace)
		m.Captures["waiting"] = cmp.Or(m.Captures["waiting"], ", so pod "+pod.Name+" cannot start")
	}
	stopped := m.Subjects
	m.Link = func(f *lint.Finding) { f.Stops(stopped...) }
	return m
}

func noClass() finder.Finder {
	return claimFinder("storage/no-class", "gap classes nearest default", func(c claim) finder.Match {
		_, exists := c.class()
		if exists || c.Spec.VolumeName != "" || len(c.volumesOfClass()) > 0 {
			return finder.Match{}
		}
		said := c.said(func(text string) bool {
			return classNotFound(text) != "" || strings.Contains(text, "no storage class is set")
		})
		computed := c.b.Whole(kindClass, "") && c.object != nil && c.object.Shows("spec.storageClassName")
		if said.Text == "" && !computed {
			return finder.Match{}
		}
		m := c.match("unset", 0, said)
		if c.className() != "" {
			m.Captures["gap"] = "absent"
		}
		names := pods.Names(c.b, kindClass, "")
		m.Captures["classes"], m.Captures["nearest"] = phrase.List(names), pods.Nearest(c.className(), names)
		for _, class := range c.b.Objects(kindClass) {
			if class.Annotations["storageclass.kubernetes.io/is-default-class"] == "true" {
				m.Captures["default"] = class.Name
			}
		}
		return m
	})
}

func provisioningFailed() finder.Finder {
	return claimFinder("storage/provisioning-failed", "gap driver nearest", func(c claim) finder.Match {
		class, _ := c.class()
		if failure := c.said(provisionError().MatchString); failure.Text != "" {
			m := c.match("error", pods.Moment, failure)
			link, part := m.Link, m.Part
			m.Link = func(f *lint.Finding) { link(f); f.Quotes(part, failure.Text) }
			return m
		}
		waiting := c.said(func(text string) bool { return awaitedDriver(text) != "" })
		driver := awaitedDriver(waiting.Text)
		if c.object != nil {
			driver = cmp.Or(driver, c.object.Annotations["volume.kubernetes.io/storage-provisioner"])
		}
		if driver == "" || class.Fields.Provisioner == noProvisioner || c.Spec.VolumeName != "" {
			return finder.Match{}
		}
		m := c.match("silent", pods.Patience/2, waiting)
		// A provisioner that is at work says so at once.
		if c.said(func(text string) bool { return strings.Contains(text, "is provisioning volume") }).Text != "" {
			m = c.match("slow", pods.Patience, waiting)
		} else if waiting.Text != "" {
			m = c.match("silent", 2*pods.Moment, waiting)
			m.Standing = min(m.Standing, max(bundle.Unproven, c.match("", pods.Patience/2).Standing))
		}
		if c.b.Object(kindDriver, "", driver) == nil {
			m.Captures["nearest"] = pods.Nearest(driver, pods.Names(c.b, kindDriver, ""))
		}
		m.Captures["driver"] = driver
		return m
	})
}

var claimNotFound = sift.Lazy(`persistentvolumeclaim "(?P<claim>[^"]+)" (?:not found|(?P<deleted>is being deleted))`)

func claimMissing() finder.Finder {
	return finder.Finder{
		ID: "storage/claim-missing", Needs: pods.Needs(), Captures: pods.Captures + "claim deleted nearest ofSet",
		Find: func(p *lint.Pass, report finder.Report) {
			var matches []finder.Match
			for _, s := range pods.Saying(p.Bundle, claimNotFound) {
				name := s.Captures["claim"]
				if o := p.Object(kindClaim, s.Namespace, name); s.Namespace != registryNamespace && (o == nil || !o.Deleted.IsZero()) {
					s.Captures["nearest"] = pods.Nearest(name, pods.Names(p.Bundle, kindClaim, s.Namespace))
					if s.Pod != nil && s.Pod.Workload().Kind == bundle.KindStatefulSet.Name && strings.HasSuffix(name, "-"+s.Name) {
						s.Captures["ofSet"] = "true"
					}
					matches = append(matches, s.Match(p.Bundle, 0))
				}
			}
			pods.ReportPer(report, matches, "claim")
		},
	}
}
