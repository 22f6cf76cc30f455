package bundle

import (
	"maps"
	"regexp"
	"time"

	"github.com/bundlelint/bundlelint/internal/logline"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/scan"
)

// clockSlack is how far clocks may differ before one of them counts as wrong.
const clockSlack = 5 * time.Minute

const givenByUser = "given by the user"

var logBundleID = regexp.MustCompile(`log-bundle-(\d{14})`)

func (a *assembly) resolveTime(given time.Time) {
	switch {
	case !given.IsZero():
		a.Now = Now{given.UTC(), givenByUser, true, true}
	case !a.finished.IsZero():
		a.Now = Now{a.finished.UTC(), "the end of the collection", true, true}
	case !a.stamped.IsZero():
		a.Now = Now{a.stamped, "the bundle's timestamp file", true, true}
	}
	changed, reported := a.statusEnds()
	a.yearLimit = a.findYearLimit(latest(a.captureEnd.Time, latest(changed, reported)))
	ends := a.hostEnds()
	if !a.Now.Stated {
		for _, s := range a.streams {
			if s.log.Host != nil {
				reported = latest(reported, ends[s.log.Host])
			} else if s.End.Clock >= logline.Yearless {
				reported = latest(reported, a.timeOf(s.End))
			}
		}
		a.Now = Now{Time: latest(changed, reported), Source: "where the logs and statuses end", Firm: IsDated(reported)}
		if end := a.captureEnd; !end.Time.IsZero() && (end.Nominal() || !a.Now.Time.After(end.Time.Add(clockSlack))) {
			a.Now = end
		}
	}
	for _, host := range a.Hosts {
		host.Now = a.hostNow(host, ends[host])
	}
	inParallel(len(a.streams), func(i int) { a.dateLog(a.streams[i]) })
}

// statusEnds returns the last change of a status, and the last of the reports that come even when nothing changes.
func (a *assembly) statusEnds() (changed, reported time.Time) {
	for o := range a.byName.all() {
		if o.Rendered {
			continue
		}
		changed = latest(changed, o.Created)
		for _, c := range o.Conditions {
			changed = latest(changed, c.Since)
		}
	}
	for _, pod := range a.pods {
		for _, status := range pod.Statuses() {
			if ended := status.LastTerminationState.Terminated; ended != nil {
				changed = latest(changed, ended.FinishedAt.UTC())
			}
		}
	}
	for _, node := range a.nodes {
		for _, c := range node.Status.Conditions {
			if c.Status != "Unknown" { // a silent node's last heartbeat is old
				reported = latest(reported, c.LastHeartbeatTime.UTC())
			}
		}
	}
	for _, event := range a.eachEvent() {
		if reported = latest(reported, event.Last); !event.Rendered {
			changed = latest(changed, event.Created)
		}
	}
	for _, host := range a.Hosts {
		for _, c := range host.Containers {
			changed = latest(changed, latest(c.Started, c.Finished))
		}
	}
	return changed, reported
}

// findYearLimit bounds the lines that have no year. With only a rough date
// to go by, a line gets the year that puts it nearest to that date.
func (a *assembly) findYearLimit(statusEnd time.Time) time.Time {
	const zoneSlack, halfYear = 48 * time.Hour, 183 * 24 * time.Hour
	if a.Now.Stated {
		return a.Now.Time.Add(zoneSlack)
	}
	known := statusEnd
	var yearless time.Time
	for _, s := range a.streams {
		known = latest(known, s.file.HeaderDate)
		if s.End.Clock == logline.Dated {
			known = latest(known, s.End.Time)
		} else if s.End.Clock == logline.Yearless && yearless.IsZero() {
			yearless = s.End.Time
		}
	}
	for _, host := range a.Hosts {
		for _, service := range host.Services {
			known = latest(known, service.Records[len(service.Records)-1].Evidence.Time)
		}
	}
	if len(a.streams) > 0 {
		if id := logBundleID.FindStringSubmatch(a.Name + "/" + a.streams[0].file.path); id != nil {
			named, _ := time.Parse("20060102150405", id[1])
			known = latest(known, named)
		}
	}
	if !IsDated(known) {
		known = yearless
	}
	return known.Add(halfYear)
}

func (a *assembly) timeOf(stamp logline.Stamp) time.Time { return stamp.Near(a.yearLimit) }

// hostEnds returns where each host's logs end. Where a log shows the clock being
// set back, logs that ended before that, at what looks like a later time, are passed over.
func (a *assembly) hostEnds() map[*Host]time.Time {
	ends, afterStep := map[*Host]time.Time{}, map[*Host]time.Time{}
	for _, s := range a.streams {
		if s.log.Host == nil || s.Host.End.Clock < logline.Yearless {
			continue
		}
		end := a.timeOf(s.Host.End)
		ends[s.log.Host] = latest(ends[s.log.Host], end)
		if s.file.medium == InJournal && s.file.meaning.Host != "" && a.timeOf(s.Host.SteppedFrom).After(end) {
			afterStep[s.log.Host] = latest(afterStep[s.log.Host], end)
		}
	}
	maps.Copy(ends, afterStep)
	return ends
}

func (a *assembly) hostNow(host *Host, end time.Time) time.Time {
	now := a.Now.Time
	if a.Now.Stated && host.ClockOffset != nil {
		now = now.Add(host.ClockOffset.Offset)
	}
	// A node that still reports has not stopped where its logs happen to end.
	ownEnd := !a.Now.Stated && (host.Node == nil || !host.Node.Ready())
	if !end.IsZero() && (ownEnd || end.After(now.Add(clockSlack)) && a.Now.Source != givenByUser) {
		return end
	}
	return now
}

func (a *assembly) dateLog(s placedStream) {
	log := s.log
	log.Start, log.End = a.timeOf(s.Start), a.timeOf(s.End)
	switch {
	case s.End.Clock == logline.Uptime:
		log.Now = s.Host.End.Time
	case log.Host != nil:
		log.Now = log.Host.Now
	case log.Pod != "" || a.Now.Stated:
		log.Now = a.Now.Time
	default:
		log.Now = a.timeOf(s.Host.End)
	}
	log.Tail = make([]Evidence, len(s.Tail))
	for i, line := range s.Tail {
		log.Tail[i] = a.cite(log, line)
	}
	s.Tail = nil
}

func (a *assembly) cite(log *Log, line scan.Sample) Evidence {
	return Evidence{Path: log.Path, Line: line.Line, Text: line.Text, Time: a.timeOf(line.Stamp)}
}
