package workload

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/checks/internal/pods"
	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/bundle"
	"github.com/bundlelint/bundlelint/lint/finder"
)

var (
	kindJob     = bundle.Kind{Group: "batch", Name: "Job"}
	kindCronJob = bundle.Kind{Group: "batch", Name: "CronJob"}
)

// forgottenAfter is when a failed Job that nothing runs again has become history.
const forgottenAfter = 24 * time.Hour

type jobFields struct {
	Spec struct{ ActiveDeadlineSeconds int64 }
}

type cronJobFields struct {
	Spec   struct{ Suspend bool }
	Status struct {
		Active                               []struct{ Name string }
		LastScheduleTime, LastSuccessfulTime time.Time
	}
}

func jobFailed() finder.Finder {
	return finder.Finder{
		ID: "workload/job-failed", Needs: []lint.Input{lint.NeedObjects(kindJob), lint.NeedObjects(kindCronJob)},
		Kinds: []bundle.Kind{kindJob, kindCronJob}, Captures: "job ending deadline",
		Find: func(p *lint.Pass, report finder.Report) {
			for _, runs := range sift.Group(bundle.All[jobFields](p.Bundle, kindJob), func(job bundle.Typed[jobFields]) bundle.Reference { return scheduleOf(job.Object) }) {
				runs = sift.Where(runs, func(job bundle.Typed[jobFields]) bool {
					return failureOf(job.Object).Type != "" || job.Condition("Complete").Status == "True"
				})
				slices.SortStableFunc(runs, func(x, y bundle.Typed[jobFields]) int {
					return cmp.Or(y.Created.Compare(x.Created), strings.Compare(y.Name, x.Name))
				})
				if len(runs) > 0 && stillFailed(p.Bundle, runs[0].Object) {
					report(jobMatch(p.Bundle, runs[0]))
				}
			}
			for _, cron := range bundle.All[cronJobFields](p.Bundle, kindCronJob) {
				report(withoutSuccess(p.Bundle, cron)...)
			}
		},
	}
}

// scheduleOf returns a Job's CronJob, or else the Job itself.
func scheduleOf(job *bundle.Object) bundle.Reference {
	for _, owner := range job.Owners {
		if owner.Kind == kindCronJob.Name {
			return bundle.Reference{Kind: owner.Kind, Namespace: job.Namespace, Name: owner.Name}
		}
	}
	return job.Reference()
}

func failureOf(job *bundle.Object) bundle.Condition {
	for _, c := range job.Conditions {
		if (c.Type == "Failed" || c.Type == "FailureTarget") && c.Status == "True" {
			return c
		}
	}
	return bundle.Condition{}
}

func stillFailed(b *bundle.Bundle, job *bundle.Object) bool {
	failure, schedule := failureOf(job), scheduleOf(job)
	unpacks := job.Namespace == "openshift-marketplace" || job.Labels["operatorframework.io/bundle-unpack-ref"] != ""
	if failure.Type == "" || unpacks || !job.Deleted.IsZero() {
		return false
	}
	for _, cron := range pods.Objects[cronJobFields](b, kindCronJob, job.Namespace) {
		if cron.Reference() == schedule {
			return !cron.Fields.Spec.Suspend && !cron.Fields.Status.LastSuccessfulTime.After(cmp.Or(job.Created, failure.Since))
		}
	}
	age, _ := b.Age(failure.Since)
	return age < forgottenAfter
}

func jobMatch(b *bundle.Bundle, job bundle.Typed[jobFields]) finder.Match {
	failure, subject := failureOf(job.Object), lint.SubjectOf(job.Object)
	m := finder.Match{
		Signal: finder.Since(b, bundle.Origin{Namespace: job.Namespace, Object: job.Object}, job.Created), Standing: bundle.Lasting, Severity: lint.Warning,
		Captures: finder.Captures{"job": job.Namespace + "/" + job.Name, "ending": failure.Reason},
	}
	if seconds := job.Fields.Spec.ActiveDeadlineSeconds; seconds > 0 {
		m.Captures["deadline"] = "deadline of " + phrase.Duration(time.Duration(seconds)*time.Second)
	}
	attempts := sift.Where(pods.In(b, job.Namespace), func(pod *bundle.Pod) bool { return pod.Workload() == bundle.Owner{Kind: kindJob.Name, Name: job.Name} })
	slices.SortStableFunc(attempts, func(x, y *bundle.Pod) int { return y.Created.Compare(x.Created) })
	for _, pod := range attempts {
		if said := lastWordsOf(b, pod); m.Text == "" {
			m.Text, m.Evidence = errtext.Text(said.Text), append(m.Evidence, said)
		}
	}
	m.Evidence = append(m.Evidence, job.CiteCondition(failure))
	m.Link = func(f *lint.Finding) {
		f.Awaits(subject)
		// The registry's is the only one of the platform's jobs that its operator reports on.
		if f.Quotes(subject, m.Text); job.Namespace == "openshift-image-registry" {
			f.Stops(subject)
		}
	}
	return m
}

// lastWordsOf returns why a pod's container ended in failure, or nothing.
func lastWordsOf(b *bundle.Bundle, pod *bundle.Pod) bundle.Evidence {
	for _, status := range pod.Statuses() {
		ended := cmp.Or(status.State.Terminated, status.LastTerminationState.Terminated)
		if ended == nil || ended.ExitCode == 0 {
			continue
		}
		if why, found := b.LastError(bundle.Origin{Namespace: pod.Namespace, Pod: pod.Name, Container: status.Name}); found && ended.Reason != reasonOOM {
			why.Evidence.Text = why.Text
			return why.Evidence
		}
		return pod.Cite("container "+status.Name+" ended with code "+pods.Number(ended.ExitCode)+" ("+ended.Reason+")", "status", "terminated")
	}
	return bundle.Evidence{}
}

// withoutSuccess is for a CronJob that keeps no failed Jobs.
func withoutSuccess(b *bundle.Bundle, cron bundle.Typed[cronJobFields]) []finder.Match {
	status := cron.Fields.Status
	kept := slices.ContainsFunc(b.Objects(kindJob), func(job *bundle.Object) bool {
		return scheduleOf(job) == cron.Reference() && !job.Created.Before(status.LastScheduleTime)
	})
	behind := !status.LastSuccessfulTime.IsZero() && status.LastScheduleTime.After(status.LastSuccessfulTime) && b.Lasted(status.LastScheduleTime, pods.Patience)
	if kept || !behind || cron.Fields.Spec.Suspend || len(status.Active) > 0 || !b.Whole(kindJob, cron.Namespace) {
		return nil
	}
	return []finder.Match{{
		Signal: finder.Since(b, bundle.Origin{Namespace: cron.Namespace, Object: cron.Object}, status.LastSuccessfulTime), Standing: bundle.Unproven, Severity: lint.Warning,
		Captures: finder.Captures{"job": cron.Namespace + "/" + cron.Name},
		Evidence: []bundle.Evidence{cron.Cite("lastSuccessfulTime: "+status.LastSuccessfulTime.Format(time.RFC3339), "lastSuccessfulTime")},
		Link:     func(f *lint.Finding) { f.Awaits(lint.SubjectOf(cron.Object)) },
	}}
}
