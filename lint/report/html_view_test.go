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

func TestTimelineIsNotSqueezedByOneOldProblem(t *testing.T) {
	now := time.Date(2024, 5, 1, 12, 0, 0, 0, time.UTC)
	seen := func(subject lint.Subject, from, to time.Duration) lint.Finding {
		return lint.Finding{Periods: []lint.Period{{Subject: subject, From: now.Add(-from), To: now.Add(-to)}}}
	}
	view := newReportView(&lint.Report{
		Bundle:   lint.BundleInfo{CollectedAt: now},
		Overview: lint.Overview{Unhealthy: []lint.PodState{{Namespace: "shop", Name: "web", Node: "m0"}}},
		Findings: []lint.Finding{
			seen(lint.Host("m0"), 160*time.Minute, 85*time.Minute), seen(lint.Pod("shop", "web"), 85*time.Minute, 0),
			seen(lint.Unit("m1", "crio"), 0, 0), seen(lint.Operator("dns"), 200*24*time.Hour, 0),
		},
	}, "")
	var got []string
	for _, lane := range view.Timeline.Lanes {
		for _, b := range lane.Bars {
			got = append(got, fmt.Sprintf("%s|%s+%s|%v|%s", lane.Host, b.X, b.Width, b.Clipped, b.When))
		}
	}
	want := []string{
		"m0|5.88%+44.12%|false|09:20 – 10:35", "m0|50.00%+50.00%|false|10:35 – 12:00", "m1|99.20%+0.80%|false|12:00",
		"|0.00%+100.00%|true|2023-10-14 – 2024-05-01",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
