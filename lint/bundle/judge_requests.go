package bundle

import (
	"slices"
	"strings"

	"github.com/bundlelint/bundlelint/internal/errtext/neterr"
	"github.com/bundlelint/bundlelint/internal/sift"
)

// FailedRequests matches every failed lookup, connection, handshake and pull. Retries fold into one signal whatever
// their wrapping, and Judge looks for signs that a later request got through.
var FailedRequests = &Pattern{Literals: neterr.Literals(), Key: neterr.Key}

func (s *Signal) request() neterr.Error { return neterr.ParseAfter(s.Last.Before, s.Last.Text) }

// markThoseThatGotThrough takes the failed requests of one log. It marks those for which the log, or the service that waits
// for it, shows that the step later worked.
func markThoseThatGotThrough(failed []*Signal) {
	if !slices.ContainsFunc(failed, func(s *Signal) bool { return s.State != History }) {
		return
	}
	requests := make([]neterr.Error, len(failed))
	for i, s := range failed {
		requests[i] = s.request()
	}
	for i, s := range failed {
		succeeded := func(line Evidence) bool { return line.Line > s.Last.Line && showsSuccess(line.Text, requests[i]) }
		s.gotThrough = s.State != History && (slices.ContainsFunc(s.Log.Tail, succeeded) || s.nextServiceRan())
		for j, other := range failed {
			s.gotThrough = s.gotThrough || other.First.Line > s.Last.Line && gotFurther(requests[j], requests[i])
		}
	}
}

// gotFurther reports whether a request to the same server failed only at a later step. A bare deadline does not say how far it got.
func gotFurther(later, earlier neterr.Error) bool {
	vague := later.Layer == neterr.HTTP && later.Fault == neterr.Timeout
	sameServer := earlier.Host != "" && later.Host == earlier.Host
	return sameServer && later.Layer > earlier.Layer && !vague
}

func (s *Signal) nextServiceRan() bool {
	onHost := func(test func(*Log) bool) bool { return s.Host != nil && slices.ContainsFunc(s.Host.Logs, test) }
	switch s.Unit {
	case "ignition":
		return s.LinesAfter >= lastWords || onHost(func(log *Log) bool { return log.Unit == "kubelet" && log.Medium == InJournal && log.Lines > 0 })
	case "release-image":
		return onHost(func(log *Log) bool {
			return log.Unit == "bootkube" && log.Lines > lastWords && log.End.After(s.Last.Time)
		})
	}
	return false
}

func showsSuccess(line string, e neterr.Error) bool {
	switch {
	case sift.ContainsAny(line, "GET result: OK", "Ignition finished successfully", "bootkube.service complete"):
		return true
	case !e.Registry:
		apiUp := strings.Contains(line, " up") && sift.ContainsAny(line, `msg="API v`, "INFO API v")
		return apiUp || strings.Contains(line, "Successfully registered node")
	case sift.ContainsAny(line, "Pulled image", "Successfully pulled"):
		return strings.Contains(line, e.Image)
	}
	rebased := strings.HasPrefix(line, "Txn Rebase") && strings.HasSuffix(line, "successful")
	return rebased || sift.ContainsAny(line, "Writing manifest to image destination", "Started Download the ", "Finished Download the ", "Created new deployment")
}
