package bundle

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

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
}

// parseAlerts reads Prometheus's list of rules or of alerts, Alertmanager's list, or the series ALERTS among metrics.
func parseAlerts(file string, data []byte) (fact, error) {
	var raw json.RawMessage
	isJSON, err := hostparse.DecodeOutput(data, &raw)
	var alerts []*Alert
	switch {
	case err != nil:
	case isJSON:
		alerts, err = alertsInJSON(file, data, raw)
	case bytes.Contains(data, []byte(alertSeries)):
		alerts = alertsInMetrics(file, data)
	default: // some alert always fires, so these metrics leave the series out
		return fact{}, nil
	}
	if err != nil {
		return fact{}, fmt.Errorf("the alerts cannot be read: %w", err)
	}
	return fact{ofBundle: func(a *assembly) { a.Alerts, a.AlertsListed = append(a.Alerts, alerts...), true }}, nil
}

func alertsInJSON(file string, data, raw []byte) ([]*Alert, error) {
	all, err := decodeAlerts(raw)
	var firing []*Alert
	// Each alert has its name once, in the order of the file.
	at, line := 0, 1
	for _, w := range all {
		if found := alertName().FindIndex(data[at:]); found != nil {
			at, line = at+found[1], line+bytes.Count(data[at:at+found[0]], []byte("\n"))
		}
		if w.Labels["alertname"] != "" && cmp.Or(w.State, "firing") == "firing" {
			firing = append(firing, w.alert(file, line))
		}
	}
	return firing, err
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

func alertsInMetrics(file string, data []byte) (firing []*Alert) {
	for _, line := range hostparse.Lines(data) {
		if !strings.HasPrefix(line.Text, alertSeries) {
			continue
		}
		w := wireAlert{Labels: map[string]string{}}
		for _, label := range seriesLabel().FindAllStringSubmatch(line.Text, -1) {
			w.Labels[label[1]], _ = strconv.Unquote(label[2]) // a value with a bad escape stays unknown
		}
		if w.Labels["alertname"] != "" && w.Labels["alertstate"] == "firing" {
			firing = append(firing, w.alert(file, line.Number))
		}
	}
	return firing
}

func (w wireAlert) alert(file string, line int) *Alert {
	alert := &Alert{
		Name: w.Labels["alertname"], Severity: w.Labels["severity"], Labels: w.Labels, Since: cmp.Or(w.ActiveAt, w.StartsAt).UTC(),
		Description: strings.Join(strings.Fields(cmp.Or(w.Annotations["description"], w.Annotations["message"], w.Annotations["summary"])), " "),
		Runbook:     w.Annotations["runbook_url"], Suppressed: w.Status.State == "suppressed",
	}
	text := strings.TrimSuffix("alert "+alert.Name+" is firing: "+alert.Description, ": ")
	alert.Evidence = Evidence{Path: file, Line: line, Text: text, Time: alert.Since}
	return alert
}
