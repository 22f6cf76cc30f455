package bundle

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/layout"
	"github.com/bundlelint/bundlelint/internal/logline"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/scan"
)

// withoutCopies drops the logs that only repeat others, so that no line counts twice.
func (a *assembly) withoutCopies(files []*logFile) []*logFile {
	type containerLog struct {
		namespace, pod, container string
		previous                  bool
	}
	type unitLog struct{ root, unit string }
	markEarlierRuns(files)
	files = withoutJournalCopies(withoutRepeatedGathers(files))
	inLayout, ofMaster := map[containerLog]bool{}, map[unitLog]bool{}
	for _, f := range files {
		switch m := f.meaning; {
		case m.Content == layout.ContainerLog && m.Pod != "":
			inLayout[containerLog{m.Namespace, m.Pod, m.Container, m.Previous}] = true
		case m.Content == layout.Journal && m.Family == layout.LogBundle && m.Role == layout.RoleMaster:
			ofMaster[unitLog{m.Root, m.Unit}] = true
		}
	}
	a.namePodLogs(files)
	return slices.DeleteFunc(files, func(f *logFile) bool {
		switch m := f.meaning; {
		case m.Content == layout.Unknown && m.Family == layout.SupportBundle: // a link that was packed as a file
			return inLayout[containerLog{m.Namespace, m.Pod, m.Container, m.Previous}]
		case m.Content == layout.ContainerLog && m.Family == layout.SOSReport: // crictl prints the kubelet's file
			_, c := a.runtimeOf(f)
			return c != nil && inLayout[containerLog{c.Namespace, c.Pod, c.Name, c.Superseded}]
		case m.Content == layout.Journal && m.Family == layout.MustGather: // our bundles repeat these where omc looks for them
			return m.Host == "" && ofMaster[unitLog{m.Root, m.Unit}]
		}
		return false
	})
}

// withoutRepeatedGathers keeps the latest of the copies that a must-gather has for each of its images or nodes.
func withoutRepeatedGathers(files []*logFile) []*logFile {
	key := func(f *logFile) string {
		if family := f.meaning.Family; family != layout.Inspect && family != layout.MustGather {
			return ""
		}
		return strings.TrimPrefix(f.path, f.meaning.Root)
	}
	best := map[string]*logFile{}
	for _, f := range files {
		if known := best[key(f)]; known == nil || cmp.Or(f.end().Time.Compare(known.end().Time), f.lines()-known.lines()) > 0 {
			best[key(f)] = f
		}
	}
	return slices.DeleteFunc(files, func(f *logFile) bool { return key(f) != "" && best[key(f)] != f })
}

// withoutJournalCopies keeps the fullest account of each unit in a sosreport, which saves the
// journal whole, by boot and by unit, each cut to a size.
func withoutJournalCopies(files []*logFile) []*logFile {
	type unitLog struct{ root, unit string }
	isCopy := func(f *logFile) bool { return f.meaning.Family == layout.SOSReport && f.medium == InJournal }
	best, spansBoots := map[unitLog]*scan.Stream{}, map[string]bool{}
	for _, f := range files {
		for _, s := range f.Streams {
			if key := (unitLog{f.meaning.Root, s.Unit}); isCopy(f) && !f.meaning.Previous {
				if best[key] == nil || s.Lines > best[key].Lines {
					best[key] = s
				}
				spansBoots[key.root] = spansBoots[key.root] || f.meaning.Unit == "" && s.Host.Boot > 0
			}
		}
	}
	return slices.DeleteFunc(files, func(f *logFile) bool {
		if !isCopy(f) || f.meaning.Previous {
			return isCopy(f) && spansBoots[f.meaning.Root]
		}
		f.Streams = slices.DeleteFunc(f.Streams, func(s *scan.Stream) bool { return best[unitLog{f.meaning.Root, s.Unit}] != s })
		return len(f.Streams) == 0
	})
}

func (f *logFile) lines() (total int) {
	for _, s := range f.Streams {
		total += s.Lines
	}
	return total
}

func (f *logFile) end() (last logline.Stamp) {
	for _, s := range f.Streams {
		if s.End.Time.After(last.Time) {
			last = s.End
		}
	}
	return last
}

// namePodLogs finds the pods of logs saved as POD.log or POD/CONTAINER.log, by troubleshoot.sh or by hand.
func (a *assembly) namePodLogs(files []*logFile) {
	byName := map[string]*Pod{}
	for _, pod := range a.pods {
		if _, taken := byName[pod.Name]; taken {
			byName[pod.Name] = nil // in two namespaces
		} else {
			byName[pod.Name] = pod
		}
	}
	for _, f := range files {
		name, isLog := strings.CutSuffix(path.Base(f.path), ".log")
		if f.medium != InOtherLog || !isLog {
			continue
		}
		name, previous := strings.CutSuffix(name, "-previous")
		pod, container := byName[path.Base(path.Dir(f.path))], name
		if pod == nil {
			if pod, container = byName[name], ""; pod == nil {
				continue
			}
			if len(pod.Spec.Containers) == 1 {
				container = pod.Spec.Containers[0].Name
			}
		}
		m := &f.meaning
		f.medium, m.Family = InContainerLog, layout.Family(a.Kind)
		m.Namespace, m.Pod, m.Container, m.Previous = pod.Namespace, pod.Name, container, previous
	}
}
