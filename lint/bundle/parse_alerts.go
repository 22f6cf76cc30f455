package bundle

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/bundlelint/bundlelint/internal/phrase"
	"github.com/bundlelint/bundlelint/internal/sift"
	"github.com/bundlelint/bundlelint/lint/bundle/internal/hostparse"
)

const alertSeries = "ALERTS{"

var (
	alertsStart = sift.Lazy(`(?m)^ALERTS\{.*alertname="|^\s*\{\s*(?:"status":\s*"success",\s*)?"data":\s*\{\s*"(?:groups|alerts)":|` +
		`^\s*\[\s*\{\s*"(?:labels|annotations)":\s*\{(?s:.*)"alertname":`)
	seriesLabel = sift.Lazy(`(\w+)=("(?:[^"\\]|\\.)*")`)
	alertName   = sift.Lazy(`"alertname":\s*"`)
)

// isAlerts knows the answers of Prometheus and Alertmanager by the start of a file.
func isAlerts(head []byte) bool {
	return sift.ContainsAny(string(head), `"groups"`, `"alerts"`, "alertname") && alertsStart().Match(head)
}

// wireAlert has the fields of both Prometheus and Alertmanager.
type wireAlert struct {
	Labels, Annotations map[string]string
	State               string
	ActiveAt, StartsAt  time.Time
	Status              struct{ State string }

	line int
}

// parseAlerts reads Prometheus's list of rules or of alerts, Alertmanager's list, or the series ALERTS among metrics.
func parseAlerts(file string, data []byte) (fact, error) {
	var raw json.RawMessage
	isJSON, err := hostparse.DecodeOutput(data, &raw)
	var all []wireAlert
	switch {
	case err != nil:
	case isJSON:
		all, err = alertsInJSON(data, raw)
	case bytes.Contains(data, []byte(alertSeries)):
		all = alertsInMetrics(data)
	default: // some alert always fires, so these metrics leave the series out
		return fact{}, nil
	}
	if err != nil {
		return fact{}, fmt.Errorf("the alerts cannot be read: %w", err)
	}
	alerts, doubts := firingAmong(file, all)
	return fact{ofBundle: func(a *assembly) {
		a.Alerts, a.AlertsListed, a.Obscured = append(a.Alerts, alerts...), true, append(a.Obscured, doubts...)
	}}, nil
}

// firingAmong also returns one fault for all the alerts whose state does not say whether they fire.
func firingAmong(file string, all []wireAlert) (firing []*Alert, doubts []Fault) {
	var unknown []wireAlert
	for _, w := range all {
		switch state := strings.ToLower(w.State); {
		case w.Labels["alertname"] == "", state == "pending", state == "inactive", state == "resolved":
		case state == "firing":
			firing = append(firing, w.alert(file))
		default:
			unknown = append(unknown, w)
		}
	}
	if len(unknown) > 0 {
		w := unknown[0]
		doubts = []Fault{{Path: file, Error: fmt.Sprintf("%s may be firing: on line %d, %.80s has the unknown state %.40q",
			phrase.Count(len(unknown), "alert"), w.line, w.Labels["alertname"], w.State)}}
	}
	return firing, doubts
}

func alertsInJSON(data, raw []byte) ([]wireAlert, error) {
	all, err := decodeAlerts(raw)
	// Each alert has its name once, in the order of the file.
	at, line := 0, 1
	for i := range all {
		if found := alertName().FindIndex(data[at:]); found != nil {
			at, line = at+found[1], line+bytes.Count(data[at:at+found[0]], []byte("\n"))
		}
		// Alertmanager lists only those that fire, and gives them no state.
		all[i].line, all[i].State = line, cmp.Or(all[i].State, "firing")
	}
	return all, err
}

func decodeAlerts(raw []byte) (all []wireAlert, err error) {
	if raw[0] == '[' {
		err = json.Unmarshal(raw, &all)
		return all, err
	}
	var answer struct {
		Error string
		Data  *struct {
			Alerts []wireAlert
			Groups []struct {
				Rules []struct{ Alerts []wireAlert }
			}
		}
	}
	if err := json.Unmarshal(raw, &answer); err != nil {
		return nil, err
	}
	if answer.Data == nil {
		return nil, fmt.Errorf("the answer has no data: %s", cmp.Or(answer.Error, "it is not one of Prometheus"))
	}
	for _, group := range answer.Data.Groups {
		for _, rule := range group.Rules {
			all = append(all, rule.Alerts...)
		}
	}
	return append(all, answer.Data.Alerts...), nil
}

func alertsInMetrics(data []byte) (all []wireAlert) {
	for _, line := range hostparse.Lines(data) {
		if !strings.HasPrefix(line.Text, alertSeries) {
			continue
		}
		w := wireAlert{Labels: map[string]string{}, line: line.Number}
		for _, label := range seriesLabel().FindAllStringSubmatch(line.Text, -1) {
			w.Labels[label[1]], _ = strconv.Unquote(label[2]) // a value with a bad escape stays unknown
		}
		w.State = w.Labels["alertstate"]
		all = append(all, w)
	}
	return all
}

func (w wireAlert) alert(file string) *Alert {
	alert := &Alert{
		Name: w.Labels["alertname"], Severity: w.Labels["severity"], Labels: w.Labels, Since: cmp.Or(w.ActiveAt, w.StartsAt).UTC(),
		Description: strings.Join(strings.Fields(cmp.Or(w.Annotations["description"], w.Annotations["message"], w.Annotations["summary"])), " "),
		Runbook:     w.Annotations["runbook_url"], Suppressed: w.Status.State == "suppressed",
	}
	text := strings.TrimSuffix("alert "+alert.Name+" is firing: "+alert.Description, ": ")
	alert.Evidence = Evidence{Path: file, Line: w.line, Text: text, Time: alert.Since}
	return alert
}
