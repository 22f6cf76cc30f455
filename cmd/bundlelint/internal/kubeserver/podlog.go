package kubeserver

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"iter"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/logline"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// yearSlack is how far after a log's last line an earlier one may seem to be, before it is put in the year before.
const yearSlack = 48 * time.Hour

// podLog ends where the log does, also with follow=true, as for a container that has exited.
func (a *api) podLog(w http.ResponseWriter, r request, o *object) error {
	query := r.URL.Query()
	since, sinceErr := a.logStart(query)
	tail, tailErr := number(query, "tailLines")
	limit, limitErr := number(query, "limitBytes")
	d, err := o.document()
	if err = errors.Join(err, sinceErr, tailErr, limitErr); err != nil {
		return err
	}
	var pod corev1.Pod
	_ = json.Unmarshal(encode(d), &pod) // a field of the wrong type leaves the others usable
	log, err := a.chooseLog(&pod, query.Get("container"), flag(query, "previous"))
	if log == nil {
		return err
	}
	a.warnOfCuts(w, log)
	if !since.IsZero() && log.Lines > 0 && !bundle.IsDated(log.End) {
		warn(w, "the lines of %s have no times, so all are shown", log.Path)
		since = time.Time{}
	}
	stamped := hasRuntimeStamps(log)
	if flag(query, "timestamps") && log.Lines > 0 && !stamped {
		warn(w, "%s was saved without timestamps", log.Path)
	}
	sendLines(w, lastLines(containerLines(log, since, stamped, flag(query, "timestamps")), tail), limit)
	return nil
}

// logStart counts sinceSeconds back from the bundle's own time.
func (a *api) logStart(query url.Values) (time.Time, error) {
	if text := query.Get("sinceTime"); text != "" {
		since, err := time.Parse(time.RFC3339, text)
		if err != nil {
			return since, badRequest("sinceTime=%s: expected a time such as 2024-05-01T10:00:00Z", text)
		}
		return since, nil
	}
	seconds, err := number(query, "sinceSeconds")
	if seconds < 0 || err != nil {
		return time.Time{}, err
	}
	return a.Now.Time.Add(-time.Duration(seconds) * time.Second), nil
}

// chooseLog returns neither a log nor an error for a pod that is on no node, for which the API too has nothing to say.
func (a *api) chooseLog(pod *corev1.Pod, container string, previous bool) (*bundle.Log, error) {
	if container == "" && len(pod.Spec.Containers) > 1 {
		return nil, badRequest("a container name must be specified for pod %s", pod.Name)
	} else if container == "" && len(pod.Spec.Containers) == 1 {
		container = pod.Spec.Containers[0].Name
	}
	statuses := slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses, pod.Status.EphemeralContainerStatuses)
	var status corev1.ContainerStatus
	if i := slices.IndexFunc(statuses, func(s corev1.ContainerStatus) bool { return s.Name == container }); i >= 0 {
		status = statuses[i]
	}
	ranBefore, waiting := status.LastTerminationState.Terminated != nil || status.RestartCount > 0, status.State.Waiting
	log := a.bestLog(pod, container, previous)
	// While a container waits to restart, its last run is both its current and its previous one.
	if last := a.bestLog(pod, container, !previous); waiting != nil && ranBefore && last != nil && last.Lines > 0 && (log == nil || last.End.After(log.End)) {
		log = last
	}
	switch hasLines := log != nil && log.Lines > 0; {
	case hasLines:
	case previous && status.Name != "" && !ranBefore:
		return nil, badRequest("previous terminated container %q in pod %q not found", container, pod.Name)
	case waiting != nil && !ranBefore:
		why := map[string]string{"ErrImagePull": "image can't be pulled", "ImagePullBackOff": "trying and failing to pull image"}
		return nil, badRequest("container %q in pod %q is waiting to start: %s", container, pod.Name, cmp.Or(why[waiting.Reason], waiting.Reason))
	case log == nil && !isUnscheduled(pod):
		return nil, a.missingLog(pod, container, previous)
	}
	return log, nil
}

func isUnscheduled(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodScheduled && c.Status == corev1.ConditionFalse
	})
}

func (a *api) missingLog(pod *corev1.Pod, container string, previous bool) error {
	which, file := "log", layout.CurrentLogFile
	if previous {
		which, file = "previous log", layout.PreviousLogFile
	}
	why := a.whyMissing(layout.ContainerLogPath(pod.Namespace, pod.Name, container, file))
	if container == "" {
		return notCollected("the bundle does not hold the %s of pod %q", which, pod.Name)
	}
	return notCollected("the bundle does not hold the %s of container %q in pod %q%s", which, container, pod.Name, why)
}

// bestLog prefers among copies and earlier runs one that has lines, then a whole one, then the latest.
func (a *api) bestLog(pod *corev1.Pod, container string, previous bool) *bundle.Log {
	candidates := slices.DeleteFunc(slices.Clone(a.Logs), func(log *bundle.Log) bool {
		ofContainer := log.Container == container || log.Container == "" || container == ""
		return log.Pod != pod.Name || cmp.Or(log.Namespace, metav1.NamespaceDefault) != pod.Namespace || !ofContainer || log.Previous != previous || isRotated(log)
	})
	if len(candidates) == 0 {
		return nil
	}
	return slices.MaxFunc(candidates, func(a, b *bundle.Log) int {
		return cmp.Or(rank(a.Lines > 0, b.Lines > 0), rank(!a.Filtered, !b.Filtered), a.End.Compare(b.End), a.Lines-b.Lines)
	})
}

// rank compares, with true as the greater.
func rank(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// isRotated tells an earlier part of a run, which the API does not serve, from an earlier run.
func isRotated(log *bundle.Log) bool { return strings.Contains(path.Base(log.Path), ".log.2") }

// runtimeStamp has more digits than the times that programs write themselves.
var runtimeStamp = regexp.MustCompile(`^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{7,9}(?:Z|[+-]\d\d:\d\d) `)

// hasRuntimeStamps reports whether a log was saved with --timestamps, or from the node's file.
func hasRuntimeStamps(log *bundle.Log) bool {
	for first := range pieces(log.Text()) {
		return runtimeStamp.Match(first) || layout.Classify(log.Path).Family == layout.Inspect && startsWithDate(first)
	}
	return false
}

func startsWithDate(line []byte) bool {
	stamp, _, _ := bytes.Cut(line, []byte(" "))
	_, err := time.Parse(time.RFC3339, string(stamp))
	return err == nil
}

// containerLines yields the lines from since on, as the log API prints them. A line without a time goes with the one before.
func containerLines(log *bundle.Log, since time.Time, stamped, showStamps bool) iter.Seq2[[]byte, bool] {
	return func(yield func([]byte, bool) bool) {
		wanted, continues := since.IsZero(), false
		for piece, starts := range pieces(log.Text()) {
			if starts {
				line := logline.Plain(piece)
				if line.Stamp.Clock >= logline.Yearless && !continues {
					wanted = since.IsZero() || !line.Stamp.Near(log.End.Add(yearSlack)).Before(since)
				}
				if starts = !continues; stamped && len(line.Message) < len(piece) {
					piece = withoutFraming(piece, line, showStamps && starts)
				}
				continues = line.Partial
			}
			if wanted && !yield(piece, starts) {
				return
			}
		}
	}
}

// withoutFraming removes what the runtime adds to a line in its file.
func withoutFraming(raw []byte, line logline.Line, showStamp bool) []byte {
	message := line.Message
	if line.Partial {
		message = bytes.TrimSuffix(message, []byte("\n"))
	}
	if !showStamp {
		return message
	}
	return slices.Concat(raw[:bytes.IndexByte(raw, ' ')+1], message)
}
