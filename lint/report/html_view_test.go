package report

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/bundlelint/bundlelint/lint"
	"github.com/bundlelint/bundlelint/lint/report/internal/reporttest"
)

func TestChainIsSmallAndAccountsForEverySymptom(t *testing.T) {
	chain := newReportView(reporttest.Cascade(t), "").Chain
	var total func(*chainLink) int
	total = func(l *chainLink) int {
		n := 1 + l.More
		for _, below := range l.Links {
			n += total(below)
		}
		return n
	}
	if total(chain) != 400 || chain.rows() > chainLeaves || len(chain.Links) != 3 {
		t.Errorf("%d findings in %d rows, %d of them direct symptoms", total(chain), chain.rows(), len(chain.Links))
	}
}

func TestTimeline(t *testing.T) {
	now := time.Date(2024, 5, 1, 12, 0, 0, 0, time.UTC)
	seen := func(name string, severity lint.Severity, from, to time.Duration, subjects ...lint.Subject) lint.Finding {
		return lint.Finding{Summary: name, Severity: severity, Subjects: subjects, Periods: []lint.Period{{From: now.Add(-from), To: now.Add(-to)}}}
	}
	step := func(host, text string, before time.Duration) lint.Moment {
		return lint.Moment{Time: now.Add(-before), Kind: lint.MomentUnit, Subject: lint.Unit(host, "crio"), Host: host, Text: text}
	}
	view := newReportView(&lint.Report{
		Bundle:   lint.BundleInfo{CollectedAt: now},
		Overview: lint.Overview{Unhealthy: []lint.PodState{{Namespace: "shop", Name: "web", Node: "m0"}}},
		Findings: []lint.Finding{
			seen("ended", lint.Info, 160*time.Minute, 100*time.Minute, lint.Host("m0")),
			seen("recorded once", lint.Error, 100*time.Minute, 100*time.Minute, lint.Pod("shop", "web")),
			seen("on all", lint.Error, 0, 0, lint.Host("m0"), lint.Host("m1")),
			seen("far older", lint.Error, 200*24*time.Hour, 0, lint.Operator("dns")),
		},
		Timeline: []lint.Moment{
			step("m0", "before the axis", 5*time.Hour), step("m1", "exit 1", 180*time.Minute), step("m1", "exit 2", 50*time.Minute), step("m2", "no finding", 0),
		},
	}, "")
	var got []string
	for _, lane := range view.Chart.Lanes {
		for _, b := range lane.Bars {
			got = append(got, fmt.Sprintf("%s|%s|%s+%s|%v|%s", lane.Host, b.Label, b.X, b.Width, b.Clipped, b.When))
		}
	}
	want := []string{
		"m0|ended|20.00%+30.00%|false|09:20 – 10:20", "m0|recorded once|50.00%+50.00%|false|10:20 – 12:00",
		"|far older|0.00%+100.00%|true|2023-10-14 – 2024-05-01", "|on all|99.20%+0.80%|false|12:00",
		"m1|2 lines, last: exit 2|10.00%+65.00%|false|09:00 – 11:10",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
