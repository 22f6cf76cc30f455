package bootstrap

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/errtext"
	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle"
)

// lastWord lets an error count that came three times, or ends the log of a writer that is not known to be well.
var lastWord = bundle.Persistence{Times: 3, Final: true}

// run is what one of the bootstrap host's services left behind: records, a journal, or both.
type run struct {
	service string
	records []bundle.Record
	log     *bundle.Log
	// exit is systemd's word that it ended badly.
	exit *bundle.Signal
}

func readRun(b *bundle.Bundle, service string) run {
	r := run{service: service}
	for _, host := range b.Hosts {
		if i := slices.IndexFunc(host.Services, func(s bundle.Service) bool { return s.Name == service }); i >= 0 {
			r.records = host.Services[i].Records
		}
	}
	for _, log := range b.Logs {
		if log.Unit != service || log.Previous || isEmpty(log) {
			continue
		}
		if r.log == nil || log.Lines > r.log.Lines {
			r.log = log
		}
	}
	for _, s := range b.Signals(serviceExit) {
		// One exit that the service outlived was a restart.
		if s.Log == r.log && (s.Count > 1 || b.Judge(s, lastWord).Counts()) {
			r.exit = s
		}
	}
	return r
}

// isEmpty knows that journalctl prints one line of its own for a unit that does not exist.
func isEmpty(log *bundle.Log) bool {
	return len(log.Tail) == 0 || log.Lines == 1 && strings.Contains(log.Tail[0].Text, "No entries")
}

func (r run) seen() bool { return len(r.records) > 0 || r.log != nil }

// blocked reports whether the last that is known of the service is that systemd would not start it.
func (r run) blocked() bool {
	return len(r.records) == 0 && r.log != nil &&
		sift.ContainsAny(r.log.Tail[len(r.log.Tail)-1].Text, "Dependency failed for", "failed with result 'dependency'")
}

func (r run) succeeded() bool {
	if len(r.records) == 0 {
		return r.log.Writer == bundle.Gone
	}
	last := r.records[len(r.records)-1]
	return last.Result == "success" && (last.Phase == "service end" || last.Phase == "post-command end")
}

func (r run) milestone() int {
	switch {
	case r.service == bootkube && r.succeeded():
		return complete
	case r.service != bootkube && (r.service != "release-image" || !r.succeeded()):
		return hostUp
	}
	reached := releasePulled
	for _, record := range r.records {
		switch {
		case record.Stage == "cb-bootstrap" && record.Result == "success":
			reached = mastersUp
		case record.Stage == "cb-bootstrap", record.Stage == "wait-for-etcd":
			reached = max(reached, manifestsRendered)
		}
	}
	return reached
}

// stop describes a run that has not succeeded. It is nil when there is no sign that it is unfinished.
func (r run) stop(b *bundle.Bundle) *stop {
	s := &stop{service: r.service}
	began := r.readRecords(s)
	if r.log != nil {
		r.readJournal(s)
	}
	endsBadly := s.cause != "" && r.log != nil && endsInError(r.log)
	// Only bootkube says when it is done; the others may have ended well in silence.
	silent := len(r.records) == 0 && r.service != bootkube
	if silent && s.failures == 0 && !endsBadly {
		return nil
	}
	age, known := b.Age(began)
	if len(r.records) == 0 {
		age, known = r.log.Now.Sub(r.log.Start), !r.log.Start.IsZero()
	}
	// Without a journal or a stated time, "now" is only the last record, however long ago that was.
	known = known && (r.log != nil || b.Now.Stated)
	if known {
		s.age = age
	}
	s.overdue = !known || age >= bootstrapPatience || endsBadly
	return s
}

// readRecords returns when the service first started. The clock is often set back after boot, so that is the earliest time.
func (r run) readRecords(s *stop) (began time.Time) {
	var stageFailure, failure, open *bundle.Record
	for i := range r.records {
		record := &r.records[i]
		if began.IsZero() || record.Evidence.Time.Before(began) {
			began = record.Evidence.Time
		}
		switch {
		case record.Phase == "stage start":
			open, stageFailure = record, nil
		case record.Phase == "stage end" && record.Result == "failure":
			// The checks of the API's addresses fail in every install, and the script goes on.
			open, stageFailure = nil, record
		case record.Phase == "stage end":
			if open = nil; failure != nil && failure.Stage == record.Stage {
				failure, s.failures = nil, 0
			}
		case record.Result == "failure":
			failure, stageFailure, open = cmp.Or(stageFailure, record), nil, nil
			s.failures++
		}
	}
	if stageFailure != nil && stageFailure == &r.records[len(r.records)-1] && !strings.Contains(stageFailure.Stage, "-api") {
		failure, s.failures = stageFailure, s.failures+1
	}
	switch {
	case failure != nil:
		s.stage = cmp.Or(failure.Stage, failure.PreCommand, failure.PostCommand)
		s.evidence = []bundle.Evidence{failure.Evidence}
		s.readMessage(failure)
	case open != nil:
		s.stage, s.evidence = open.Stage, []bundle.Evidence{open.Evidence}
	case len(r.records) > 0:
		s.evidence = []bundle.Evidence{r.records[len(r.records)-1].Evidence}
	}
	return began
}

// readMessage takes the cause from the journal lines that a record keeps, and shows them all.
func (s *stop) readMessage(record *bundle.Record) {
	var lines []bundle.Evidence
	for text := range strings.Lines(record.ErrorMessage) {
		line := record.Evidence
		if line.Text = strings.TrimSpace(text); !routine(line) {
			lines = append(lines, line)
		}
	}
	if word, found := bundle.LastErrorIn(lines); found {
		s.cause, s.evidence = word.Text, slices.Insert(s.evidence, 0, word.Evidence)
	}
	s.evidence = append(s.evidence, lines...)
}

func (r run) readJournal(s *stop) {
	lines := r.log.Tail
	if r.exit != nil && len(r.records) == 0 {
		s.failures = r.exit.Count
		if r.exit.LinesAfter >= len(lines) {
			lines = nil
			for _, text := range r.exit.Last.Before {
				lines = append(lines, bundle.Evidence{Path: r.log.Path, Line: r.exit.Last.Line, Text: text})
			}
		}
		s.evidence = append(s.evidence, r.exit.Last)
	}
	if last, found := unusualError(lines); found && (s.cause == "" || last.Fatal) {
		s.cause, s.evidence = last.Text, slices.Insert(s.evidence, 0, last.Evidence)
	} else {
		s.evidence = append(s.evidence, r.log.Tail[len(r.log.Tail)-1])
	}
}

// unusualError returns the last error that a healthy install does not print.
func unusualError(lines []bundle.Evidence) (bundle.ErrorText, bool) {
	lines = slices.DeleteFunc(slices.Clone(lines), routine)
	// The script's note that it will try again says less than the error before it.
	last, found := bundle.LastErrorIn(sift.Where(lines, func(e bundle.Evidence) bool { return !strings.Contains(e.Text, "failed. Retrying") }))
	if !found {
		last, found = bundle.LastErrorIn(lines)
	}
	return last, found && !last.Doubtful
}

// endsInError reports whether the last thing that a log says is a failure.
func endsInError(log *bundle.Log) bool {
	for _, line := range slices.Backward(log.Tail) {
		if level := errtext.Parse(line.Text).Level; level != errtext.Noise {
			return level >= errtext.Suspect && !routine(line)
		}
	}
	return false
}

// routine reports whether a line is one that every healthy bootstrap prints for minutes.
func routine(line bundle.Evidence) bool {
	text := line.Text
	if e, failed := neterr.Parse(text); failed && (e.Layer == neterr.TLS || e.Layer == neterr.Lookup) {
		return false
	} else if failed && e.Loopback() {
		return true
	}
	return strings.Contains(text, `namespaces "`) && strings.Contains(text, "not found") || sift.ContainsAny(text,
		"failed to fetch discovery", "unable to get REST mapping", "no matches for kind", "the server could not find the requested resource",
		"failed to create some manifests", "as it already exists", "system:anonymous", "No CNI configuration file", "Pod Status:", "might be too early",
		"Unable to reach API", "Still waiting for the Kubernetes API", "pam_unix(", "COMMAND=", "is forbidden: not yet ready to handle request",
		"autoscaling.openshift.io/ManagementCPUsOverride", "Error: unhealthy cluster", "etcdctl failed. Retrying",
		"is unhealthy: failed to", "retrying of unary invoker failed",
		"waiting on condition EtcdRunningInCluster", "was refused - did you specify", "container died", "container remove")
}
